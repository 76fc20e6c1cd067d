"""A side's place at a campaign, or the umpire's: all that it may enter and is shown. It knows no terminal or HTTP."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from heapq import merge
from itertools import islice
from typing import Any

from tinfish.campaign import corrections, views
from tinfish.campaign.battles import identity_of, scenario_of
from tinfish.campaign.draft import UMPIRE, Draft, Files
from tinfish.campaign.finding import Finder
from tinfish.campaign.history import CHANGING_THE_PAST, History, step_of
from tinfish.campaign.lines import checked_line, find_verb, read_line, write_line
from tinfish.campaign.roster import Ship
from tinfish.campaign.setup import Setup
from tinfish.campaign.verbs import Part, Verb
from tinfish.core.attack import Odds
from tinfish.core.dice import Ask, DiceNeeded, PlayersDice, Question, SeededDice, read_faces
from tinfish.core.errors import BadInput, blaming
from tinfish.core.events import Event, heard
from tinfish.core.numbers import Number, whole
from tinfish.game.errors import NotAllowed
from tinfish.game.log import Entry, rolls_of
from tinfish.game.store import Command, Step
from tinfish.naval.scenario import Scenario

_REPEATS_LOOKED_FOR = 50  # commands back
_NAMING = Verb("ships", "ships Lion, Home Fleet", "", [Part("ships", "ships", "The ships")], lambda draft, values: None)


@dataclass(frozen=True)
class Reply:
    """What came of a line. An undo or a correction is no `entry`."""

    events: tuple[Event, ...]
    entry: int | None
    unused_faces: tuple[int, ...] = ()


class Seat:
    """`side` is a side's number, or None for the umpire."""

    def __init__(self, history: History, side: int | None) -> None:
        self._history, self.side = history, side

    @property
    def setup(self) -> Setup:
        return self._history.setup

    @property
    def may_undo(self) -> bool:
        return self.side is None or self._history.mode.may_undo(self.side)

    @property
    def _knows(self) -> int | None:
        """The side whose secrets alone it may know, or None if it may know all."""
        return self.side if self._history.mode.has_secrets(self._history.position.roster) else None

    @property
    def _hears(self) -> tuple[int, ...]:
        return (0, 1, UMPIRE) if self._knows is None else (self._knows,)

    def enter(
        self,
        line: str,
        dice: str | Iterable[int] = (),
        *,
        ask: Ask | None = None,
        files: Files | None = None,
        token: str | None = None,
    ) -> Reply:
        """Carry out a line. Rolls use its own faces, then `dice`; for any more, `ask`, or Tinfish's dice.

        `files` opens those that the line names. A line that is sent again with the same `token` counts once.
        """
        history, line, faces = self._history, checked_line(line), read_faces(dice)
        history.check_file()
        recent = islice(history.commands_back(), _REPEATS_LOOKED_FOR if token else 0)
        if repeated := next((command for command in recent if command.token == token), None):
            return self._reply(repeated, ())
        if line.partition(" ")[0].lower() in CHANGING_THE_PAST:
            change = self._amendment(line, corrections.RealDice(faces, ask), files)
            change.command.token = token
            history.commit(change.command, change.steps, change.position)
            return self._reply(history.last, ())
        thrown = history.dice_for(line, faces, ask)
        draft = history.draft(history.position, thrown.for_entry(), self.side, files)
        history.obey(draft, line)
        step, position = step_of(draft, history.next_entry, line, history.position)
        history.commit(Command(line, history.last.head, history.last.id, token=token), [step], position)
        return self._reply(history.last, (*draft.thrown.unused, *thrown.faces))

    def _amendment(self, line: str, dice: corrections.RealDice, files: Files | None) -> corrections.Amendment:
        if not self.may_undo:
            raise NotAllowed("only the umpire can undo or correct an entry")
        if line.lower() == "undo":
            return corrections.undo(self._history, self.side)
        if self.side is not None:
            raise NotAllowed("only the umpire, who sees all, can change an earlier entry. You can undo the last.")
        if line.lower().startswith("undo"):
            raise BadInput("undo takes back the last entry. For an earlier one, give its number, as in: strike 4")
        return corrections.amend(self._history, line, dice, files)

    def _reply(self, command: Command, unused: tuple[int, ...]) -> Reply:
        news = self._history.file_news()
        if command.rewinds:
            return Reply(news + heard(command.notes, self._hears), None, unused)
        step = self._history.store.step(command.head)
        return Reply(news + heard(step.events, self._hears), step.entry, unused)

    def preview(self, line: str, files: Files | None = None) -> tuple[Event, ...]:
        """What an undo or a correction would change. Nothing is stored."""
        change = self._amendment(checked_line(line), corrections.RealDice(), files)
        return heard(change.command.notes, self._hears)

    def odds(self, line: str) -> Odds:
        """The chances of a contact, with the ships as they now are. Nothing is rolled or stored."""
        verb, rest = self._history.verb_for(checked_line(line), self.side)
        if verb.odds is None:
            raise BadInput(f"{verb.name} has no odds")
        draft = self._scratch()
        return verb.odds(draft, read_line(draft, verb, rest).values)

    def first_question(self, line: str) -> Question | None:
        """Check a line, and return the first real die that it would ask for. Nothing is stored."""

        def ask(question: Question) -> str:
            raise DiceNeeded(question)

        history, line = self._history, checked_line(line)
        try:
            history.obey(history.draft(history.position, history.dice_for(line, (), ask).for_entry(), self.side), line)
        except DiceNeeded as needed:
            return needed.question
        return None

    def _scratch(self) -> Draft:
        return self._history.draft(self._history.position, PlayersDice(SeededDice(0)), self.side)

    def view(self) -> dict[str, Any]:
        """The campaign now, ready for JSON. `views.View` gives its keys."""
        history, roster = self._history, self._history.position.roster
        view = views.view(history.setup, roster, self.side, self._knows, history.last.id)
        return history.mode.shown(roster, self._knows, dict(view))

    def log(self, last: int | None = None) -> list[Entry]:
        """The entries that stand, with each undo and correction: all, or the `last` so many."""
        history = self._history
        steps = ((step.command, step.id, self._entry(step)) for step in history.steps_back())
        # A correction's own steps come before it, so that it is told after what it has changed. Every command is
        # merged, even with nothing to tell, so that none is read from further back than the entries wanted.
        notes = ((each.id + 0.5, 0, self._note(each)) for each in history.commands_back())
        entries = (entry for _, _, entry in merge(steps, notes, key=lambda each: each[:2], reverse=True))
        return list(islice((entry for entry in entries if entry.events), last))[::-1]

    def _entry(self, step: Step) -> Entry:
        events = heard(step.events, self._hears)
        if self._knows is None:
            return Entry(step.entry or None, step.line, events, step.turn, rolls=rolls_of(step))
        return Entry(step.entry or None, step.line if step.side == self.side else "", events, step.turn)

    def _note(self, command: Command) -> Entry:
        notes = heard((event for event in command.notes if event.kind == "correction"), self._hears)
        return Entry(None, command.line if self._knows is None else "", notes)

    def history(self, ship: str) -> list[views.HistoryLine]:
        """All that has happened to a ship, by her name, oldest first."""
        found = Finder(self._history.position.roster, self._knows).find(str(ship), "ship")
        assert isinstance(found, Ship)
        return [
            {"entry": step.entry or None, "turn": step.turn, "text": text}
            for step in reversed(list(self._history.steps_back()))
            for each, text in (step.orders or {})["history"]
            if each == found.id
        ]

    def ships_called(self, names: str) -> list[str]:
        """The ids of some ships or forces, named as in a line."""
        return [ship.id for ship in read_line(self._scratch(), _NAMING, names).values["ships"]]

    def ships(self, view: Mapping[str, Any]) -> list[tuple[views.ShipView, Ship]]:
        """Each ship of a view, with her place on the roster, for paper and spreadsheets."""
        return [(shown, self._history.position.roster.ships[shown["id"]]) for shown in view["ships"]]

    def scenario(self, battle: Number) -> Scenario:
        """A battle that is out, by its number. It has both sides' ships, so it is the umpire's to make."""
        if self.side is not None and not self._history.mode.sides_make_games:
            raise NotAllowed("only the umpire can make the game of a battle")
        roster = self._history.position.roster
        with blaming("battle"):
            return scenario_of(roster.battles[identity_of(roster, whole(battle, 1, 10**9))])

    def verbs(self) -> list[Verb]:
        return [verb for verb in self._history.verbs if self.side is None or verb.by_sides]

    def forms(self) -> list[views.Form]:
        """Each line that this seat may enter, as a form. `line_for` turns one that is filled in into the line."""
        return [views.form(verb) for verb in self.verbs()]

    def line_for(self, verb: str, values: Mapping[str, Any]) -> str:
        return write_line(find_verb(verb, self.verbs()), values)

"""What one seat is shown of a game at one instant. Under fog of war, see `fog_picture` too."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from tinfish.core.dice import PlayersDice, Question, SeededDice
from tinfish.core.errors import BadInput
from tinfish.core.events import Event, PrivateEvent, heard
from tinfish.game.amendments import without_faces
from tinfish.game.entering import Outcome, rolls_for
from tinfish.game.entry_dice import BOTH_SIDES
from tinfish.game.errors import NotAllowed
from tinfish.game.history import History, Position
from tinfish.game.last_die import last_die
from tinfish.game.log import Entry, Written, is_told, rolls_of, told, written
from tinfish.game.rights import REASONS, changes_the_past
from tinfish.game.store import Step
from tinfish.game.unfinished import Unfinished
from tinfish.naval.map_referee import MapReferee
from tinfish.naval.views import Options, Phrase, View

UNDO = Phrase(verb="undo", example="undo", says="Take back the last command. It stays in the log.")
GAME_PHRASES = (
    UNDO,
    Phrase(
        verb="correct",
        example="correct 5 roll 2 6",
        says="Give roll 2 of entry 5 another value. Or write dice and its first faces, or a whole new line.",
    ),
    Phrase(verb="strike", example="strike 5", says="Take out entry 5. Later ones are settled again."),
)


@dataclass(frozen=True)
class Picture:
    """For a side; for an umpire, whose screen the players may be sharing; or else for an onlooker."""

    history: History
    position: Position
    side: int | None
    umpires: bool

    @property
    def orders_seen(self) -> tuple[int, ...]:
        """Whose orders. The umpire is shown only the acting side's, since two players may share that screen."""
        referee = self.position.referee
        if referee.table:
            return BOTH_SIDES
        side = referee.acting if self.umpires else self.side
        return () if side is None else (side,)

    @property
    def secrets_known(self) -> tuple[int, ...]:
        """Whose reasons and plans. Once the battle is over, there are no secrets."""
        computer = self.history.setup.computer
        alone = bool(computer) and (self.umpires or self.side is not None)  # one person plays, or nobody
        if self.history.setup.fog:  # only the umpire comes here before the end, on a screen that no player shares
            return BOTH_SIDES
        if self.position.referee.over or (alone and (len(computer) == 2 or REASONS in self.position.allowed)):
            return BOTH_SIDES
        if self.side is not None:
            return (self.side,)
        return tuple(side for side in BOTH_SIDES if side not in computer) if alone else ()

    @property
    def sides_known(self) -> tuple[int, ...]:
        """Whose forces and briefings."""
        return BOTH_SIDES

    @property
    def ship_names(self) -> Sequence[str]:
        """By the numbers that this seat's events have."""
        return self.position.referee.ship_names

    @property
    def hand_to(self) -> list[int]:
        """For a screen that players share, whom the game waits for. A side is not told that it waits for both."""
        binding = self.position.binding
        awaited = [binding.question.side] if binding and binding.question else self.position.referee.waiting
        people = [side for side in awaited if side is not None and side not in self.history.setup.computer]
        return [self.side] if self.side in people and self.side is not None else people[:1]

    def view(self) -> View:
        view = self.position.view(self.orders_seen)
        if view["acting"] in self.history.setup.computer and len(self.history.setup.computer) == 2:
            view["may_steam_on"] = False
        return view

    def view_at(self, moment: int) -> View:
        """The battle as an entry left it, with nobody's orders."""
        return self.history.view_at(moment, ())

    def picture_at(self, moment: int, side: int) -> View:
        """What a side knew as an entry left it. It is for a seat that sees all."""
        return self.history.referee_at_moment(moment).view_for(side, orders=False)

    def log(self) -> list[Entry]:
        return self.log_since(0)[1]

    def log_since(self, revision: int) -> tuple[int, list[Entry]]:
        """For a screen that has the log of a revision: how much of that still stands, and the rest."""
        sides, last_known = self.secrets_known, self._last_known(revision)
        known, rest = 0, []
        for each in written(self.history, self.position):
            if each.order <= last_known:
                known += is_told(each, sides)
            elif entry := told(each, sides):
                rest.append(entry if self._reads_line(each, sides) else replace(entry, line=""))
        return known, rest

    def _last_known(self, revision: int) -> int:
        """The id of that revision's command, or 0 if the past has changed since, or its secrets have come out."""
        commands = self.position.commands
        if not 1 <= revision <= len(commands):
            return 0
        since = commands[revision:]
        if any(command.rewinds for command in since) or (since and self.position.referee.over and self._had_secrets()):
            return 0
        return commands[revision - 1].id

    def _had_secrets(self) -> bool:
        steps = self.history.steps_back(self.position.head)
        setup = self.history.setup
        return setup.fog or any(_has_secret(step) or step.side in setup.computer for step in steps)

    def _reads_line(self, each: Written, sides: tuple[int, ...]) -> bool:
        """On a map, a line may hold a side's plan."""
        step = each.step
        if self.position.referee.table or not self.umpires:
            return self.position.referee.table
        if step is None or step.side in sides:
            return True
        return not (_has_secret(step) or step.side in self.history.setup.computer)

    def news(self, outcome: Outcome) -> tuple[Event, ...]:
        """What a command did. Orders are read back only to the seat that gave them."""
        gave_it = outcome.side == self.side and (self.umpires or self.side is not None)
        told: list[Event] = []
        for event in outcome.events:
            if event.kind != "order":
                told += heard([event], self.secrets_known)
            elif gave_it:
                told += heard([event], BOTH_SIDES)
        return tuple(told)

    def number_of(self, outcome: Outcome) -> int | None:
        """An order's own number would tell a side how many the other has been giving."""
        return outcome.entry if self.umpires or any(event.kind != "order" for event in outcome.events) else None

    def answer(self, outcome: Outcome) -> dict[str, Any]:
        """The answer to a screen's request. `faces` lets one that holds its own dice send them all again."""
        answer: dict[str, Any] = {"events": [vars(event) for event in self.news(outcome)]}
        entry = outcome.unfinished
        if entry is None:
            answer |= {"entry": self.number_of(outcome), "unused": outcome.unused}
            return answer | {"repeated": True} if outcome.repeated else answer
        if question := self.question_of(entry):
            faces = [face for roll in entry.rolls if roll.side in self.rolls_for for face in roll.every_face]
            answer |= {"question": asdict(question), "faces": [*faces, *outcome.unused]}
        return answer | {"unfinished": self.describe(entry)}

    def to_correct(self, number: int) -> dict[str, Any]:
        """An entry's rolls, and its line without the faces that were typed in it, since those are among the rolls."""
        if not self.umpires:
            raise NotAllowed("Only the umpire can correct an entry.")
        step = self.history.standing_entry(number, self.position.head)
        line = without_faces(step.line, step.typed) if self.position.referee.table else ""
        return {"number": number, "line": line, "rolls": [vars(roll) for roll in rolls_of(step)]}

    def options(self, name: str) -> Options:
        """What a ship or a group can do now. Of the other side's, a seat learns only how far its weapons reach."""
        setup, now = self.history.setup, self.position
        referee = setup.referee(now.referee.state())  # a copy, as other screens are reading the position
        if not isinstance(referee, MapReferee):
            raise BadInput("a table game has no map")
        found = referee.options(name, self.side)
        if now.binding or not set(self.orders_seen).intersection(referee.waiting):
            found["moves"], found["steering"], found["targets"] = [], None, []
        return found

    def planned_places(self) -> list[Any]:
        """Where this seat's orders would take its ships. They are tried on a copy, with dice of no account."""
        now = self.position.referee
        side = now.acting
        if side is None or side not in self.orders_seen or self.position.binding or now.doing() != "move":
            return []
        copy = self.history.setup.referee(now.state())
        assert isinstance(copy, MapReferee)
        return copy.planned_places(side, PlayersDice(SeededDice(0)))

    def completions(self, line: str) -> list[str]:
        return self.position.referee.completions(line, self.side)

    def phrases(self) -> list[Phrase]:
        return [*self.position.referee.phrases(self.side), *(GAME_PHRASES if self.umpires else ())]

    @property
    def rolls_for(self) -> tuple[int, ...]:
        """The sides whose real dice this seat may give."""
        return rolls_for(self.history, self.side) if self.umpires or self.side is not None else ()

    def unfinished(self) -> list[dict[str, Any]]:
        """The entries that wait for dice or to be accepted, as far as they concern this seat."""
        return [self.describe(entry) for entry in self.position.unfinished.values() if self.follows(entry)]

    def last_die(self) -> dict[str, Any] | None:
        """The die that finished the latest entry, if it was this seat's to roll."""
        if (last := last_die(self.history, self.position, self.rolls_for)) is None:
            return None
        roll = last.roll
        dice = {"purpose": roll.purpose, "total": roll.total, "count": roll.count, "sides": roll.sides}
        return {"entry": last.entry, "number": last.number} | dice

    def corrected(self) -> int | None:
        """The entry that was last corrected, if no die has been rolled since."""
        earlier = reversed(self.position.commands)
        command = next(earlier)
        while command.back is not None:
            if command.notes and command.notes[0].kind == "correction":
                facts = command.notes[0].facts
                return None if facts.get("secret") else facts.get("entry")
            if any(step.rolls for step in self.history.steps_of(command)):
                return None
            command = next(each for each in earlier if each.id == command.back)
        return None

    def follows(self, entry: Unfinished) -> bool:
        asked = entry.question is not None and entry.question.side in self.rolls_for
        has_rolled = any(answer.side in self.rolls_for for answer in entry.answers)
        looks_on = self.side is None and not changes_the_past(entry.line)  # as the room display does
        return entry.binding or self.owns(entry) or asked or has_rolled or looks_on

    def owns(self, entry: Unfinished) -> bool:
        return self.umpires or (self.side is not None and entry.side == self.side)

    def question_of(self, entry: Unfinished) -> Question | None:
        return entry.question

    def describe(self, entry: Unfinished) -> dict[str, Any]:
        question, own = self.question_of(entry), self.owns(entry)
        says_line = own and self.position.referee.table and not changes_the_past(entry.line)
        return {
            "token": entry.token,
            "serial": entry.serial,
            "line": entry.line if says_line else "",
            "question": question and asdict(question),
            "rolled": [{"purpose": each.purpose, "total": each.total, "verdict": each.verdict} for each in entry.rolls],
            "changes": [vars(event) for event in entry.changes] if own else [],
            "side": entry.side,
            "binding": entry.binding,
            "opening": not entry.line,
            "may_answer": question is not None and question.side in self.rolls_for,
            "may_step_back": any(answer.side in self.rolls_for for answer in entry.answers),
            "may_discard": own and not entry.binding,
        }


def _has_secret(step: Step) -> bool:
    return any(isinstance(event, PrivateEvent) and event.kind != "order" for event in step.events)

"""A campaign at the prompt, one line at a time."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rich.text import Text

from tinfish.campaign.campaign import Campaign, OnDisk
from tinfish.campaign.seat import Reply, Seat
from tinfish.cli import campaign_situation as situation
from tinfish.cli import operation_situation, show
from tinfish.cli.attack import show_odds
from tinfish.cli.campaign_games import make_game
from tinfish.cli.streams import output_lost
from tinfish.core.dice import Ask
from tinfish.core.errors import BadInput, Refused
from tinfish.core.numbers import whole
from tinfish.game.files import typed_name
from tinfish.game.log import Entry

RECAP = 3  # entries shown on resuming
_LOOKING = (
    ("forces", "A line for each force, and the battles that are out."),
    ("ships", "Every ship's log. Or name some ships or forces."),
    ("standings", "Each side's points and losses."),
    ("history Lion", "All that has happened to a ship."),
    ("log", "All that has happened. With a number, that entry and its rolls."),
    ("odds", "Before a contact's line, gives its chances and rolls nothing."),
    ("help", "This list. With a word, such as help battle, all that its line can say."),
    ("quit", "Stop for now. Every line is already saved."),
)
_GAMES = (
    ("table 1", "Make the game file of a battle, for a real table. A file's name may follow."),
    ("map 1", "The same, on the map. A game against the computer is played here and now."),
)
_OPERATION = (
    ("chart", "Each zone, what it joins, and what is known to be there."),
    ("briefing", "Your orders, cargoes and targets."),
)
_SEAT = ("seat Germany", "Clear the screen, and take a side's seat or the umpire's.")
_THE_PAST = (
    ("undo", "Take back the last entry."),
    ("strike 4", "Take out an earlier entry. Later ones are settled again, with their own dice."),
    ("correct 4 LINE", "Put another line in its place."),
    ("correct 4 roll 2 5", "Give its second roll another value."),
)
_OTHER_NAMES = {
    "?": "help",
    "show": "forces",
    "status": "forces",
    "look": "ships",
    "score": "standings",
    "zones": "chart",
}
_QUITTING = ("quit", "exit", "q")


class Screen:
    def __init__(self, campaign: Campaign, seat: Seat, path: Path, ask: Ask | None) -> None:
        self.campaign, self.seat, self.path, self.ask = campaign, seat, path, ask
        self._view: tuple[object, dict[str, Any]] = None, {}

    def view(self) -> dict[str, Any]:
        """It is asked for several times a line, and a large campaign's takes a while."""
        if self._view[0] is not self.campaign.past.position:
            self._view = self.campaign.past.position, self.seat.view()
        return self._view[1]

    @property
    def is_operation(self) -> bool:
        return bool(self.seat.setup.operation)

    def _phrases(self) -> dict[str, list[tuple[str, str]]]:
        """What the screen itself does, under the headings of the help."""
        phrases = {"Looking": [*(_OPERATION if self.is_operation else ()), _SEAT, *_LOOKING]}
        if self.is_operation or self.seat.side is None:
            phrases["Contacts" if self.is_operation else "Battles"] = list(_GAMES)
        return phrases

    def run(self) -> None:
        self._recap(self.seat.log(RECAP))
        self._forces("")
        show.line("\nType help to see what can be entered.", "dim")
        for line in self._lines():
            if line.strip().lower() in _QUITTING or output_lost():
                break
            try:
                self._catch_up()
                self.take(line)
            except Refused as error:
                for refusal in error.refusals:
                    show.ruled(refusal.rule, Text.assemble(("Refused. ", "bold red"), refusal.message))
            except BadInput as error:
                for fault in error.faults:
                    text = str(fault) if fault.file else fault.message
                    show.line(text if fault.file else text[:1].upper() + text[1:], "red")
            except KeyboardInterrupt:
                show.line("The line is dropped.", "yellow")

    def _recap(self, entries: list[Entry]) -> None:
        if self.is_operation:
            show.events(operation_situation.in_brief([event for entry in entries for event in entry.events]))
        else:
            situation.entries(entries)
        show.line()

    def _catch_up(self) -> None:
        """Tell what has been entered in another window, as it is when two play from their own seats."""
        past = self.campaign.past
        known, replacements = past.next_entry, past.store.replacements
        news = self.campaign.look_at_file()
        if past.next_entry == known or past.store.replacements != replacements:
            for each in news:
                show.line(each, "yellow")
        elif told := [entry for entry in self.seat.log(past.next_entry - known) if (entry.number or 0) >= known]:
            self._recap(told)

    def take(self, line: str, faces: str = "") -> None:
        word, _, rest = line.strip().partition(" ")
        word = _OTHER_NAMES.get(word.lower(), word.lower())
        own = {
            example.split()[0] for example, _ in (*_LOOKING, *_GAMES, _SEAT, *(_OPERATION if self.is_operation else ()))
        }
        if word in own and word not in _QUITTING:
            getattr(self, f"_{word}")(rest.strip())
        elif word:
            self._enter(line, faces)

    def _enter(self, line: str, faces: str) -> None:
        asked = len(self.campaign.past.position.roster.questions)
        if line.split()[0].lower() in ("strike", "correct") and sys.stdin.isatty() and not self._accepted(line):
            return
        before = self._moment()
        self._tell(self.seat.enter(line, faces, ask=self.ask, files=OnDisk()))
        if self.is_operation and self._moment() != before:
            show.line()
            self._forces("")
        if len(self.campaign.past.position.roster.questions) > asked:
            situation.questions(self.view())

    def _moment(self) -> object:
        """An operation's situation is shown again when this changes."""
        return self.is_operation and (self.view()["turn"], self.view()["operation"]["phase"])

    def _accepted(self, line: str) -> bool:
        """A change that reaches other entries is shown first."""
        changes = [event for event in self.seat.preview(line, OnDisk()) if "entry" in event.facts]
        if not changes:
            return True
        show.events(changes)
        show.err.print("Accept it? [y/N] ", end="", markup=False)
        if sys.stdin.readline().strip().lower() in ("y", "yes"):
            return True
        show.line("Nothing has changed.")
        return False

    def _tell(self, reply: Reply) -> None:
        show.events(operation_situation.in_brief(reply.events))
        if self.is_operation and not reply.events:
            show.line(self.view()["operation"]["prompt"])
        if reply.unused_faces:
            show.line(f"Dice not needed: {', '.join(map(str, reply.unused_faces))}.", "dim")
        for number in (event.facts["battle"] for event in reply.events if "battle" in event.facts):
            battle = typed_name(f"{self.path}:{number}")
            more = "" if self.is_operation else f" Against the computer: tinfish new {battle} GAME"
            show.line(f"Make its game with: map {number}, or table {number}.{more}", "dim")
            if not self.is_operation:
                show.line(f"To make it even: tinfish balance {battle}, and then here: points {number} SIDE N", "dim")
        if reply.entry and self.seat.side is None:
            show.line(f"Entry {reply.entry}.", "dim")

    def _forces(self, _: str) -> None:
        (operation_situation.situation if self.is_operation else situation.summary)(self.view())

    def _chart(self, _: str) -> None:
        operation_situation.chart(self.view())

    def _briefing(self, _: str) -> None:
        operation_situation.briefing(self.view(), (0, 1) if self.seat.side is None else [self.seat.side])

    def _seat(self, name: str) -> None:
        if not name:
            raise BadInput("name a side, or umpire")
        self.seat, self._view = self.campaign.shared_seat(name), (None, {})
        show.out.clear()
        self._recap(self.seat.log(RECAP))
        self._forces("")

    def _ships(self, names: str) -> None:
        situation.ships(self.view(), self.seat.ships_called(names) if names else None)

    def _standings(self, _: str) -> None:
        (operation_situation.score if self.is_operation else situation.standings)(self.view())

    def _history(self, name: str) -> None:
        if not name:
            raise BadInput("name the ship, as in: history Lion")
        situation.history(self.seat.history(name.strip('"')))

    def _log(self, number: str) -> None:
        entries = self.seat.log()
        if number:
            wanted = whole(number.removeprefix("#"), 1, 10**9)
            if not (entries := [entry for entry in entries if entry.number == wanted]):
                raise BadInput(f"no entry {wanted} stands in this campaign")
        situation.entries(entries, rolls=bool(number))

    def _odds(self, line: str) -> None:
        if not line:
            raise BadInput("put a contact's line after odds. Type help to see them.")
        odds = self.seat.odds(line)
        show.events(odds.events)
        show.line(f"\n{odds.summary}", "bold")
        show_odds(odds)

    def _help(self, word: str) -> None:
        forms = self.seat.forms()
        if form := next((form for form in forms if form["verb"] == word.lower()), None):
            return situation.one_verb(form)
        groups: dict[str, list[tuple[str, str]]] = {}
        for form in forms:
            groups.setdefault(form["group"], []).append((form["example"], form["says"]))
        if self.seat.side is None:
            groups.setdefault("The umpire", []).extend(_THE_PAST)
        elif self.seat.may_undo:
            groups.setdefault("Turn", []).append(_THE_PAST[0])
        for heading, phrases in self._phrases().items():
            groups.setdefault(heading, []).extend(phrases)
        return situation.phrases(groups)

    def _table(self, rest: str) -> None:
        self._make_game(rest, table=True)

    def _map(self, rest: str) -> None:
        self._make_game(rest, table=False)

    def _make_game(self, rest: str, table: bool) -> None:
        if finished := make_game(self.seat, self.path, rest, table):
            self._enter(self.seat.line_for("result", {"game": str(finished)}), "")

    def _lines(self) -> Iterator[str]:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            yield from iter(sys.stdin.readline, "")
            return
        from prompt_toolkit import PromptSession
        from prompt_toolkit.completion import WordCompleter

        words = WordCompleter(self._words, ignore_case=True, WORD=True)
        session: PromptSession[str] = PromptSession(completer=words, complete_while_typing=False)
        while True:
            try:
                yield session.prompt(f"{(operation_situation if self.is_operation else situation).when(self.view())}> ")
            except KeyboardInterrupt:
                if not session.default_buffer.text:  # with something typed, it only drops the line
                    return
            except EOFError:
                return

    def _words(self) -> list[str]:
        view, verbs = self.view(), self.seat.verbs()
        names = [each["name"] for part in ("sides", "forces", "ships") for each in view[part]]
        choices = [choice for verb in verbs for part in verb.parts for choice in part.choices]
        screen = [example.split()[0] for each in (*self._phrases().values(), _THE_PAST) for example, _ in each]
        if self.is_operation:
            names += [each["name"] for part in ("zones", "ports") for each in view["operation"]["chart"][part]]
        return list(dict.fromkeys([*(verb.name for verb in verbs), *screen, *names, *choices]))

"""`tinfish play`: a game in the terminal, one line at a time."""

import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from difflib import get_close_matches
from typing import Annotated

import typer
from rich.text import Text

from tinfish.cli import hints, show, situation
from tinfish.cli import options as o
from tinfish.cli.attack import ask
from tinfish.cli.battles import GameFile, SideShown
from tinfish.cli.hand_over import HandOver
from tinfish.cli.meanwhile import playing_on
from tinfish.cli.recover import offer_recovery
from tinfish.cli.rolling import finish
from tinfish.cli.sketch import sketch
from tinfish.cli.streams import output_lost
from tinfish.core.dice import Ask
from tinfish.core.errors import BadInput, Refused, quoted
from tinfish.core.events import Event
from tinfish.game.entering import Outcome
from tinfish.game.files import Changed
from tinfish.game.game import Game, open_game
from tinfish.game.log import Entry
from tinfish.game.picture import GAME_PHRASES
from tinfish.game.rights import REASONS
from tinfish.game.seat import Reply, Seat, Sent
from tinfish.naval.steaming import without_quiet_turns
from tinfish.naval.view_readings import sunk_in
from tinfish.naval.views import Phrase, View

RECAP = 6  # entries shown on resuming
_SCREEN_PHRASES = (
    Phrase(verb="ships", example="ships", says="Every ship's log, and the score."),
    Phrase(verb="map", example="map", says="A rough chart."),
    Phrase(verb="look", example="look NAME", says="A ship's log; on a map, also where she can go and her odds."),
    Phrase(verb="score", example="score", says="The score so far, objective by objective."),
    Phrase(verb="briefing", example="briefing", says="The scenario and its objectives."),
    Phrase(verb="log", example="log", says="All that has happened. With a number, that entry and its rolls."),
    Phrase(verb="story", example="story", says="The same briefly: a line for each attack."),
    Phrase(verb="entries", example="entries", says="One line for each entry, with its number."),
    Phrase(verb="reasons", example="reasons", says="Show the computer's reasons, or hide them again until the end."),
    Phrase(verb="help", example="help", says="This list."),
    Phrase(verb="quit", example="quit", says="Stop for now. Every line is already saved."),
)
_COMMANDS = [phrase["verb"] for phrase in (*GAME_PHRASES, *_SCREEN_PHRASES)]
_OTHER_NAMES = {"?": "help", "status": "ships", "chart": "map", "exit": "quit", "q": "quit"}


def play(
    path: GameFile,
    dice: Annotated[
        str | None, typer.Option(metavar="ask", help="Ask for every roll that a line does not give.")
    ] = None,
    side: SideShown = None,
    brief: o.Brief = False,
    json: o.Json = False,
) -> None:
    """Play or resume a game. Every line is saved as it is entered."""
    if dice is not None and dice.lower() != "ask":
        raise BadInput(f"--dice {quoted(dice)}: in a game it can only be ask. Type faces at the end of a line.")
    path = path if json else offer_recovery(path)
    with open_game(path) as game, playing_on(game.scenario.rules, game.setup.computer.values(), repeatable=json):
        if json:
            return _play_quietly(game, side, ask if dice else None)
        screen = Screen(game, bool(dice) or game.setup.every_roll, brief, side)
        screen.recap()
        for line in _lines(game, screen.hand_over):
            if not screen.take(line):
                break
        for news in game.look_at_file():
            show.line(news, "yellow")
        return show.line(f"The game is saved in {path}.", "dim")


def _play_quietly(game: Game, side: str | None, asking: Ask | None) -> None:
    """For scripts: lines from standard input, up to the first that fails. One that plays both sides is the umpire."""

    def player() -> Game | Seat:
        seat = game.shared_seat(side)
        return game if seat.side is None else seat

    events = [event for line in sys.stdin if line.strip() for event in player().enter(line, ask=asking).events]
    show.as_json({"events": events, "winner": game.winner, "sunk": sunk_in(player().view())})


class Screen:
    def __init__(self, game: Game, real_dice: bool, brief: bool = False, side: str | None = None) -> None:
        self.game, self.hand_over = game, HandOver(game, side)
        self._brief = brief
        self._real_dice = real_dice
        self._refused = ""  # the last line, if it was refused

    @property
    def seat(self) -> Seat:
        return self.hand_over.seat

    def view(self) -> View:
        return self.seat.view()

    def recap(self) -> None:
        game, log = self.game, self.seat.log()
        show.line(game.scenario.title, "bold")
        if self.hand_over.is_drawn:
            return self.hand_over.ask()
        if game.revision > 1:
            show.line("Lately:" if len(log) > RECAP else "So far:", "dim")
        self._show_log(log[-RECAP:], self._brief)
        if game.revision > 1:
            show.line()
            situation.ships(self.view())
        show.line("Type help to see what can be entered. Tab completes a name.", "dim")
        for entry in game.history.position.unfinished.values():
            if not entry.binding and self.seat.umpires:
                show.line(f"Not finished: {entry.line}. Enter it again to go on with its dice.", "yellow")
        return self.decision()

    def _change_hands(self) -> None:
        """Draw the curtain, or open it and tell the new player what he has missed."""
        if not self.hand_over.is_drawn:
            return self.hand_over.draw()
        last_looked = self.hand_over.open()
        if not last_looked:
            situation.briefing(self.game, self.view(), history=False)
        missed = self.seat.picture().log_since(last_looked)[1]
        self._show_log(missed[-RECAP:], self._brief)
        return self.decision()

    def decision(self) -> None:
        view = self.view()
        if view["winner"]:
            situation.objectives(view)
            history = self.game.scenario.history
            then = "Type undo to go back, or quit." if self.game.revision > 1 else "Type quit."
            return show.line(f"What really happened: {history}\n{then}" if history else then, "dim")
        if self.hand_over.due:
            return self.hand_over.ask()
        if self.game.history.position.binding:
            return show.line(f"{view['prompt']} Press Enter.", "bold cyan")
        if view["doing"] == "move":
            sketch(view)
        return situation.decision(view)

    def take(self, line: str) -> bool:
        """Act on one line. False if it asks to stop."""
        line = f"{self._refused}!" if line.strip() == "!" and self._refused else line
        self._refused = ""
        word, _, rest = line.strip().partition(" ")
        word = _OTHER_NAMES.get(word.lower(), word.lower())
        shows: dict[str, Callable[[], None]] = {
            "ships": lambda: situation.ships(self.view()),
            "map": lambda: sketch(self.view()),
            "score": lambda: situation.score(self.view()),
            "briefing": lambda: situation.briefing(self.game, self.view(), history=False),
            "log": lambda: self._show_log(self.seat.log(), self._brief and self.seat.umpires),
            "story": lambda: self._show_log(self.seat.log(), brief=True),
            "entries": self._show_index,
            "reasons": self._switch_reasons,
            "help": lambda: situation.phrases(_phrases(self.game, self.seat)),
        }
        try:
            if word == "quit" and not rest:
                return False
            if self.hand_over.due and not word:
                self._change_hands()
            elif self.hand_over.is_drawn:
                self.hand_over.ask()
            elif word in shows and not rest:
                shows[word]()
            elif word == "log" and rest.strip("# ").isdecimal():
                self._show_entry(rest.strip("# "))
            elif word == "look":
                self._look(rest)
            elif word:
                self._enter(line)
            elif waiting := self.game.history.position.binding:
                self._tell(Outcome(side=waiting.side, unfinished=waiting), self.view(), "done")
            elif not (self.game.setup.table or self.game.winner):
                self._enter("done")
        except Refused as error:
            for refusal in error.refusals:
                show.ruled(
                    refusal.rule,
                    Text.assemble(("Refused. ", "bold red"), refusal.message, hints.after_refusal(refusal)),
                )
            if self.game.setup.table:
                self._refused = line.strip()
                show.line("To overrule, enter !", "dim")
        except BadInput as error:
            for fault in _misspelt(word, error) or error.faults:
                show.out.print(Text.assemble(("Not taken: ", "bold red"), str(fault)))
            if isinstance(error, Changed):
                self.recap()
        except KeyboardInterrupt:
            show.line("\nStopped. Type log to see where the game stands.", "yellow")
        return True

    def _show_log(self, entries: list[Entry], brief: bool) -> None:
        if brief and entries:
            situation.brief_entries(entries, self.seat.picture().ship_names, self._way_to_working("type"))
        else:
            situation.entries(entries, lines=self.game.setup.table)

    def _way_to_working(self, first: str) -> str:
        return f"{first} log and an entry's number" if self.seat.umpires else "type log"

    def _check_numbered(self) -> None:
        if not self.seat.umpires:
            raise BadInput("under fog of war a side's entries have no numbers. Type log to read them all.")

    def _show_index(self) -> None:
        self._check_numbered()
        situation.index(self.seat.log())

    def _show_entry(self, number: str) -> None:
        self._check_numbered()
        found = [entry for entry in self.seat.log() if str(entry.number) == number]
        if not found:
            raise BadInput(f"no entry {quoted(number)} stands in this game. Type entries to see their numbers.")
        situation.entries(found, lines=True)
        situation.rolls(found[0])

    def _switch_reasons(self) -> None:
        shown = REASONS not in self.game.history.position.allowed
        self.seat.allow(REASONS, shown)
        show.line(f"The computer's reasons are {'shown' if shown else 'hidden until the end'}.", "dim")

    def _look(self, name: str) -> None:
        referee = self.game.referee
        if not referee.table:
            return situation.choices(self.view(), self.seat.picture().options(name))
        for ship in referee.ships_of(referee.names.find(name)):
            show.line(f"{referee.ship_names[ship.number]}: {referee.ship_view(ship, True)['condition']}")
        return None

    def _enter(self, line: str) -> None:
        opening = self.game.history.position.binding
        if opening and not opening.line:
            self._tell(Outcome(unfinished=opening), self.view(), "")
        # A script cannot say whether it accepts a correction.
        sent, before = Sent(line, secrets.token_hex(8), asks=self._real_dice, preview=sys.stdin.isatty()), self.view()
        self._tell(self.seat.send(sent), before, line)

    def _tell(self, outcome: Outcome, before: View, line: str) -> None:
        seat = self.seat
        outcome = finish(seat, outcome)
        reply = seat.reply(outcome)
        if any(event.kind == "steamed" for event in reply.events):
            reply = _cut_short(reply)
        if self._brief:
            situation.brief(reply.events, seat.picture().ship_names)
        else:
            show.events(reply.events)
        if self._brief and _rolled(reply.events):
            situation.working_left_out(reply.events, self._way_to_working("type story, then"))
        if reply.unused_faces:
            show.line(f"Dice not needed: {', '.join(map(str, reply.unused_faces))}.", "dim")
        if reply.entry and (self.game.setup.table or _rolled(reply.events)):
            show.line(f"Saved as entry {reply.entry}.", "dim")
        after = self.view()
        moved_on = _place(before) != _place(after)
        if moved_on or outcome.unfinished or (after["acting"] is not None and not after["table"] and _is_advice(line)):
            self.decision()


def _cut_short(reply: Reply) -> Reply:
    events = tuple(without_quiet_turns(reply.events))
    if len(events) < len(reply.events):
        show.line("The turns in which nothing happened are left out. Type log to read each move.", "dim")
    return replace(reply, events=events)


def _misspelt(word: str, error: BadInput) -> list[str]:
    """The referee knows only its own words, and cannot tell that `udno` is `undo`."""
    if not str(error).startswith(f"cannot make sense of {quoted(word)}"):
        return []
    near = get_close_matches(word, _COMMANDS, n=1, cutoff=0.7)
    return [f"cannot make sense of {quoted(word)}. Did you mean {each}?" for each in near if each != word]


def _place(view: View) -> tuple[object, ...]:
    return view["turn"], view["phase"], view["doing"], view["acting"], view["winner"], view["prompt"]


def _is_advice(line: str) -> bool:
    return line.lower().strip().partition(" ")[0] in ("advise", "suggest")


def _rolled(events: Iterable[Event]) -> bool:
    return any(event.kind in ("hit", "miss") for event in events)


def _phrases(game: Game, seat: Seat) -> list[Phrase]:
    useless = {"map": game.setup.table, "reasons": game.setup.fog or not game.setup.computer, "entries": seat.hosts}
    return [
        *seat.picture().phrases(),
        *(each for each in _SCREEN_PHRASES if not useless.get(each["verb"])),
    ]


def _lines(game: Game, hand_over: HandOver) -> Iterator[str]:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from tinfish.cli.prompt import prompted_lines

        yield from prompted_lines(game, hand_over, _COMMANDS)
        return
    while not output_lost() and (line := sys.stdin.readline()):
        show.line(f"> {line.strip()}"[:200] if line.strip().isprintable() else ">", "bold")
        yield line

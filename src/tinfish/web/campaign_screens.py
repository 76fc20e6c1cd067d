"""The answers of a campaign's screens. They know no HTTP."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import Any

from tinfish.campaign.seat import Seat
from tinfish.core.dice import DiceNeeded
from tinfish.core.errors import BadInput, Refused, quoted
from tinfish.game.game import Game, open_game
from tinfish.game.log import Entry
from tinfish.naval.particulars import Particulars
from tinfish.web.quick_attacks import Answers, shown_odds
from tinfish.web.saved_games import SUFFIX, SavedGames
from tinfish.web.user_files import UserFiles

LOG_SHOWN = 30  # entries, until more are asked for


class HostsFiles:
    """A line names one of the host's ship lists, with any suffix, or a saved game by its id. It can open no other."""

    def __init__(self, user_files: UserFiles, saved_games: SavedGames) -> None:
        self._user_files, self._saved_games = user_files, saved_games

    def ships(self, name: str, rules: str) -> Sequence[Particulars]:
        return self._user_files.ship_lists[rules].find(name.removesuffix(PurePosixPath(name).suffix)).sound().ships

    def game(self, name: str) -> Game:
        if not any(game["id"] == name for game in self._saved_games.summaries()):
            raise BadInput(f"there is no saved game {quoted(name)}")
        with open_game(self._saved_games.folder / f"{name}{SUFFIX}") as game:
            return game


def list_names(user_files: UserFiles, rules: str) -> list[str]:
    """As a line names them."""
    return [kept.path.name for kept in user_files.ship_lists[rules].all() if not kept.faults]


def games_of(scenario: str, saved_games: SavedGames) -> list[dict[str, Any]]:
    """A saved game's id begins with its scenario's."""
    return [game for game in saved_games.summaries() if game["id"].startswith(f"{scenario}-")]


def state(seat: Seat, user_files: UserFiles, saved_games: SavedGames, entries: int = LOG_SHOWN) -> dict[str, Any]:
    view, log = seat.view(), seat.log(entries + 1)
    games = {battle["number"]: games_of(battle["scenario"], saved_games) for battle in view["battles"]}
    return {
        "view": view,
        "forms": seat.forms(),
        "log": [_entry(entry) for entry in log[-entries:]],
        "may_undo": seat.may_undo,
        "has_more": len(log) > entries,
        "games": games,
        "lists": list_names(user_files, view["rules"]),
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {
        "number": entry.number,
        "line": entry.line,
        "turn": entry.turn,
        "events": entry.events,
        "rolls": entry.rolls,
    }


def check(seat: Seat, verb: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """A contact's first roll, or whatever stands in the way. A form that is half filled is no failure."""
    answer: dict[str, Any] = {"errors": [], "refused": [], "next": None}
    try:
        question = seat.first_question(seat.line_for(verb, values))
        answer["next"] = Answers(()).step(question)
    except BadInput as error:
        answer["errors"] = error.faults
    except Refused as error:
        answer["refused"] = error.refusals
    return answer


def odds(seat: Seat, verb: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return shown_odds(seat.odds(seat.line_for(verb, values)))


def enter(seat: Seat, line: str, files: HostsFiles, token: str, answers: Sequence[str], ours: bool) -> dict[str, Any]:
    """The line is tried from the start with each answer, and is stored only when it needs no more.

    With `ours`, Tinfish rolls what has not been answered.
    """
    answered = Answers(answers)
    try:
        reply = seat.enter(line, ask=answered.ask if answers or not ours else None, files=files, token=token or None)
    except DiceNeeded as needed:
        if not ours:
            return answered.step(needed.question)
        reply = seat.enter(line, answered.faces, files=files, token=token or None)
    return answered.step(None) | {"result": {"summary": "", "events": reply.events, "entry": reply.entry}}

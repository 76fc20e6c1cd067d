"""The host's own: scenarios, starting a game, and the saved games."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from tinfish.core.errors import BadInput, TinfishError, blaming
from tinfish.core.files import scratch_folder
from tinfish.core.names import plain
from tinfish.game.game import Game, new_game
from tinfish.game.next_battle import next_battle, what_carries_over
from tinfish.game.setup import Setup
from tinfish.library.rulesets import NAMES, rule_set
from tinfish.library.scenario_reader import rulebook_for
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.scenario import TEMPERAMENTS, Scenario
from tinfish.naval.views import View
from tinfish.simulation import first_compile
from tinfish.simulation.engines.optional import numba_trouble
from tinfish.simulation.players.computer import PLAYERS
from tinfish.web.briefing import briefing, card
from tinfish.web.errors import json_response
from tinfish.web.saved_games import SUFFIX, HeldGame, SavedGames

router = APIRouter(prefix="/api")
Name = Annotated[str, Field(max_length=200)]
_SIDES_OF = {"": (), "first": (0,), "second": (1,), "umpire": (0, 1)}


class Start(BaseModel):
    scenario: Name
    table: bool = False
    players: tuple[Name, Name] = ("", "")  # the computer's for each side; empty for a person
    rules: Name = ""
    real_dice: bool = False
    every_roll: bool = False  # real dice, for the rolls that begin the battle too
    after: Name = ""
    seed: Name = ""


@router.get("/home")
def home(request: Request) -> Response:
    rule_sets = [{"name": each.name, "title": each.title, "credit": each.credit} for each in map(rule_set, NAMES)]
    scenarios = [card(each) for each in request.app.state.user_files.scenarios()]
    return json_response(
        {"rule_sets": rule_sets, "scenarios": scenarios, "games": request.app.state.saved_games.summaries()}
    )


@router.get("/briefing")
async def scenario_briefing(
    request: Request,
    scenario: Annotated[str, Query(max_length=200)],
    seat: Literal["", "first", "second", "umpire"] = "",
    after: Annotated[str, Query(max_length=200)] = "",
    rules: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    """Under fog of war it shows nothing of either side until a `seat` is asked for.

    With `after`, a finished game's id, it shows the ships that are left from that game. `rules` names house rules.
    """
    with blaming("after"):
        last = (await request.app.state.saved_games.live(after)).game if after else None
    return await run_in_threadpool(_offer, request, scenario, seat, last, rules)


def _offer(request: Request, scenario: str, seat: str, last: Game | None, rules: str) -> Response:
    found, carried = _following(request.app.state.user_files.scenario(scenario), last)
    sides = _SIDES_OF[seat] if found.has("fog_of_war") else (0, 1)
    with blaming("rules"):
        book = rulebook_for(found, request.app.state.user_files.rules(rules))
    games = request.app.state.saved_games.summaries()
    choices = {
        "carried": carried,
        "players": PLAYERS,
        "temperaments": TEMPERAMENTS,
        "house_rules": request.app.state.user_files.rules_names(),
        "finished": [game for game in games if game.get("winner") and game["rules"] == found.rules],
    }
    return json_response({"scenario": briefing(found, book, sides), "view": _opening(found, book, sides), **choices})


def _following(scenario: Scenario, last: Game | None) -> tuple[Scenario, str]:
    """The scenario as it would follow a game, and what carries over, or else why it cannot."""
    if last is None:
        return scenario, ""
    try:
        following = next_battle(scenario, [last.referee])
    except BadInput as error:
        return scenario, error.faults[0].message
    return following, what_carries_over(scenario, following)


def _opening(scenario: Scenario, book: Rulebook, sides: tuple[int, ...]) -> View | None:
    if not sides:
        return None
    try:
        referee = Setup(scenario, book, False, {}, 0).referee()
    except TinfishError:  # it may need house rules, which are chosen on this same page
        return None
    return referee.view_for(sides[0]) if len(sides) == 1 else referee.view(())


@router.get("/engine")
def engine() -> Response:
    """Why the admiral and the bench cannot work at full speed here, if they cannot. Finding out takes a second."""
    return json_response({"trouble": numba_trouble() or (first_compile.MEANWHILE if first_compile.awaited() else "")})


@router.post("/games")
async def start(request: Request, asked: Start) -> dict[str, str]:
    saved_games: SavedGames = request.app.state.saved_games
    with blaming("after"):
        last = await saved_games.live(asked.after) if asked.after else None

    def begin() -> str:
        with blaming("scenario"):
            scenario = request.app.state.user_files.scenario(asked.scenario)
        with blaming("rules"):
            rules = request.app.state.user_files.rules(asked.rules)
        computer = {side.name: player for side, player in zip(scenario.sides, asked.players, strict=True) if player}
        after, seed = last.game if last else None, asked.seed.strip() or None
        begun = partial(new_game, scenario, table=asked.table, computer=computer, rules=rules, seed=seed, after=after)
        game_id = saved_games.add(scenario.id, lambda path: begun(path, every_roll=asked.every_roll).close())
        saved_games.use_real_dice(game_id, asked.real_dice or asked.every_roll)
        return game_id

    return {"id": await run_in_threadpool(begin)}


@router.post("/games/upload")
async def upload(
    request: Request, name: Annotated[str, Query(max_length=300)] = "the file", recover: bool = False
) -> dict[str, str]:
    """The refusal of a damaged game names the field `recover` if that would keep a part of it."""
    adopt = request.app.state.saved_games.adopt
    return {"id": await run_in_threadpool(adopt, await request.body(), plain(name), recover)}


@router.post("/games/{game_id}/recover")
def recover(request: Request, game_id: str) -> dict[str, str]:
    return {"id": request.app.state.saved_games.recover(game_id)}


@router.get("/games/{game_id}/file")
def game_file(game_id: str, game: HeldGame) -> Response:
    """The file holds the seed of every roll to come, so it is the host's alone."""
    with scratch_folder() as folder:
        game.save_copy(copy := folder / "game")
        named = {"Content-Disposition": f'attachment; filename="{game_id}{SUFFIX}"'}
        return Response(copy.read_bytes(), headers=named, media_type="application/octet-stream")


@router.delete("/games/{game_id}", status_code=204)
async def put_away(request: Request, game_id: str) -> None:
    await request.app.state.saved_games.put_away(game_id)

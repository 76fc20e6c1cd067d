"""The designer's bench. Each tool has one run at a time, which goes on if its page is left."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Any, Literal
from urllib.parse import quote

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from tinfish.api.named_attacks import usual
from tinfish.api.odds_chart import CHARTS
from tinfish.core.attack_terms import SingleAttack
from tinfish.core.errors import BadInput
from tinfish.core.settings import Settings
from tinfish.library.rules import rulebook
from tinfish.library.rulesets import NAMES, defaults, rule_set
from tinfish.library.scenario_reader import rulebook_for
from tinfish.naval.scenario import Scenario
from tinfish.simulation.bench.keys import figure_labels, scenario_keys, ship_figures
from tinfish.simulation.bench.wording import setting_label, setting_value
from tinfish.simulation.players.computer import PLAYERS
from tinfish.web.bench_run import BenchRun, Runs
from tinfish.web.errors import json_response
from tinfish.web.user_files import UserFiles

Tool = Literal["simulate", "compare", "sweep", "balance", "chart", "attack"]
Text = Annotated[str, Field(max_length=1000)]
_KEY_PARTS = ("key", "label", "value", "under", "says")


class Asked(BaseModel):
    """A tool's form, as it was typed. Each tool reads the parts that it has."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    rules: Text = ""
    scenario: Text = ""
    players: Annotated[list[Text], Field(max_length=2)] = []
    battles: Text = ""
    precision: Text = ""
    seed: Text = ""
    key: Text = ""
    values: Text = ""
    changes: Annotated[list[tuple[Text, Text]], Field(max_length=50)] = []
    other_rules: Text = ""
    other_scenario: Text = ""
    attack: Text = ""
    range: Text = ""
    shooter: Text = ""
    target: Text = ""
    count: Text = ""
    modifier: Text = ""
    conditions: Annotated[list[Text], Field(max_length=50)] = []


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    app.state.bench = Runs()
    yield
    app.state.bench.close()


router = APIRouter(prefix="/api/bench", lifespan=_lifespan)


@router.get("")
def choices(request: Request) -> Response:
    user_files: UserFiles = request.app.state.user_files
    scenarios = [
        {
            "id": each.id,
            "title": each.title,
            "rules": each.rules,
            "sides": [side.name for side in each.sides],
            "keys": [{part: getattr(key, part) for part in _KEY_PARTS} for key in scenario_keys(each)],
            "figures": ship_figures(each),
            "own_settings": {key["key"]: key["value"] for key in _settings(rulebook_for(each).settings, only_own=True)},
        }
        for each in user_files.scenarios()
    ]
    return json_response(
        {
            "scenarios": scenarios,
            "house_rules": user_files.rules_names(),
            "players": PLAYERS,
            "settings": {name: list(_settings(defaults(name))) for name in NAMES},
            "figures": {name: figure_labels(name) for name in NAMES},
            "attacks": [_attack(each, user_files) for each in CHARTS.values()],
            "ships": {name: _ships(user_files, name) for name in NAMES},
        }
    )


def _settings(settings: Settings, only_own: bool = False) -> Iterator[dict[str, str]]:
    """All but the tables, which are too long for one line."""
    for each in settings.each.values():
        if (value := setting_value(each)) is not None and (each.yours or not only_own):
            yield {"key": each.key, "label": setting_label(each), "value": value, "under": each.rule, "says": each.says}


def _attack(attack: SingleAttack, user_files: UserFiles) -> dict[str, Any]:
    def conditions(house_rules: str) -> list[str]:
        return [each.name for each in rulebook(user_files.rules(house_rules), attack.rules).conditions(attack.rolls)]

    return {
        "name": attack.name,
        "rules": attack.rules,
        "unit": rule_set(attack.rules).battles().unit,
        "shooter": usual(attack, "shooter"),
        "target": usual(attack, "target"),
        "conditions": conditions(""),
        "conditions_under": {name: conditions(name) for name in user_files.rules_names()},
        "counted": attack.term("count") is not None,
    }


def _ships(user_files: UserFiles, name: str) -> list[str]:
    yard, boats = rule_set(name).yard, rule_set(name).battles().boats
    classes = boats.classes if boats else ()
    return list(
        dict.fromkeys([*classes, *yard.kinds, *(ship.name for ship in (*user_files.fleet(name), *yard.catalogue))])
    )


def _scenario_now(request: Request, run: BenchRun) -> Scenario | None:
    user_files: UserFiles = request.app.state.user_files
    with suppress(BadInput):
        if name := run.state["asked"]["scenario"]:
            return user_files.scenario(name)
    return None


@router.post("/{tool}")
def start(request: Request, tool: Tool, asked: Asked) -> Response:
    run = request.app.state.bench.start(request.app.state.user_files, tool, asked.model_dump())
    run.scenario = _scenario_now(request, run)
    return json_response(run.state)


@router.get("/{tool}")
def latest(request: Request, tool: Tool) -> Response:
    """The run as it stands, or null if there has been none. It is `outdated` once its scenario has been changed."""
    if (run := request.app.state.bench.get(tool)) is None:
        return json_response(None)
    state = run.latest()
    return json_response(state | {"outdated": "result" in state and run.scenario != _scenario_now(request, run)})


@router.post("/{tool}/stop")
async def stop(request: Request, tool: Tool) -> Response:
    if run := request.app.state.bench.get(tool):
        run.stop()
    return Response(status_code=204)


@router.get("/{tool}/{name}")
def file(request: Request, tool: Tool, name: str) -> Response:
    run = request.app.state.bench.get(tool)
    data = run.file(name) if run else None
    if data is None:
        raise HTTPException(404, "That run is gone. Run it again.")
    kind = "text/csv" if name.endswith(".csv") else "image/png"
    saved = f"stopped-{name}" if run.state["result"].get("stopped") else name
    headers = {"Content-Disposition": f'attachment; filename="{saved}"'}
    if kind == "image/png" and run.state["warnings"]:
        headers["X-Tinfish-Warning"] = quote(" ".join(run.state["warnings"]))
    return Response(data, media_type=kind, headers=headers)

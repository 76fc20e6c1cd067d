"""Setting up a game of one's own. The form is a scenario file's contents, and is checked by the same reader."""

from contextlib import suppress
from math import dist
from typing import Annotated, Any

from fastapi import APIRouter, Response
from pydantic import Field

from tinfish.core.errors import BadInput, Refused, quoted
from tinfish.core.names import fold
from tinfish.library.rules import Rules, house_rules, rulebook
from tinfish.library.rules_writer import changes_in
from tinfish.library.rulesets import NAMES, defaults, rule_set
from tinfish.library.scenario_form import MOST_GROUPS
from tinfish.library.scenario_reader import rulebook_for, scenario_from
from tinfish.library.scenario_writer import write_scenario
from tinfish.mtb.battle.compass import hex_at
from tinfish.mtb.kernel.hexes import apart
from tinfish.naval.map_referee import MapReferee
from tinfish.naval.scenario import (
    CHANGING,
    COMPASS,
    FORMATIONS,
    GOALS,
    MOST_CHANGES,
    MOST_REPORTS,
    ROLES,
    TEMPERAMENTS,
    Scenario,
)
from tinfish.naval.views import View
from tinfish.web.errors import json_response
from tinfish.web.tools.drafts import draft_of
from tinfish.web.tools.files import Body, TheUserFiles, Upload, attachment, keep, keep_upload, listing
from tinfish.web.tools.flotillas import BoatGroup, builder, offers
from tinfish.web.tools.forms import Contents, FormDocument
from tinfish.web.tools.readiness import doubts
from tinfish.web.tools.ship_entries import ship_choices
from tinfish.web.user_files import UserFiles, own_id

router = APIRouter(prefix="/api/setup")
# A plain battle has none of these conditions, so the form keeps them apart.
_OPTIONAL = ("fog_of_war", "mist", "breaking_off", "night_tactics")


class Draft(Body):
    scenario: Contents
    name: str = ""  # of its file, if that is not its title
    overwrite: bool = False
    replaces: str = ""  # the version of that file that was opened

    def read(self, user_files: UserFiles) -> Scenario:
        rules = fold(str(self.scenario.get("rules")))
        return scenario_from(FormDocument("Scenario", self.scenario), user_files.fleet(rules) if rules in NAMES else ())


class Changed(Body):
    id: str
    changes: Annotated[list[tuple[str, str]], Field(max_length=50)]  # each a key of the bench's, and its value


class OwnRules(Body):
    rules: str = "mtb"
    settings: Contents = Field(default_factory=dict)

    def read(self) -> Rules:
        return house_rules(FormDocument("Scenario", {rule_set(self.rules).name: self.settings}))


class GroupOfBoats(Body):
    side: int
    navy: str
    base: str
    boats: Annotated[dict[str, str], Field(max_length=100)]


class BoatsAsked(OwnRules):
    year: str
    groups: Annotated[list[GroupOfBoats], Field(max_length=2 * MOST_GROUPS)]


def _opening(scenario: Scenario) -> MapReferee[Any, Any]:
    """Setting it out is what checks it under the rules."""
    return rule_set(scenario.rules).battles().on_map(rulebook_for(scenario), scenario)


@router.get("")
def choices(user_files: TheUserFiles) -> Response:
    def rules(name: str) -> dict[str, Any]:
        battles = rule_set(name).battles()
        return {
            "name": name,
            "title": rule_set(name).title,
            "unit": battles.unit,
            "opening_range": battles.opening_range,
            "boats": builder() if battles.boats else None,
            "ships": ship_choices(name, user_files.fleet(name)),
            "switches": [
                {"name": key, "says": each.says, "rule": each.rule}
                for key, each in defaults(name).each.items()
                if each.value is False and "." not in key
            ],
            "conditions": [
                {"name": key, "start": start, "optional": key in _OPTIONAL, "changing": key in CHANGING, **vars(factor)}
                for key, (factor, start) in battles.conditions.items()
            ],
            "kinds": list(rule_set(name).yard.kinds),
            "most": {"reports": MOST_REPORTS, "changes": MOST_CHANGES},
        }

    words = {"goal": GOALS, "role": ROLES, "formation": FORMATIONS, "temperament": TEMPERAMENTS, "towards": [*COMPASS]}
    return json_response(
        {
            "sets": [rules(name) for name in NAMES],
            "scenarios": [{"id": each.id, "title": each.title, "rules": each.rules} for each in user_files.scenarios()],
            "own": [each | {"id": own_id(each["name"])} for each in listing(user_files.scenario_files)],
            "words": words,
        }
    )


@router.get("/scenario")
def start_from(id: str, user_files: TheUserFiles) -> Response:
    scenario = user_files.scenario(id)
    return json_response(draft_of(scenario, user_files.fleet(scenario.rules)))


@router.post("/changed")
def start_from_changed(asked: Changed, user_files: TheUserFiles) -> Response:
    """A scenario with changes that were tried on the bench. Nothing is saved."""
    from tinfish.simulation.bench.changes import Case

    scenario = user_files.scenario(asked.id)
    case = Case(scenario.rules, None, scenario)
    for key, value in asked.changes:
        case = case.with_value(key, value)
        if case.rules is not None:
            raise BadInput(f"{quoted(key)} is a house rule, and not a part of the scenario")
    draft = draft_of(scenario, user_files.fleet(scenario.rules), case.scenario)
    return json_response({"scenario": draft, "described": case.described})


@router.post("/check")
def check(draft: Draft, user_files: TheUserFiles) -> Response:
    """Faults are to be expected while someone types, so they are part of the answer."""
    try:
        referee = _opening(draft.read(user_files))
    except BadInput as error:
        return json_response({"errors": error.faults, "refused": []})
    except Refused as error:
        return json_response({"errors": [], "refused": error.refusals})
    view = referee.view()
    ships = [
        {key: ship.get(key) for key in ("name", "side", "group", "size", "x", "y", "heading")} for ship in view["ships"]
    ]
    opening = {"ships": ships, "sides": view["sides"], "board": view["board"], "nearest": _nearest(view)}
    return json_response({"errors": [], "refused": [], "opening": opening, "doubts": doubts(referee)})


@router.post("/boats")
def boats(asked: BoatsAsked) -> Response:
    """What each group's navy may deploy under the scenario's own rules, whatever faults the rest of it has."""
    groups = [BoatGroup(**each.model_dump()) for each in asked.groups]
    return json_response({"offers": offers(rulebook(asked.read(), "mtb"), asked.year, groups)})


@router.post("/rules")
def own_rules(asked: OwnRules) -> Response:
    """A scenario's `settings`, as the editor of house rules takes them."""
    return json_response({"changes": changes_in(asked.read())})


def _nearest(view: View) -> float | None:
    """The range between the two sides' nearest ships."""

    def between(one: tuple[float, float], other: tuple[float, float]) -> float:
        if view["board"]["kind"] != "hexes":
            return round(dist(one, other), 1)
        (q, r), (far_q, far_r) = hex_at(*one), hex_at(*other)
        return apart(far_q - q, far_r - r)

    first, second = ({(s["x"], s["y"]) for s in view["ships"] if s["side"] == side and "x" in s} for side in (0, 1))
    return min((between(one, other) for one in first for other in second), default=None)


@router.post("/save")
def save(draft: Draft, user_files: TheUserFiles) -> Response:
    scenario = draft.read(user_files)
    with suppress(Refused):  # house rules, which are chosen when it is played, may allow it
        _opening(scenario)
    name, data = draft.name or scenario.title, write_scenario(scenario).encode()
    kept = keep(user_files.scenario_files, name, data, draft.overwrite, replaces=draft.replaces)
    return json_response({"id": own_id(kept.name), "name": kept.name, "version": kept.version})


@router.post("/download")
def download(draft: Draft, user_files: TheUserFiles) -> Response:
    scenario = draft.read(user_files)
    return attachment(write_scenario(scenario).encode(), scenario.title, ".toml")


@router.post("/upload")
def upload(file: str, data: Upload, user_files: TheUserFiles, overwrite: bool = False) -> Response:
    kept = keep_upload(user_files.scenario_files, file, data, overwrite)
    return json_response({"id": own_id(kept.name), "name": kept.name})


@router.delete("/scenario", status_code=204)
def remove(name: str, user_files: TheUserFiles) -> None:
    user_files.scenario_files.remove(name)

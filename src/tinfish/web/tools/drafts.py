"""A scenario as the Set up page edits it: a file's contents, with numbered copies of a ship counted again."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

from tinfish.core.errors import BadInput
from tinfish.core.names import fold
from tinfish.library.rulesets import rule_set
from tinfish.library.scenario_reader import scenario_from
from tinfish.library.scenario_writer import write_scenario
from tinfish.naval.particulars import Particulars
from tinfish.naval.scenario import Scenario, forces_of
from tinfish.web.tools.forms import FormDocument


def draft_of(scenario: Scenario, fleet: Sequence[Particulars], changed: Scenario | None = None) -> dict[str, Any]:
    """With `changed`, the draft is of that version of it, whose groups may have grown or shrunk."""
    plain_names = _plain_names(scenario, fleet)
    # Tinfish numbers the copies again when it reads them, and every ship must then have the name that she had.
    with suppress(BadInput):
        again = scenario_from(FormDocument("Scenario", _contents(scenario, plain_names)), fleet)
        if _names(again) == _names(scenario):
            return _contents(changed or scenario, _with_sisters(plain_names, scenario, changed or scenario))
    return _contents(changed or scenario, {})


def _names(scenario: Scenario) -> list[str]:
    return [ship.name for force in forces_of(scenario) for ship in force.ships]


def _plain_names(scenario: Scenario, fleet: Sequence[Particulars]) -> dict[str, str]:
    """What each numbered copy was called. One that an objective, damage or a ship list names must keep her number."""
    named = [name for side in scenario.sides for objective in side.objectives for name in objective.ships]
    fixed = set(map(fold, [*named, *scenario.carried, *(ship.name for ship in fleet)]))
    taken = set(map(fold, [*_names(scenario), *(force.name for force in forces_of(scenario))]))
    copies = defaultdict(list)
    for name in _names(scenario):
        copies[re.sub(r" \d+$", "", name)].append(name)
    plain: dict[str, str] = {}
    for stem, names in copies.items():
        numbered = len(names) > 1 and names == [f"{stem} {number + 1}" for number in range(len(names))]
        if (names == [stem] or (numbered and fold(stem) not in taken)) and fixed.isdisjoint(map(fold, names)):
            plain |= dict.fromkeys(names, stem)
    # Under fog of war, a name that both sides use has also been given the side's.
    marks, stems = [f" ({side.name})" for side in scenario.sides], set(plain.values())
    for name, stem in plain.items():
        bare = stem.removesuffix(marks[0]).removesuffix(marks[1])
        if scenario.has("fog_of_war") and all(bare + mark in stems for mark in marks):
            plain[name] = bare
    return {name: stem for name, stem in plain.items() if stem != name}


def _with_sisters(plain_names: dict[str, str], scenario: Scenario, changed: Scenario) -> dict[str, str]:
    """A group grows by sisters of its last ship, and they are more copies of her."""
    before = {force.name: force.ships for force in forces_of(scenario)}
    sisters: dict[str, str] = {}
    for force in forces_of(changed):
        if (ships := before[force.name]) and (plain := plain_names.get(ships[-1].name)):
            sisters |= {ship.name: plain for ship in force.ships[len(ships) :]}
    return plain_names | sisters


def _contents(scenario: Scenario, plain_names: dict[str, str]) -> dict[str, Any]:
    data = tomllib.loads(write_scenario(scenario))
    # The file wraps its prose, which a text box does for itself.
    for part, record in zip((data, *data["sides"]), (scenario, *scenario.sides), strict=True):
        part.update({key: getattr(record, key) for key in ("briefing", "history", "sources") if key in part})
    for part, side in zip(data["sides"], scenario.sides, strict=True):
        for written, report in zip(part.get("reports", ()), side.reports, strict=True):
            written["says"] = report.says
        for group, force in zip(part["groups"], side.groups, strict=True):
            if force.ships:
                group["ships"] = list(_counted(scenario.rules, force.ships, group["ships"], plain_names))
    return data


def _counted(
    rules: str, ships: Sequence[Particulars], entries: list[Any], plain_names: dict[str, str]
) -> Iterator[Any]:
    def unnumbered(ship: Particulars, entry: Any) -> Any:
        if ship.name not in plain_names or isinstance(entry, str):
            return entry
        name = plain_names[ship.name]
        is_typical = replace(ship, name=name) == rule_set(rules).yard.typical.get(ship.kind)
        return {"like": ship.kind} if is_typical else entry | {"name": name}

    for entry, copies in groupby(map(unnumbered, ships, entries)):
        count = len(list(copies))
        yield entry | {"count": count} if count > 1 else entry

"""A scenario written out as a file that reads back the same."""

import textwrap
from collections.abc import Iterator
from dataclasses import MISSING, asdict, fields, is_dataclass
from typing import Any

from tinfish.library.export import as_toml
from tinfish.library.rules import rulebook
from tinfish.library.rulesets import rule_set
from tinfish.library.scenario_carried import carried_entry
from tinfish.library.scenario_reader import SCENARIO_FORMAT, rulebook_for
from tinfish.naval.particulars import BOAT, POSSIBLE, Particulars
from tinfish.naval.scenario import Scenario, forces_of

_PROSE = ("briefing", "history", "sources", "says")


def write_scenario(scenario: Scenario) -> str:
    """Users' own ships are written in full, so that the file needs no ship list beside it."""
    lines = [f"format = {SCENARIO_FORMAT}", *_values(scenario, "id", "sides", "lessons", "carried", "changes")]
    if scenario.changes:
        lines.append(f"changes = {as_toml([{'turn': each.turn, **each.conditions} for each in scenario.changes])}")
    for lesson in scenario.lessons:
        lines += ["", "[[lessons]]", *_values(lesson)]
    for side in scenario.sides:
        lines += ["", "[[sides]]", *_values(side, "groups", "objectives", "reports"), "objectives = ["]
        lines += [*(f"  {{ {', '.join(_values(objective))} }}," for objective in side.objectives), "]"]
        for report in side.reports:
            lines += ["", "[[sides.reports]]", *_values(report)]
        for force in side.groups:
            lines += ["", "[[sides.groups]]", *_values(force, "ships", "at", "heading")]
            lines += [f"at = {as_toml(_written(force.at))}", f"heading = {force.heading}"]
            if force.ships:
                lines += ["ships = [", *(f"  {as_toml(_ship(scenario.rules, ship))}," for ship in force.ships), "]"]
    return "\n".join([*lines, *_carried(scenario)]) + "\n"


def _carried(scenario: Scenario) -> list[str]:
    ships = (ship for force in forces_of(scenario) for ship in force.ships)
    if not (records := [(ship, scenario.carried[ship.name]) for ship in ships if ship.name in scenario.carried]):
        return []
    book = rulebook_for(scenario)
    entries = ((ship.name, carried_entry(book, ship, record)) for ship, record in records)
    lines = [f"{as_toml(name)} = {as_toml(entry)}" for name, entry in entries if entry]
    return ["", "[carried]", *lines] if lines else []


def _values(record: Any, *skipped: str) -> Iterator[str]:
    for field in fields(record):
        value = getattr(record, field.name)
        if field.name in skipped or value == field.default or (field.default is MISSING and value == {}):
            continue
        if field.name in _PROSE:
            wrapped = (
                textwrap.fill(each, 110, break_long_words=False, break_on_hyphens=False) for each in value.split("\n")
            )
            escaped = "\n".join(wrapped).replace("\\", "\\\\").replace('"', '\\"')
            yield f'{field.name} = """\n{escaped}"""'
        elif is_dataclass(value) and not isinstance(value, type):
            yield f"{field.name} = {as_toml(asdict(value))}"
        else:
            yield f"{field.name} = {as_toml(_written(value))}"


def _written(value: Any) -> Any:
    """Lists for tuples, and no needless decimal point."""
    if isinstance(value, tuple):
        return [_written(each) for each in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _ship(rules: str, ship: Particulars) -> str | dict[str, Any]:
    yard = rule_set(rules).yard
    if ship in yard.catalogue or ship == yard.typical.get(ship.kind):
        return ship.name
    return ship_entry(rules, ship)


def ship_entry(rules: str, ship: Particulars) -> dict[str, Any]:
    """A ship written in full."""
    yard = rule_set(rules).yard
    navy = {"navy": ship.navy} if ship.navy else {}
    columns = {"columns": dict(ship.columns)} if ship.columns else {}
    origin = {"listed_in": ship.listed_in} if ship.listed_in else {}
    if ship.kind == BOAT:
        return {"name": ship.name, "kind": BOAT, "class": ship.ship_class, **navy, **ship.factors, **columns, **origin}
    typical = yard.typical[ship.kind]
    # A typical ship lends what is left out, so a zero is written wherever she would lend something.
    particulars = {key: getattr(ship, key) for key in POSSIBLE if getattr(ship, key) or getattr(typical, key)}
    known = {key: value for key, value in particulars.items() if value >= POSSIBLE[key][0]}
    # No file can say that she has no tons or knots, so a ship of bare factors has them all written out.
    factors = ship.factors if known == particulars else rulebook(None, rules).factors(ship)
    return {"name": ship.name, "kind": ship.kind, **navy, **known, **factors, **columns, **origin}

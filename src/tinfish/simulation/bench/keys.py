"""Everything in a scenario that the bench can change, each under a key and in plain words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import hypot
from typing import Any

from tinfish.core.lists import listed
from tinfish.core.numbers import exact, shown
from tinfish.library.rules import Rules
from tinfish.library.rulesets import rule_set
from tinfish.library.scenario_form import FURTHEST, MOST_MARGIN, MOST_POINTS, MOST_SPEED, MOST_TURNS
from tinfish.library.scenario_reader import rulebook_for
from tinfish.naval.particulars import POSSIBLE, Particulars
from tinfish.naval.scenario import FORMATIONS, ROLES, TEMPERAMENTS, Force, Scenario, Side, forces_of
from tinfish.naval.shipyard import Factor
from tinfish.simulation.bench.forces import resized, with_force, with_second_side_moved, with_side

BY_HULL = "by hull"
_GOALS = {
    "sink": "sinking {}",
    "cripple": "crippling {}",
    "protect": "keeping {} afloat",
    "get-through": "getting {} through",
}
_PARTICULARS = {
    "tons": "displacement in tons",
    "knots": "speed in knots, as built",
    "main_calibre": "main calibre in mm",
    "secondary_calibre": "secondary calibre in mm",
    "aa_guns": "AA guns",
    "belt": "belt in mm",
    "tubes": "torpedo tubes",
    "torpedo_calibre": "torpedo calibre in mm",
}


@dataclass(frozen=True)
class Key:
    """`value` is what it is now, `under` its heading in a list, and `changed` gives the scenario with another value."""

    key: str
    label: str
    value: str
    under: str
    changed: Callable[[Any], Scenario]
    says: str = ""


def scenario_keys(scenario: Scenario) -> list[Key]:
    """All but the ships' own figures. Of two with the same key, the first is meant."""
    keys = [*_battle_keys(scenario), *_size_keys(scenario), *_margin_and_range(scenario)]
    for number, side in enumerate(scenario.sides):
        keys += [*points_keys(scenario, number), *_side_keys(scenario, side)]
    return keys + [key for force in forces_of(scenario) for key in _group_keys(scenario, force)]


def _battle_keys(scenario: Scenario) -> Iterator[Key]:
    def turns(value: Any) -> Scenario:
        return replace(scenario, turns=int(Factor("", 1, MOST_TURNS).read(value)))

    def condition(name: str, value: Any) -> Scenario:
        return replace(scenario, conditions={**scenario.conditions, name: known[name][0].read(value)})

    known = rule_set(scenario.rules).battles().conditions
    yield Key("turns", "Turns", str(scenario.turns), "The battle", turns)
    for name, now in scenario.conditions.items():
        label, factor = name.replace("_", " ").capitalize(), known[name][0]
        says = f"{factor.says[0].upper()}{factor.says[1:]}. {_among(factor)}".strip()
        yield Key(name, label, str(now), "The battle", partial(condition, name), says)


def _among(factor: Factor) -> str:
    return f"It may be {listed(factor.choices, 'or')}." if factor.choices else ""


def _margin_and_range(scenario: Scenario) -> Iterator[Key]:
    def margin(value: Any) -> Scenario:
        return replace(scenario, margin=float(exact(value, 0, MOST_MARGIN)))

    def opening_range(value: Any) -> Scenario:
        more = float(exact(value, 0, FURTHEST)) - apart
        by = (more * east / apart, more * north / apart) if apart else (0, more)
        return with_second_side_moved(scenario, by)

    (first, second), unit = scenario.sides, rule_set(scenario.rules).battles().unit
    east, north = (far - near for near, far in zip(first.groups[0].at, second.groups[0].at, strict=True))
    apart = hypot(east, north)
    says = "A lead of this many points or fewer is a draw."
    yield Key("margin", "Margin for a draw", shown(scenario.margin), "The battle", margin, says)
    says = f"From {first.groups[0].name} to {second.groups[0].name}. All of {second.name} moves with it."
    yield Key("opening_range", f"Opening range in {unit}", shown(apart, 1), "The battle", opening_range, says)


def _size_keys(scenario: Scenario) -> Iterator[Key]:
    for force in forces_of(scenario):
        alone = len(force.boats) + bool(force.ships) + bool(force.pick) == 1
        if alone or force.ships:
            size = len(force.ships) or force.pick or sum(force.boats.values())
            label = f"{'Ships' if force.ships else 'Boats'} in {force.name}"
            yield Key(force.name, label, str(size), "Sizes", partial(resized, scenario, force, ""))
        for name, boats in {} if alone else force.boats.items():
            label = f"Boats of class {name} in {force.name}"
            yield Key(f"{force.name}.{name}", label, str(boats), "Sizes", partial(resized, scenario, force, name))


def points_keys(scenario: Scenario, number: int) -> Iterator[Key]:
    """One for each of a side's objectives, in order."""
    side = scenario.sides[number]

    def changed(place: int, value: Any) -> Scenario:
        objectives = list(side.objectives)
        points = None if value == BY_HULL else int(Factor("", 0, MOST_POINTS).read(value))
        objectives[place] = replace(objectives[place], points=points)
        return with_side(scenario, side, objectives=tuple(objectives))

    for place, objective in enumerate(side.objectives):
        key = f"{side.name}.points" + (f".{place + 1}" if len(side.objectives) > 1 else "")
        deed = _GOALS[objective.goal].format(listed(objective.ships) or "any ship")
        now = BY_HULL if objective.points is None else str(objective.points)
        yield Key(key, f"Points to {side.name} for {deed}", now, "Points", partial(changed, place), "For each ship.")


def _side_keys(scenario: Scenario, side: Side) -> Iterator[Key]:
    temperaments = Factor("", choices=TEMPERAMENTS)

    def temperament(value: Any) -> Scenario:
        return with_side(scenario, side, temperament=temperaments.read(value))

    def exit_line(value: Any) -> Scenario:
        assert side.exit is not None
        return with_side(scenario, side, exit=replace(side.exit, past=_place(value)))

    label = f"Temperament of {side.name}"
    yield Key(f"{side.name}.temperament", label, side.temperament, "Sides", temperament, _among(temperaments))
    if side.exit:
        label = f"Exit line of {side.name}, {side.exit.way}"
        yield Key(f"{side.name}.exit", label, shown(side.exit.past), "Sides", exit_line)


def _place(value: Any) -> float:
    return float(exact(value, -FURTHEST, FURTHEST))


def _group_keys(scenario: Scenario, force: Force) -> Iterator[Key]:
    def key(name: str, label: str, now: object, change: Callable[[Any], dict[str, Any]], says: str = "") -> Key:
        def changed(value: Any) -> Scenario:
            return with_force(scenario, force, replace(force, **change(value)))

        return Key(f"{force.name}.{name}", f"{force.name}, {label}", str(now), force.name, changed, says)

    battles, (east, north) = rule_set(scenario.rules).battles(), force.at
    roles, formations = Factor("", choices=ROLES), Factor("", choices=FORMATIONS)
    speeds, headings = Factor("", high=MOST_SPEED), Factor("", high=360)
    yield key("east", f"place east, in {battles.unit}", shown(east), lambda to: {"at": (_place(to), north)})
    yield key("north", f"place north, in {battles.unit}", shown(north), lambda to: {"at": (east, _place(to))})
    yield key("heading", "heading", force.heading, lambda to: {"heading": int(headings.read(to)) % 360})
    speed = "full" if force.speed is None else force.speed
    yield key(
        "start_speed", "speed at the start", speed, lambda to: {"speed": None if to == "full" else speeds.read(to)}
    )
    yield key("role", "role", force.role, lambda to: {"role": roles.read(to)}, _among(roles))
    turns = Factor("", 1, scenario.turns)
    yield key("arrives", "turn of arrival", force.arrives, lambda to: {"arrives": turns.read(to)})
    if battles.boats is None:
        says = _among(formations)
        yield key("formation", "formation", force.formation, lambda to: {"formation": formations.read(to)}, says)


def figure_labels(rules: str) -> dict[str, str]:
    """Each factor and particular of a ship, in plain words."""
    particulars = {name: _PARTICULARS.get(name, name.replace("_", " ")) for name in POSSIBLE}
    return {name: factor.says for name, factor in rule_set(rules).yard.factors.items()} | particulars


def ship_figures(scenario: Scenario, rules: Rules | None = None) -> dict[str, dict[str, str]]:
    """The figures of each group's ships together, and of each ship, by name."""
    book, names = rulebook_for(scenario, rules), figure_labels(scenario.rules)

    def figures(ship: Particulars) -> dict[str, str]:
        known = {name: shown(getattr(ship, name)) for name in POSSIBLE} | dict(book.factors(ship))
        return {name: str(known.get(name, "none")) for name in names}

    found: dict[str, dict[str, str]] = {}
    for force in (force for force in forces_of(scenario) if force.ships):
        each = {ship.name: figures(ship) for ship in force.ships}
        found[force.name] = {name: listed(list(dict.fromkeys(s[name] for s in each.values())), "or") for name in names}
        found |= each
    return found


def ship_keys(scenario: Scenario, name: str, figures: Mapping[str, str]) -> Iterator[Key]:
    """For one ship, or for all the ships of a group."""
    yard = rule_set(scenario.rules).yard
    force = next(each for each in forces_of(scenario) if name in (each.name, *(ship.name for ship in each.ships)))

    def changed(figure: str, value: Any) -> Scenario:
        ships = (yard.refit(ship, {figure: value}) if name in (force.name, ship.name) else ship for ship in force.ships)
        return with_force(scenario, force, replace(force, ships=tuple(ships)))

    for figure, label in figure_labels(scenario.rules).items():
        yield Key(f"{name}.{figure}", f"{name}, {label}", figures[figure], name, partial(changed, figure))

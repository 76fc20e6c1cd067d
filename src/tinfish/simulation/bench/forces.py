"""A scenario with one side or group changed, or with a group made larger or smaller."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from typing import Any

from tinfish.core.errors import BadInput
from tinfish.core.names import LONGEST_NAME, fold
from tinfish.core.numbers import whole
from tinfish.library.scenario_form import MOST_SHIPS
from tinfish.naval.particulars import Particulars
from tinfish.naval.scenario import Force, Place, Scenario, Side, forces_of


def with_side(scenario: Scenario, side: Side, **changes: Any) -> Scenario:
    first, second = (replace(each, **changes) if each is side else each for each in scenario.sides)
    return replace(scenario, sides=(first, second))


def with_second_side_moved(scenario: Scenario, by: Place) -> Scenario:
    """Its patrol lines go with it, and so do the first side's reports of it, which would otherwise turn false."""

    def moved(place: Place) -> Place:
        return round(place[0] + by[0], 2), round(place[1] + by[1], 2)

    first, second = scenario.sides
    reports = (replace(each, at=each.at and moved(each.at)) for each in first.reports)
    groups = (
        replace(each, at=moved(each.at), patrol=each.patrol and (moved(each.patrol[0]), moved(each.patrol[1])))
        for each in second.groups
    )
    return replace(scenario, sides=(replace(first, reports=tuple(reports)), replace(second, groups=tuple(groups))))


def with_force(scenario: Scenario, old: Force, new: Force) -> Scenario:
    """A group that is left empty is taken out. An objective that names a ship also takes in her new sisters."""
    added = tuple(ship.name for ship in new.ships[len(old.ships) :])
    for side in scenario.sides:
        groups = (new if force is old else force for force in side.groups)
        kept = tuple(force for force in groups if force.ships or force.boats or force.pick)
        if not kept:
            raise BadInput(f"that would leave {side.name} with no ships")
        objectives = list(side.objectives)
        for place, each in enumerate(objectives):
            if added and fold(old.ships[-1].name) in map(fold, each.ships):
                objectives[place] = replace(each, ships=each.ships + added)
        scenario = with_side(scenario, side, groups=kept, objectives=tuple(objectives))
    return scenario


def resized(scenario: Scenario, old: Force, boat_class: str, value: Any) -> Scenario:
    """With so many ships in a group, or so many boats of one class."""
    size = whole(value, 0, MOST_SHIPS)
    if old.ships and not boat_class:
        new = replace(old, ships=(*old.ships, *islice(_sisters(scenario, old.ships[-1]), size))[:size])
    elif old.boats:
        boats = {**old.boats, boat_class or next(iter(old.boats)): size}
        new = replace(old, boats={each: number for each, number in boats.items() if number})
    else:
        new = replace(old, pick=size)
    scenario = with_force(scenario, old, new)
    if sum(len(each.ships) + each.pick + sum(each.boats.values()) for each in forces_of(scenario)) > MOST_SHIPS:
        raise BadInput(f"a scenario has at most {MOST_SHIPS} ships and boats")
    return scenario


def _sisters(scenario: Scenario, ship: Particulars) -> Iterator[Particulars]:
    taken = {fold(name) for force in forces_of(scenario) for name in (force.name, *(s.name for s in force.ships))}
    names = (f"{ship.name[: LONGEST_NAME - 12]} sister {number}" for number in count(1))
    return (replace(ship, name=name) for name in names if fold(name) not in taken)

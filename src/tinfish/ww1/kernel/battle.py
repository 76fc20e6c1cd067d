"""A battle on the measured sea: its divisions and its clock."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tinfish.naval.kernel.arrivals import Change, Report
from tinfish.naval.kernel.battle import A_SHIP, Clock, Group, inherit
from tinfish.naval.kernel.contacts import Contact
from tinfish.ww1.kernel.orders import Orders
from tinfish.ww1.kernel.rules import KernelRules
from tinfish.ww1.kernel.ships import Ship


@dataclass(slots=True)
class Division(Group):
    backwards: bool = False  # the last ship leads, after a turn together has reversed the line
    exit_heading: int = 0
    exit_line: int = 0

    # Found afresh by `muster`.
    leader: int = field(default=0, metadata=A_SHIP)
    west: int = 0
    east: int = 0
    south: int = 0
    north: int = 0


@dataclass(slots=True)
class Watch(Clock):
    night: bool = False
    visibility: int = 0
    met: bool = False  # the sides have seen each other
    unseen: int = 0  # turns since they last did
    mist: bool = False
    smoke: int = 0  # how many screens there are; the rest of their list is spare


@dataclass(slots=True)
class Screen:
    """Smoke along one ship's track in one move."""

    side: int = 0
    x1: int = 0
    y1: int = 0
    x2: int = 0
    y2: int = 0
    length: int = 0
    moves: int = 0  # until it is gone
    noticed: bool = False  # by the other side


class Battle(NamedTuple):
    ships: list[Ship]
    groups: list[Division]
    clock: Watch
    contacts: list[Contact]
    reports: list[Report]
    changes: list[Change]
    typical: list[Ship]  # under fog of war, what a contact of each size is taken for
    smoke: list[Screen]


def phase(rules: KernelRules, clock: Watch) -> int:
    """What is done in the step that a battle on the map has reached."""
    return rules.phases[clock.step]


def in_line(battle: Battle, division: Division, place: int) -> Ship:
    """The ship at a place in the line, counted from its head. She may have left it: see `belongs`."""
    return battle.ships[division.end - 1 - place if division.backwards else division.first + place]


def belongs(ship: Ship, group: int) -> bool:
    return ship.present and ship.group == group


def muster(battle: Battle, group: int) -> None:
    """Count a division's ships, and find its leader and the box that holds them all."""
    division = battle.groups[group]
    division.ships = 0
    for place in range(division.end - division.first):
        ship = in_line(battle, division, place)
        if belongs(ship, group):
            if division.ships == 0:
                division.leader = ship.number
                division.west = division.east = ship.x
                division.south = division.north = ship.y
            enclose(division, ship)
            division.ships += 1


def enclose(division: Division, ship: Ship) -> None:
    division.west = min(division.west, ship.x)
    division.east = max(division.east, ship.x)
    division.south = min(division.south, ship.y)
    division.north = max(division.north, ship.y)


def may_be_within(division: Division, ship: Ship, distance: int) -> bool:
    """A quick look at a whole division, which saves measuring to each of its ships."""
    gap = max(division.west - ship.x, ship.x - division.east, division.south - ship.y, ship.y - division.north)
    return gap <= distance and division.ships > 0


def detach(battle: Battle, orders: Orders, ship: Ship) -> None:
    """Make a ship a division of her own, which holds her course. `orders` are her side's."""
    old, new = battle.groups[ship.group], battle.groups[battle.clock.groups]
    inherit(new, old)
    new.exit_heading, new.exit_line = old.exit_heading, old.exit_line
    new.first, new.end = ship.number, ship.number + 1
    course = orders.groups[battle.clock.groups]
    course.heading, course.speed = ship.heading, ship.speed
    left, ship.group = ship.group, battle.clock.groups
    battle.clock.groups += 1
    muster(battle, left)
    muster(battle, ship.group)

"""Lays out a ww1 scenario's ships, and what else it says, as a battle."""

from dataclasses import replace

from tinfish.naval.darkness import brief_group, hold_back, reports_of
from tinfish.naval.kernel.arrivals import Change
from tinfish.naval.kernel.contacts import Contact
from tinfish.naval.scenario import ROLES, TEMPERAMENTS, Force, Place, Scenario, forces_of
from tinfish.ww1.carrying import carry_over
from tinfish.ww1.kernel.battle import Battle, Division, Screen, Watch, muster
from tinfish.ww1.kernel.geometry import easting, northing
from tinfish.ww1.kernel.movement import crowded
from tinfish.ww1.kernel.rules import CM
from tinfish.ww1.kernel.ships import Ship, top_speed
from tinfish.ww1.rulebook import WW1Rulebook
from tinfish.ww1.shipyard import SHIPYARD

CLEAR_DAY = 80  # cm: the visibility of a scenario that gives none
# What a contact of each size is taken for.
TYPICAL_KINDS = ("destroyer", "light-cruiser", "armoured-cruiser", "dreadnought")


def deploy(book: WW1Rulebook, scenario: Scenario, table: bool) -> Battle:
    """At a table the models are in plain view, so there is no fog of war, and no smoke to keep."""
    count = sum(len(force.ships) for force in forces_of(scenario))
    opening = _conditions(scenario, 1)
    clock = Watch(
        turns=scenario.turns,
        margin=round(scenario.margin * 10),
        night=opening.night,
        mist=opening.mist,
        visibility=opening.visibility,
        fog=scenario.has("fog_of_war") and not table,
        breaking_off=scenario.has("breaking_off"),
    )
    smoke = book.kernel.smoke
    battle = Battle(
        ships=[],
        groups=[],
        clock=clock,
        contacts=[Contact() for _ in range(count)],
        reports=reports_of(scenario, _place, CM, lambda kind: _typical(book, kind).size),
        changes=[_conditions(scenario, change.turn) for change in scenario.changes] or [Change()],
        typical=[_typical(book, kind, size) for size, kind in enumerate(TYPICAL_KINDS)] if clock.fog else [Ship()],
        smoke=[Screen() for _ in range(count * (smoke.moves + 1) if smoke.allowed and not table else 1)],
    )
    for number, side in enumerate(scenario.sides):
        for force in side.groups:
            _add_division(book, scenario, battle, number, force)
    battle.groups.extend(Division() for _ in range(count))
    return battle


def _place(place: Place) -> tuple[int, int]:
    return round(place[0] * CM), round(place[1] * CM)


def _conditions(scenario: Scenario, turn: int) -> Change:
    now = scenario.conditions_in(turn)
    return Change(turn, int(now["visibility"]) * CM, now["night"] == "yes", now.get("mist") == "yes")


def _typical(book: WW1Rulebook, kind: str, size: int | None = None) -> Ship:
    ship = book.ship(SHIPYARD.typical[kind])
    return replace(ship, prize=ship.hull_boxes, size=ship.size if size is None else size)


def _add_division(book: WW1Rulebook, scenario: Scenario, battle: Battle, number: int, force: Force) -> None:
    rules, side, group, first = book.kernel, scenario.sides[number], battle.clock.groups, len(battle.ships)
    ships = [book.ship(ship, first + place) for place, ship in enumerate(force.ships)]
    for ship, particulars in zip(ships, force.ships, strict=True):
        carry_over(ship, scenario.carried.get(particulars.name, {}))
    top = min(top_speed(rules, ship) for ship in ships)
    division = Division(
        side=number,
        first=first,
        end=first,
        role=ROLES.index(force.role),
        temperament=TEMPERAMENTS.index(side.temperament),
        exit_heading=side.exit.heading if side.exit else 0,
        exit_line=round(side.exit.past * CM) if side.exit else 0,
    )
    brief_group(division, side, force, _place, CM)
    battle.groups.append(division)
    battle.clock.groups += 1
    speed = top if force.speed is None else min(force.speed, top)
    along = (force.heading + (90 if force.formation == "line-abreast" else 180)) % 360
    x, y = _place(force.at)
    for ship in ships:
        ship.side, ship.group, ship.heading, ship.speed = number, group, force.heading, speed
        ship.x, ship.y = x, y
        while crowded(rules, battle, ship):
            ship.x += easting(rules, along, rules.interval // 2)
            ship.y += northing(rules, along, rules.interval // 2)
        x, y = ship.x + easting(rules, along, rules.interval), ship.y + northing(rules, along, rules.interval)
        battle.ships.append(ship)
        division.end += 1
        muster(battle, group)
    hold_back(division, battle.ships)

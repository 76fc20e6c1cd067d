"""What a modifier's `when` and a table's columns can test, and the count of who has fired at whom."""

from typing import NamedTuple

from tinfish.naval.kernel.battle import NOBODY
from tinfish.ww1.kernel.rules import KernelRules
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, TUBES, Ship, attack_factor, hull_lost, top_speed


class Shot(NamedTuple):
    """For a modifier. Damage and fires are as they were when the step began, since its fire is simultaneous."""

    range: int
    aspect: int
    speed: int
    turned: int
    size: int
    kind: int
    night: int
    shooter: int
    guns: int
    side: int
    weapon: int
    attack: int
    damaged: int
    fires: int
    fired_at: int
    shooter_speed: int
    shooter_turned: int
    shooter_damaged: int
    shooter_fires: int


class Sighting(NamedTuple):
    """The part of a shot that is measured on a map, and may be unknown at a table."""

    range: int
    aspect: int
    speed: int
    turned: int
    shooter_speed: int
    shooter_turned: int
    night: int
    fired_at: int


class Strike(NamedTuple):
    """What the shooter brings to a roll for damage."""

    weight: int
    pierced: int
    torpedo: int
    attack: int
    range: int
    fired_at: int
    shooter_turned: int
    shooter_damaged: int
    shooter_fires: int


class Blow(NamedTuple):
    """For a table: the target as she is when it is rolled on, and a `Strike`."""

    size: int
    kind: int
    damaged: int
    weight: int
    pierced: int
    torpedo: int
    attack: int
    range: int
    fired_at: int
    shooter_turned: int
    shooter_damaged: int
    shooter_fires: int
    fires: int
    speed: int
    target_attack: int


def damage_at_step(ship: Ship) -> int:
    """In per cent of her hull."""
    return 50 * ship.halves_lost // ship.hull_boxes


def shot_from(rules: KernelRules, shooter: Ship, target: Ship, weapon: int, guns: int, seen: Sighting) -> Shot:
    damaged = damage_at_step(target) if rules.tests_damage else 0
    return shot_with(rules, shooter, target, weapon, guns, seen, damaged, target.fires_ready)


def shot_with(
    rules: KernelRules, shooter: Ship, target: Ship, weapon: int, guns: int, seen: Sighting, damaged: int, fires: int
) -> Shot:
    battery = SECONDARY if weapon == SECONDARY else MAIN
    return Shot(
        seen.range,
        seen.aspect,
        seen.speed,
        seen.turned,
        target.size,
        target.kind,
        seen.night,
        shooter.kind,
        guns,
        shooter.side,
        weapon,
        attack_factor(shooter, battery, shooter.main_ready if battery == MAIN else shooter.secondary_ready),
        damaged,
        fires,
        seen.fired_at,
        seen.shooter_speed,
        seen.shooter_turned,
        damage_at_step(shooter) if rules.tests_damage else 0,
        shooter.fires_ready,
    )


def strike_by(
    shooter: Ship, target: Ship, weapon: int, distance: int, weight: int, pierced: bool, attack: int
) -> Strike:
    return Strike(
        weight,
        1 if pierced else 0,
        shooter.torpedo if weapon == TUBES else 0,
        attack,
        distance,
        others_fired(shooter, target, weapon),
        shooter.turned,
        damage_at_step(shooter),
        shooter.fires_ready,
    )


def mine_strike(torpedo: int) -> Strike:
    """For a mine, or a hit whose shooter is not given."""
    return Strike(0, 1, torpedo, 0, 0, 0, 0, 0, 0)


def blow_to(rules: KernelRules, ship: Ship, by: Strike) -> Blow:
    return Blow(
        ship.size,
        ship.kind,
        50 * hull_lost(ship) // ship.hull_boxes,
        by.weight,
        by.pierced,
        by.torpedo,
        by.attack,
        by.range,
        by.fired_at,
        by.shooter_turned,
        by.shooter_damaged,
        by.shooter_fires,
        ship.fires,
        top_speed(rules, ship) if rules.tests_condition else 0,
        attack_factor(ship, MAIN, ship.main),
    )


def has_fired(shooter: Ship, target: Ship, weapon: int) -> bool:
    if weapon == TUBES:
        return shooter.tubes_at == target.number
    return shooter.main_at == target.number or shooter.secondary_at == target.number


def others_fired(shooter: Ship, target: Ship, weapon: int) -> int:
    """How many other ships have fired at her this turn. Guns and torpedoes are counted apart."""
    ships = target.launched_at_by if weapon == TUBES else target.fired_at_by
    return ships - 1 if has_fired(shooter, target, weapon) else ships


def count_fire(shooter: Ship, target: Ship, weapon: int) -> None:
    new = 0 if has_fired(shooter, target, weapon) else 1
    if weapon == TUBES:
        target.launched_at_by += new
        shooter.tubes_at = target.number
        return
    target.fired_at_by += new
    if weapon == MAIN:
        shooter.main_at = target.number
    else:
        shooter.secondary_at = target.number


def forget_fire(ship: Ship) -> None:
    """At the start of a turn."""
    ship.launched = ship.fired_at_by = ship.launched_at_by = 0
    ship.main_at = ship.secondary_at = ship.tubes_at = NOBODY

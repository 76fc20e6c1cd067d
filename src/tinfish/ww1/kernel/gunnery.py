"""T14: a d10 to straddle, then rolls for damage, by the weight of fire or on an odds table."""

from typing import NamedTuple, Protocol

from tinfish.core.kernel.dice import Dice, key
from tinfish.core.kernel.modifiers import Columns, total
from tinfish.core.kernel.tables import column_for
from tinfish.ww1.kernel import purposes
from tinfish.ww1.kernel.aiming import Aim, band_at, hits, on_broadside, read_d10
from tinfish.ww1.kernel.damage import DamageLog, take_table
from tinfish.ww1.kernel.facts import Strike, blow_to, count_fire, strike_by
from tinfish.ww1.kernel.rules import SHIPPED_GUNS, KernelRules, When
from tinfish.ww1.kernel.ships import MAIN, Ship, attack_factor


class Salvo(NamedTuple):
    """One battery's fire at one target."""

    battery: int
    boxes: int
    strike: Strike


class GunLog(DamageLog, Protocol):
    def firing(self, shooter: Ship, target: Ship, salvo: Salvo, aim: Aim) -> None: ...
    def fell(self, aim: Aim, reading: int, hit: bool) -> None: ...
    def straddled(self, target: Ship, salvo: Salvo) -> None: ...
    def rolling_for(self, harm: int) -> None: ...


def calibre_class(ship: Ship, battery: int) -> int:
    return ship.main_guns if battery == MAIN else ship.secondary_guns


def gun_class(ship: Ship, battery: int) -> int:
    """The place of her range bands in `rules.guns`."""
    own = ship.main_class if battery == MAIN else ship.secondary_class
    return SHIPPED_GUNS - 1 + own if own else calibre_class(ship, battery)


def boxes_ready(ship: Ship, battery: int) -> int:
    return ship.main_ready if battery == MAIN else ship.secondary_ready


def reach(rules: KernelRules, ship: Ship, battery: int) -> int:
    """How far a battery can shoot, or -1 if it has nothing to shoot with."""
    return rules.guns[gun_class(ship, battery)].length if boxes_ready(ship, battery) > 0 else -1


def share_bearing(rules: KernelRules, whole: int, battery: int, bearing: int) -> int:
    return (whole * rules.bears[2 * battery + (0 if on_broadside(rules, bearing) else 1)] + 99) // 100


def boxes_bearing(rules: KernelRules, ship: Ship, battery: int, bearing: int) -> int:
    return share_bearing(rules, boxes_ready(ship, battery), battery, bearing)


def aim_guns(rules: KernelRules, guns: int, distance: int, chosen: int, in_line: int, modifier: int) -> Aim:
    stick = rules.guns[guns]
    band = band_at(stick, min(distance, stick.length))
    summed = modifier + total(rules.gun_modifiers, chosen) + in_line * rules.in_line
    return Aim(distance, band, stick.bands[band].needed, chosen, in_line, summed)


def weigh_salvo(rules: KernelRules, shooter: Ship, target: Ship, battery: int, bearing: int, aim: Aim) -> Salvo:
    boxes = boxes_bearing(rules, shooter, battery, bearing)
    armour = target.armour if rules.armour_classes else target.belt
    pierced = rules.guns[gun_class(shooter, battery)].bands[aim.band].pierces >= armour
    weight = boxes * rules.guns[calibre_class(shooter, battery)].weight * (100 if pierced else rules.unpierced)
    weight //= 100 * rules.sizes[target.size].bulk
    attack = share_bearing(rules, attack_factor(shooter, battery, boxes_ready(shooter, battery)), battery, bearing)
    return Salvo(battery, boxes, strike_by(shooter, target, battery, aim.range, weight, pierced, attack))


def columns_short(rules: KernelRules, shooter: Ship, target: Ship, salvo: Salvo) -> int:
    """How far a salvo falls short of the odds table's best column, or -1 if it does not reach the table."""
    table = rules.tables.each[rules.gun_rolls[0].table]
    column = column_for(rules.tables, table, blow_to(rules, target, salvo.strike), shooter.columns, target.columns)
    return table.columns - 1 - column


def straddles(rules: KernelRules, aim: Aim, dice: Dice, log: GunLog | None) -> bool:
    reading = read_d10(rules.gun_die_from, aim, dice)
    hit = hits(rules.gun_die_from, aim, reading)
    if log is not None:
        log.fell(aim, reading, hit)
    return hit


def roll_salvo(
    rules: KernelRules, shooter: Ship, target: Ship, salvo: Salvo, aim: Aim, turn: int, dice: Dice, log: GunLog | None
) -> bool:
    if log is not None:
        log.firing(shooter, target, salvo, aim)
    key(dice, turn, purposes.SALVO, shooter.number, salvo.battery)
    count_fire(shooter, target, salvo.battery)
    return straddles(rules, aim, dice, log)


def take_salvo(rules: KernelRules, target: Ship, salvo: Salvo, by: Columns, dice: Dice, log: GunLog | None) -> None:
    if target.sunk:
        return
    if log is not None:
        log.straddled(target, salvo)
    blow = blow_to(rules, target, salvo.strike)
    for place in range(rules.gun_roll_count):
        each = rules.gun_rolls[place]
        if each.when != (When.NOT_PIERCED if salvo.strike.pierced else When.PIERCED):
            if log is not None:
                log.rolling_for(each.strikes)
            take_table(rules, target, each.table, blow, by, each.strikes, dice, log)
    if log is not None:
        log.damaged(target, "guns")


def land_salvo(
    rules: KernelRules, shooter: Ship, target: Ship, salvo: Salvo, turn: int, dice: Dice, log: GunLog | None
) -> None:
    key(dice, turn, purposes.SALVO, shooter.number, 2 + salvo.battery)
    take_salvo(rules, target, salvo, shooter.columns, dice, log)

"""T1 to T8: one measurement and one roll."""

from typing import Protocol

from tinfish.core.kernel.dice import Dice, key
from tinfish.core.kernel.modifiers import Columns, total
from tinfish.ww1.kernel import purposes
from tinfish.ww1.kernel.aiming import Aim, band_at, hits, in_narrow_arc, on_broadside, read_d10
from tinfish.ww1.kernel.damage import DamageLog, take_table
from tinfish.ww1.kernel.facts import Strike, blow_to, count_fire, strike_by
from tinfish.ww1.kernel.rules import Arc, KernelRules
from tinfish.ww1.kernel.ships import AHEAD, ASTERN, PORT, STARBOARD, TUBES, Ship

# Why a launch is refused: one bit each, since a player is told every broken rule.
PAST_THE_STICK = 1
TOO_MANY_AT_ONCE = 2
TUBES_EMPTY = 4
OUT_OF_ARC = 8
NO_TUBE_THAT_WAY = 16

NO_BEARING = -1  # the umpire has judged the arc by eye


class TorpedoLog(DamageLog, Protocol):
    def launched(self, shooter: Ship, target: Ship, count: int, bearing: int, aim: Aim) -> None: ...
    def running(self, aim: Aim) -> None: ...
    def ran(self, aim: Aim, reading: int, hit: bool) -> None: ...


def refusals(rules: KernelRules, shooter: Ship, count: int, distance: int, bearing: int) -> int:
    """The bits of every rule that a launch would break; 0 if it may be made."""
    broken = 0
    if distance > rules.sticks[shooter.torpedo].length:
        broken |= PAST_THE_STICK
    if shooter.launched + count > rules.kinds[shooter.kind].launches:
        broken |= TOO_MANY_AT_ONCE
    if count > shooter.tubes_ready:
        broken |= TUBES_EMPTY
    if bearing != NO_BEARING:
        if not tubes_bear(rules, shooter, bearing):
            broken |= OUT_OF_ARC
        elif shooter.fixed_tubes and count > tubes_facing(shooter, direction(rules, shooter, bearing)):
            broken |= NO_TUBE_THAT_WAY
    return broken


def most_at_once(rules: KernelRules, shooter: Ship, bearing: int) -> int:
    most = min(shooter.tubes_ready, rules.kinds[shooter.kind].launches - shooter.launched)
    if shooter.fixed_tubes and bearing != NO_BEARING:
        most = min(most, tubes_facing(shooter, direction(rules, shooter, bearing)))
    return max(0, most)


def tubes_bear(rules: KernelRules, shooter: Ship, bearing: int) -> bool:
    arc = rules.kinds[shooter.kind].arc
    if arc == Arc.BROADSIDE:
        return on_broadside(rules, bearing)
    return arc == Arc.ALL_ROUND or in_narrow_arc(rules, bearing)


def direction(rules: KernelRules, shooter: Ship, bearing: int) -> int:
    if rules.kinds[shooter.kind].arc == Arc.BROADSIDE:
        return STARBOARD if bearing < 180 else PORT
    return (bearing + 45) // 90 % 4


def tubes_facing(ship: Ship, way: int) -> int:
    if way == AHEAD:
        return ship.tubes_ahead
    if way == STARBOARD:
        return ship.tubes_starboard
    return ship.tubes_astern if way == ASTERN else ship.tubes_port


def aim_torpedo(rules: KernelRules, shooter: Ship, distance: int, chosen: int, modifier: int) -> Aim:
    stick = rules.sticks[shooter.torpedo]
    band = band_at(stick, min(distance, stick.length))  # an umpire may allow a shot past the stick
    return Aim(distance, band, stick.bands[band].needed, chosen, 0, modifier + total(rules.torpedo_modifiers, chosen))


def to_hit(rules: KernelRules, aim: Aim, dice: Dice, log: TorpedoLog | None) -> bool:
    if log is not None:
        log.running(aim)
    reading = read_d10(rules.torpedo_die_from, aim, dice)
    hit = hits(rules.torpedo_die_from, aim, reading)
    if log is not None:
        log.ran(aim, reading, hit)
    return hit


def torpedo_strike(shooter: Ship, target: Ship, aim: Aim) -> Strike:
    return strike_by(shooter, target, TUBES, aim.range, 0, True, 0)


def take_hit(rules: KernelRules, target: Ship, strike: Strike, by: Columns, dice: Dice, log: TorpedoLog | None) -> None:
    """T4: one hit, or one mine, and its own roll on the table."""
    if log is not None:
        log.struck(target)
    take_table(rules, target, rules.torpedo_damage, blow_to(rules, target, strike), by, 0, dice, log)
    if log is not None:
        log.damaged(target, "torpedo")


def empty_tubes(rules: KernelRules, shooter: Ship, count: int, bearing: int) -> None:
    """T7: what is fired stays fired."""
    shooter.tubes = max(0, shooter.tubes - count)
    shooter.tubes_ready = max(0, shooter.tubes_ready - count)
    shooter.launched += count
    shooter.torpedoes_fired += count
    if shooter.fixed_tubes and bearing != NO_BEARING:
        way = direction(rules, shooter, bearing)
        left = max(0, tubes_facing(shooter, way) - count)
        if way == AHEAD:
            shooter.tubes_ahead = left
        elif way == STARBOARD:
            shooter.tubes_starboard = left
        elif way == ASTERN:
            shooter.tubes_astern = left
        else:
            shooter.tubes_port = left


def launch(
    rules: KernelRules,
    shooter: Ship,
    target: Ship,
    count: int,
    bearing: int,
    aim: Aim,
    turn: int,
    dice: Dice,
    log: TorpedoLog | None,
    damage: bool = True,
) -> int:
    """All the to-hit dice, then the damage, unless the umpire will enter that. Returns the number of hits."""
    earlier = shooter.launched
    empty_tubes(rules, shooter, count, bearing)
    count_fire(shooter, target, TUBES)
    if log is not None:
        log.launched(shooter, target, count, bearing, aim)
    struck = 0  # a bit for each torpedo, so that each keeps its own damage roll however the spread is split
    scored = 0
    for torpedo in range(count):
        key(dice, turn, purposes.TORPEDO, shooter.number, torpedo, earlier)
        if to_hit(rules, aim, dice, log):
            struck |= 1 << torpedo
            scored += 1
    for torpedo in range(count):
        if damage and struck >> torpedo & 1:
            key(dice, turn, purposes.TORPEDO_DAMAGE, shooter.number, torpedo, earlier)
            take_hit(rules, target, torpedo_strike(shooter, target, aim), shooter.columns, dice, log)
    shooter.torpedo_hits += scored
    return scored

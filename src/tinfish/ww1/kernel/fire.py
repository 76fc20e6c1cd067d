"""Fire on the map: measures the facts from the positions, and hands them to the torpedo and gun rules."""

from typing import NamedTuple

from tinfish.core.kernel.dice import Dice
from tinfish.core.kernel.modifiers import UNKNOWN, measured
from tinfish.naval.kernel.battle import NOBODY
from tinfish.naval.kernel.contacts import is_sighted
from tinfish.ww1.kernel.aiming import Aim, faces_that_hit
from tinfish.ww1.kernel.battle import Battle, belongs
from tinfish.ww1.kernel.facts import Shot, Sighting, has_fired, others_fired, shot_from
from tinfish.ww1.kernel.geometry import aspect, bearing_of, course_to, range_to, within
from tinfish.ww1.kernel.gunnery import (
    GunLog,
    aim_guns,
    boxes_bearing,
    calibre_class,
    gun_class,
    land_salvo,
    reach,
    roll_salvo,
    weigh_salvo,
)
from tinfish.ww1.kernel.lights import LIT, shows_up
from tinfish.ww1.kernel.orders import BothOrders, Orders, fire_of, hold_fire, target_of
from tinfish.ww1.kernel.rules import KernelRules
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, TUBES, Ship
from tinfish.ww1.kernel.sight import in_view
from tinfish.ww1.kernel.torpedoes import NO_BEARING, TorpedoLog, aim_torpedo, launch, most_at_once, tubes_bear


class Plan(NamedTuple):
    """What a side's orders add to a shot."""

    named: int  # the conditions that the shooter's order names, and LIT if her side has ordered a light on the target
    ahead: int  # how many other ships have yet to fire at the target, but will do so first


def measure(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, weapon: int, plan: Plan) -> Sighting:
    needs_aspect = weapon == TUBES or rules.guns_test_aspect
    return Sighting(
        range_to(shooter, target),
        aspect(target.heading, course_to(rules, shooter, target)) if needs_aspect else UNKNOWN,
        target.speed,
        target.turned,
        shooter.speed,
        shooter.turned,
        1 if battle.clock.night and not (plan.named & LIT or shows_up(target)) else 0,
        others_fired(shooter, target, weapon) + plan.ahead,
    )


def shot_at(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, weapon: int, plan: Plan) -> Shot:
    seen = measure(rules, battle, shooter, target, weapon, plan)
    return shot_from(
        rules, shooter, target, weapon, UNKNOWN if weapon == TUBES else calibre_class(shooter, weapon), seen
    )


def ordered_ahead(rules: KernelRules, battle: Battle, orders: Orders, shooter: Ship, target: Ship) -> int:
    """How many of her side's ships are ordered to fire at the target before her. Fire is settled in their order."""
    ahead = 0
    if rules.tests_fired_at:
        for number in range(shooter.number):
            order, other = orders.ships[number], battle.ships[number]
            by_guns = order.main_target == target.number or order.secondary_target == target.number
            if by_guns or (order.torpedo_target == target.number and not has_fired(other, target, TUBES)):
                ahead += 1
    return ahead


def torpedo_reach(rules: KernelRules, battle: Battle, shooter: Ship) -> int:
    """How far she can launch and see, or -1 if she has nothing that she may launch."""
    if most_at_once(rules, shooter, NO_BEARING) == 0:
        return -1
    return min(rules.sticks[shooter.torpedo].length, battle.clock.visibility)


def can_launch(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship) -> int:
    """The most torpedoes that she may launch at this target now."""
    if not within(shooter, target, torpedo_reach(rules, battle, shooter)) or not in_view(
        rules, battle, shooter, target
    ):
        return 0
    bearing = bearing_of(rules, shooter, target)
    return most_at_once(rules, shooter, bearing) if tubes_bear(rules, shooter, bearing) else 0


def torpedo_aim(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, plan: Plan) -> Aim:
    shot = shot_at(rules, battle, shooter, target, TUBES, plan)
    return aim_torpedo(
        rules,
        shooter,
        shot.range,
        plan.named & ~LIT | measured(rules.torpedo_modifiers, shot, shooter.columns, target.columns),
        0,
    )


def torpedo_tenths(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, plan: Plan) -> int:
    return faces_that_hit(rules.torpedo_die_from, torpedo_aim(rules, battle, shooter, target, plan))


def gun_reach(rules: KernelRules, battle: Battle, shooter: Ship, battery: int) -> int:
    return min(reach(rules, shooter, battery), battle.clock.visibility)


def can_fire(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, battery: int) -> bool:
    if not within(shooter, target, gun_reach(rules, battle, shooter, battery)) or not in_view(
        rules, battle, shooter, target
    ):
        return False
    if rules.bears[2 * battery] > 0 and rules.bears[2 * battery + 1] > 0:  # some always bears, so spare the sum
        return True
    return boxes_bearing(rules, shooter, battery, bearing_of(rules, shooter, target)) > 0


def gun_aim(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, battery: int, plan: Plan) -> Aim:
    shot = shot_at(rules, battle, shooter, target, battery, plan)
    in_line = ships_in_line(rules, battle, shooter, target, shot.range)
    return aim_guns(
        rules,
        gun_class(shooter, battery),
        shot.range,
        plan.named & ~LIT | measured(rules.gun_modifiers, shot, shooter.columns, target.columns),
        in_line,
        0,
    )


def can_straddle(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, battery: int, plan: Plan) -> bool:
    """She may fire, and the shot is not hopeless."""
    if not can_fire(rules, battle, shooter, target, battery):
        return False
    shot = shot_at(rules, battle, shooter, target, battery, plan)
    chosen = plan.named & ~LIT | measured(rules.gun_modifiers, shot, shooter.columns, target.columns)
    return some_face_straddles(rules, battle, shooter, target, battery, shot.range, chosen)


def some_face_straddles(
    rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, battery: int, distance: int, chosen: int
) -> bool:
    """With that set of modifiers. The ships in line are slow to count, and cannot help a shot that they hinder."""
    guns = gun_class(shooter, battery)
    if rules.in_line >= 0 and faces_that_hit(rules.gun_die_from, aim_guns(rules, guns, distance, chosen, 0, 0)) == 0:
        return False
    in_line = ships_in_line(rules, battle, shooter, target, distance)
    return faces_that_hit(rules.gun_die_from, aim_guns(rules, guns, distance, chosen, in_line, 0)) > 0


def ships_in_line(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, distance: int) -> int:
    """One that her side has not sighted does not count, or the odds would give her away."""
    east, north = target.x - shooter.x, target.y - shooter.y
    width = rules.line_width
    west_edge, east_edge = min(shooter.x, target.x) - width, max(shooter.x, target.x) + width
    south_edge, north_edge = min(shooter.y, target.y) - width, max(shooter.y, target.y) + width
    count = 0
    for group in range(battle.clock.groups):
        box = battle.groups[group]
        if max(west_edge - box.east, box.west - east_edge, south_edge - box.north, box.south - north_edge) > 0:
            continue
        # How far the middle of its box is from the line of fire, and how far from that a corner can be, both doubled.
        aside = abs((box.west + box.east - 2 * shooter.x) * north - (box.south + box.north - 2 * shooter.y) * east)
        corner = (box.east - box.west) * abs(north) + (box.north - box.south) * abs(east)
        if aside - corner > 2 * width * distance:
            continue
        for number in range(box.first, box.end):
            other = battle.ships[number]
            x, y = other.x - shooter.x, other.y - shooter.y
            if abs(x * north - y * east) <= width * distance and belongs(other, group):
                known = other.side == shooter.side or is_sighted(battle, other)
                count += 1 if known and 0 < x * east + y * north < east * east + north * north else 0
    return count


def settle_launches(rules: KernelRules, battle: Battle, orders: BothOrders, dice: Dice, log: TorpedoLog | None) -> bool:
    """T5: every launch that was declared is made, even by a ship that an earlier one has just sunk."""
    struck = False
    for shooter in battle.ships:
        order = fire_of(orders, shooter)
        if order.torpedo_target != NOBODY:
            target = battle.ships[order.torpedo_target]
            aim = torpedo_aim(rules, battle, shooter, target, Plan(order.named, 0))
            bearing = bearing_of(rules, shooter, target)
            if launch(rules, shooter, target, order.torpedo_count, bearing, aim, battle.clock.turn, dice, log, True):
                struck = True
        hold_fire(order)
    return struck


def settle_gunnery(rules: KernelRules, battle: Battle, orders: BothOrders, dice: Dice, log: GunLog | None) -> bool:
    struck = False
    for shooter in battle.ships:
        order = fire_of(orders, shooter)
        for battery in (MAIN, SECONDARY):
            if target_of(order, battery) != NOBODY:
                target = battle.ships[target_of(order, battery)]
                aim = gun_aim(rules, battle, shooter, target, battery, Plan(order.named, 0))
                salvo = weigh_salvo(rules, shooter, target, battery, bearing_of(rules, shooter, target), aim)
                shooter.flashed = battle.clock.fog
                if roll_salvo(rules, shooter, target, salvo, aim, battle.clock.turn, dice, log):
                    land_salvo(rules, shooter, target, salvo, battle.clock.turn, dice, log)
                    struck = True
        hold_fire(order)
    return struck

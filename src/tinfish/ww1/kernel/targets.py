"""The computer captain's fire orders. They are also what is proposed to a person."""

from tinfish.naval.kernel.battle import NOBODY, Role
from tinfish.ww1.kernel.battle import Battle, belongs, may_be_within
from tinfish.ww1.kernel.exchange import TORPEDO_HARM, worth
from tinfish.ww1.kernel.fire import (
    Plan,
    can_launch,
    can_straddle,
    gun_aim,
    gun_reach,
    ordered_ahead,
    torpedo_reach,
    torpedo_tenths,
)
from tinfish.ww1.kernel.geometry import bearing_of, range_to, within
from tinfish.ww1.kernel.gunnery import calibre_class, columns_short, weigh_salvo
from tinfish.ww1.kernel.helm import guns_next
from tinfish.ww1.kernel.light_orders import light_for_guns, lights_for_torpedoes
from tinfish.ww1.kernel.lights import LIT, has_lights, ordered_lit, shows_up, star_shell_battery
from tinfish.ww1.kernel.orders import Orders, order_guns, order_launch, order_light
from tinfish.ww1.kernel.rules import CM, KernelRules
from tinfish.ww1.kernel.search import largest_reported
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, SMALL, Light, Ship
from tinfish.ww1.kernel.sight import in_view

POINT_BLANK = 4 * CM  # from here a shot will get no better for waiting
SHARING = 1500  # thousandths of a ship's worth in torpedoes meant for her, at which one more counts for half
WORTHLESS = 12  # cm that a target seems farther, if she is worth no points
UNLIT = 6  # cm that she seems farther, if it is dark and no light is on her
SPREAD = 2  # cm that she seems farther, for each battery that is already on her
UNHURT = 6  # cm that she seems farther, if her hull is whole
NEVER = 1 << 60
BIG_GUNS = 2  # this class of gun and heavier is wasted on destroyers


def choose_launches(
    rules: KernelRules, battle: Battle, orders: Orders, group: int, threshold: int, stalking: bool
) -> None:
    """Each ship launches all she may at her best target, if a torpedo has `threshold` tenths or better.

    A division that is stalking big ships spends nothing on their escort.
    """
    division, clock = battle.groups[group], battle.clock
    hunting = stalking and clock.fog and division.role != Role.SCREEN
    big_only = hunting and largest_reported(battle, division.side) > SMALL + 1
    for number in range(division.first, division.end):
        shooter = battle.ships[number]
        if not belongs(shooter, group):
            continue
        order = orders.ships[number]
        # A badly hurt ship may not get another chance, and the turns may run out before her torpedoes do.
        spare = shooter.tubes > rules.kinds[shooter.kind].launches * (clock.turns - clock.turn)
        least = 1 if shooter.hull * 2 <= shooter.hull_boxes or (spare and guns_next(rules, clock)) else threshold
        far, best, meant = torpedo_reach(rules, battle, shooter), 0, 0
        for other in range(clock.groups if far >= 0 else 0):
            enemy = battle.groups[other]
            if not may_be_within(enemy, shooter, far) or enemy.side == shooter.side:
                continue
            for place in range(enemy.first, enemy.end):
                target = battle.ships[place]
                wanted = belongs(target, other) and not (big_only and target.size == SMALL)
                count = can_launch(rules, battle, shooter, target) if wanted else 0
                if count > 0:
                    lit = ordered_lit(battle, orders, target)
                    lit = LIT if lights_for_torpedoes(rules, clock, shooter, target, division.ships) else lit
                    plan = Plan(lit, ordered_ahead(rules, battle, orders, shooter, target))
                    tenths = torpedo_tenths(rules, battle, shooter, target, plan)
                    # The more harm is meant for her already, the likelier this one is to be wasted.
                    harm = tenths * TORPEDO_HARM[target.size]
                    merit = harm * worth(target) * SHARING // (SHARING + orders.marks[place].incoming)
                    if (tenths >= least or within(shooter, target, POINT_BLANK)) and merit > best:
                        best, meant = merit, harm * count
                        order_launch(order, place, count)
        if order.torpedo_target != NOBODY:
            target = battle.ships[order.torpedo_target]
            orders.marks[target.number].incoming += meant
            if is_dark(battle, orders, target) and lights_for_torpedoes(rules, clock, shooter, target, division.ships):
                order_light(order, Light.SEARCHLIGHT.value, target.number)


def is_dark(battle: Battle, orders: Orders, target: Ship) -> bool:
    """Whether a light on her would help, since there is none and none is ordered."""
    return has_lights(battle.clock) and not shows_up(target) and ordered_lit(battle, orders, target) == 0


def choose_gun_targets(rules: KernelRules, battle: Battle, orders: Orders, group: int) -> None:
    division = battle.groups[group]
    for number in range(division.first, division.end):
        shooter, order = battle.ships[number], orders.ships[number]
        if not belongs(shooter, group):
            continue
        if has_lights(battle.clock):
            choose_light(rules, battle, orders, shooter)
        for battery in (MAIN, SECONDARY):
            if order.light != Light.STAR_SHELL or battery != star_shell_battery(shooter):
                target = gun_target(rules, battle, orders, shooter, battery)
                order_guns(order, battery, target)
                if target != NOBODY:
                    orders.marks[target].incoming += 1


def choose_light(rules: KernelRules, battle: Battle, orders: Orders, shooter: Ship) -> None:
    """She lights the nearest enemy that her guns reach, unless that one is lit already."""
    far = max(gun_reach(rules, battle, shooter, MAIN), gun_reach(rules, battle, shooter, SECONDARY))
    nearest = NOBODY
    for target in battle.ships:
        near = target.present and target.side != shooter.side and within(shooter, target, far)
        if near and in_view(rules, battle, shooter, target):
            nearest, far = target.number, range_to(shooter, target)
    if nearest != NOBODY and is_dark(battle, orders, battle.ships[nearest]):
        target = battle.ships[nearest]
        ships, enemies = battle.groups[shooter.group].ships, battle.groups[target.group].ships
        light = light_for_guns(rules, battle.clock, shooter, target, ships, enemies)
        if light != Light.NONE:
            order_light(orders.ships[shooter.number], light, nearest)


def gun_target(rules: KernelRules, battle: Battle, orders: Orders, shooter: Ship, battery: int) -> int:
    """The enemy that costs least, of those that she can straddle.

    Working out a shot is slow, and the cheapest of all will usually do. So he tries her alone before he tries each.
    """
    far = gun_reach(rules, battle, shooter, battery)
    if far < 0:
        return NOBODY
    if not rules.by_odds:
        choice = cheapest_target(rules, battle, orders, shooter, battery, far, False)
        if choice == NOBODY or shot_cost(rules, battle, orders, shooter, battle.ships[choice], battery) == 0:
            return choice
    return cheapest_target(rules, battle, orders, shooter, battery, far, True)


def cheapest_target(
    rules: KernelRules, battle: Battle, orders: Orders, shooter: Ship, battery: int, far: int, with_shot: bool
) -> int:
    """The nearest enemy, leaning to one that suits the guns, is lit, is hurt, and that few others are firing at."""
    big = calibre_class(shooter, battery) >= BIG_GUNS
    choice, best = NOBODY, NEVER
    for group in range(battle.clock.groups):
        enemy = battle.groups[group]
        if enemy.side == shooter.side or not may_be_within(enemy, shooter, min(far, best)):
            continue
        for number in range(enemy.first, enemy.end):
            target = battle.ships[number]
            if belongs(target, group) and within(shooter, target, min(far, best)):
                # Nothing is taken off the range, so that a farther ship can be passed over unmeasured.
                cost = range_to(shooter, target) + orders.marks[number].incoming * SPREAD * CM
                cost += abs(target.size - shooter.size) * 5 * CM if battery == MAIN else 0
                cost += UNHURT * CM * target.hull // target.hull_boxes + (WORTHLESS * CM if worth(target) == 1 else 0)
                if (target.size == SMALL) if big else (target.belt > 100 and shooter.belt < 100 and not rules.by_odds):
                    cost += 30 * CM
                if target.size == SMALL and target.tubes == 0:
                    cost += 4 * CM
                cost += UNLIT * CM if is_dark(battle, orders, target) else 0
                if with_shot and cost < best:
                    cost += shot_cost(rules, battle, orders, shooter, target, battery)
                if cost < best:
                    choice, best = number, cost
    return choice


def shot_cost(rules: KernelRules, battle: Battle, orders: Orders, shooter: Ship, target: Ship, battery: int) -> int:
    """What the shot itself adds to a target's cost. NEVER if it is hopeless."""
    lit = LIT if has_lights(battle.clock) and not is_dark(battle, orders, target) else 0
    plan = Plan(lit, ordered_ahead(rules, battle, orders, shooter, target))
    if not can_straddle(rules, battle, shooter, target, battery, plan):
        return NEVER
    return poor_odds(rules, battle, shooter, target, battery, plan) if rules.by_odds else 0


def poor_odds(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, battery: int, plan: Plan) -> int:
    """What a target costs for a low column of the odds table, for armour that holds, and for a harder shot.

    She holds her fire if it could do nothing, since it might still spoil a friend's aim.
    """
    aim = gun_aim(rules, battle, shooter, target, battery, plan)
    salvo = weigh_salvo(rules, shooter, target, battery, bearing_of(rules, shooter, target), aim)
    short = columns_short(rules, shooter, target, salvo)
    if short < 0:
        return NEVER
    return (4 * short + 4 * max(0, aim.modifier) + (0 if salvo.strike.pierced else 12)) * CM

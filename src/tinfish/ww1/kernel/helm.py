"""The computer captain's steering: try a fan of headings, and take the one that ends best placed.

A heading's merit is a length: so much nearer to where he wants to be, with so much more for each tenth on a die.
"""

from typing import NamedTuple

from tinfish.ww1.kernel.aiming import on_broadside
from tinfish.ww1.kernel.battle import Watch
from tinfish.ww1.kernel.exchange import Lie, guns_reach, modifier_for, tenths_at, tubes_reach
from tinfish.ww1.kernel.geometry import (
    aspect,
    clamp,
    course,
    easting,
    length,
    northing,
    range_to,
    turn_to,
    wrapped,
)
from tinfish.ww1.kernel.gunnery import gun_class
from tinfish.ww1.kernel.movement import Handling
from tinfish.ww1.kernel.rules import CM, KernelRules, Phase
from tinfish.ww1.kernel.ships import MAIN, SMALL, TUBES, Ship
from tinfish.ww1.kernel.torpedoes import NO_BEARING, most_at_once, tubes_bear

FAN = 3  # headings tried on each side of the present one
NO_COURSE = -1
MM = CM // 10
LOOK_AHEAD = 12  # the most moves by which he leads an enemy whom he means to head off
LEAD = 40  # per cent of the range, by which he leads one who is nearly as fast as he is

BROADSIDE = 10  # mm, for each tenth that his guns have, if they all bear
RAKING = 20  # mm, if hers do not
WEAVING = 60  # mm, for each tenth that a sharp turn takes from her guns
LAUNCHING = 25  # mm, for each tenth that his torpedoes have
SHYING = 30  # mm, for each tenth that her torpedoes have against a large ship
SHYING_SMALL = 25  # and against a small one
CROWDING = 300  # per cent of each cm by which he is too near an enemy that he means to keep off
SLOWING = 60  # mm, for easing down
HELM = 3  # mm, by the square of the spokes: he does not turn for nothing
REACHING = 60  # per cent of her move by which an enemy who has yet to move will close the range


class Intent(NamedTuple):
    """What a division wants of its move."""

    course: int  # to make good, or NO_COURSE to hold `range` from its foe
    range: int
    haste: int  # per cent: how much that counts beside the dice
    launching: bool  # it is running in
    keep_off: int  # how far to stay from its danger, or 0


class Track(NamedTuple):
    """A place, and the course and speed of whatever is there."""

    x: int
    y: int
    heading: int
    speed: int


class Prospect(NamedTuple):
    """How a leader and an enemy would lie after a move."""

    range: int
    bearing: int  # of the enemy, from the leader's bow
    seen_from: int  # the leader's, from the enemy's bow


def track_of(ship: Ship) -> Track:
    return Track(ship.x, ship.y, ship.heading, ship.speed)


def moves_after(clock: Watch, leader: Ship) -> bool:
    """Whether the enemy has yet to make this move."""
    return leader.side == clock.first


def guns_next(rules: KernelRules, clock: Watch) -> bool:
    """Whether gunnery comes before another move."""
    step = (clock.step + 1) % rules.phase_count
    while rules.phases[step] == Phase.TORPEDOES:
        step = (step + 1) % rules.phase_count
    return rules.phases[step] == Phase.GUNNERY


def expected_at(rules: KernelRules, clock: Watch, leader: Ship, other: Ship) -> tuple[int, int]:
    """How far east and north of where he is now an enemy will end this move, if she holds her course."""
    hers = other.speed * rules.knot_move if moves_after(clock, leader) else 0
    east, north = other.x + easting(rules, other.heading, hers), other.y + northing(rules, other.heading, hers)
    return east - leader.x, north - leader.y


def prospect(rules: KernelRules, other: Ship, heading: int, east: int, north: int, distance: int) -> Prospect:
    line = course(rules, east, north)
    return Prospect(distance, wrapped(line - heading), wrapped(wrapped(line + 180) - other.heading))


def head_off(rules: KernelRules, clock: Watch, leader: Ship, foe: Track, knots: int) -> int:
    """The course to where she will be when he can get there."""
    own, hers = max(1, knots * rules.knot_move), foe.speed * rules.knot_move
    owed = hers if moves_after(clock, leader) else 0
    east, north = foe.x - leader.x, foe.y - leader.y
    # He cannot head off a ship as fast as himself. Two that both tried would steam side by side for ever.
    most = LOOK_AHEAD * hers if 5 * hers <= 4 * own else length(east, north) * LEAD // 100
    for _ in range(3):
        ahead = owed + clamp(hers * (length(east, north) - own) // own, 0, most)
        east = foe.x + easting(rules, foe.heading, ahead) - leader.x
        north = foe.y + northing(rules, foe.heading, ahead) - leader.y
    return course(rules, east, north)


def steer(
    rules: KernelRules, clock: Watch, leader: Ship, foe: Ship, danger: Ship, raider: Ship, intent: Intent, can: Handling
) -> tuple[int, int]:
    """The best heading and speed.

    He fights `foe`, keeps off `danger` and watches `raider`'s tubes. One ship may be all three.
    """
    heading, merit = best_heading(rules, clock, leader, foe, danger, raider, intent, can.turning, can.fastest)
    # At full speed he might overrun the place to launch from.
    easy = max(can.slowest, min(can.fastest, foe.speed), can.top // 3)
    if intent.launching and intent.course == NO_COURSE and easy < can.fastest:
        slow_heading, slow_merit = best_heading(rules, clock, leader, foe, danger, raider, intent, can.turning, easy)
        if slow_merit - SLOWING * MM > merit:
            return slow_heading, easy
    return heading, can.top


def best_heading(
    rules: KernelRules,
    clock: Watch,
    leader: Ship,
    foe: Ship,
    danger: Ship,
    raider: Ship,
    intent: Intent,
    turning: int,
    knots: int,
) -> tuple[int, int]:
    """With its merit. After the fan, he tries the very course that he wants, if it lies within the fan."""
    run, distance = knots * rules.knot_move, range_to(leader, foe)
    shooting = guns_next(rules, clock)
    weaving = shooting and distance <= guns_reach(rules, foe) + run
    steady = modifier_for(rules, clock, foe, leader, MAIN, Lie(distance, 90, 0)) if weaving else 0
    wary = raider.tubes > 0 and range_to(leader, raider) <= run + launching_reach(rules, clock, leader, raider)
    straight = 0 if intent.course == NO_COURSE else turn_to(leader.heading, intent.course)
    # Past this range no weapon bears on the choice, so the bearings need not be found.
    armed = clock.visibility if shooting else min(clock.visibility, tubes_reach(rules, leader))
    foe_east, foe_north = expected_at(rules, clock, leader, foe)
    danger_east, danger_north = expected_at(rules, clock, leader, danger)
    raider_east, raider_north = expected_at(rules, clock, leader, raider)
    choice, best = leader.heading, -(1 << 60)
    for spoke in range(-FAN, FAN + 2 if 0 < abs(straight) < turning else FAN + 1):
        turn = turning * spoke // FAN if spoke <= FAN else straight
        heading = wrapped(leader.heading + turn)
        east, north = easting(rules, heading, run), northing(rules, heading, run)
        apart = length(foe_east - east, foe_north - north)
        if intent.course == NO_COURSE:
            merit = -abs(apart - intent.range) * intent.haste // 100 - spoke * spoke * HELM * MM
        else:
            # The second term tells apart headings that are all near the course, or all far from it.
            off = abs(turn_to(heading, intent.course))
            merit = northing(rules, off, run) * intent.haste // 100 - off
        if apart <= armed:
            after = prospect(rules, foe, heading, foe_east - east, foe_north - north, apart)
            merit += gun_merit(rules, leader, foe, after) if shooting else 0
            merit += launch_merit(rules, clock, leader, foe, after)
            if weaving and after.range <= guns_reach(rules, foe):
                lie = Lie(distance, aspect(0, after.bearing), abs(turn))
                merit += (modifier_for(rules, clock, foe, leader, MAIN, lie) - steady) * WEAVING * MM
        if intent.keep_off > 0 and merit > best:  # these two can only take from it
            merit -= max(0, intent.keep_off - length(danger_east - east, danger_north - north)) * CROWDING // 100
        if wary and merit > best:
            apart = length(raider_east - east, raider_north - north)
            near = prospect(rules, raider, heading, raider_east - east, raider_north - north, apart)
            merit -= torpedo_risk(rules, clock, leader, raider, near, abs(turn))
        if merit > best:
            choice, best = heading, merit
    return choice, best


def gun_merit(rules: KernelRules, leader: Ship, foe: Ship, after: Prospect) -> int:
    merit = 0
    if leader.main > 0 and on_broadside(rules, after.bearing):
        merit += BROADSIDE * tenths_at(rules.guns[gun_class(leader, MAIN)], rules.gun_die_from, after.range, 0)
    if after.range <= guns_reach(rules, foe) and not on_broadside(rules, after.seen_from):
        merit += RAKING
    return merit * MM


def launch_merit(rules: KernelRules, clock: Watch, leader: Ship, foe: Ship, after: Prospect) -> int:
    if after.range > tubes_reach(rules, leader) or not tubes_bear(rules, leader, after.bearing):
        return 0
    if most_at_once(rules, leader, NO_BEARING) == 0:
        return 0
    lie = Lie(after.range, aspect(0, after.seen_from), 0 if moves_after(clock, leader) else foe.turned)
    modifier = modifier_for(rules, clock, leader, foe, TUBES, lie)
    tenths = tenths_at(rules.sticks[leader.torpedo], rules.torpedo_die_from, after.range, modifier)
    return tenths * LAUNCHING * MM


def closing(rules: KernelRules, clock: Watch, leader: Ship, raider: Ship) -> int:
    return raider.speed * rules.knot_move * REACHING // 100 if moves_after(clock, leader) else 0


def launching_reach(rules: KernelRules, clock: Watch, leader: Ship, raider: Ship) -> int:
    """How far off an enemy may be, and still launch after this move."""
    return min(tubes_reach(rules, raider), clock.visibility) + closing(rules, clock, leader, raider)


def torpedo_risk(rules: KernelRules, clock: Watch, leader: Ship, raider: Ship, after: Prospect, turned: int) -> int:
    distance = max(0, after.range - closing(rules, clock, leader, raider) // 2)
    if distance > clock.visibility:
        return 0
    modifier = modifier_for(rules, clock, raider, leader, TUBES, Lie(distance, aspect(0, after.bearing), turned))
    tenths = tenths_at(rules.sticks[raider.torpedo], rules.torpedo_die_from, distance, modifier)
    return tenths * (SHYING if leader.size > SMALL and raider.size == SMALL else SHYING_SMALL) * MM

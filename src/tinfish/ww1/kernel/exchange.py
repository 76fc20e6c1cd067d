"""The computer captain's rough reckoning of what one ship would do to another in a turn.

The chance of a hit comes from the rules in force. What a hit does is a rule of thumb, which is good enough to tell
a fair fight from a foolish one on any likely damage table.
"""

from math import sqrt
from typing import NamedTuple

from tinfish.core.kernel.modifiers import UNKNOWN, measured, total
from tinfish.naval.kernel.battle import is_crippled
from tinfish.ww1.kernel.aiming import Aim, band_at, faces_that_hit
from tinfish.ww1.kernel.battle import Watch
from tinfish.ww1.kernel.facts import Sighting, shot_from
from tinfish.ww1.kernel.gunnery import calibre_class, gun_class
from tinfish.ww1.kernel.rules import Arc, KernelRules, Stick
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, TUBES, Ship

TORPEDO_HARM = (75, 60, 65, 25)  # per cent of her worth that a hit costs a small, light, medium or large ship
TORPEDO_TURNS = 3  # a ship's torpedoes are reckoned as spread over so many turns


class Lie(NamedTuple):
    """How a target would lie, as the shooter saw her."""

    range: int
    aspect: int
    turned: int


class Modified(NamedTuple):
    """The modifier to each weapon's die. Finding it is the dear part, so it is found once for several ranges."""

    main: int
    secondary: int
    tubes: int


def worth(ship: Ship) -> int:
    """What her loss would change the score by, in tenths of a point. It is never quite nothing."""
    bounty = 0 if ship.bounty == 0 or is_crippled(ship) else ship.bounty
    return 1 + 10 * (ship.prize + ship.keep + ship.passage + bounty)


def modifier_for(rules: KernelRules, clock: Watch, shooter: Ship, target: Ship, weapon: int, lie: Lie) -> int:
    seen = Sighting(lie.range, lie.aspect, target.speed, lie.turned, shooter.speed, 0, 1 if clock.night else 0, 0)
    shot = shot_from(
        rules, shooter, target, weapon, UNKNOWN if weapon == TUBES else calibre_class(shooter, weapon), seen
    )
    modifiers = rules.torpedo_modifiers if weapon == TUBES else rules.gun_modifiers
    return total(modifiers, measured(modifiers, shot, shooter.columns, target.columns))


def modified(rules: KernelRules, clock: Watch, shooter: Ship, target: Ship, distance: int, nearest: int) -> Modified:
    """As at `distance`. A weapon that does not carry to the `nearest` of the ranges needs none."""
    lie = Lie(distance, 90, 0)
    main = shooter.main > 0 and nearest <= rules.guns[gun_class(shooter, MAIN)].length
    secondary = shooter.secondary > 0 and nearest <= rules.guns[gun_class(shooter, SECONDARY)].length
    tubes = shooter.tubes > 0 and nearest <= rules.sticks[shooter.torpedo].length
    return Modified(
        modifier_for(rules, clock, shooter, target, MAIN, lie) if main else 0,
        modifier_for(rules, clock, shooter, target, SECONDARY, lie) if secondary else 0,
        modifier_for(rules, clock, shooter, target, TUBES, lie) if tubes else 0,
    )


def tenths_at(stick: Stick, lowest: int, distance: int, modifier: int) -> int:
    if distance > stick.length:
        return 0
    band = band_at(stick, distance)
    return faces_that_hit(lowest, Aim(distance, band, stick.bands[band].needed, 0, 0, modifier))


def battery_harm(rules: KernelRules, shooter: Ship, target: Ship, battery: int, distance: int, modifier: int) -> int:
    """The hull that a broadside may be expected to cost her, in thousandths of a box."""
    boxes = shooter.main if battery == MAIN else shooter.secondary
    guns = rules.guns[gun_class(shooter, battery)]
    if boxes == 0 or distance > guns.length:
        return 0
    band = band_at(guns, distance)
    tenths = faces_that_hit(rules.gun_die_from, Aim(distance, band, guns.bands[band].needed, 0, 0, modifier))
    if tenths == 0:
        return 0
    armour = target.armour if rules.armour_classes else target.belt
    telling = 100 if guns.bands[band].pierces >= armour else rules.unpierced
    weight = boxes * rules.guns[calibre_class(shooter, battery)].weight * rules.bears[2 * battery] * telling
    weight //= 10_000 * rules.sizes[target.size].bulk
    return tenths * max(2, int(sqrt(1024 * weight)) - 24)


def gun_harm(rules: KernelRules, shooter: Ship, target: Ship, distance: int, by: Modified) -> int:
    """What her guns may be expected to earn in a turn, in ten-thousandths of a point."""
    boxes = battery_harm(rules, shooter, target, MAIN, distance, by.main)
    boxes += battery_harm(rules, shooter, target, SECONDARY, distance, by.secondary)
    return boxes * worth(target) // target.hull_boxes


def torpedo_harm(rules: KernelRules, shooter: Ship, target: Ship, distance: int, by: Modified) -> int:
    """The same for her torpedoes. Fixed tubes seldom bear."""
    if shooter.tubes == 0 or distance > rules.sticks[shooter.torpedo].length:
        return 0
    kind = rules.kinds[shooter.kind]
    tenths = tenths_at(rules.sticks[shooter.torpedo], rules.torpedo_die_from, distance, by.tubes)
    harm = min(shooter.tubes, kind.launches * TORPEDO_TURNS) * tenths * TORPEDO_HARM[target.size] * worth(target)
    return harm // (TORPEDO_TURNS * (3 if kind.arc == Arc.NARROW and kind.launches == 1 else 1))


def harm(rules: KernelRules, shooter: Ship, target: Ship, distance: int, by: Modified) -> int:
    return gun_harm(rules, shooter, target, distance, by) + torpedo_harm(rules, shooter, target, distance, by)


def guns_reach(rules: KernelRules, ship: Ship) -> int:
    """How far her longest guns carry, or 0 if she has none left."""
    main = rules.guns[gun_class(ship, MAIN)].length if ship.main > 0 else 0
    return max(main, rules.guns[gun_class(ship, SECONDARY)].length if ship.secondary > 0 else 0)


def tubes_reach(rules: KernelRules, ship: Ship) -> int:
    return rules.sticks[ship.torpedo].length if ship.tubes > 0 else 0

"""What torpedoes and guns share: a range band, an arc, and a d10 on which low is good."""

from typing import NamedTuple

from tinfish.core.kernel.dice import Dice, roll
from tinfish.ww1.kernel.rules import KernelRules, Stick


class Aim(NamedTuple):
    """What a shot needs, and why. `modifier` is the sum of `chosen`, `in_line` and the player's own."""

    range: int
    band: int
    needed: int
    chosen: int
    in_line: int
    modifier: int


def band_at(stick: Stick, distance: int) -> int:
    """T2: a range exactly on a line belongs to the nearer band. The range must be on the stick."""
    band = 0
    while distance > stick.bands[band].end:
        band += 1
    return band


def on_broadside(rules: KernelRules, bearing: int) -> bool:
    return rules.broadside_from <= min(bearing, 360 - bearing) <= rules.broadside_to


def in_narrow_arc(rules: KernelRules, bearing: int) -> bool:
    return min(bearing % 90, 90 - bearing % 90) <= rules.narrow


def read_d10(lowest: int, aim: Aim, dice: Dice) -> int:
    """A face does what the one below it does, unless it is the first that misses, or a 10 that is read as 0."""
    first_miss = (1 << (faces_that_hit(lowest, aim) + lowest)) >> 1
    face = roll(dice, 1, 10, (0b1111111110 if lowest == 1 else 0b0111111110) & ~first_miss)
    return face if lowest == 1 else face % 10


def faces_that_hit(lowest: int, aim: Aim) -> int:
    """T3: a total at or under the number hits, so these are the die's lowest readings."""
    return max(0, min(10, aim.needed - aim.modifier - lowest + 1))


def hits(lowest: int, aim: Aim, reading: int) -> bool:
    return reading - lowest < faces_that_hit(lowest, aim)

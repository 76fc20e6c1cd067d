"""What a kernel needs that its subset cannot say. `simulation/engines/two_ways.py` has each in compiled form."""

from typing import Any

from tinfish.core.kernel.dice import Dice
from tinfish.core.records import values_of


def copy_record(into: Any, source: Any) -> None:
    """Give a record every field of another of its type."""
    record: type = type(source)
    into.__init__(*values_of(record)(source))


def secret(dice: Dice) -> Dice:
    """Tinfish's own dice, for a roll that would give something away if a player were asked for it or shown it."""
    return getattr(dice, "seeded", dice)

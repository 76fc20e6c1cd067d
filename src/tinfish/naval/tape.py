"""The unit in which players measure a scenario's places on their table."""

from typing import NamedTuple

from tinfish.core.numbers import shown


class Tape(NamedTuple):
    unit: str
    size: float = 1  # how many of a scenario's cm or hexes make one

    def figure(self, length: float) -> str:
        return shown(length) if self.size == 1 else shown(length / self.size, 1)

    def say(self, length: float) -> str:
        return f"{self.figure(length)} {self.unit}"


INCHES = Tape("in", 2.54)


def tape_for(unit: str, range_unit: str) -> Tape:
    """`unit` is the rule set's own. Ranges in yards are at sea, so the table is still measured in cm."""
    return INCHES if range_unit == INCHES.unit else Tape(unit)

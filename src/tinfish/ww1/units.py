"""The unit in which a rulebook's ranges are typed, shown and printed."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from tinfish.core.errors import blaming
from tinfish.core.numbers import Number, exact, shown
from tinfish.ww1.kernel.rules import CM

LONGEST_RANGE = 10_000  # cm
SPELLINGS = {"cm": ("cm",), "in": ("in", "inch", "inches", '"', "″", "”"), "yd": ("yd", "yds", "yard", "yards")}
_SHORT = {"cm": "cm", "inches": "in", "yards": "yd"}
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True)
class RangeUnit:
    """Centimetres and inches are measured on the table. Yards are at sea, by the ground scale."""

    short: str
    yards_per_cm: int

    @classmethod
    def named(cls, name: str, yards_per_cm: int) -> "RangeUnit":
        return cls(_SHORT[name], yards_per_cm)

    @cached_property
    def size(self) -> Fraction:
        """In the kernel's lengths."""
        return CM * {"cm": Fraction(1), "in": Fraction(254, 100), "yd": Fraction(1, self.yards_per_cm)}[self.short]

    def length(self, number: Fraction) -> int:
        """Rounded up, so that a range a hair past a line is past it (T2). Yards round down, as a `when` reads them."""
        return floor(number * self.size) if self.short == "yd" else ceil(number * self.size)

    def read(self, typed: Number) -> int:
        """A range in this unit, unless it names another."""
        unit = self
        if isinstance(typed, str):
            typed = typed.strip().lower()
            for short, spellings in SPELLINGS.items():
                if ending := next((each for each in spellings if typed.endswith(each)), ""):
                    unit, typed = RangeUnit(short, self.yards_per_cm), typed.removesuffix(ending).strip()
                    break
            if unit.short == "yd" and _THOUSANDS.fullmatch(typed):
                typed = typed.replace(",", "")
        with blaming("range"):
            return unit.length(exact(typed, 0, floor(LONGEST_RANGE * CM / unit.size), unit.short))

    def figure(self, length: int) -> float:
        """To two places, or a whole yard. Rounded up, so that a range just past a line does not read as on it."""
        if self.short == "yd":
            return ceil(length / self.size)
        return -(-length * 100 // int(self.size)) / 100

    def within(self, length: int, places: int = 4) -> float:
        """The longest range that can be typed, to so many places or a whole yard, and not be past `length`."""
        if self.short == "yd":
            return ceil((length + 1) / self.size) - 1
        return float(length * 10**places // int(self.size) / 10**places)

    def say(self, length: int) -> str:
        return f"{shown(self.figure(length))} {self.short}"

    def edge(self, length: int) -> str:
        """The figure for the end of a band. Rounded down, so that a range typed as it reads is inside."""
        return shown(self.within(length, 2))

    def limit(self, length: int) -> str:
        return f"{self.edge(length)} {self.short}"

    def sight(self, length: int) -> str:
        """For the visibility, which a scenario gives in whole cm. Rounded down, as a band's end is."""
        return f"{shown(self.within(length, 1))} {self.short}"

    def roughly(self, length: int) -> str:
        """For a move."""
        return f"{shown(length / self.size, 0 if self.short == 'yd' else 1)} {self.short}"

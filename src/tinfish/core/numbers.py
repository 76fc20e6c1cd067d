"""Numbers as people type them, read exactly."""

import re
from fractions import Fraction

from tinfish.core.errors import BadInput, quoted

Number = int | float | str | Fraction

# A short exponent only: Fraction would spend minutes on 1e999999999.
_DECIMAL = re.compile(r"[+-]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})(e[+-]?\d{1,2})?", re.IGNORECASE)


def exact(value: Number, low: int | Fraction, high: int | Fraction, unit: str = "") -> Fraction:
    """A finite number from `low` to `high`. `7,5` is 7.5, and a float means the digits it prints."""
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        number = Fraction(value)
    else:
        text = str(value).strip().lower().removesuffix(unit).strip().replace(",", ".").replace("−", "-")
        if not _DECIMAL.fullmatch(text):
            raise BadInput(f"{quoted(value)} is not a number")
        number = Fraction(text)
    if not low <= number <= high:
        limits = f"{shown(low)} to {shown(high)} {unit}".strip()
        raise BadInput(f"{quoted(value)} is outside the limits, {limits}")
    return number


def whole(value: Number, low: int, high: int) -> int:
    """A whole number from `low` to `high`."""
    number = value if type(value) is int and low <= value <= high else exact(value, low, high)
    if number.denominator != 1:
        raise BadInput(f"{quoted(value)} is not a whole number")
    return int(number)


def shown(number: float | Fraction, places: int = 4) -> str:
    """A number with no needless zeros."""
    if isinstance(number, int):  # a float would lose the last digits of a long one
        return str(number)
    text = f"{float(number):.{places}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(chance: float | Fraction) -> str:
    """A chance for people. Only the certain is 100%, and only the impossible 0%."""
    ways, out_of = chance.as_integer_ratio()  # sums with fractions are slow
    roughly = ways / out_of
    if roughly < 0.001 and ways > 0:
        return "<0.1%"
    if roughly > 0.999 and ways < out_of:
        return ">99.9%"
    return shown(100 * ways / out_of, 1) + "%"


def counted(count: int, thing: str, things: str = "") -> str:
    """`1 hit`, `2 hits`."""
    return f"{count} {thing if count == 1 else things or thing + 's'}"


_HALF = re.compile(r"(?:(\d{1,9}) ?½|(\d{1,9})[ -]1/2|½|1/2|half)")


def read_halves(value: Number, high: int) -> int:
    """`2`, `1½`, `1 1/2` or `0.5`, up to `high`, as a count of halves."""
    found = _HALF.fullmatch(str(value).strip().lower())
    number = exact(f"{found[1] or found[2] or 0}.5" if found else value, 0, high)
    if number.denominator > 2:
        raise BadInput(f"{quoted(value)} is not a whole number or a half")
    return int(2 * number)


def from_halves(halves: int) -> int | float:
    """A whole number wherever it is one."""
    return halves / 2 if halves % 2 else halves // 2


def with_half(number: float) -> str:
    """`2`, `1½` or `½`."""
    return f"{int(number) or ''}½" if number % 1 else str(int(number))

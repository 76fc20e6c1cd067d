"""The rolls down the side of a table, and the dice that they tell of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from tinfish.core.dice import notation, read_expression
from tinfish.core.errors import BadInput

_OPEN_ABOVE = r"\+|(?:or|and|&) (?:more|higher|over|above|greater|up)"
_OPEN_BELOW = r"-(?! ?\d)(?!\s)|(?:or|and|&) (?:less|lower|under|below|fewer)"
_BEFORE = r"up to|over|under|above|below|less than|more than|[<>]=?|[≤≥]"
SPAN = rf"(?:(?:{_BEFORE}) ?)?\d{{1,6}}(?: ?(?:[-–—−]|to|\.\.) ?\d{{1,6}}| ?(?:{_OPEN_ABOVE}|{_OPEN_BELOW}))?"
ROLL = rf"{SPAN}(?:(?:, ?|/|,? (?:or|and|&) )\d{{1,3}}(?:[-–—−]\d{{1,3}})?)*|any"
_COMMON = ("d6", "2d6", "d10", "3d6", "2d10", "d12", "d20", "d100")
_RARE = ("d3", "d4", "d8", "2d4", "2d8", "4d6")
_WORDED = {"one": 1, "a": 1, "two": 2, "three": 3}


@dataclass(frozen=True)
class Span:
    """An end that is None is open."""

    low: int | None
    high: int | None

    def __str__(self) -> str:
        if self.low is None:
            return "any" if self.high is None else f"up to {self.high}"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}-{self.high}"


def read_roll(text: str) -> list[Span]:
    """`1,2`, `3 to 5`, `6 or more`, `9-0`. Empty if it is no roll."""
    typed = " ".join(text.lower().split()).strip(" :.()")
    if not re.fullmatch(ROLL, typed):
        return []
    if typed == "any":
        return [Span(None, None)]
    return [_span(part) for part in re.findall(SPAN, typed)]


def _span(text: str) -> Span:
    first, *rest = (100 if digits == "00" else int(digits) for digits in re.findall(r"\d+", text))
    if rest:
        return Span(first, 10 if rest[0] == 0 and first > 0 else rest[0])
    if re.match(r"over|above|more than|>(?!=)", text):
        return Span(first + 1, None)
    if re.match(r"under|below|less than|<(?!=)", text):
        return Span(None, first - 1)
    if re.match(r"up to|<=|≤", text) or re.search(rf"(?:{_OPEN_BELOW})$", text):
        return Span(None, first)
    return Span(first, first if text.isdigit() else None)


def run_on(rolls: Sequence[Sequence[Span]]) -> bool:
    """Whether each is a roll that begins where the last ended, upward or downward."""
    if not all(rolls):
        return False
    ends = [(roll[0].low, roll[-1].high) for roll in rolls]
    return any(
        all(high is not None and low in (high + 1, (high + 1) % 10) for (_, high), (low, _) in pairwise(way))
        for way in (ends, ends[::-1])
    )


def named_dice(heading: str) -> str:
    """The dice that a heading or a title names, if it does."""
    text = heading.lower()
    if named := re.findall(r"\b(\d?) ?x? ?d(\d{1,3})([+-]\d)?\b", text):
        count, sides, added = named[-1]
        return notation(int(count or 1), int(sides)) + str(added)
    if re.search(r"d%|percentile", text):
        return "d100"
    if found := re.search(r"\b(one|a|two|three) (six|ten)[- ]sided", text):
        return notation(_WORDED[found[1]], 6 if found[2] == "six" else 10)
    return ""


def totals(dice: str) -> range:
    count, sides, added = read_expression(dice)
    return range(count + added, count * sides + added + 1)


def on_dice(spans: Sequence[Span], dice: str) -> list[Span]:
    """A row's roll as a rules file has it, where the face of a d10 that is marked 0 is ten. Neighbours are joined."""
    if dice in ("d10", "d100"):
        top = int(dice[1:])
        parts = [part for span in spans for part in _without_zero(span, top)]
        spans = sorted(parts, key=lambda span: span.low or 0)
    joined: list[Span] = []
    for span in spans:
        if joined and joined[-1].high is not None and span.low == joined[-1].high + 1:
            joined[-1] = Span(joined[-1].low, span.high)
        else:
            joined.append(span)
    return joined


def _without_zero(span: Span, top: int) -> list[Span]:
    if span.low != 0 or span.high is None or span.high >= top:
        return [span]
    return [Span(1, span.high), Span(top, top)] if span.high else [Span(top, top)]


def fitting_dice(rolls: Sequence[Sequence[Span]]) -> list[str]:
    """The dice that the rolls could be meant for: just one, if the rolls tell."""
    spans = [span for roll in rolls for span in roll]
    ends = [end for span in spans for end in (span.low, span.high) if end is not None]
    if not ends:
        return ["none"]
    if any(span.low == 0 for span in spans) and max(ends) in (9, 99):
        return [f"d{max(ends) + 1}"]
    open_below, open_above = (any(getattr(span, end) is None for span in spans) for end in ("low", "high"))
    ending = [
        dice
        for dice in (_COMMON if open_above else _COMMON + _RARE)
        if (totals(dice)[0] <= min(ends) if open_below else totals(dice)[0] == min(ends))
        and (totals(dice)[-1] >= max(ends) if open_above else totals(dice)[-1] == max(ends))
    ]
    # `6+` ends a d6 table, whose roll may be modified. But `10+` after `3 or less` may end a d10's or a 2d6's.
    exact = [dice for dice in ending if totals(dice)[-1] == max(ends)]
    return exact if exact and not (open_below and open_above and max(ends) == 10) else ending


def doubted_dice(dice: str, rolls: Sequence[str]) -> str:
    """Why a table's rolls cannot be meant for its dice, if they name a total that those never give."""
    read = [read_roll(roll) for roll in rolls]
    try:
        count, sides, added = read_expression(dice)
    except BadInput:
        return ""
    ends = [end for roll in read for span in roll for end in (span.low, span.high) if end]
    strays = [end for end in ends if not count <= end <= count * sides]
    if added or not strays or not all(read) or not (fitting := fitting_dice(read)):
        return ""
    return f"its rows name a roll of {strays[0]}, which {dice} cannot give. They look like those of {fitting[0]}."

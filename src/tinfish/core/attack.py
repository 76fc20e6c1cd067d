"""A single attack that the rules allow: roll it, or ask for its odds."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Generic, TypeVar

from tinfish.core.dice import Ask, PlayersDice, SeededDice, checked_seed, read_faces
from tinfish.core.errors import BadInput, Fault
from tinfish.core.events import Event
from tinfish.core.odds import Estimate


@dataclass(frozen=True, kw_only=True)
class Rolled:
    """What every result has: the working, the faces used, any left over, and the seed of the rest."""

    summary: str
    events: tuple[Event, ...]
    faces: tuple[int, ...] = ()
    unused_faces: tuple[int, ...] = ()
    seed: int | None = None


@dataclass(frozen=True)
class Chart:
    """Chances to draw as bars. `source` marks those that rest on a stand-in or on the user's rules."""

    title: str
    bars: Mapping[str, Fraction]
    source: str = ""


@dataclass(frozen=True, kw_only=True)
class Odds:
    """What all odds have. They are exact unless `estimate` says how they were found."""

    summary: str
    events: tuple[Event, ...]
    charts: tuple[Chart, ...]
    exact: bool = True
    estimate: Estimate | None = None


R = TypeVar("R", bound=Rolled, covariant=True)
O = TypeVar("O", bound=Odds, covariant=True)  # noqa: E741


class Attack(ABC, Generic[R, O]):
    """Making one checks it, so an attack in hand is a legal one. It can be rolled many times."""

    def roll(self, dice: str | Iterable[int] = (), *, seed: int | None = None, ask: Ask | None = None) -> R:
        """Use the faces in `dice`; for any more, call `ask` or roll from `seed`."""
        if ask is not None and not callable(ask):
            raise BadInput(Fault("must be a function that answers a Question", field="ask"))
        seed = checked_seed(seed)
        thrown = PlayersDice(SeededDice(seed), read_faces(dice), ask)
        result = self._roll(thrown)
        ours = any(roll.by == "tinfish" for roll in thrown.rolls)
        return replace(
            result, faces=tuple(thrown.faces), unused_faces=tuple(thrown.unused), seed=seed if ours else None
        )

    def odds(self, *, seed: int = 0) -> O:
        """Roll nothing. `seed` matters only past the limit on states, where the odds are estimated."""
        return self._odds(checked_seed(seed))

    @abstractmethod
    def _roll(self, dice: PlayersDice) -> R: ...

    @abstractmethod
    def _odds(self, seed: int) -> O: ...


def count_chart(
    title: str, chances: Mapping[int, Fraction], source: str = "", most: int = 12, named: Callable[[int], str] = str
) -> Chart:
    """A bar for each count, with neighbours taken together where there would be too many."""
    if len(chances) <= most:
        return Chart(title, {named(count): chances[count] for count in sorted(chances)}, source)
    counts = sorted(chances)
    likely = [count for count in counts if chances[count].numerator * 2000 >= chances[count].denominator] or counts
    low, high = likely[0], likely[-1]
    width = 1 if len(likely) <= most else (high - low) // most + 1
    starts = {0, *(bisect_left(counts, edge) for edge in range(low + width, high + 1, width)), len(counts)}
    bars = {}
    for start, end in pairwise(sorted(starts)):
        if end - start == 1:
            bars[named(counts[start])] = chances[counts[start]]
        else:
            run = counts[start:end]
            bars[f"{named(run[0])}-{named(run[-1])}"] = reduce(add, map(chances.__getitem__, run))
    return Chart(title, bars, source)

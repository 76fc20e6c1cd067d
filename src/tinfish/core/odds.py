"""Exact odds, found by running the kernel's own steps on every roll that the dice could give.

Enumerating a whole attack does not finish for three gun dice, and convolving is wrong once a table
depends on earlier damage. So hits are counted first, then applied one at a time, merging equal states.
Where the tables ask nothing of that damage, the kernel need not be run again for each state: see `Adding`.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial
from itertools import pairwise
from math import comb, lcm, sqrt
from operator import getitem
from typing import NamedTuple, TypeVar

from tinfish.core.dice import SeededDice
from tinfish.core.errors import BadInput
from tinfish.core.kernel.dice import Dice

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)
Weights = tuple[dict[T, int], int]  # in how many ways each outcome comes about, and out of how many
Parts = tuple[int, ...]

MOST_TRIALS, FEWEST_TRIALS = 5_000, 200
_ROLLS_TO_SPEND = 1_500_000  # over all the trials of one estimate
_SPARE_ROLLS = 100_000  # for tables that roll more than the attack reckons on
MOST_ROLLS = 5_000  # in one trial
MOST_STEPS = 300_000  # runs of a kernel step, one of many dice counting as several
MOST_MERGES = 20_000_000  # one state's weight passed to another


class TooManyStates(Exception):
    """The exact answer is past the fixed limit on work."""


class Budget:
    """The work left for one question. It is counted, not timed, so every machine answers alike."""

    def __init__(self, steps: int = MOST_STEPS) -> None:
        self.steps = steps
        self.merges = MOST_MERGES

    def spend(self, steps: int = 0, merges: int = 0) -> None:
        self.steps -= steps
        self.merges -= merges
        if self.steps < 0 or self.merges < 0:
            raise TooManyStates


@cache
def _totals(count: int, sides: int, alike: int) -> tuple[tuple[int, int], ...]:
    """Each total that is worth trying, and in how many ways the dice make it or one that is alike."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, total - sides + 1) : total + 1]) for total in range(len(ways) + sides - 1)]
    starts = [above for above in range(len(ways)) if not alike >> above & 1]
    return tuple((count + start, sum(ways[start:end])) for start, end in pairwise([*starts, len(ways)]))


class _EveryRoll:
    """Dice that give a new sequence of totals on each run, like an odometer."""

    __slots__ = ("at", "no_rolls", "out_of", "path", "weight")

    def __init__(self) -> None:
        self.path: list[list[tuple[int, int]]] = []  # for each roll, the totals still to try; the last is being tried
        self.at, self.no_rolls, self.weight, self.out_of = 0, 0, 1, 1

    def key(self, moment: int, purpose: int, roller: int, number: int, earlier: int = 0) -> None:
        """Every roll is tried, so whose it is does not matter."""

    def roll(self, count: int, sides: int, alike: int = 0) -> int:
        if count == 0:
            self.no_rolls += 1
            return 0
        if self.at == len(self.path):
            self.path.append([*reversed(_totals(count, sides, alike))])
        total, ways = self.path[self.at][-1]
        self.at += 1
        self.weight *= ways
        self.out_of *= sides**count
        return total

    def advance(self) -> bool:
        path = self.path
        while path and len(path[-1]) == 1:
            path.pop()
        if path:
            path[-1].pop()
        self.at, self.no_rolls, self.weight, self.out_of = 0, 0, 1, 1
        return bool(path)


def _weights(step: Callable[[Dice], T], budget: Budget) -> Weights[T]:
    dice, common = _EveryRoll(), 1
    weights: dict[T, int] = {}
    while True:
        outcome = step(dice)
        if common % dice.out_of:
            finer = lcm(common, dice.out_of) // common
            weights, common = {each: weight * finer for each, weight in weights.items()}, common * finer
        weights[outcome] = weights.get(outcome, 0) + dice.weight * (common // dice.out_of)
        # Squared, because each die both lengthens this run and multiplies the runs that are to come.
        budget.spend(1 + dice.at * dice.at // 32 + dice.no_rolls // 2)
        if not dice.advance():
            return weights, common


def chances(step: Callable[[Dice], T], budget: Budget | None = None) -> dict[T, Fraction]:
    """The chance of each result of one step."""
    weights, out_of = _weights(step, budget or Budget())
    return {outcome: Fraction(weight, out_of) for outcome, weight in weights.items()}


def chance_that(step: Callable[[Dice], bool]) -> Fraction:
    weights, out_of = _weights(step, Budget())
    return Fraction(weights.get(True, 0), out_of)


def hits_from(tries: int, chance: Fraction) -> dict[int, Fraction]:
    """The chance of each number of hits, impossible numbers left out."""
    hit, out_of = chance.numerator, chance.denominator
    ways = ((n, comb(tries, n) * hit**n * (out_of - hit) ** (tries - n)) for n in range(tries + 1))
    return {n: Fraction(weight, out_of**tries) for n, weight in ways if weight}


def sum_of(first: Mapping[int, Fraction], second: Mapping[int, Fraction]) -> dict[int, Fraction]:
    """The chances of two independent counts added together."""
    summed: dict[int, Fraction] = defaultdict(Fraction)
    for one, chance in first.items():
        for other, other_chance in second.items():
            summed[one + other] += chance * other_chance
    return dict(sorted(summed.items()))


class Adding(NamedTuple):
    """For a ship whose state is her hull and then other parts, where a hit takes as much whatever she has lost already.

    A hit is then tried on her only as she was at the `start`, and what it took is taken from each later state, as far
    as each part goes: from 0 to its `most`. It is tried again only where one of the last two fields requires it.
    """

    start: Parts
    most: Parts
    sunk: Parts
    hull_tested: bool  # some table goes by her damage
    overflows: int | None = None  # the place of a part that passes on to another what it cannot lose itself


def after_hits(
    start: Weights[Parts],
    hits: Mapping[int, Fraction],
    take_hit: Callable[[Parts, Dice], Parts],
    budget: Budget,
    adding: Adding | None = None,
) -> Weights[Parts]:
    """The states after a number of hits."""
    opening, start_out_of = start
    hit = partial(_tried, take_hit, budget) if adding is None else _Added(take_hit, budget, adding).hit
    states, moves, per_hit = _reachable(list(opening), max(hits), hit)
    shares, hits_out_of = as_weights(hits)
    # Horner's scheme, from the most hits down: one pass a hit, in whole numbers throughout.
    weights = [0] * len(states)
    scale = 1
    for count in range(max(hits), -1, -1):
        share = shares.get(count, 0) * scale
        for place, weight in enumerate(opening.values()):
            weights[place] += weight * share
        if count:
            weights = _moved(weights, moves, budget)
            scale *= per_hit
    out_of = start_out_of * hits_out_of * scale
    return {state: weight for state, weight in zip(states, weights, strict=True) if weight}, out_of


# Where one hit takes a state: the results, which may repeat; in how many ways each comes about; and out of how many.
_Hit = tuple[Iterable[Parts], Iterable[int], int]
_Moves = list[dict[int, int]]  # the same for every state, by their places in a list


def _tried(take_hit: Callable[[Parts, Dice], Parts], budget: Budget, state: Parts) -> _Hit:
    weights, out_of = _weights(partial(take_hit, state), budget)
    return weights, weights.values(), out_of


class _Shifted(dict[int, Sequence[int]]):
    """What each outcome of a hit makes of one part, by the value that it had. It is known for one value."""

    __slots__ = ("_before", "_most")

    def __init__(self, before: int, after: Sequence[int], most: int) -> None:
        self[before], self._before, self._most = after, before, most

    def __missing__(self, value: int) -> Sequence[int]:
        shift, most = value - self._before, self._most
        self[value] = [
            0 if (moved := each + shift) < 0 else most if moved > most else moved for each in self[self._before]
        ]
        return self[value]


class _Added:
    """One kind of hit on a ship that is `Adding`."""

    def __init__(self, take_hit: Callable[[Parts, Dice], Parts], budget: Budget, adding: Adding) -> None:
        self._take_hit, self._budget, self._adding = take_hit, budget, adding
        self._found: dict[Parts, tuple[list[_Shifted], Iterable[int], int, int]] = {}

    def hit(self, state: Parts) -> _Hit:
        start, _, sunk, hull_tested, overflows = self._adding
        if state == sunk:
            return _tried(self._take_hit, self._budget, state)
        like = (state[0], *start[1:]) if hull_tested else start
        parts, ways, out_of, steps = self._tried_once(like)
        if overflows is not None and state[overflows] < like[overflows] and 0 in parts[overflows][state[overflows]]:
            parts, ways, out_of, steps = self._tried_once((*like[:overflows], state[overflows], *like[overflows + 1 :]))
        self._budget.spend(steps)  # as if it were tried, since the limit also bounds the number of states
        return [each if each[0] else sunk for each in zip(*map(getitem, parts, state), strict=True)], ways, out_of

    def _tried_once(self, state: Parts) -> tuple[list[_Shifted], Iterable[int], int, int]:
        if state not in self._found:
            allowed, sunk = Budget(self._budget.steps), self._adding.sunk
            results, ways, out_of = _tried(self._take_hit, allowed, state)
            after = zip(*[(0, *state[1:]) if result == sunk else result for result in results], strict=True)
            parts = list(map(_Shifted, state, after, self._adding.most))
            self._found[state] = parts, ways, out_of, self._budget.steps - allowed.steps
        return self._found[state]


def _reachable(states: list[Parts], most_hits: int, hit: Callable[[Parts], _Hit]) -> tuple[list[Parts], _Moves, int]:
    """Every state within `most_hits`, where one hit takes each, and the weights' common total."""
    places = {state: place for place, state in enumerate(states)}
    found: list[tuple[dict[int, int], int]] = []
    for _ in range(most_hits):
        for results, ways, out_of in map(hit, states[len(found) :]):
            onward: dict[int, int] = {}
            for result, weight in zip(results, ways, strict=True):
                place = places.setdefault(result, len(places))
                onward[place] = onward.get(place, 0) + weight
            found.append((onward, out_of))
        if len(found) == len(places):
            break
        states = list(places)
    common = lcm(*{out_of for _, out_of in found})
    moves = [
        onward if out_of == common else {place: ways * (common // out_of) for place, ways in onward.items()}
        for onward, out_of in found
    ]
    return states, moves, common


def _moved(weights: list[int], moves: _Moves, budget: Budget) -> list[int]:
    moved = [0] * len(weights)
    merges = 0
    for weight, onward in zip(weights, moves, strict=False):
        if weight:
            merges += len(onward)
            for place, ways in onward.items():
                moved[place] += weight * ways
    budget.spend(merges=merges)
    return moved


def as_weights(spread: Mapping[T, Fraction]) -> Weights[T]:
    """Over one denominator: adding long fractions one by one would reduce each sum afresh."""
    out_of = lcm(*{chance.denominator for chance in spread.values()})
    return {outcome: chance.numerator * (out_of // chance.denominator) for outcome, chance in spread.items()}, out_of


def as_chances(spread: Weights[T], values: Iterable[U]) -> dict[U, Fraction]:
    """The chances of one measure, given its value for each outcome in turn."""
    weights: dict[U, int] = {}
    for value, weight in zip(values, spread[0].values(), strict=True):
        weights[value] = weights.get(value, 0) + weight
    return {value: Fraction(weight, spread[1]) for value, weight in weights.items()}


def grouped(spread: Mapping[T, Fraction], measure: Callable[[T], U]) -> dict[U, Fraction]:
    return as_chances(as_weights(spread), map(measure, spread))


@dataclass(frozen=True)
class Estimate:
    """How inexact odds were found. Each chance is within `margin` of the truth, 95 times in 100."""

    trials: int
    seed: int
    margin: float


class _CountedDice:
    """The seeded dice of one trial, and how many rolls it has made."""

    __slots__ = ("_dice", "rolls")

    def __init__(self, seed: int, number: int) -> None:
        self._dice, self.rolls = SeededDice(seed, number), 0

    def key(self, moment: int, purpose: int, roller: int, number: int, earlier: int = 0) -> None:
        self._dice.key(moment, purpose, roller, number, earlier)

    def roll(self, count: int, sides: int, alike: int = 0) -> int:
        self.rolls += 1
        return self._dice.roll(count, sides, alike)


def estimated(
    trial: Callable[[Dice], Mapping[str, int]], rolls: int, seed: int
) -> tuple[dict[str, dict[int, Fraction]], Estimate]:
    """The share of seeded trials that gave each value of each measure.

    `rolls` is about what a trial takes under the default tables. The more it really takes, the fewer the trials.
    """
    planned = max(FEWEST_TRIALS, min(MOST_TRIALS, _ROLLS_TO_SPEND // max(1, rolls) // 100 * 100))
    seen: Counter[tuple[str, int]] = Counter()
    trials, spent, most_rolls = 0, 0, max(rolls, MOST_ROLLS)
    while trials < planned:
        dice = _CountedDice(seed, trials)
        seen.update(trial(dice).items())
        trials, spent = trials + 1, spent + dice.rolls
        if spent > _SPARE_ROLLS + trials * most_rolls:
            raise BadInput(
                f"the odds cannot be worked out: under these tables the attack takes about {spent // trials:,} rolls, "
                f"and the limit is {most_rolls:,}. Ask about a smaller attack, or roll it."
            )
        if trials >= FEWEST_TRIALS and trials % 100 == 0 and spent > _SPARE_ROLLS + planned * rolls:
            break
    shares: dict[str, dict[int, Fraction]] = {}
    for (measure, value), times in sorted(seen.items()):
        shares.setdefault(measure, {})[value] = Fraction(times, trials)
    return shares, Estimate(trials, seed, Z95 / (2 * sqrt(trials)))


Z95 = 1.959964


def interval(times: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest at 0 and at `trials`."""
    if trials == 0:
        return 0.0, 1.0
    share, pull = times / trials, Z95**2 / trials
    middle = (share + pull / 2) / (1 + pull)
    half = Z95 * sqrt(share * (1 - share) / trials + pull / (4 * trials)) / (1 + pull)
    return (0.0 if times == 0 else middle - half), (1.0 if times == trials else middle + half)

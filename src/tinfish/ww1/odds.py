"""The odds of what hits do to a ww1 ship, from the kernel's own damage steps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import cast

from tinfish.core.attack import Chart, count_chart
from tinfish.core.kernel.dice import Dice
from tinfish.core.numbers import from_halves, with_half
from tinfish.core.odds import (
    Adding,
    Budget,
    Estimate,
    TooManyStates,
    after_hits,
    as_chances,
    chance_that,
    estimated,
    hits_from,
)
from tinfish.core.records import copy_of
from tinfish.core.tables import goes_by
from tinfish.naval.kernel.battle import halves_left
from tinfish.ww1.kernel.damage import Harm
from tinfish.ww1.kernel.facts import Blow
from tinfish.ww1.kernel.rules import KernelRules
from tinfish.ww1.kernel.ships import Ship, speed_steps, top_speed

_TITLES = {"hull": "Hull boxes lost", "guns": "Gun boxes lost", "knots": "Knots lost"}

# Her hull, main and secondary in halves, speed steps lost, stopped; then tubes, jammed and fires, where a table asks.
State = tuple[int, ...]
_SUNK: State = (0,) * 8
_DAMAGED = Blow._fields.index("damaged")


@dataclass(frozen=True)
class Volley:
    """So many tries, each of which may hit and then does its damage."""

    tries: int
    to_hit: Callable[[Dice], bool]
    take_hit: Callable[[Ship, Dice], None]

    @cached_property
    def chance(self) -> Fraction:
        return chance_that(self.to_hit)

    @cached_property
    def hits(self) -> dict[int, Fraction]:
        return hits_from(self.tries, self.chance)


@dataclass(frozen=True)
class Harmed:
    """The chance of sinking, and of each loss. A sunk ship has lost everything."""

    sunk: Fraction
    damage: Mapping[str, Mapping[float, Fraction]]
    estimate: Estimate | None

    def charts(self, source: str) -> list[Chart]:
        return [_chart(_TITLES[key], lost, source) for key, lost in self.damage.items() if any(lost)]


def _chart(title: str, lost: Mapping[float, Fraction], source: str) -> Chart:
    if float not in map(type, lost):
        return count_chart(title, cast("Mapping[int, Fraction]", lost), source)
    halves = {int(2 * amount): chance for amount, chance in lost.items()}
    return count_chart(title, halves, source, named=lambda count: with_half(count / 2))


def harm(rules: KernelRules, target: Ship, volleys: Sequence[Volley], seed: int = 0) -> Harmed:
    ship, start = copy_of(target), _state(rules, target)
    guns, speed = start[1] + start[2], top_speed(rules, target)

    def hit_by(volley: Volley, state: State, dice: Dice) -> State:
        if state is _SUNK:
            return state
        _put(ship, state)
        volley.take_hit(ship, dice)
        return _state(rules, ship)

    knots: dict[State, int] = {}  # by her hull, speed steps and whether she is stopped

    def lost(state: State) -> tuple[int, int, int]:
        if (key := (state[0], state[3], state[4])) not in knots:
            ship.hull, ship.speed_lost, ship.stopped, ship.sunk = (key[0] + 1) // 2, key[1], key[2] == 1, key[0] == 0
            knots[key] = 2 * (speed - top_speed(rules, ship))
        return start[0] - state[0], guns - state[1] - state[2], knots[key]

    def trial(dice: Dice) -> dict[str, int]:
        state = start
        for volley in volleys:
            for _ in range(volley.tries):
                state = hit_by(volley, state, dice) if volley.to_hit(dice) else state
        return dict(zip(_TITLES, lost(state), strict=True))

    try:
        states, budget, adding = ({start: 1}, 1), Budget(), _adding(rules, target, start)
        for volley in volleys:
            states = after_hits(states, volley.hits, partial(hit_by, volley), budget, adding)
        measures = zip(_TITLES, zip(*map(lost, states[0]), strict=True), strict=True)
        damage, estimate = {key: as_chances(states, values) for key, values in measures}, None
    except TooManyStates:
        damage, estimate = estimated(trial, 10 * sum(volley.tries for volley in volleys), seed)
    in_boxes = {key: {from_halves(halves): each[halves] for halves in sorted(each)} for key, each in damage.items()}
    return Harmed(damage["hull"].get(start[0], Fraction(0)), in_boxes, estimate)


def _adding(rules: KernelRules, ship: Ship, start: State) -> Adding | None:
    if _asks_more(rules):
        return None
    most, hull_tested = (*start[:3], speed_steps(rules, ship), 1), goes_by(rules.tables, _DAMAGED)
    return Adding(start, most, _SUNK, hull_tested, overflows=2)  # "guns" takes her main once her secondary are gone


def losses(rules: KernelRules, before: Ship, after: Ship) -> dict[str, int]:
    """What a ship has lost, all in halves. A sunk one has lost everything."""
    (hull, *guns), (hull_after, *guns_after) = _halves(before), _halves(after)
    return {
        "hull": hull - hull_after,
        "guns": sum(guns) - (0 if after.sunk else sum(guns_after)),
        "knots": 2 * (top_speed(rules, before) - top_speed(rules, after)),
    }


def sinking_chance(
    rules: KernelRules, target: Ship, hits: Mapping[int, Fraction], take_hit: Callable[[Ship, Dice], None]
) -> float | None:
    """Quicker than `harm`, where only her hull bears on sinking. None if it is past the limit on work."""
    ship, start = copy_of(target), _state(rules, target)

    def step(state: State, dice: Dice) -> State:
        if state is _SUNK:
            return state
        _put(ship, state)
        take_hit(ship, dice)
        follows_all = _asks_more(rules) or ship.sunk
        return _state(rules, ship) if follows_all else (halves_left(ship.hull, ship.hull_half), *start[1:])

    budget = Budget()
    try:
        weights, out_of = after_hits(({start: 1}, 1), hits, step, budget)
        return weights.get(_SUNK, 0) / out_of
    except TooManyStates:
        return None


def _asks_more(rules: KernelRules) -> bool:
    """Whether what a hit does can depend on more of her damage than her hull's."""
    return bool(rules.tables.tested or rules.tests_condition)


def _state(rules: KernelRules, ship: Ship) -> State:
    if ship.sunk:
        return _SUNK
    state = (*_halves(ship), min(ship.speed_lost, speed_steps(rules, ship)), ship.stopped)
    if not _asks_more(rules):
        return state
    tubes = ship.tubes if rules.tables.tested >> Harm.TUBES & 1 else 0
    jammed = ship.jammed and rules.tables.tested >> Harm.STEERING & 1 == 1
    return *state, tubes, jammed, ship.fires if rules.tests_condition else 0


def _halves(ship: Ship) -> tuple[int, int, int]:
    hull, main = halves_left(ship.hull, ship.hull_half), halves_left(ship.main, ship.main_half)
    return hull, main, halves_left(ship.secondary, ship.secondary_half)


def _put(ship: Ship, state: State) -> None:
    hull, main, secondary, ship.speed_lost, stopped = state[:5]
    ship.hull, ship.main, ship.secondary = (hull + 1) // 2, (main + 1) // 2, (secondary + 1) // 2
    ship.hull_half, ship.main_half, ship.secondary_half = hull % 2 == 1, main % 2 == 1, secondary % 2 == 1
    ship.sunk, ship.stopped = hull == 0, stopped == 1
    if len(state) > 5:
        ship.tubes, ship.jammed, ship.fires = state[5], state[6] == 1, state[7]

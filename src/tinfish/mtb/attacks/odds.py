"""The odds of what hits do to an mtb ship, from the kernel's own damage steps.

Each battery is followed beside the hull alone, and whatever an "if none" asks about, since nothing else bears on it.
That keeps a battleship to a couple of hundred states, where her whole log would have tens of thousands.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from tinfish.core.attack import Chart, count_chart
from tinfish.core.kernel.dice import Dice
from tinfish.core.kernel.modifiers import Columns
from tinfish.core.odds import (
    MOST_STEPS,
    Adding,
    Budget,
    Estimate,
    TooManyStates,
    after_hits,
    as_chances,
    chance_that,
    estimated,
    grouped,
    hits_from,
)
from tinfish.core.tables import goes_by
from tinfish.mtb.facts import EFFECTS
from tinfish.mtb.kernel import gunnery, torpedoes
from tinfish.mtb.kernel.damage import Blow, Hit, harm_of, hit_by, take_hit
from tinfish.mtb.kernel.rules import KernelRules
from tinfish.mtb.kernel.ships import TORPEDO, Ship, speed_now
from tinfish.mtb.kernel.shots import Aim

Chances = dict[int, Fraction]
State = tuple[int, ...]  # the hull, then the parts followed; empty once she has sunk
# Each loss that is reported, to the parts of the log that it depends on.
_LOSSES = {
    "hull": (),
    "primary": ("primary",),
    "secondary": ("secondary",),
    "tertiary": ("tertiary",),
    "aa": ("aa",),
    "speed": ("speed_lost", "stopped"),
}


@dataclass(frozen=True)
class Volley:
    """So many dice of one weapon, each of which may hit."""

    hit: Hit
    shooter: Columns
    tries: int
    to_hit: Callable[[Dice], bool]

    def hits(self) -> Chances:
        return hits_from(self.tries, chance_that(self.to_hit))


def gun_volley(shooter: Ship, target: Ship, battery: int, count: int, aim: Aim) -> Volley:
    to_hit = partial(gunnery.to_hit, aim.needed, log=None)
    return Volley(hit_by(shooter, target, battery), shooter.columns, count, to_hit)


def torpedo_volley(rules: KernelRules, shooter: Ship, target: Ship, count: int, aim: Aim) -> Volley:
    def hits(dice: Dice) -> bool:
        return torpedoes.runs_true(rules, aim, dice, None) and torpedoes.strikes(rules, aim, dice, None)

    return Volley(hit_by(shooter, target, TORPEDO), shooter.columns, count, hits)


class Follower:
    """Follows one ship's hull, and some other parts of her log, through volleys."""

    def __init__(self, rules: KernelRules, ship: Ship, parts: Sequence[str] = ()) -> None:
        self._rules, self._ship = rules, copy(ship)
        self._parts = tuple(dict.fromkeys(("hull", *parts, *_tested(rules, ship))))
        self._start = self._state()
        most = {"speed_lost": ship.speed, "stopped": 1}  # the other parts only fall
        limits = tuple(most.get(part, getattr(ship, part)) for part in self._parts)
        hull_tested = goes_by(rules.tables, Blow._fields.index("damaged"))
        self._adding = None if rules.tables.tested else Adding(self._start, limits, (), hull_tested)

    def after(self, volleys: Sequence[Volley], budget: Budget) -> dict[State, Fraction]:
        states = {self._start: 1}, 1
        for volley in volleys:
            if volley.tries:
                states = after_hits(states, volley.hits(), partial(self._hit, volley), budget, self._adding)
        return as_chances(states, states[0])

    def ship(self, state: State) -> Ship:
        """A ship in that state. It is the same scratch record each time."""
        for part, value in zip(self._parts, state or (0,), strict=False):
            setattr(self._ship, part, value)
        self._ship.sunk = not state
        return self._ship

    def _state(self) -> State:
        return () if self._ship.sunk else tuple([getattr(self._ship, part) for part in self._parts])

    def _hit(self, volley: Volley, state: State, dice: Dice) -> State:
        take_hit(self._rules, self.ship(state), volley.hit, volley.shooter, dice, None)
        return self._state()


def _tested(rules: KernelRules, ship: Ship) -> list[str]:
    """The parts of her log that decide an "if none"."""
    words = ("roll", *EFFECTS)
    harms = (words[harm_of(ship, kind)] for kind in range(len(words)) if rules.tables.tested >> kind & 1)
    parts = _LOSSES | {"torpedo": ("torpedo",), "stopped": _LOSSES["speed"], "sunk": ()}
    return [part for harm in harms for part in parts[harm]]


def losses(rules: KernelRules, before: Ship, after: Ship) -> dict[str, int]:
    """What a ship has lost. A sunk one has lost everything."""
    return {part: _has(rules, before, part) - _has(rules, after, part) for part in _LOSSES}


def _has(rules: KernelRules, ship: Ship, part: str) -> int:
    return 0 if ship.sunk else speed_now(rules, ship) if part == "speed" else int(getattr(ship, part))


@dataclass(frozen=True)
class Harmed:
    """The chance of sinking, and of each loss."""

    sunk: Fraction
    damage: Mapping[str, Mapping[int, Fraction]]
    estimate: Estimate | None

    def charts(self, source: str, parts: Sequence[str]) -> list[Chart]:
        titles = {"hull": "Hull boxes lost", "aa": "AA factors lost", "speed": "Speed lost"}
        lost = ((titles.get(part, f"{part.capitalize()} factors lost"), self.damage[part]) for part in parts)
        return [count_chart(title, chances, source) for title, chances in lost if set(chances) != {0}]


def half_budget() -> Budget:
    """Enough for any real ship, and it leaves time for an estimate when it is not."""
    return Budget(MOST_STEPS // 2)


def harm(rules: KernelRules, target: Ship, volleys: Sequence[Volley], seed: int = 0) -> Harmed:
    budget = half_budget()

    def exact(part: str) -> Chances:
        if _has(rules, target, part) == 0:
            return {0: Fraction(1)}
        follower = Follower(rules, target, _LOSSES[part])
        states = follower.after(volleys, budget)
        return grouped(states, lambda state: losses(rules, target, follower.ship(state))[part])

    def trial(dice: Dice) -> Mapping[str, int]:
        ship = copy(target)
        for volley in volleys:
            for _ in range(volley.tries):
                if volley.to_hit(dice):
                    take_hit(rules, ship, volley.hit, volley.shooter, dice, None)
        return losses(rules, target, ship)

    try:
        damage, estimate = {part: exact(part) for part in _LOSSES}, None
    except TooManyStates:
        damage, estimate = estimated(trial, 4 * sum(volley.tries for volley in volleys), seed)
    damage = {part: dict(sorted(chances.items())) for part, chances in damage.items()}
    return Harmed(damage["hull"].get(target.hull, Fraction(0)), damage, estimate)

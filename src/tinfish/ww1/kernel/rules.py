"""The numbers of `rules.toml`, in the form that the kernel reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated

from tinfish.core.kernel.modifiers import Modifiers
from tinfish.core.kernel.tables import Tables
from tinfish.naval.kernel.breaking_off import BreakingOff

# Lengths are whole numbers. At 6,000 to the cm, a sixth of any stick is one too.
CM = 6000
SINE_ONE = 16384
SLOPES = 1024
MOST_BANDS = 12
SHIPPED_GUNS = 5
MOST_OWN_GUNS = 32


class Arc(IntEnum):
    BROADSIDE = 0
    NARROW = 1
    ALL_ROUND = 2


class Phase(IntEnum):
    MOVE = 0
    TORPEDOES = 1
    GUNNERY = 2


class When(IntEnum):
    ALWAYS = 0
    PIERCED = 1
    NOT_PIERCED = 2


@dataclass(frozen=True, slots=True)
class GunRoll:
    """One roll for the damage that a straddle does."""

    table: int
    strikes: int  # the Harm that an amount alone stands for
    when: int


@dataclass(frozen=True, slots=True)
class Band:
    end: int
    needed: int
    pierces: int  # mm of belt, or the rank of a class of armour


@dataclass(frozen=True, slots=True)
class Stick:
    """A torpedo stick, or the range bands of a class of gun."""

    length: int
    weight: int
    bands: Annotated[Sequence[Band], MOST_BANDS]


@dataclass(frozen=True, slots=True)
class Kind:
    launches: int
    arc: int
    searchlight: bool


@dataclass(frozen=True, slots=True)
class Size:
    bulk: int
    turning: int
    speed_change: int


@dataclass(frozen=True, slots=True)
class Lookout:
    """T17. `rules.toml` explains each, under `sighting`."""

    bands: int
    needs: Annotated[Sequence[int], MOST_BANDS]
    certain: int
    sizes: Annotated[Sequence[int], 4]
    fast_from: int
    fast: int
    gunfire: int
    on_fire: int
    glare: int
    named: Annotated[Sequence[int], 2]  # by day, and at night or in mist
    lost_touch: int


@dataclass(frozen=True, slots=True)
class SmokeRules:
    allowed: bool
    largest: int  # the size of ship that can lay it
    moves: int  # that it lasts
    edge: int


@dataclass(frozen=True, slots=True)
class KernelRules:
    torpedo_die_from: int  # the d10's lowest reading: 1 or 0
    sticks: Annotated[Sequence[Stick], 2]
    kinds: Annotated[Sequence[Kind], 9]
    sizes: Annotated[Sequence[Size], 4]
    broadside_from: int
    broadside_to: int
    narrow: int
    torpedo_modifiers: Modifiers

    gun_die_from: int
    guns: Annotated[Sequence[Stick], SHIPPED_GUNS + MOST_OWN_GUNS]
    armour_classes: bool
    by_odds: bool
    gun_roll_count: int
    gun_rolls: Annotated[Sequence[GunRoll], 6]
    gun_modifiers: Modifiers
    in_line: int
    line_width: int
    bears: Annotated[Sequence[int], 4]  # main broadside, main ends, secondary broadside, secondary ends
    unpierced: int

    tables: Tables
    torpedo_damage: int
    # What some table or modifier tests, and so must be followed: her fires, speed or guns, either ship's damage,
    # who has fired, her aspect.
    tests_condition: bool
    tests_damage: bool
    tests_fired_at: bool
    guns_test_aspect: bool

    phase_count: int
    phases: Annotated[Sequence[int], 12]
    repairs_after: int  # which of the phases, or -1

    steps: int
    speed_steps: Annotated[Sequence[int], 12]
    knot_move: int  # how far one knot takes her in one move
    apart: int
    interval: int
    falls_out: int
    repair: int
    lost_touch: int

    lookout: Lookout
    searchlight: int  # how far each light reaches
    star_shell: int
    smoke: SmokeRules
    breaking_off: BreakingOff

    # Whole-number trigonometry makes both engines, and all machines, agree to the digit.
    sines: Annotated[Sequence[int], 360]
    angles: Annotated[Sequence[int], SLOPES + 1]

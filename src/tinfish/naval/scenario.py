"""A scenario with every name resolved, as a game file keeps it. `library.scenario_reader` reads the TOML."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tinfish.naval.particulars import Particulars

GOALS = ("sink", "protect", "get-through", "cripple")
ENEMY_GOALS = ("sink", "cripple")  # those that name the enemy's ships
# In the order of the kernel's Temperament and Role.
TEMPERAMENTS = ("steady", "bold", "cautious")
ROLES = ("free", "screen", "convoy")
FORMATIONS = ("line-ahead", "line-abreast")
COMPASS = {
    "north": 0,
    "north-east": 45,
    "east": 90,
    "south-east": 135,
    "south": 180,
    "south-west": 225,
    "west": 270,
    "north-west": 315,
}
# The conditions that may change in a battle, in a rule set that has them.
CHANGING = ("visibility", "night", "mist", "moon", "weather")
MOST_CHANGES = 8
MOST_REPORTS = 8  # a side
MOST_KINDS = 8  # in one report
MOST_EXPECTED = 40  # ships of one kind in a report

Place = tuple[float, float]  # east and north, in cm or hexes
Area = tuple[float, float]  # how wide from west to east, and from south to north. It is centred on a place.


@dataclass(frozen=True)
class Objective:
    """`points` for each ship named, or her hull boxes if none are given. No names means every ship."""

    goal: str
    ships: tuple[str, ...] = ()  # ships or groups
    points: int | None = None


@dataclass(frozen=True)
class Force:
    """A division or a flotilla. `at` is its leader's place, east and north, in cm or hexes."""

    name: str
    ships: tuple[Particulars, ...] = ()
    at: Place = (0, 0)
    heading: int = 0
    speed: int | None = None
    role: str = "free"
    formation: str = "line-ahead"
    # For rule sets with boats: how many of each class, or how many the player may pick, and from where.
    boats: Mapping[str, int] = field(default_factory=dict)
    pick: int = 0
    base: str = ""
    navy: str = ""  # whose boats they are, if not the side's own
    area: Area | None = None  # it starts anywhere in this, by a draw of its own and not its side's
    patrol: tuple[Place, Place] | None = None  # the ends of the line that it is to search
    arrives: int = 1  # the turn at whose start it comes on


@dataclass(frozen=True)
class Exit:
    """A ship is through once she is `past` this far `towards` a bearing, measured from 0."""

    towards: str  # a point of the compass, or degrees clockwise from north in three figures
    past: float

    @property
    def heading(self) -> int:
        return COMPASS[self.towards] if self.towards in COMPASS else int(self.towards)

    @property
    def way(self) -> str:
        """`to the east`, or `on a bearing of 070`."""
        return f"to the {self.towards}" if self.towards in COMPASS else f"on a bearing of {self.towards}"


@dataclass(frozen=True)
class Report:
    """What a side is told of the enemy before the battle. It may be wrong."""

    says: str = ""
    at: Place | None = None  # where they are thought to be at the start of `turn`
    within: float = 0  # how far out that may be
    heading: int | None = None
    speed: int | None = None  # as a group's
    expect: Mapping[str, int] = field(default_factory=dict)  # how many of each kind of ship, or class of boat
    role: str = "free"
    turn: int = 1


@dataclass(frozen=True)
class Change:
    """Conditions that hold from the start of a turn."""

    turn: int
    conditions: Mapping[str, int | str]


@dataclass(frozen=True)
class Side:
    name: str
    groups: tuple[Force, ...]
    objectives: tuple[Objective, ...]
    navy: str = ""
    briefing: str = ""
    temperament: str = "steady"
    exit: Exit | None = None
    record: int | None = None  # how many ships and boats it really lost
    reports: tuple[Report, ...] = ()
    area: Area | None = None  # one draw moves all its groups that have no area of their own, so they keep station


@dataclass(frozen=True)
class Lesson:
    """What a teaching game says in one phase of its first turns."""

    phase: str
    says: str
    turn: int = 1
    side: str = ""  # whom it is for, by name; otherwise both


@dataclass(frozen=True)
class Scenario:
    id: str
    rules: str
    title: str
    sides: tuple[Side, Side]
    turns: int
    conditions: Mapping[str, int | str]
    date: str = ""
    briefing: str = ""
    history: str = ""
    sources: str = ""
    margin: float = 0  # a lead of no more points than this is a draw
    settings: Mapping[str, Any] = field(default_factory=dict)  # its own house rules
    lessons: tuple[Lesson, ...] = ()
    # In a campaign: each survivor's log from the last battle, by name.
    carried: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    changes: tuple[Change, ...] = ()  # in order of turn

    def has(self, switch: str) -> bool:
        """Whether a yes-or-no condition, such as `fog_of_war`, is on as the battle begins."""
        return self.conditions.get(switch) == "yes"

    def conditions_in(self, turn: int) -> dict[str, int | str]:
        conditions = dict(self.conditions)
        for change in self.changes:
            if change.turn <= turn:
                conditions |= change.conditions
        return conditions

    def lesson(self, turn: int, phase: str, side: str) -> str:
        """All that a side is taught in one phase."""
        now = (each for each in self.lessons if (each.turn, each.phase) == (turn, phase))
        return " ".join(each.says for each in now if each.side in ("", side))


def forces_of(scenario: Scenario) -> list[Force]:
    """Both sides' groups, in order."""
    return [force for side in scenario.sides for force in side.groups]

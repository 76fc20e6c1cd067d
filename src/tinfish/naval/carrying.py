"""What a ship brings from her earlier battles: where a kernel keeps it, and her key in a scenario's `carried`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tinfish.naval.kernel.battle import Vessel
from tinfish.naval.scenario import Scenario, forces_of

OF_SIDE = "\t"  # between a side's name and a ship's. No name has one.


@dataclass(frozen=True)
class Carrying:
    """The fields of a rule set's kernel record that last from one battle to the next, and how to read and set them."""

    rows: tuple[str, ...]  # of boxes, the hull first
    has_halves: bool
    loaded: str  # this and the next two count her tubes
    wrecked: str
    fitted: str
    fixed_tubes: tuple[str, ...]
    carry_over: Callable[[Any, Mapping[str, int]], None]
    condition: Callable[[Any, Any], str]  # this and the next two take the kernel's rules and the ship
    speed: Callable[[Any, Any], int]
    speed_to_lose: Callable[[Any, Any], int]

    @property
    def stores(self) -> tuple[str, ...]:
        """What a record may also count, where torpedoes are not reloaded."""
        return (self.loaded, *self.fixed_tubes)


def carrying_keys(scenario: Scenario, ships: Sequence[Vessel], names: Sequence[str]) -> list[str]:
    """A ship that the scenario lists goes by her name.

    Other boats are numbered across both sides as they are set out, so `Vosper 7` may be the enemy's next time.
    Such a boat goes by her side, and by her place among its boats of her class.
    """
    listed = {ship.name for force in forces_of(scenario) for ship in force.ships}
    places = Counter[tuple[int, str]]()
    keys = []
    for ship, name in zip(ships, names, strict=True):
        if name in listed:
            keys.append(name)
            continue
        boat_class = name.rpartition(" ")[0]
        places[ship.side, boat_class] += 1
        keys.append(f"{scenario.sides[ship.side].name}{OF_SIDE}{boat_class} #{places[ship.side, boat_class]}")
    return keys

"""A rule set's settings, checked and turned into its kernel's numbers."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from tinfish.core.list_columns import ListColumns
from tinfish.core.modifiers import NamedCondition, NamedModifiers, conditions_of
from tinfish.core.names import spaced
from tinfish.core.numbers import counted
from tinfish.core.settings import Settings
from tinfish.core.tables import NamedTables
from tinfish.naval.particulars import Factors, Particulars
from tinfish.naval.tape import Tape, tape_for


@dataclass(frozen=True)
class Scoring:
    """What ships are worth, where an objective does not say."""

    column: str = ""  # of a ship list, with each ship's points. Without it she has one for each hull box.
    damage: int = 50  # the per cent of her points that damage short of sinking can earn


class Rulebook(ABC):
    """One rule set under the settings in force. Making one checks them."""

    settings: Settings
    scoring = Scoring()
    listed: ListColumns  # the columns of a ship list that its tables and modifiers test
    tables: NamedTables
    first_tables: tuple[str, ...]  # those that an attack rolls on, with no other table to send it
    has_repairs: bool  # whether a turn has a step for them
    modifiers: Mapping[str, NamedModifiers]  # by the name of their group under `modifiers`
    kernel: Any  # the frozen record of numbers that the kernel reads
    range_unit = ""  # in short, where the settings choose one in place of the rule set's own

    def tape(self, unit: str) -> Tape:
        return tape_for(unit, self.range_unit)

    def visibility(self, length: int, unit: str) -> str:
        """A scenario's figure, in words."""
        return f"{length} {unit}"

    def so_many(self, count: int, kind: str) -> str:
        """Ships of a kind, or boats of a class, as a report counts them."""
        return counted(count, spaced(kind))

    def conditions(self, rolls: Sequence[str]) -> list[NamedCondition]:
        """What a player may name for an attack with these rolls."""
        return conditions_of(self.modifiers, rolls)

    @abstractmethod
    def factors(self, ship: Particulars) -> Factors:
        """The game's own numbers for a ship: those she was given, and the rest by formula."""

    @abstractmethod
    def check_for_battle(self, ship: Particulars) -> None:
        """Refuse a ship whose list lacks something that these rules could need of her."""

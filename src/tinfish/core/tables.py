"""A rule set's tables, checked and read from the settings into the kernel's form."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from typing import Any

from tinfish.core.cells import CellWords, read_cell
from tinfish.core.conditions import Conditions, Headings
from tinfish.core.dice import read_expression
from tinfish.core.documents import MOST_FAULTS
from tinfish.core.errors import BadInput, Fault, quoted
from tinfish.core.facts import NO_END, read_span
from tinfish.core.kernel import tables as kernel
from tinfish.core.kernel.modifiers import OF_TARGET, Test
from tinfish.core.kernel.tables import ROLL, Effect, Table, Tables
from tinfish.core.names import plain
from tinfish.core.settings import Setting, Settings

MOST_FROM_A_ROLL = 500


@dataclass(frozen=True)
class Card:
    """A table as people read it. `rows` has the words of each cell, by the total on the dice."""

    setting: Setting
    added: int
    columns: tuple[str, ...]
    rows: dict[int, list[str]]
    heads: tuple[str, ...]  # `columns` without the name of the fact
    bare: bool = False  # an amount may stand alone in its cells

    @property
    def by(self) -> str:
        return plain(str(self.setting.value.get("by", ""))).replace("_", " ")

    @property
    def title(self) -> str:
        return self.setting.name.replace("_", " ")


@dataclass(frozen=True)
class NamedTables:
    """The kernel's tables, beside their cards."""

    kernel: Tables
    cards: tuple[Card, ...]
    words: CellWords
    calls: tuple[frozenset[int], ...]  # the tables that each can send you to

    @property
    def effects(self) -> tuple[str, ...]:
        """The kinds of effect, from 1 up."""
        return self.words.kinds

    @property
    def has_halves(self) -> bool:
        return any(effect.half for effect in self.kernel.effects)

    @cached_property
    def names(self) -> list[str]:
        return [card.setting.name for card in self.cards]

    def number(self, name: str) -> int:
        return self.names.index(name)

    def reached(self, *names: str) -> list[int]:
        """These tables, and all that they can lead to."""
        reached = [self.number(name) for name in names]
        for table in reached:
            reached += sorted(self.calls[table].difference(reached))
        return reached

    def reached_from(self, *names: str) -> list[str]:
        """The settings of the same."""
        return [f"tables.{self.names[table]}" for table in self.reached(*names)]

    def listed_by(self, name: str) -> list[int]:
        """The places among the target's columns of the numbers that a table goes by."""
        table = self.kernel.each[self.number(name)]
        first = self.kernel.columns[table.first_column : table.first_column + 1] if table.partial else []
        facts = (fact for test in first if not test.among and test.low >= 0 for fact in (test.fact, test.over))
        return [fact - OF_TARGET for fact in facts if fact >= OF_TARGET]

    def goes_by(self, fact: int) -> bool:
        return goes_by(self.kernel, fact)

    def read_effects(self, text: str) -> tuple[Effect, ...]:
        return read_cell(text, self.words)


def goes_by(tables: Tables, fact: int) -> bool:
    """Whether any table's columns test the fact at this place."""
    return any(fact in (test.fact, test.over) for test in tables.columns)


def compile_tables(
    settings: Settings,
    conditions: Conditions,
    effects: tuple[str, ...],
    halves: tuple[str, ...] = (),
    bare: tuple[str, ...] = (),
) -> NamedTables:
    """Every table under `tables`, or every fault in them.

    `halves` are the effects that come in halves, and `bare` the tables in which an amount may stand alone.
    """
    found = settings.under("tables")
    if len(found) > kernel.MOST_TABLES:
        raise BadInput(found[-1].fault(f"is past the limit of {kernel.MOST_TABLES} tables"))
    words = CellWords(effects, tuple(setting.name for setting in found), halves)
    reader = _Reader(conditions, words, bare)
    for setting in found:
        reader.read(setting)
    if reader.faults:
        raise BadInput(*reader.faults)
    _check_calls(found, reader.calls)
    tested = sum({1 << effect.kind for effect in reader.effects if effect.fallbacks})
    tables = Tables(reader.tables, reader.columns, reader.cells, reader.effects, tested)
    calls = (frozenset(e.amount for cell in cells for e in cell if e.kind == ROLL) for cells in reader.calls)
    return NamedTables(tables, tuple(reader.cards), words, tuple(calls))


class _Reader:
    def __init__(self, conditions: Conditions, words: CellWords, bare: tuple[str, ...]) -> None:
        self.conditions, self.words, self.bare = conditions, words, bare
        self.tables: list[Table] = []
        self.columns: list[Test] = []
        self.cells: list[int] = []
        self.effects = [Effect(ROLL, 0, False, 0, 0, True)]  # place 0 stands for no effect
        self.cards: list[Card] = []
        self.calls: list[set[tuple[Effect, ...]]] = []
        self.faults: list[Fault] = []
        self._places: dict[tuple[Effect, ...], int] = {(): 0}

    def fail(self, setting: Setting, message: object, *inside: str | int) -> None:
        self.faults.append(setting.fault(str(message), *inside))
        if len(self.faults) >= MOST_FAULTS:
            raise BadInput(*self.faults)

    def read(self, setting: Setting) -> None:
        part = "dice"
        self.words = replace(self.words, bare=setting.name in self.bare)
        try:
            if "dice" not in setting.value:
                raise BadInput('needs dice, such as "2d6", or "none" for a result with no roll')
            typed = str(setting.value["dice"])
            count, sides, added = (0, 0, 0) if typed.lower() == "none" else read_expression(typed)
            part = "columns"
            headings = self._columns(setting.value)
        except BadInput as error:
            return self.fail(setting, error, part)
        table = Table(count, sides, len(headings.labels), len(self.columns), len(self.cells), 0, headings.partial)
        rows = self._rows(setting, table, added)
        alike = (1 << above for above in range(1, 63) if rows.get(count + above, ()) == rows.get(count + above - 1))
        self.tables.append(replace(table, alike=sum(alike)))
        self.columns += headings.tests
        self.cards.append(Card(setting, added, headings.labels, rows, headings.heads, self.words.bare))
        cells = [read_cell(text, self.words) for total in sorted(rows) for text in rows[total]]
        self.calls.append(set(cells))
        for cell in cells:
            if cell not in self._places:
                self._places[cell] = len(self.effects)
                self.effects += cell
            self.cells.append(self._places[cell])
        most = (kernel.MOST_EFFECTS, kernel.MOST_CELLS, kernel.MOST_COLUMNS)
        if len(self.effects) > most[0] or len(self.cells) > most[1] or len(self.columns) > most[2]:
            raise BadInput(setting.fault("the tables together pass {} effects, {} cells or {} columns".format(*most)))
        return None

    def _columns(self, table: dict[str, Any]) -> Headings:
        if "columns" not in table:
            return Headings([], ("",), ("",))
        typed, example = table["columns"], self.conditions.facts[0].name
        if "by" not in table or not isinstance(typed, list) or not 1 <= len(typed) <= 32:
            raise BadInput(f'needs a list of 1 to 32 columns, and the fact they go by, such as "{example}"')
        return self.conditions.headings(str(table["by"]), typed)

    def _rows(self, setting: Setting, table: Table, added: int) -> dict[int, list[str]]:
        typed = setting.value.get("rows")
        if not isinstance(typed, list):
            self.fail(setting, 'needs rows, as in rows = [["2-6", "hull 1"], ["7-12", "sunk"]]', "rows")
            return {}
        lowest, highest = table.dice + added, table.dice * table.sides + added
        rows: dict[int, list[str]] = {}
        unread = False  # a row whose roll is not known may well be the one that fills a gap
        for number, row in enumerate(typed):
            if not isinstance(row, list) or len(row) != table.columns + 1:
                shape = f"a row is the roll and then a cell for each column: {table.columns + 1} in all"
                self.fail(setting, shape, "rows", number)
                unread = True
                continue
            words = [self._cell(setting, number, place, cell) for place, cell in enumerate(row[1:], 1)]
            try:
                totals = _totals(row[0], lowest, highest)
            except BadInput as error:
                self.fail(setting, error, "rows", number, 0)
                unread = True
                continue
            if twice := [total for total in totals if total - added in rows]:
                self.fail(setting, f"an overlap: an earlier row already has {_spans(twice)}", "rows", number, 0)
            rows |= {total - added: words for total in totals}
        missing = [total for total in range(lowest, highest + 1) if total - added not in rows]
        if missing and not unread:
            self.fail(setting, f"a gap: no row for a roll of {_spans(missing)}", "rows")
        return rows

    def _cell(self, setting: Setting, row: int, place: int, cell: Any) -> str:
        try:
            if not isinstance(cell, str):
                raise BadInput(f'a cell is words in quotes, as in "hull 2" or "none", not {quoted(cell)}')
            read_cell(plain(cell), self.words)
        except BadInput as error:
            self.fail(setting, error, "rows", row, place)
            return ""
        return plain(cell)


def _totals(roll: Any, lowest: int, highest: int) -> range:
    low, high = (0, NO_END) if str(roll).lower() == "any" else read_span(roll)
    totals = range(lowest if low == 0 else max(low, lowest), min(high, highest) + 1)
    if not totals:
        raise BadInput(f"these dice cannot roll {quoted(roll)}: they give {lowest} to {highest}")
    return totals


def _spans(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def _check_calls(tables: list[Setting], cells: list[set[tuple[Effect, ...]]]) -> None:
    """Tables must not call each other for ever, too deeply for the kernel's stack, or without measure."""
    known: dict[int, tuple[int, int]] = {}

    def reach(path: list[int]) -> tuple[int, int]:
        """How deep a roll on the last table of `path` can go, and how many effects it can bring."""
        here = path[-1]
        blamed = next((tables[each] for each in reversed(path) if tables[each].origins), tables[here])
        chain = " -> ".join(tables[each].name for each in path)
        if here in path[:-1]:
            advice = "For a second roll, call a copy of the table that does not call back."
            raise BadInput(blamed.fault(f"these tables can call each other for ever: {chain}. {advice}", "rows"))
        if here not in known:
            called = [[reach([*path, e.amount]) if e.kind == ROLL else (0, 1) for e in cell] for cell in cells[here]]
            depth = 1 + max((deep for cell in called for deep, _ in cell), default=0)
            known[here] = depth, 1 + max(sum(many for _, many in cell) for cell in called)
        if known[here][0] > kernel.DEEPEST or known[here][1] > MOST_FROM_A_ROLL:
            limit = f"one roll may lead {kernel.DEEPEST} tables deep, and to {MOST_FROM_A_ROLL} effects, at most"
            raise BadInput(blamed.fault(limit, "rows"))
        return known[here]

    for number in range(len(tables)):
        reach([number])

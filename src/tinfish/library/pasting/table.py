"""A pasted table of results, with whatever must be asked about it. Checking it comes after."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tinfish.core.errors import BadInput
from tinfish.core.facts import Fact
from tinfish.library.pasting.clipboard import MOST_COLUMNS, Grid, grid_of, refusal
from tinfish.library.pasting.headings import read_headings
from tinfish.library.pasting.rolls import Span, fitting_dice, named_dice, on_dice, read_roll, run_on, totals
from tinfish.library.pasting.spaced import spaced_grid
from tinfish.library.pasting.wording import BARE, Wording
from tinfish.naval.shipyard import Shipyard

DICE, EMPTY = "(dice)", "(empty)"  # the questions that are about no word
_MOST_UNKNOWN = 40
_ROLL_HEADING = re.compile(r"(?:\b(?:die|dice|rolls?|score|\d?d\d+)\b\W*)+", re.IGNORECASE)
_EMPTY_CELLS = {"none": "No effect", "left": "The same as the cell to its left", "above": "The same as the cell above"}


@dataclass(frozen=True)
class Question:
    """Its answer goes in `meanings`, under `word`. With no `choices`, the answer is anything that a cell can say."""

    word: str
    asks: str
    guess: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Pasted:
    table: dict[str, Any]
    questions: list[Question]
    notes: list[str]


@dataclass(frozen=True)
class Context:
    """What a table's words can refer to. `by` is the fact that its columns go by as it stands."""

    wording: Wording
    facts: Sequence[Fact]
    yard: Shipyard
    meanings: Mapping[str, str]
    by: str = ""


def read_pasted(text: str, context: Context, html: str = "", dice: str = "") -> Pasted:
    """`dice` are the table's as it stands. They stay only where the rolls allow no others."""
    grid = upright(grid_of(text, html) or spaced_grid(text, context.wording))
    above, rows, notes = parted(rolls_first(grid, context.wording))
    if len(rows[0]) - 1 > MOST_COLUMNS:
        raise refusal(f"a table has at most {MOST_COLUMNS} columns")
    pasted = Pasted({}, [], notes)
    rolls = read_rolls(pasted, [row[0] for row in rows], " ".join(cell for row in above for cell in row), context, dice)
    cells = filled(pasted, [row[1:] for row in rows], context.meanings)
    order = read_columns(pasted, *headings_of(above, len(cells[0])), context) if len(cells[0]) > 1 else [0]
    results = [[context.wording.strict(row[place]) for place in order] for row in cells]
    pasted.table["rows"] = [[roll, *row] for each, row in zip(rolls, results, strict=True) for roll in each]
    pasted.questions += word_questions(context.wording)
    return pasted


def word_questions(wording: Wording) -> list[Question]:
    if len(wording.unknown) > _MOST_UNKNOWN:
        raise refusal(f"Over {_MOST_UNKNOWN} of its words are unknown. Paste the table without the text around it.")
    return [
        Question(word, f"What does a plain number count, as in “{cell}”?")
        if word == BARE
        else Question(word, f"What does “{word}” mean, as in “{cell}”?", wording.guess(word))
        for word, cell in wording.unknown.items()
        if word != "?"
    ]


def upright(grid: Grid) -> Grid:
    """A table with its rolls along the top is turned."""
    last_roll = max((place for place, row in enumerate(grid) if read_roll(row[0])), default=0)
    for place, row in enumerate(grid[last_roll:-1], last_roll):
        rolls = [read_roll(cell) for cell in row[1:]]
        if len(rolls) > 1 and all(rolls) and fitting_dice(rolls):
            titles = [[" ".join(each), *[""] * (len(grid) - place - 1)] for each in grid[:place]]
            return titles + [list(column) for column in zip(*grid[place:], strict=True)]
    return grid


def rolls_first(grid: Grid, wording: Wording) -> Grid:
    """Rolls that stand between the results, or after them, are brought to the front."""
    columns = list(zip(*grid, strict=True))
    rolls = [[roll for cell in column if (roll := read_roll(cell))] for column in columns]
    running = [place for place, each in enumerate(rolls) if len(each) > 1 and run_on(each)]
    # A column of plain numbers may be results, and then only a heading tells.
    named = [place for place in running if any(map(_ROLL_HEADING.fullmatch, columns[place]))]
    if not running or (rolls[0] and (not named or any(map(_ROLL_HEADING.fullmatch, columns[0])))):
        return grid
    place = (named or running)[0]
    before = {cell for row in grid if read_roll(row[place]) for cell in row[:place] if cell}
    if place < len(columns) - 1 and not rolls[0] and not any(map(wording.knows, before)):
        return grid  # only labels stand before them
    return [[row[place], *row[:place], *row[place + 1 :]] if any(row[1:]) else row for row in grid]


def parted(grid: Grid) -> tuple[Grid, Grid, list[str]]:
    """The lines above the rows, the rows, and a note of any other line."""
    # A label such as "Die roll" may be merged down the side, before the rolls.
    while grid and len(grid[0]) > 2 and not any(read_roll(row[0]) for row in grid):
        grid = [[row[1] or row[0], *row[2:]] if not read_roll(row[1]) else row[1:] for row in grid]
    first = next((place for place, row in enumerate(grid) if read_roll(row[0])), None)
    if first is None or len(grid[0]) < 2:
        raise refusal("No rows were found. Each line needs its roll and then its results, as in: 2-6  1 hull box")
    rows: Grid = []
    notes = []
    for row in grid[first:]:
        if rows and row[0] in ("", rows[-1][0]):  # a roll that is merged over two lines
            pairs = zip(rows[-1], row, strict=True)
            rows[-1] = [over if cell in ("", over) else f"{over}\n{cell}".strip() for over, cell in pairs]
        elif read_roll(row[0]) or set(row[1:]) - {"", row[0]}:
            rows.append(row)
        else:
            notes.append(f"This line has no roll, and is left out: {' '.join(row[0].split())}")
    return grid[:first], rows, notes


def read_rolls(pasted: Pasted, typed: list[str], above: str, context: Context, dice: str) -> list[list[str]]:
    """Sets the table's dice, and gives the spans of each row. A roll that cannot be read is left as it is."""
    rolls = [read_roll(roll) for roll in typed]
    fitting, named = fitting_dice(rolls), context.meanings.get(DICE) or named_dice(above)
    if named or len(fitting) == 1:
        dice = named or fitting[0]
    elif dice not in fitting or len(rolls) > 1:
        dice = ""
        asks = "The rolls do not show which dice this table uses. Which are they?"
        choices = fitting or ["d6", "2d6", "3d6", "d10", "2d10", "d12", "d20", "d100"]
        pasted.questions.append(Question(DICE, asks, choices={each: each for each in choices}))
    pasted.table["dice"] = dice
    try:
        possible = totals(dice)
    except BadInput:
        return [[str(span) for span in on_dice(roll, dice)] or [text] for roll, text in zip(rolls, typed, strict=True)]
    kept = []
    for roll, text in zip(rolls, typed, strict=True):
        spans = [span for span in on_dice(roll, dice) if _can_come_up(span, possible)]
        if roll and not spans:
            pasted.notes.append(f"The row for {text} is left out: {dice} cannot roll it, and a table has no modifiers.")
        kept.append([str(span) for span in spans] if roll else [text])
    return kept


def _can_come_up(span: Span, possible: range) -> bool:
    return (span.low is None or span.low <= possible[-1]) and (span.high is None or span.high >= possible[0])


def filled(pasted: Pasted, cells: Grid, meanings: Mapping[str, str]) -> Grid:
    """As plain text, a merged cell comes as one that is written and others that are empty. So does a blank."""
    how = meanings.get(EMPTY)
    empty = [(y, x) for y, row in enumerate(cells) for x, cell in enumerate(row) if not cell]
    if how not in _EMPTY_CELLS and any(x or y for y, x in empty):
        asks = "Some cells are empty, as merged cells are when they are copied. What does an empty cell mean?"
        pasted.questions.append(Question(EMPTY, asks, choices=_EMPTY_CELLS))
    for y, x in empty:
        cells[y][x] = cells[y][x - 1] if how == "left" and x else cells[y - 1][x] if how == "above" and y else ""
    return cells


def headings_of(above: Grid, width: int) -> tuple[list[str], str]:
    """Each column's heading, and whatever stands over them or in the corner."""
    headings = [next((row[place] for row in reversed(above) if row[place]), "") for place in range(1, width + 1)]
    others = [cell for row in above for cell in row if cell not in headings]
    over = [cell for row in above[:-1] for cell in row[1:] if cell and cell not in headings]
    if len(set(over)) == 1 and not re.search(
        r"[^\W\d]{2}", re.sub(r"(?i)up to|or \w+|over|under", "", "".join(headings))
    ):
        headings[0] = f"{over[0]} {headings[0]}"
    return headings, " ".join(others)


def read_columns(pasted: Pasted, headings: list[str], above: str, context: Context) -> list[int]:
    """Sets the table's columns, and gives the place of each as it was pasted."""
    if not any(headings):
        pasted.notes.append("There was no line of headings, so say which ships each column is for.")
        pasted.table |= {"by": context.by or context.facts[0].name, "columns": headings}
        return list(range(len(headings)))
    columns = read_headings(headings, above, context.facts, context.by, context.yard, context.meanings)
    pasted.table |= {"by": columns.by, "columns": columns.tests}
    pasted.notes += columns.notes
    names = next((fact.names for fact in context.facts if fact.name == columns.by), ())
    pasted.questions += [
        Question(word, f"Which {columns.by} is the heading “{word}”?", choices={name: name for name in names})
        for word in dict.fromkeys(columns.unknown)
    ]
    return columns.order

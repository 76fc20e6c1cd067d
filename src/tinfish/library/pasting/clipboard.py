"""What was pasted, as a grid of cells: from a spreadsheet's tabs, a forum's bars, CSV, or a table in HTML."""

import csv
import re
from contextlib import suppress
from html.parser import HTMLParser
from itertools import pairwise

from tinfish.core.errors import BadInput, Fault
from tinfish.core.names import plain
from tinfish.library.pasting.rolls import read_roll, run_on

MOST_LINES, MOST_COLUMNS, LONGEST_CELL = 1000, 32, 400
Grid = list[list[str]]
_DITTO = ('"', "''", "”", "〃", "ditto", "do.", "as above", "same")
_WRAPPING = re.compile(r"```\w*|sep=.")  # a forum's code fence, and Excel's note of its separator
_FIGURE_HEADING = re.compile(r"\D*\d[\d.\-–]*\D*")  # a roll or a range, along the top


def refusal(message: str) -> BadInput:
    return BadInput(Fault(message, field="text"))


def lines_of(text: str) -> list[str]:
    """Those that say something, without the rules that a book draws between them."""
    every = text.replace("\u00a0", " ").splitlines()
    lines = [line for line in every if line.strip(" \t|-:=+_") and not _WRAPPING.fullmatch(line.strip())]
    _check_size(len(lines), 0)
    return lines


def grid_of(text: str, html: str = "") -> Grid | None:
    """None if nothing but spaces parts the cells. A line break inside a cell is kept."""
    if merged := _from_html(html):
        rows = merged
    elif "\t" in text:
        rows = _from_tabs(text.replace("\0", ""))
    elif "|" in text:
        rows = [line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines_of(text)]
    elif not (rows := _from_csv(lines_of(text)) or _from_typed_csv(lines_of(text))):
        return None
    rows = [[_tidied(cell) for cell in row] for row in rows]
    rows = [row for row in rows if any(row)]
    _check_size(len(rows), 0)
    used = sorted({place for row in rows for place, cell in enumerate(row) if cell})
    _check_size(0, len(used) - 1)
    grid = [[row[place] if place < len(row) else "" for place in used] for row in rows]
    for above, row in pairwise(grid):
        row[:] = [over if cell.lower() in _DITTO else cell for over, cell in zip(above, row, strict=True)]
    return grid


def _from_csv(lines: list[str]) -> Grid:
    """Results have commas too, so those part the cells only if the line of headings has as many."""
    for mark in ";,":
        headings = re.compile(rf"(?!\d+[-–,;\s])[^{mark}]*({mark}(?! )[^{mark}]*)+")
        top = next((number for number, line in enumerate(lines) if mark in line or line[0].isdigit()), len(lines))
        if top < len(lines) and headings.fullmatch(lines[top]):
            with suppress(csv.Error):
                rows = list(csv.reader((f"{line}\n" for line in lines[top:]), delimiter=mark))
                if len({len(row) for row in rows}) == 1 and (len(rows) > 1 or not top):
                    return [[title] for title in lines[:top]] + rows
    return []


def _from_typed_csv(lines: list[str]) -> Grid:
    """With a space after each comma, or with no headings, it could be prose. Its rolls or its ranges must tell."""
    for mark in ";,":
        top = next((number for number, line in enumerate(lines) if mark in line or line[0].isdigit()), len(lines))
        with suppress(csv.Error):
            rows = list(csv.reader((f"{line}\n" for line in lines[top:]), delimiter=mark, skipinitialspace=True))
            if len(rows) > 1 and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
                below = rows[not any(map(read_roll, rows[0])) :]
                down = any(run_on([read_roll(cell) for cell in column]) for column in zip(*below, strict=True))
                along = len(rows[0]) > 2 and all(_FIGURE_HEADING.fullmatch(cell.strip()) for cell in rows[0][1:])
                if down or (along and not rows[0][0][:1].isdigit()):
                    return [[title] for title in lines[:top]] + rows
    return []


def _check_size(rows: int, columns: int) -> None:
    if rows > MOST_LINES:
        raise refusal(f"a table has at most {MOST_LINES:,} rows")
    if columns > MOST_COLUMNS:
        raise refusal(f"a table has at most {MOST_COLUMNS} columns")


def _tidied(cell: str) -> str:
    if len(cell) > LONGEST_CELL:
        raise refusal(f"a cell has at most {LONGEST_CELL} characters")
    return "\n".join(filter(None, map(plain, cell.splitlines())))


# A spreadsheet quotes a cell that has a line break. A lone quote is a ditto mark, or inches.
_CELL = re.compile(r'(?:"((?:[^"\t]|"")*+)"|([^\t\r\n]*))(\t|\r\n|\r|\n|\Z)')


def _from_tabs(text: str) -> Grid:
    text = re.sub(r'(?m)(?<=\t)"(?=\t|\r?$)', "〃", text) if not re.search(r'\t"\r?\n[^\t"]+"', text) else text
    rows: Grid = [[]]
    for cell in _CELL.finditer(text):
        rows[-1].append(cell[2] if cell[1] is None else cell[1].replace('""', '"'))
        if cell[3] != "\t":
            rows.append([])
    return rows


class _Table(HTMLParser):
    """A merged cell is written into every place that it covers."""

    def __init__(self) -> None:
        super().__init__()
        self.cells: dict[tuple[int, int], list[str]] = {}
        self._row = -1
        self._open: list[str] | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self._row += 1
        elif tag in ("td", "th"):
            spans = {name: int(value) for name, value in attrs if value and re.fullmatch(r"[0-9]{1,4}", value)}
            down, across = max(1, spans.get("rowspan", 1)), max(1, spans.get("colspan", 1))
            column, self._open = 0, []
            while (self._row, column) in self.cells:
                column += 1
            _check_size(self._row + down, column + across - 1)
            self.cells |= {(self._row + y, column + x): self._open for y in range(down) for x in range(across)}
        elif tag in ("br", "p", "div") and self._open is not None:
            self._open.append("\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th"):
            self._open = None

    def handle_data(self, data: str) -> None:
        if self._open is not None:
            self._open.append(re.sub(r"\s+", " ", data))


def _from_html(html: str) -> Grid:
    table = _Table()
    try:
        table.feed(html)
    except AssertionError:  # the parser's word for markup that it cannot read. The text has the same table.
        return []
    height, width = (max((place[axis] + 1 for place in table.cells), default=0) for axis in (0, 1))
    return [["".join(table.cells.get((y, x), ())) for x in range(width)] for y in range(height)]

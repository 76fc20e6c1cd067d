"""The tables of a game file: reading every format, checking each row, and writing the newest."""

import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import Any

from tinfish.game.file_kinds import BY_APPLICATION_ID, CAMPAIGN, GAME, FileKind
from tinfish.game.rows import CommandRow, Rows, StepRow, checksum_of, inflate, unpack

GAME_FORMAT = 2
# What reading a damaged file can raise: its values may be of any type.
DAMAGE = (sqlite3.Error, zlib.error, ValueError, TypeError, LookupError, RecursionError, MemoryError)
_TABLES = {
    "game": "id INTEGER PRIMARY KEY, setup BLOB NOT NULL, checksum BLOB NOT NULL",
    "commands": "id INTEGER PRIMARY KEY, at TEXT NOT NULL, line TEXT NOT NULL, token TEXT, head INTEGER NOT NULL, "
    "back INTEGER, rewinds INTEGER NOT NULL, notes BLOB NOT NULL, details TEXT NOT NULL, checksum BLOB NOT NULL",
    "steps": "id INTEGER PRIMARY KEY, command INTEGER NOT NULL, parent INTEGER, entry INTEGER NOT NULL, "
    "line TEXT NOT NULL, side INTEGER, turn INTEGER NOT NULL, phase INTEGER NOT NULL, "
    "happened BLOB NOT NULL, state BLOB NOT NULL, details TEXT NOT NULL",
    "latest": "command INTEGER NOT NULL, checksum BLOB NOT NULL",
}
_SETUP_COPIES = (1, 2)  # with the setup lost, no part of a game could be recovered
_Reader = Callable[[sqlite3.Connection, str], Iterator[Any]]  # the rows that a SELECT gives, from number 1 to a gap


class NotAGame(Exception):
    """The file is sound, but this Tinfish cannot read it. The message says why."""


def _one(db: sqlite3.Connection, query: str) -> Any:
    row = db.execute(query).fetchone()
    return row and row[0]


def format_of(db: sqlite3.Connection) -> int:
    return int(_one(db, "PRAGMA user_version"))


def ends_as(db: sqlite3.Connection, rows: Rows) -> bool:
    """Whether the file says that it holds just this game. It reads one row, and format 1 cannot say."""
    try:
        return db.execute("SELECT command, checksum FROM latest").fetchall() == [(len(rows.commands), rows.checksum)]
    except DAMAGE:
        return False


def read_whole(db: sqlite3.Connection, kind: FileKind) -> Rows:
    """Every row, checked. Raises NotAGame, or one of DAMAGE."""
    found = BY_APPLICATION_ID.get(_one(db, "PRAGMA application_id"))
    if found is None:
        raise NotAGame(f"is not a Tinfish {kind.noun}")
    if found != kind:
        raise NotAGame(f"is a {found.noun}, and not a {kind.noun}. Open it with {found.opened_with}.")
    version = format_of(db)
    if version > GAME_FORMAT:
        raise NotAGame(f"is in format {version}, from a newer Tinfish; this one reads up to {GAME_FORMAT}. Upgrade.")
    if version != _format_by_columns(db) or _one(db, "PRAGMA quick_check(1)") != "ok":
        raise sqlite3.DatabaseError
    rows = Rows(kind=kind)
    _read_into(rows, db, version, _scanned)
    counts = [_one(db, f"SELECT count(*) FROM {table}") for table in ("commands", "steps")]
    if not rows.commands or counts != [len(rows.commands), len(rows.steps)]:
        raise sqlite3.DatabaseError
    if version > 1 and not (ends_as(db, rows) and db.execute("SELECT * FROM game").fetchall() == _setup_rows(rows)):
        raise sqlite3.DatabaseError
    return rows


def read_sound_part(db: sqlite3.Connection) -> tuple[Rows, int | None]:
    """The game up to its first damaged command, and how many commands it had, if that can be told."""
    rows, had = Rows(), None
    with suppress(*DAMAGE):
        db.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file whose end is cut off. Nothing is written.
        version = _format_by_columns(db)
        with suppress(*DAMAGE):
            _read_into(rows, db, version, _one_by_one)
        # The mark in the file's header may be the very thing that is damaged.
        rows.kind = CAMPAIGN if "campaign" in unpack(rows.setup) else GAME
        if version > 1 and ends_as(db, rows):
            return rows, len(rows.commands)
        last = _one(db, "SELECT command FROM latest" if version > 1 else "SELECT max(id) FROM commands")
        if last > len(rows.commands) and last == _one(db, "SELECT count(*) FROM commands"):
            had = last
    return rows, had


def _format_by_columns(db: sqlite3.Connection) -> int:
    """A second witness to the format, so that a damaged mark cannot turn the checksums off."""
    if _one(db, "SELECT count(*) FROM sqlite_master WHERE type IN ('view', 'trigger')"):
        raise sqlite3.DatabaseError
    return 1 if len(db.execute("PRAGMA table_info(game)").fetchall()) == 1 else 2


def _read_into(rows: Rows, db: sqlite3.Connection, version: int, numbered: _Reader) -> None:
    """Add commands for as long as they are sound, so that `rows` has the sound part even if this raises."""
    rows.setup = _read_setup(db, version)
    of_commands, of_steps = (
        CommandRow._fields[: 8 if version == 1 else None],
        StepRow._fields[: 10 if version == 1 else None],
    )
    later_steps = numbered(db, f"SELECT {', '.join(of_steps)} FROM steps")
    for values in numbered(db, f"SELECT {', '.join(of_commands)} FROM commands"):
        command = CommandRow(*values)
        steps = [StepRow(*step) for step in islice(later_steps, max(0, command.head - len(rows.steps)))]
        checked = rows.with_checksum(command, steps)
        if version == 1:
            _check_format_1(rows, command, steps)
        if (version > 1 and checked != command) or not _points_back(rows, command, steps):
            raise sqlite3.DatabaseError
        rows.add(checked, steps)


def _read_setup(db: sqlite3.Connection, version: int) -> bytes:
    if version == 1:
        blob: bytes = _one(db, "SELECT setup FROM game")
        inflate(blob)
        return blob
    for copy in _SETUP_COPIES:
        with suppress(*DAMAGE):
            blob, checksum = db.execute("SELECT setup, checksum FROM game WHERE id = ?", (copy,)).fetchone()
            if isinstance(blob, bytes) and checksum == checksum_of([blob]):
                return blob
    raise sqlite3.DatabaseError


def _scanned(db: sqlite3.Connection, select: str) -> Iterator[Any]:
    for number, row in enumerate(db.execute(f"{select} ORDER BY id").fetchall(), 1):
        if row[0] != number:
            return
        yield row


def _one_by_one(db: sqlite3.Connection, select: str) -> Iterator[Any]:
    """Slower, but a scan reads ahead into what may be damaged."""
    for number in count(1):
        row = db.execute(f"{select} WHERE id = ?", (number,)).fetchone()
        if row is None:
            return
        yield row


def _points_back(rows: Rows, command: CommandRow, steps: Sequence[StepRow]) -> bool:
    """Whether every number in the rows names an earlier row, so that following them always ends."""
    return (
        1 <= command.head <= len(rows.steps) + len(steps)
        and (command.back is None or 1 <= command.back < command.id)
        and all(step.command == command.id and (step.parent is None or 1 <= step.parent < step.id) for step in steps)
    )


def _check_format_1(rows: Rows, command: CommandRow, steps: Sequence[StepRow]) -> None:
    """Only its blobs have checksums, so its numbers are held to the way that Tinfish 1.0 wrote them."""
    for blob in (command.notes, *(step.happened for step in steps), *(step.state for step in steps)):
        inflate(blob)
    last = rows.commands[-1] if rows.commands else None
    if command.line == "undo":
        follows = command.back is not None and command.head == rows.commands[command.back - 1].head
    else:
        follows = command.back == (last.id if last else None)
    if not command.rewinds:
        follows = follows and bool(steps) and steps[0].parent == (last.head if last else None)
    chained = all(step.parent == step.id - 1 for step in steps[1:])
    texts = (command.at, command.line, *(step.line for step in steps))
    numbers = (number for step in steps for number in (step.entry, step.turn, step.phase))
    typed = all(isinstance(text, str) for text in texts) and all(isinstance(number, int) for number in numbers)
    if not (follows and chained and typed):
        raise sqlite3.DatabaseError


def _setup_rows(rows: Rows) -> list[tuple[int, bytes, bytes]]:
    return [(copy, rows.setup, checksum_of([rows.setup])) for copy in _SETUP_COPIES]


def write_whole(db: sqlite3.Connection, rows: Rows) -> None:
    """Within the caller's transaction, make an empty file, or one in an older format, hold these rows."""
    for table, columns in _TABLES.items():
        db.execute(f"DROP TABLE IF EXISTS {table}")
        db.execute(f"CREATE TABLE {table} ({columns})")
    db.execute(f"PRAGMA application_id = {rows.kind.application_id}")
    db.execute(f"PRAGMA user_version = {GAME_FORMAT}")
    db.executemany("INSERT INTO game VALUES (?,?,?)", _setup_rows(rows))
    write_more(db, rows.commands, rows.steps)


def write_more(db: sqlite3.Connection, commands: Sequence[CommandRow], steps: Sequence[StepRow]) -> None:
    db.executemany("INSERT INTO steps VALUES (?,?,?,?,?,?,?,?,?,?,?)", steps)
    db.executemany("INSERT INTO commands VALUES (?,?,?,?,?,?,?,?,?,?)", commands)
    db.execute("DELETE FROM latest")
    db.execute("INSERT INTO latest VALUES (?,?)", (commands[-1].id, commands[-1].checksum))

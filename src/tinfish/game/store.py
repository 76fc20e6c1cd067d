"""A game's commands and steps: held in memory, and written to its file in one transaction for each command.

The steps are a tree. Each is a line that was obeyed, with its rolls, its events and the state after it,
and the game as it stands is the path from the last command's `head` to the root. Nothing is ever changed
or deleted: undo and corrections are new commands that point somewhere else. A step that a correction
settles again is stored as its differences from what it was.
"""

import json
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from tinfish.core.errors import Fault
from tinfish.core.events import Event, restored_event
from tinfish.core.rolls import KeyedRoll, restored_roll
from tinfish.game.differences import difference, with_difference
from tinfish.game.file_kinds import GAME, FileKind
from tinfish.game.files import DAMAGED, Changed, write_copy
from tinfish.game.files import GameFileError as GameFileError
from tinfish.game.own_file import PLAYED_ON, OwnFile
from tinfish.game.rows import CommandRow, Rows, StepRow, pack, unpack
from tinfish.game.tables import DAMAGE
from tinfish.naval.referee import State, StoredOrders

Row = TypeVar("Row")
_NO_NOTES = pack([])  # as most commands have, and every command is read on opening


@dataclass
class Step:
    """`turn` and `phase` are where it left the game. `state` is held only until the step is stored."""

    entry: int
    line: str
    side: int | None
    turn: int
    phase: int
    rolls: list[KeyedRoll]
    events: list[Event]
    state: State | None = None
    id: int = 0
    command: int = 0
    parent: int | None = None
    spare: list[KeyedRoll] = field(default_factory=list)  # rolled for it once, and not needed since a correction
    orders: StoredOrders | None = None  # what the line came to
    ships: list[int] = field(default_factory=list)  # those that the line begins with
    typed: list[int] = field(default_factory=list)  # the faces that are in the line
    from_release_1: bool = False
    in_place_of: int | None = None  # the step that it was before it was settled again; held until it is stored


@dataclass
class Command:
    """`back` is the command before it or, for an undo, the one that it returns to. `rewinds` if it changed the past.

    One with no `line` only keeps its `details`, such as the dice of an entry that is still being rolled.
    """

    line: str
    head: int
    back: int | None
    rewinds: bool = False
    notes: list[Event] = field(default_factory=list)
    token: str | None = None
    id: int = 0
    at: str = ""
    details: dict[str, Any] = field(default_factory=dict)  # any JSON, stored with it


class Store:
    """It may move between threads, but the caller must take turns."""

    def __init__(self, path: Path | None, kind: FileKind = GAME) -> None:
        """An existing game or campaign or, with no path, an empty one in memory."""
        self.name = str(path or f"the {kind.noun}")
        self.replacements = 0  # how often another version has taken this one's place
        self._file = OwnFile(path, kind) if path else None
        self._rows = self._file.read() if self._file else Rows(kind=kind)
        self._closed = self._played = self._must_reread = False

    def close(self) -> None:
        """If play that was entered here is gone from the file, this is the last chance to keep it."""
        if self._file and self._played and not self._closed:
            try:
                news = self._file.keep_on_closing(self._rows)
            except GameFileError as error:
                news = error.faults[0].message
            if news:
                logging.getLogger("tinfish").warning("%s %s", self.name, news)
        self._closed = True

    def error(self, message: str) -> GameFileError:
        return GameFileError(Fault(message, self.name))

    def check_file(self, reread: Callable[[], object]) -> tuple[Event, ...]:
        """See that the file still holds this game, and return word of anything that was done to make it so.

        If it holds another version, that becomes the game: `reread` is called, and `Changed` is raised.
        """
        if self._closed:
            raise self.error("has been closed. Open it again to play on.")
        if self._file is None:
            return ()
        held = self._rows
        self._rows, news = self._file.reconcile(held)
        if self._rows is not held:
            self._must_reread = True
            if not self._rows.includes(held):
                self.replacements += 1
                self._played = False
        if self._must_reread:  # it stays so if `reread` fails, or the old position could be played into the new game
            with self._guarded():
                reread()
            self._must_reread = False
            news = news or "has been read again."
            changed = Changed(Fault(f"{news} Your line was not taken: look again.", self.name))
            changed.news = f"{self._file.path.name} {news}"
            raise changed
        return (Event("file", f"{self._file.path.name} {news}"),) if news else ()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except GameFileError:
            raise
        except DAMAGE:
            raise self.error(DAMAGED) from None

    def setup(self) -> dict[str, Any]:
        with self._guarded():
            return dict(unpack(self._rows.setup))

    def last_command(self) -> int:
        return len(self._rows.commands)

    def last_entry(self) -> int:
        return max((row.entry for row in self._rows.steps), default=0)

    def last_step(self) -> int:
        return len(self._rows.steps)

    def command(self, number: int) -> Command:
        return self.commands(number, number)[0]

    def commands(self, first: int, last: int) -> list[Command]:
        with self._guarded():
            return [_command(_row(self._rows.commands, number)) for number in range(first, last + 1)]

    def state(self, step: int) -> State:
        with self._guarded():
            return dict(self._unpacked(_row(self._rows.steps, step), "state"))

    def step(self, number: int) -> Step:
        with self._guarded():
            row = _row(self._rows.steps, number)
            return _step(row, self._unpacked(row, "happened"))

    def _unpacked(self, row: StepRow, column: str) -> Any:
        value, whole = unpack(getattr(row, column)), self._whole(row)
        return value if whole is row else with_difference(unpack(getattr(whole, column)), value)

    def _whole(self, row: StepRow) -> StepRow:
        """The row that this one is stored as its differences from, or else itself."""
        return _row(self._rows.steps, dict(json.loads(row.details)).get("like", row.id))

    def _row_for(self, step: Step) -> StepRow:
        # Always against a whole row, so that reading never follows a chain, however often the past is changed.
        with self._guarded():
            like = self._whole(_row(self._rows.steps, step.in_place_of)) if step.in_place_of else None
            return _step_row(step, like)

    def append(self, command: Command, steps: Sequence[Step], follows: int, setup: Any = None) -> None:
        """Store a command and its steps, which follow from `command.head`, all or not at all."""
        if self.last_command() != follows or self._must_reread:
            raise self.error(PLAYED_ON)
        if setup is not None:
            self._rows.setup = pack(setup)
        command.id, command.at = follows + 1, datetime.now(UTC).isoformat(timespec="seconds")
        for number, step in enumerate(steps, self.last_step() + 1):
            step.id, step.command, step.parent = number, command.id, command.head or None
            command.head = number
        step_rows = [self._row_for(step) for step in steps]
        row = self._rows.with_checksum(_command_row(command), step_rows)
        if self._file:
            self._file.append(self._rows, row, step_rows)
        self._rows.add(row, step_rows)
        self._played = True

    def copy_to(self, path: Path, overwrite: bool = False) -> None:
        if self._file and self._file.is_at(path):
            own = f"is this {self._rows.kind.noun}'s own file, which is always up to date."
            raise self.error(f"{own} Choose another name for a copy.")
        write_copy(self._rows, path, overwrite)


def _row(rows: Sequence[Row], number: int) -> Row:
    if number < 1:
        raise IndexError
    return rows[number - 1]


def restored_events(stored: list[dict[str, Any]]) -> list[Event]:
    return [restored_event(each) for each in stored]


def _text(details: dict[str, Any]) -> str:
    return json.dumps(details, separators=(",", ":"))


def _command_row(command: Command) -> CommandRow:
    notes, details = pack([vars(event) for event in command.notes]), _text(command.details)
    place = (command.head, command.back, int(command.rewinds))
    return CommandRow(command.id, command.at, command.line, command.token, *place, notes, details)


def _command(row: CommandRow) -> Command:
    notes = [] if row.notes == _NO_NOTES else restored_events(unpack(row.notes))
    details = {} if row.details == "{}" else json.loads(row.details)
    return Command(row.line, row.head, row.back, bool(row.rewinds), notes, row.token, row.id, row.at, details)


def _step_row(step: Step, like: StepRow | None) -> StepRow:
    rolls, spare = ([roll.stored() for roll in each] for each in (step.rolls, step.spare))
    happened = {"rolls": rolls, "spare": spare, "events": list(map(vars, step.events)), "orders": step.orders}
    entered = (step.entry, step.line, step.side, step.turn, step.phase)
    details: dict[str, Any] = {"ships": step.ships, "typed": step.typed}
    blobs = pack(happened), pack(step.state)
    if like:
        shorter = _differences(like.happened, blobs[0]), _differences(like.state, blobs[1])
        if sum(map(len, shorter)) < sum(map(len, blobs)) // 2:  # or it is better whole, for the next to be set against
            blobs, details["like"] = shorter, like.id
    return StepRow(step.id, step.command, step.parent, *entered, *blobs, _text(details))


def _differences(old: bytes, new: bytes) -> bytes:
    return pack(difference(unpack(old), unpack(new)))


def _step(row: StepRow, happened: dict[str, Any]) -> Step:
    details = dict(json.loads(row.details))
    details.pop("like", None)
    rolls, spare = ([restored_roll(roll) for roll in happened.get(key, ())] for key in ("rolls", "spare"))
    entered = (row.entry, row.line, row.side, row.turn, row.phase)
    step = Step(*entered, rolls, restored_events(happened["events"]), None, row.id, row.command, row.parent, spare)
    return replace(step, orders=happened.get("orders"), from_release_1=not details, **details)

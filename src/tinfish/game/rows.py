"""A game as the rows of its file, and the checksums that tie each command to all that came before it."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from tinfish.game.file_kinds import GAME, FileKind

LARGEST_RECORD = 32 * 1024 * 1024


class StepRow(NamedTuple):
    id: int
    command: int
    parent: int | None
    entry: int
    line: str
    side: int | None
    turn: int
    phase: int
    happened: bytes
    state: bytes
    details: str = "{}"


class CommandRow(NamedTuple):
    id: int
    at: str
    line: str
    token: str | None
    head: int
    back: int | None
    rewinds: int
    notes: bytes
    details: str = "{}"
    checksum: bytes = b""


@dataclass
class Rows:
    """Commands and steps are numbered from 1, with no gaps."""

    setup: bytes = b""
    commands: list[CommandRow] = field(default_factory=list)
    steps: list[StepRow] = field(default_factory=list)
    kind: FileKind = GAME

    @property
    def checksum(self) -> bytes:
        """Of the whole game. Two games that share it are the same game, at the same point."""
        return self.commands[-1].checksum if self.commands else checksum_of([self.setup])

    @property
    def revision(self) -> int:
        """How many commands the players gave. A row with no line only keeps unfinished business."""
        return sum(bool(command.line) for command in self.commands)

    def with_checksum(self, command: CommandRow, steps: Sequence[StepRow]) -> CommandRow:
        """The command as it is stored, if it and its steps come next."""
        return CommandRow(*command[:-1], checksum_of(chain([self.checksum], command[:-1], *steps)))

    def add(self, command: CommandRow, steps: Sequence[StepRow]) -> None:
        self.steps += steps
        self.commands.append(command)

    def includes(self, other: "Rows") -> bool:
        """Whether this is the other game, at the same point or played further."""
        count = len(other.commands)
        return count <= len(self.commands) and self.commands[count - 1].checksum == other.checksum


def checksum_of(values: Iterable[object]) -> bytes:
    return hashlib.sha256(b"".join(map(_framed, values))).digest()[:16]


def _framed(value: object) -> bytes:
    """Its length, and then a blob as it is or anything else as JSON. `json` is slow over a number or a null."""
    if type(value) is int:
        data = b"j%d" % value
    elif isinstance(value, bytes):
        data = b"b" + value
    else:
        data = b"jnull" if value is None else b"j" + json.dumps(value).encode()
    return len(data).to_bytes(8, "big") + data


def pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpack(blob: bytes) -> Any:
    return json.loads(inflate(blob))


def inflate(blob: bytes) -> bytes:
    stream = zlib.decompressobj()
    text = stream.decompress(blob, LARGEST_RECORD)
    if not stream.eof:
        raise zlib.error
    return text

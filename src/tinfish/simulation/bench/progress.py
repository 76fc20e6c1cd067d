"""How a long run reports, and how it is stopped."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    """How far a long run has got. `compiling` is the one wait, the first time that a rule set is used."""

    done: int
    total: int
    compiling: bool = False
    why: str = ""  # the run waits for that, in words for the user, unless he asked for it


# Told of progress now and then. If it returns True, the run stops with the results so far.
Watcher = Callable[[Progress], bool | None]

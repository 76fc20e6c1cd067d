"""Playing on in the terminal while the rules are compiled for an admiral."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext

from tinfish.simulation.players.computer import is_admiral


def playing_on(rules: str, players: Iterable[str], repeatable: bool) -> AbstractContextManager[None]:
    """Inside this, an admiral who is not ready leaves his orders to the captain.

    He is waited for if the game must be `repeatable`, as a script's always must.
    """
    if repeatable or not sys.stdin.isatty() or not any(map(is_admiral, players)):
        return nullcontext()
    from tinfish.simulation import first_compile

    return first_compile.in_background([rules])

"""The compiled engine that an admiral's play-outs need."""

import logging
import threading
from weakref import WeakKeyDictionary

from tinfish.core.apart import in_child
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.staff import AnyMap
from tinfish.simulation import first_compile
from tinfish.simulation.engines.cache import can_cache, is_cached
from tinfish.simulation.engines.engine import Engine
from tinfish.simulation.engines.optional import can_compile

WHY_WAIT = "The admiral needs them, and is waited for so that a seed always gives the same results."
_engines: WeakKeyDictionary[Rulebook, Engine | None] = WeakKeyDictionary()
_locks: dict[str, threading.Lock] = {}  # one for each rule set, so that a game never waits for another's compile


def is_on_its_way(referee: AnyMap) -> bool:
    """Whether this rule set is still being compiled in the background."""
    return referee.book not in _engines and referee.scenario.rules in first_compile.awaited() and can_compile()


def warn_of_compile(referee: AnyMap) -> None:
    if referee.book not in _engines and can_compile() and not is_cached(referee.kernel.package):
        logging.getLogger("tinfish").warning(
            f"Compiling the rules. This takes about a minute, and is done only once. {WHY_WAIT}"
        )


def compiled_engine(referee: AnyMap) -> Engine | None:
    """None if the kernel cannot be compiled on this machine."""
    if not can_compile():
        return None
    with _locks.setdefault(referee.kernel.package, threading.Lock()):
        if referee.book not in _engines:
            try:
                _compile_apart(referee)
                from tinfish.simulation.engines.compiled import Compiled

                _engines[referee.book] = Compiled(referee.kernel, referee.book.kernel, referee.opening())
            except Exception:  # a compile may fail in any way; the game must go on
                _engines[referee.book] = None
        return _engines[referee.book]


def _compile_apart(referee: AnyMap) -> None:
    """Fill the cache from another process, since compiling here would slow every other game on a server."""
    package = referee.kernel.package
    if not is_cached(package) and can_cache(package):
        in_child(["-m", "tinfish.simulation.engines.warm", referee.scenario.rules])

"""The first compile, done in the background while the app or a game runs, so that neither need wait for it."""

import subprocess
import sys
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress

from tinfish.core.apart import all_cores
from tinfish.simulation.engines.cache import can_cache, is_cached

MEANWHILE = (
    "Tinfish is compiling the rules, which takes a minute or two and is done only once. You need not wait: "
    "until then, simulations are slower and the admiral plays as the captain."
)
_WARM = ("-P", "-m", "tinfish.simulation.engines.warm", "--background")
_expected: set[str] = set()  # the rule sets that are being compiled, or are next


def awaited() -> list[str]:
    """The rule sets whose kernels are on their way."""
    return [rules for rules in sorted(_expected) if not is_cached(_package(rules))]


def expect(rule_sets: Collection[str]) -> None:
    """For a process that works for the app, and is told what the app awaits."""
    _expected.update(rule_sets)


@contextmanager
def in_background(rule_sets: Collection[str]) -> Iterator[None]:
    """Compile those that are not in the cache, for as long as this lasts."""
    compiles = _Compiles()
    try:
        for rules in rule_sets:
            if sys.executable and not is_cached(_package(rules)) and can_cache(_package(rules)):
                compiles.add(rules)
        yield
    finally:
        compiles.stop()


def _package(rules: str) -> str:
    return f"tinfish.{rules}.kernel"


class _Compiles:
    """A child process for each rule set, on at most half the cores. What fails here is tried again when needed."""

    def __init__(self) -> None:
        self._cores, self._starting = threading.Semaphore(max(1, all_cores() // 2)), threading.Lock()
        self._threads: list[threading.Thread] = []
        self._children: list[subprocess.Popen[bytes]] = []
        self._stopped = False

    def add(self, rules: str) -> None:
        thread = threading.Thread(target=self._compile, args=(rules,), daemon=True)
        _expected.add(rules)
        try:
            thread.start()
        except RuntimeError:  # no threads are to be had
            _expected.discard(rules)
        else:
            self._threads.append(thread)

    def _compile(self, rules: str) -> None:
        with self._cores, suppress(OSError):
            if child := self._start(rules):
                child.communicate()
        _expected.discard(rules)

    def _start(self, rules: str) -> "subprocess.Popen[bytes] | None":
        with self._starting:
            if self._stopped:
                return None
            command, nothing, pipe = [sys.executable, *_WARM, rules], subprocess.DEVNULL, subprocess.PIPE
            # In a group of its own, it takes no Ctrl-C that was meant only for a line of a game.
            flags = getattr(subprocess, "IDLE_PRIORITY_CLASS", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
            child = subprocess.Popen(
                command, stdin=nothing, stdout=pipe, stderr=nothing, creationflags=flags, process_group=0
            )
            self._children.append(child)
            return child

    def stop(self) -> None:
        with self._starting:
            self._stopped = True
            for child in self._children:
                child.kill()
        for thread in self._threads:
            thread.join()

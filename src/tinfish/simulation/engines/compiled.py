"""The same kernel functions, compiled by Numba. Ask `optional.can_compile` before importing this."""

import threading
from collections.abc import Callable
from functools import cache
from importlib import import_module
from inspect import isfunction, signature
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba.core import event
from numba.extending import overload, register_jitable

from tinfish.core.kernel import dice as kernel_dice
from tinfish.core.kernel.dice import WORD, Stream, key_stream, roll_stream
from tinfish.naval.kernel.orders import Position
from tinfish.naval.ordering import Kernel
from tinfish.simulation.engines import playing, two_ways
from tinfish.simulation.engines.cache import SHARED_KERNELS, checked_folder, record_checksums, sources
from tinfish.simulation.engines.ctrl_c import holding_ctrl_c
from tinfish.simulation.engines.engine import Batch, Engine
from tinfish.simulation.engines.linking import InnerCompiler, OuterCompiler
from tinfish.simulation.engines.records import Arrays, as_array, in_one_block

# Kernels allocate nothing and divide by nothing that can be zero, so counting references and checking are waste.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_WIDE_ARGUMENTS = {"battle", "orders", "tallies", "facts", "seen"}
_LOCK = threading.Lock()
_ready: dict[Kernel, Any] = {}


@overload(kernel_dice.roll, jit_options=_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _roll(dice: Any, count: Any, sides: Any, alike: Any = 0) -> Callable[..., int]:
    return lambda dice, count, sides, alike=0: roll_stream(dice, count, sides, 0)


@overload(kernel_dice.key, jit_options=_OPTIONS, strict=False)  # type: ignore[untyped-decorator]
def _key(dice: Any, moment: Any, purpose: Any, roller: Any, number: Any, earlier: Any = 0) -> Callable[..., None]:
    return lambda dice, moment, purpose, roller, number, earlier=0: key_stream(
        dice, moment, purpose, roller, number, earlier
    )


register_jitable(**_OPTIONS)(playing.count)


@cache
def _register(package: str) -> None:
    for path in sources(package):
        module = import_module(f"{package}.{path.stem}".removesuffix(".__init__"))
        for each in vars(module).values():
            ours = isfunction(each) and each.__module__ == module.__name__
            if ours and each not in (kernel_dice.roll, kernel_dice.key):
                _make_jitable(each)


def _make_jitable(function: Callable[..., Any]) -> Any:
    """Numba passes a tuple word by word, and an array as seven words, which can cost more than the rule that is called.

    So a function that takes such an argument is compiled into its caller.
    """
    wide = not _WIDE_ARGUMENTS.isdisjoint(signature(function).parameters)
    return register_jitable(forceinline=wide, pipeline_class=InnerCompiler, **_OPTIONS)(function)


_play: Any = None  # each runner has its own


def _run(rules, position, memory, opening, stream, low, high, first, randoms, battles, ships) -> None:  # type: ignore[no-untyped-def]
    for place in range(len(battles)):
        two_ways.copy_array(memory, opening)
        _play(rules[0], position, stream[0], low, high, first + place, randoms)
        playing.count(position.battle, battles[place], ships)


def _runner(kernel: Kernel) -> Callable[..., None]:
    """It must not be a closure. Numba's cache goes by a closure's pickle, which differs from one process to another."""
    for function in kernel.loop:
        _make_jitable(function)
    play = register_jitable(pipeline_class=InnerCompiler, **_OPTIONS)(playing.player(kernel))
    return FunctionType(_run.__code__, globals() | {"_play": play})


def _jitted(kernel: Kernel, folder: Path | None) -> Any:
    for package in (*SHARED_KERNELS, kernel.package):
        _register(package)
    if folder is None:
        # With nowhere of our own to keep it, Numba would fall back on a cache that can go stale.
        return numba.njit(nogil=True, pipeline_class=OuterCompiler, **_OPTIONS)(_runner(kernel))
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return numba.njit(nogil=True, cache=True, pipeline_class=OuterCompiler, **_OPTIONS)(_runner(kernel))
    finally:
        numba.config.CACHE_DIR = before


class _BetweenPasses(event.Listener):  # type: ignore[misc]
    """Calls a function before each pass of the compiler, which is at most a second or two apart."""

    def __init__(self, call: Callable[[], None]) -> None:
        self._call = call

    def on_start(self, _: object) -> None:
        self._call()

    def on_end(self, _: object) -> None:
        pass


class Compiled(Engine):
    """Making one compiles the kernel, or loads it from the cache. It releases the GIL while it plays."""

    name = "compiled"

    def __init__(self, kernel: Kernel, rules: Any, position: Position) -> None:
        super().__init__(kernel, rules)
        self._rules = as_array(rules)
        with _LOCK:
            if kernel not in _ready:
                self._compile(position)
            self._run = _ready[kernel]

    def _compile(self, position: Position) -> None:
        with holding_ctrl_c() as safe_point, event.install_listener("numba:run_pass", _BetweenPasses(safe_point)):
            folder = checked_folder(self.kernel.package)
            self._run = _jitted(self.kernel, folder)
            try:
                self.play(position, 0, range(0))
            except OSError:  # a full disk: the kernel is compiled, and only cannot be kept
                self.play(position, 0, range(0))
            else:
                if folder and self._run.stats.cache_misses:
                    record_checksums(folder)
            _ready[self.kernel] = self._run

    def _play(self, position: Position, seed: int, numbers: range, randoms: int, arrays: Arrays, into: Batch) -> None:
        records, memory = in_one_block(position, arrays)
        # The middle of many, so that two threads' dice never share a line of the processor's cache.
        stream = as_array(Stream()).repeat(16)[8:]
        block = (records, memory, memory.copy(), stream)
        self._run(self._rules, *block, seed & WORD, seed >> 32, numbers.start, randoms, into.battles, into.ships)

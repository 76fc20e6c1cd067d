"""What every long run has: a seed, an engine, cores, progress, and a way to stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from threading import Event
from time import perf_counter
from typing import Generic, Self, TypeVar

from tinfish.core.apart import all_cores
from tinfish.core.dice import checked_seed
from tinfish.core.errors import blaming
from tinfish.core.numbers import Number, whole
from tinfish.library.rules import Rules
from tinfish.naval.scenario import Scenario
from tinfish.simulation.bench.batches import in_order
from tinfish.simulation.bench.match import MOST_BATTLES, MOST_JOBS, Match
from tinfish.simulation.bench.progress import Progress, Watcher
from tinfish.simulation.bench.summary import Tally
from tinfish.simulation.engines.engine import Interpreted

T = TypeVar("T")
USUAL_BATTLES = 1000


def checked_battles(battles: Number) -> int:
    with blaming("battles"):
        return whole(battles, 1, MOST_BATTLES)


@dataclass(frozen=True)
class Options:
    """What every tool that plays battles may be told."""

    seed: Number | None = None
    rules: Rules | None = None
    captains: Mapping[str, str] | None = None
    engine: str = "auto"
    jobs: Number | None = None
    watcher: Watcher | None = None

    def match(self, scenario: Scenario) -> Match:
        return Match(scenario, self.rules, self.captains)


class Run:
    """Inside `with`, Ctrl-C stops the run and is not raised, so that the results so far can be given."""

    def __init__(self, total: int, options: Options) -> None:
        with blaming("jobs"):
            self._jobs = all_cores() if options.jobs is None else whole(options.jobs, 1, MOST_JOBS)
        self.seed, self.total, self.done = checked_seed(options.seed), total, 0
        self.stopped, self.seconds = False, 0.0
        self._engine, self._watcher, self._began = options.engine, options.watcher, perf_counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        self.seconds = perf_counter() - self._began
        self.stopped |= kind is KeyboardInterrupt
        return kind is KeyboardInterrupt

    def start(self, matches: Sequence[Match], battles: int) -> None:
        """Give every match the same engine, and start the clock. `battles` is about how many will be played in all."""
        try:
            for match in matches:
                self.admit(match, battles)
            self._jobs = 1 if self._engine == Interpreted.name else self._jobs  # threads gain the interpreter nothing
        finally:
            self._began = perf_counter()

    def admit(self, match: Match, battles: int = 0) -> None:
        """The first match chooses the engine, and the others follow it."""
        match.choose_engine(self._engine, battles, lambda why: self._tell(True, why))
        self._engine = "compiled" if match.awaits_compile else match.engine.name

    def results(self, play: Callable[[range, Event], T], numbers: range) -> Iterator[T]:
        if self.stopped:
            return
        with closing(in_order(play, numbers, self._jobs)) as batches:
            for batch in batches:
                if batch is not None:
                    self.done += batch[0]
                    yield batch[1]
                if self._tell():
                    return

    def tallies(self, match: Match, tally: Tally, battles: int) -> Iterator[Tally]:
        """The tally as it grows, until it holds so many battles."""
        for batch in self.results(lambda some, off: match.play(self.seed, some, off), range(tally.battles, battles)):
            yield (tally := tally.plus(batch))

    def _tell(self, compiling: bool = False, why: str = "") -> bool:
        self.stopped |= bool(self._watcher and self._watcher(Progress(self.done, self.total, compiling, why)))
        return self.stopped


class Study(ABC, Generic[T]):
    """One tool's work, checked and ready. It is played to its end, or a batch at a time by one who cannot wait."""

    run: Run

    @abstractmethod
    def play(self) -> Generator[None]:
        """Pauses after each batch. Play it inside `with run`."""

    @abstractmethod
    def result(self) -> T:
        """Of the battles played so far."""

    def finish(self) -> T:
        with self.run, closing(self.play()) as batches:
            for _ in batches:
                pass
        return self.result()

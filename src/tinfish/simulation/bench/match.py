"""A scenario made ready to be played many times."""

from collections.abc import Callable, Mapping
from threading import Event
from time import perf_counter
from timeit import timeit

from tinfish.core.dice import PlayersDice, SeededDice
from tinfish.core.errors import BadInput, Fault, blaming
from tinfish.core.kernel.dice import mix
from tinfish.core.names import one_of
from tinfish.library.rules import Rules
from tinfish.library.rulesets import rule_set
from tinfish.library.scenario_reader import rulebook_for
from tinfish.naval.scenario import Scenario
from tinfish.naval.side_picture import with_pictures
from tinfish.simulation import first_compile
from tinfish.simulation.engines import playing
from tinfish.simulation.engines.cache import is_cached
from tinfish.simulation.engines.engine import Batch, Engine, Interpreted, empty_batch
from tinfish.simulation.engines.optional import can_compile, numba_trouble
from tinfish.simulation.engines.records import Arrays
from tinfish.simulation.players.compiling import WHY_WAIT, compiled_engine
from tinfish.simulation.players.computer import appoint, decide, is_admiral

ENGINES = ("auto", "compiled", "python")
MOST_BATTLES = 1_000_000_000
MOST_JOBS = 256
# How long it takes to load a kernel from the cache, and to compile one, in calls of `mix`. Numba is mostly Python,
# so these hold on a quick machine and a slow one, where seconds would not.
_LOADING, _COMPILING = 3_000_000, 120_000_000


class Match:
    def __init__(
        self, scenario: Scenario, rules: Rules | None = None, captains: Mapping[str, str] | None = None
    ) -> None:
        self.scenario, players = appoint(scenario, captains or {})
        self.players = [players.get(side, "captain") for side in (0, 1)]
        self.has_admiral = any(map(is_admiral, self.players))
        self.book = rulebook_for(self.scenario, rules)
        self.referee = rule_set(scenario.rules).battles().on_map(self.book, self.scenario)
        self.opening = self.referee.opening()
        # Laying the opening out for an engine takes as long as a dozen battles, so it is done once for all batches.
        self._start, self._arrays = with_pictures(self.opening), Arrays()
        self.engine: Engine = Interpreted(self.referee.kernel, self.book.kernel)
        self.awaits_compile = False  # and plays on the interpreter meanwhile, which gives the same results

    def choose_engine(self, name: str, battles: int, compiling: Callable[[str], object] | None = None) -> None:
        """`auto` compiles only when that will finish sooner. If there will be a wait, `compiling` is told why.

        An admiral's play-outs are always compiled: the interpreter would take a minute over each order.
        """
        with blaming("engine"):
            name, kernel = one_of(name, ENGINES, "engine"), self.referee.kernel
        if name == "python" and not self.has_admiral:
            return
        cached, on_its_way = is_cached(kernel.package), self.scenario.rules in first_compile.awaited()
        why = WHY_WAIT if self.has_admiral else ""
        if name == "auto" and not self.has_admiral:
            wait = _seconds_for(_LOADING if cached or on_its_way else _COMPILING)
            if (seconds := self._interpreted_seconds(battles, wait)) < wait:
                return
            why = f"Waiting is quicker: without it, this run would take about {_roughly(seconds)}."
        if name == "compiled" and not self.has_admiral and (trouble := numba_trouble()):
            raise BadInput(Fault(f"{trouble} The python engine needs no Numba.", field="engine"))
        if not can_compile():
            return
        if on_its_way and not self.has_admiral:
            self.awaits_compile = True
            return
        if compiling and not cached:
            compiling(why)
        if self.has_admiral:
            self.engine = compiled_engine(self.referee) or self.engine
        else:
            from tinfish.simulation.engines.compiled import Compiled

            self.engine = Compiled(kernel, self.book.kernel, self.opening)

    def _interpreted_seconds(self, battles: int, wait: float) -> float:
        """One battle may be twice as long as the next, so a few more are tried if it comes near to the `wait`."""
        began, tried = perf_counter(), 0
        while True:
            self.play(0, range(tried, tried + 1))
            spent, tried = perf_counter() - began, tried + 1
            seconds = spent * battles / tried
            if spent > wait / 50 or not wait / 3 < seconds < wait * 3:
                return seconds

    def play(self, seed: int, numbers: range, unwanted: Event | None = None) -> Batch:
        if self.has_admiral:
            return self._play_by_lines(seed, numbers, unwanted or Event())
        if self.awaits_compile and self.scenario.rules not in first_compile.awaited():
            self.awaits_compile, self.engine = False, compiled_engine(self.referee) or self.engine
        randoms = sum(1 << side for side, player in enumerate(self.players) if player == "random")
        return self.engine.play(self._start, seed, numbers, randoms, self._arrays)

    def _play_by_lines(self, seed: int, numbers: range, unwanted: Event) -> Batch:
        """Through the referee, just as a game goes, so that `tinfish battle` replays it."""
        batch = empty_batch(len(numbers), len(self.opening.battle.ships))
        set_out = self.referee.state()  # quicker to read back than to set out again
        for row, number in zip(batch.battles, numbers, strict=True):
            referee = type(self.referee)(self.book, self.scenario, set_out)
            referee.begin(PlayersDice(SeededDice(seed, number)))
            while referee.acting is not None and not unwanted.is_set():
                decision = decide(self.players[referee.acting], referee, jobs=1)
                for line in (*decision.first, decision.line):
                    referee.obey(line, PlayersDice(SeededDice(seed, number)))
            playing.count(referee.battle, row, batch.ships)
        return batch


def _seconds_for(calls: int) -> float:
    """From one stretch that is long enough for a busy machine to slow it as it does a battle."""
    return timeit(lambda: mix(calls), number=calls // 2000) * 2000


def _roughly(seconds: float) -> str:
    for unit, length in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}s"
    return f"{seconds:.0f} seconds"

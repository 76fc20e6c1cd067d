"""One setting, or one key of a scenario, over a range of values, all on the same luck."""

import re
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any

from tinfish.core.errors import BadInput, Refused, blaming, quoted
from tinfish.core.names import plain
from tinfish.core.numbers import Number, exact, percent, shown
from tinfish.library.rules import Rules
from tinfish.library.scenario_reader import load_scenario
from tinfish.naval.scenario import Scenario
from tinfish.simulation.bench.changes import Case
from tinfish.simulation.bench.compare import same_battle
from tinfish.simulation.bench.exports import Cell, Exportable, interval_cells, interval_headings
from tinfish.simulation.bench.intervals import Interval, is_noise
from tinfish.simulation.bench.match import Match
from tinfish.simulation.bench.progress import Watcher
from tinfish.simulation.bench.run import USUAL_BATTLES, Options, Run, Study, checked_battles
from tinfish.simulation.bench.summary import Tally, summarise
from tinfish.simulation.bench.wording import stopped_after

if TYPE_CHECKING:
    from matplotlib.axes import Axes

MOST_VALUES = 100
_RANGE = re.compile(r"(\S+?)\s*(?:\.\.+|\sto\s)\s*(\S+?)(?:\s*(?::|\sby\s)\s*(\S+))?")


@dataclass(frozen=True)
class SweepPoint:
    """`lead` is the first side's chance less the second's, and `even` is whether that could be luck alone.

    A value whose battles were cut short is never `even`.
    """

    value: str
    battles: int
    chances: Mapping[str, Interval]
    lead: Interval
    even: bool
    ships_lost: Mapping[str, float]


@dataclass(frozen=True)
class Sweep(Exportable):
    """`refused` has each value that the rules forbid, with why. `nearest_even` is None if the run was `stopped`.

    `label` is the key in plain words. Each value was to have `asked` battles, and those `unplayed` had none.
    """

    summary: str
    title: str
    key: str
    sides: tuple[str, ...]
    seed: int
    stopped: bool
    seconds: float
    points: tuple[SweepPoint, ...]
    nearest_even: str | None
    refused: Mapping[str, str]
    label: str = ""
    asked: int = 0
    unplayed: tuple[str, ...] = ()

    def _caution(self) -> str:
        total = self.asked * (len(self.points) + len(self.unplayed))
        return stopped_after(sum(point.battles for point in self.points), total) if self.stopped else ""

    def _coverage(self) -> str:
        """How many battles each value really had."""
        if not self.stopped:
            return f"{self.asked:,} battles for each value."
        full = [point.value for point in self.points if point.battles == self.asked]
        said = [f"Played in full, with {self.asked:,} battles each: {_some(full)}."] if full else []
        said += [f"Only {p.battles:,} played at {p.value}." for p in self.points if p.battles < self.asked]
        return " ".join([*said, f"Not played: {_some(self.unplayed)}."] if self.unplayed else said)

    def _rows(self) -> Iterator[list[Cell]]:
        chances = interval_headings(*(f"{side} wins" for side in self.sides), "draw")
        yield [self.key, "battles", *chances, *(f"{side} ships lost" for side in self.sides), "nearest to even"]
        for point in self.points:
            figures = interval_cells(*point.chances.values())
            mark = "yes" if point.value == self.nearest_even else ""
            yield [point.value, point.battles, *figures, *point.ships_lost.values(), mark]

    def _draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import MaxNLocator

        from tinfish.simulation.bench.plots import BRASS, outcome_colours

        values = [point.value for point in self.points]
        numeric = all(re.fullmatch(r"-?\d+(\.\d+)?", value) for value in values)
        places = {value: float(value) if numeric else place for place, value in enumerate(values)}
        points = sorted(self.points, key=lambda point: places[point.value])
        colours = outcome_colours(self.sides)
        for name, colour, marker, aside in zip((*self.sides, "draw"), colours, "os^", (-0.1, 0.1, 0), strict=True):
            across = [places[point.value] + (0 if numeric else aside) for point in points]
            chances = [point.chances[name] for point in points]
            lows, highs = [each.low for each in chances], [each.high for each in chances]
            style: dict[str, Any] = {"color": colour, "marker": marker, "markersize": 5, "clip_on": False}
            label = "Draw" if name == "draw" else f"{name} wins"
            axes.plot(across, [each.estimate for each in chances], linestyle="-" if numeric else "", gid=label, **style)
            if numeric:
                axes.fill_between(across, lows, highs, color=colour, alpha=0.15, linewidth=0)
            else:
                axes.vlines(across, lows, highs, color=colour)
        if self.nearest_even is not None:
            label = f"Nearest to even: {self.nearest_even}"
            axes.axvline(places[self.nearest_even], color=BRASS, linestyle="--", linewidth=1.2, zorder=1, gid=label)
        if not numeric:
            long = sum(map(len, values)) > 30
            axes.set_xticks(
                range(len(values)),
                [value[:20] for value in values],
                rotation=30 * long,
                ha="right" if long else "center",
            )
            axes.set_xlim(-0.5, len(values) - 0.5 if values else 0.5)
        elif all(float(place).is_integer() for place in places.values()):
            axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
        said = f"{self.label}. {self._coverage()} With 95% intervals."
        axes.set(title=f"{self.title}: who wins", xlabel=said, ylim=(0, 1))


def sweep(
    scenario: str | PathLike[str] | Scenario,
    key: str,
    values: str | Iterable[Any],
    battles: Number = USUAL_BATTLES,
    *,
    seed: Number | None = None,
    rules: Rules | None = None,
    captains: Mapping[str, str] | None = None,
    engine: str = "auto",
    jobs: Number | None = None,
    watcher: Watcher | None = None,
) -> Sweep:
    """Play `battles` for each value of a setting, or of a scenario's key such as "margin" or "Lion.speed".

    `values` is a list, or text such as "1..6", "12..36:4" (in steps of 4) or "1,2,4".
    """
    options = Options(seed, rules, captains, engine, jobs, watcher)
    return Sweeping(load_scenario(scenario), key, values, battles, options).finish()


class Sweeping(Study[Sweep]):
    def __init__(
        self, scenario: Scenario, key: str, values: str | Iterable[Any], battles: Number, options: Options
    ) -> None:
        self._scenario, self._key, self._each = scenario, plain(key), checked_battles(battles)
        with blaming("values"):
            listed = read_values(values)
        self._case = Case(scenario.rules, options.rules, scenario)
        self._matches, self._refused = _matches(self._case, key, listed, options.captains)
        self._tallies: dict[str, Tally] = {}
        self.run = Run(self._each * len(self._matches), options)

    def play(self) -> Generator[None]:
        self.run.start(list(self._matches.values()), self.run.total)
        for value, match in self._matches.items():
            for tally in self.run.tallies(match, Tally(), self._each):
                self._tallies[value] = tally
                yield

    def result(self) -> Sweep:
        points = tuple(_point(value, self._matches[value], tally, self._each) for value, tally in self._tallies.items())
        result = Sweep(
            summary="",
            title=self._scenario.title,
            key=self._key,
            sides=tuple(side.name for side in self._scenario.sides),
            seed=self.run.seed,
            stopped=sum(point.battles for point in points) < self.run.total,
            seconds=self.run.seconds,
            points=points,
            nearest_even=None,
            refused=self._refused,
            label=self._case.label(self._key),
            asked=self._each,
            unplayed=tuple(value for value in self._matches if value not in self._tallies),
        )
        if result.stopped:
            unknown = f"{result._coverage()} It cannot say which value is nearest to even." if points else ""
            return replace(result, summary=f"{result._caution()} {unknown}".strip())
        nearest = min(points, key=_gap)
        first, *others = self._matches.values()
        same = bool(others) and all(same_battle(first, each) for each in others)
        nothing = "No difference: every value leaves the rules and the forces exactly the same."
        return replace(result, nearest_even=nearest.value, summary=nothing if same else _verdict(result, nearest))


def read_values(values: str | Iterable[Any]) -> list[Any]:
    """Text is split at semicolons or, if it has none, at commas. In one range with a step, a comma is a point."""
    if isinstance(values, str):
        stepped = (found := _RANGE.fullmatch(values.strip())) and found[3] and values.count("..") <= 1
        values = values.split(";" if ";" in values or stepped else ",")
    spread = (value for given in islice(values, MOST_VALUES + 1) for value in _spread(given))
    listed = list(islice(spread, MOST_VALUES + 1))
    if not 1 <= len(listed) <= MOST_VALUES:
        raise BadInput(f"give 1 to {MOST_VALUES} values, such as 1..6, or 12..36:4 to go in steps of 4")
    return listed


def _spread(given: Any) -> Iterator[Any]:
    found = _RANGE.fullmatch(given.strip()) if isinstance(given, str) else None
    if not found:
        if not isinstance(given, str):
            yield given
        elif given.strip():
            yield given.strip()
        return
    first, last = (exact(each, -(10**6), 10**6) for each in (found[1], found[2]))
    step = exact(found[3] or 1, Fraction(1, 1000), 10**6)
    if last < first:
        raise BadInput(f"{quoted(given)} runs backwards. Put the smaller number first.")
    yield from (shown(first + place * step) for place in range((last - first) // step + 1))


def _matches(
    case: Case, key: str, values: Sequence[Any], captains: Mapping[str, str] | None
) -> tuple[dict[str, Match], dict[str, str]]:
    """Every value is checked before any is played. One that the rules forbid is left out, unless all are."""
    matches, refused = {}, {}
    for value in values:
        changed, label = case.with_value(key, value), plain(str(value))[:200]
        assert changed.scenario is not None
        try:
            matches[label] = Match(changed.scenario, changed.rules, captains)
        except Refused as error:
            refused[label] = error
    if not matches:
        raise next(iter(refused.values()))
    return matches, {label: plain(str(error)) for label, error in refused.items()}


def _point(value: str, match: Match, tally: Tally, asked: int) -> SweepPoint:
    played, lead = summarise(match, tally, 0, 0, asked), tally.lead()
    lost = {side.name: sum(n * times for n, times in side.ships_lost.items()) / tally.battles for side in played.sides}
    return SweepPoint(value, tally.battles, played.chances, lead, is_noise(lead) and not played.stopped, lost)


def _gap(point: SweepPoint) -> float:
    return abs(point.lead.estimate)


def _mostly_drawn(point: SweepPoint) -> bool:
    """The two chances are then close, but only because nobody wins."""
    return point.chances["draw"].estimate > 0.5


def _some(values: Sequence[str]) -> str:
    between = "; " if any("," in value for value in values) else ", "
    return between.join(values[:8]) + (f" and {len(values) - 8} more" if len(values) > 8 else "")


def _verdict(result: Sweep, nearest: SweepPoint) -> str:
    chances = ", ".join(f"{side} {percent(nearest.chances[side].estimate)}" for side in result.sides)
    said = [f"{result.label}: nearest to even at {nearest.value}, with {chances}."]
    if _mostly_drawn(nearest):
        said.append("Most battles there are draws.")
        if decided := [point for point in result.points if not _mostly_drawn(point)]:
            said.append(f"Of the values at which most are won, the nearest is {min(decided, key=_gap).value}.")
    if others := [point.value for point in result.points if point.even and point is not nearest]:
        said.append(f"It is also within noise of even at {_some(others)}.")
    elif not nearest.even:
        said.append(f"Even there, {result.sides[nearest.lead.estimate < 0]} has a real advantage.")
    return " ".join(said)

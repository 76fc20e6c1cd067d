"""Many battles, added up."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import fsum
from typing import TYPE_CHECKING

import numpy as np

from tinfish.core.numbers import percent
from tinfish.core.odds import interval
from tinfish.simulation.bench.exports import Cell, Exportable
from tinfish.simulation.bench.intervals import Interval, difference_of_shares, is_noise
from tinfish.simulation.bench.match import Match
from tinfish.simulation.bench.wording import stopped_after
from tinfish.simulation.engines import playing
from tinfish.simulation.engines.engine import Batch

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class ShipLosses:
    """One ship's share of battles sunk and through, and her means a battle."""

    name: str
    side: str
    sunk: float
    through: float
    hull_lost: float
    torpedoes_fired: float
    torpedo_hits: float
    crippled: float = 0.0  # or sunk; only for a ship that the enemy is to cripple
    broke_off: float = 0.0  # and stayed afloat


@dataclass(frozen=True)
class SideLosses:
    """Means a battle. `ships_lost` is the number of battles in which it lost so many."""

    name: str
    player: str
    score: float
    torpedoes_fired: float
    torpedo_hits: float
    ships_lost: Mapping[int, int]


@dataclass(frozen=True)
class Simulation(Exportable):
    """`outcomes` adds up to `battles`, which is fewer than were `asked` for only if the run was `stopped`."""

    scenario: str
    seed: int
    engine: str
    battles: int
    stopped: bool
    seconds: float
    outcomes: Mapping[str, int]
    chances: Mapping[str, Interval]
    examples: Mapping[str, int]  # the number of the first battle with each outcome
    turns: float
    sides: tuple[SideLosses, ...]
    ships: tuple[ShipLosses, ...]
    notes: tuple[str, ...]
    precision: float  # the most by which any chance's interval reaches from its estimate
    title: str = ""
    asked: int = 0
    summary: str = ""

    def _caution(self) -> str:
        return stopped_after(self.battles, self.asked) if self.stopped else ""

    def _rows(self) -> Iterator[list[Cell]]:
        yield ["side", "ship", "figure", "value", "low", "high", "battles"]
        if not self.battles:
            return
        for name, chance in self.chances.items():
            side, figure = ("", "chance of a draw") if name == "draw" else (name, "chance to win")
            yield [side, "", figure, chance.estimate, chance.low, chance.high, self.battles]
        yield ["", "", "mean turns", self.turns, "", "", self.battles]
        for each in self.sides:
            yield [each.name, "", "mean score", each.score, "", "", self.battles]
        for ship in self.ships:
            figures = {
                "chance to be sunk": ship.sunk,
                "chance to get through": ship.through,
                "mean hull lost": ship.hull_lost,
                "mean torpedoes fired": ship.torpedoes_fired,
                "mean torpedo hits": ship.torpedo_hits,
            }
            if any(each.crippled for each in self.ships):
                figures["chance to be crippled"] = ship.crippled
            if any(each.broke_off for each in self.ships):
                figures["chance to break off"] = ship.broke_off
            for name, value in figures.items():
                yield [ship.side, ship.name, name, value, "", "", self.battles]

    def _draw(self, axes: "Axes") -> None:
        from tinfish.simulation.bench.plots import bars, outcome_colours

        if self.battles:
            series = {"Draw" if name == "draw" else f"{name} wins": [each] for name, each in self.chances.items()}
            bars(axes, [""], series, outcome_colours([side.name for side in self.sides]))
        axes.set(title=f"{self.title}: who wins", xlabel=f"{self.battles:,} battles, with 95% intervals")


@dataclass(frozen=True)
class Tally:
    """Replaced whole for each batch, so that Ctrl-C cannot leave it half added."""

    sums: np.ndarray | int = 0
    ships: np.ndarray | int = 0
    wins: tuple[int, ...] = (0, 0, 0)
    lost: tuple[Counter[int], ...] = (Counter(), Counter())
    examples: tuple[tuple[int, int], ...] = ()

    @property
    def battles(self) -> int:
        return sum(self.wins)

    def chances(self) -> list[Interval]:
        return [Interval(wins / max(1, self.battles), *interval(wins, self.battles)) for wins in self.wins]

    def precision(self) -> float:
        return max(max(each.high - each.estimate, each.estimate - each.low) for each in self.chances())

    def lead(self, side: int = 0) -> Interval:
        """One side's chance to win, less the other's."""
        return difference_of_shares(self.wins[side], self.wins[1 - side], self.battles)

    def plus(self, batch: Batch) -> "Tally":
        winners = batch.battles[:, playing.WINNER]
        seen, first = np.unique(winners, return_index=True)
        examples = dict(zip(seen.tolist(), (first + self.battles).tolist(), strict=True)) | dict(self.examples)
        return Tally(
            self.sums + batch.battles.sum(axis=0),
            self.ships + batch.ships,
            tuple((np.bincount(winners, minlength=3) + self.wins).tolist()),
            tuple(
                lost + Counter(batch.battles[:, playing.LOST + side].tolist()) for side, lost in enumerate(self.lost)
            ),
            tuple(examples.items()),
        )


def summarise(match: Match, tally: Tally, seed: int, seconds: float, asked: int) -> Simulation:
    names = [*(side.name for side in match.scenario.sides), "draw"]
    played = max(1, tally.battles)
    means = (np.zeros(playing.BATTLE_COLUMNS) + tally.sums) / played
    per_ship = (np.zeros((len(match.opening.battle.ships), playing.SHIP_COLUMNS)) + tally.ships) / played
    per_ship[:, playing.HULL_LOST] /= 2
    columns = [playing.SUNK, playing.THROUGH, playing.HULL_LOST, playing.FIRED, playing.HITS]
    columns += [playing.CRIPPLED, playing.BROKE_OFF]
    ships = tuple(
        ShipLosses(match.referee.ship_names[ship.number], names[ship.side], *per_ship[ship.number, columns].tolist())
        for ship in match.opening.battle.ships
    )
    sides = tuple(
        SideLosses(
            name,
            match.players[number],
            float(means[playing.SCORE + number]) / 10,
            # sum() rounds differently from one Python to another.
            fsum(ship.torpedoes_fired for ship in ships if ship.side == name),
            fsum(ship.torpedo_hits for ship in ships if ship.side == name),
            dict(sorted(tally.lost[number].items())),
        )
        for number, name in enumerate(names[:2])
    )
    return Simulation(
        scenario=match.scenario.id,
        seed=seed,
        engine=match.engine.name,
        battles=tally.battles,
        stopped=tally.battles < asked,
        title=match.scenario.title,
        asked=asked,
        summary=_verdict(names, tally, asked),
        seconds=seconds,
        outcomes=dict(zip(names, tally.wins, strict=True)),
        chances=dict(zip(names, tally.chances(), strict=True)),
        precision=tally.precision(),
        examples={names[winner]: number for winner, number in sorted(tally.examples)},
        turns=float(means[playing.TURNS]),
        sides=sides,
        ships=ships,
        notes=tuple(_notes(match, float(means[playing.NEVER_MET]))),
    )


def _notes(match: Match, never_met: float) -> Iterator[str]:
    for group in match.book.modifiers.values():
        for each in group.settings:
            if not each.value.get("when"):
                yield f"{each.key} has no `when`, so it applies only when a player names it, and never here."
    if never_met:
        yield f"In {percent(never_met)} of these battles neither side ever sighted the other."


def _verdict(names: list[str], tally: Tally, asked: int) -> str:
    said, lead = [stopped_after(tally.battles, asked)] if tally.battles < asked else [], tally.lead()
    if not is_noise(lead):
        said.append(f"{names[lead.estimate < 0]} has a real advantage.")
    elif tally.battles and said:
        said.append("That is too few to tell which side has the advantage, if either has.")
    elif tally.battles:
        said.append("These battles cannot tell the two sides' chances apart.")
    if tally.wins[2] > tally.battles / 2:
        said.append("Most battles are draws.")
    return " ".join(said)

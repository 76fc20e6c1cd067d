"""`tinfish simulate`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar
from rich.table import Column, Table
from rich.text import Text

from tinfish.cli import options as o
from tinfish.cli import show
from tinfish.cli.battles import Captains, ScenarioName, appointed, chosen_scenario
from tinfish.cli.bench_files import CsvFile, PlotFile, check_files, finish
from tinfish.core.numbers import percent, shown
from tinfish.simulation.bench.progress import Progress, Watcher

if TYPE_CHECKING:
    from tinfish.simulation.bench.summary import Simulation

Battles = Annotated[str, typer.Option("-n", "--battles", metavar="N", help="How many battles.")]
Engine = Annotated[str, typer.Option(metavar="compiled|python", help="Otherwise whichever will finish sooner.")]
Jobs = Annotated[str | None, typer.Option(metavar="N", help="How many cores. Otherwise all.")]

_SLOW = 10  # seconds
_OTHER_FATES = ("crippled", "broke_off", "through")  # each has a column only if some ship met it


def figures(first: str, *headings: str) -> Table:
    """A table of labels and then numbers."""
    return Table(first, *(Column(each, justify="right") for each in headings), box=None, pad_edge=False)


def show_summary(summary: str, stopped: bool) -> None:
    """Before the figures, so that nobody reads those of a stopped run unwarned."""
    show.line(f"{summary}\n", "bold yellow" if stopped else "bold")


@contextmanager
def progress_bar() -> Iterator[Watcher]:
    """On standard error, so that it never mixes with JSON."""
    columns = (TextColumn("Playing"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Bar(*columns, console=show.err, transient=True, disable=not show.err.is_terminal) as bar:
        task = bar.add_task("", total=None)

        def watch(progress: Progress) -> None:
            if progress.compiling:
                wait = "Compiling the rules. This takes about a minute, and is done only once."
                show.err.print(f"{wait} {progress.why}".strip())
            else:
                bar.update(task, completed=progress.done, total=progress.total)

        yield watch


def simulate(
    scenario: ScenarioName,
    battles: Annotated[
        str | None, typer.Option("-n", "--battles", metavar="N", help="How many battles. Otherwise 1,000.")
    ] = None,
    precision: Annotated[
        str | None,
        typer.Option(metavar="1%", help="Play until each chance is known this closely. -n is then the most."),
    ] = None,
    csv: CsvFile = None,
    plot: PlotFile = None,
    seed: o.Seed = None,
    engine: Engine = "auto",
    jobs: Jobs = None,
    captains: Captains = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    fleet: o.FleetFiles = None,
    json: o.Json = False,
) -> None:
    """Play a scenario many times. Ctrl-C gives the results so far."""
    from tinfish.simulation.bench import simulate as simulator
    from tinfish.simulation.engines.optional import numba_trouble

    check_files(csv, plot)
    chosen, in_force = chosen_scenario(scenario, fleet), o.rules_in_force(rules, sets)
    with progress_bar() as watcher:
        run = simulator.simulate(
            chosen,
            battles,
            precision=precision,
            seed=seed,
            rules=in_force,
            captains=appointed(captains),
            engine=engine,
            jobs=jobs,
            watcher=watcher,
        )
    if not json:
        show_summary(run.summary, run.stopped)
    if run.battles and not json:
        show.line(f"{chosen.title}: {run.battles:,} battles in {run.seconds:.1f} s ({run.engine}).")
        if (engine, run.engine) == ("auto", "python") and run.seconds > _SLOW and not numba_trouble():
            show.line("Add --engine compiled once: after a minute's wait, battles are about 100 times as fast.", "dim")
        if precision:
            show.line(f"Each chance is known to within {shown(100 * run.precision, 2)} percentage points.")
        _show_results(run)
        numbers = ", ".join(f"{number} ({outcome})" for outcome, number in run.examples.items())
        show.line(f"\nReplay one with tinfish battle {scenario} --seed {run.seed} --number N, and any", "dim")
        show.line(f"--captain, --rules or --set given here. Try {numbers}.", "dim")
    finish(run, csv, plot, json)


def _show_results(run: "Simulation") -> None:
    right = [Column(heading, justify="right") for heading in ("Battles", "Chance", "95% interval")]
    outcomes = Table("\nWinner", *right, "", box=None, pad_edge=False)
    for name, chance in run.chances.items():
        interval = f"{percent(chance.low)} to {percent(chance.high)}"
        outcomes.add_row(
            name,
            f"{run.outcomes[name]:,}",
            percent(chance.estimate),
            interval,
            Text(show.bar(chance.estimate, 24), "cyan"),
        )
    show.out.print(outcomes)
    fates = ["sunk", *(fate for fate in _OTHER_FATES if any(getattr(ship, fate) for ship in run.ships))]
    headings = (*(fate.replace("_", " ").capitalize() for fate in fates), "Hull lost", "Torpedoes", "Hits")
    losses = figures("\nMeans a battle", *headings)
    for side in run.sides:
        ships = [ship for ship in run.ships if ship.side == side.name]
        sums = [sum(getattr(ship, fate) for ship in ships) for fate in fates]
        sums += [sum(ship.hull_lost for ship in ships), side.torpedoes_fired, side.torpedo_hits]
        losses.add_row(f"{side.name} ({side.player})", *(f"{each:.2f}" for each in sums), style="bold")
        for ship in ships:
            shares = [percent(getattr(ship, fate)) for fate in fates]
            means = (ship.hull_lost, ship.torpedoes_fired, ship.torpedo_hits)
            losses.add_row(f"  {ship.name}", *shares, *(f"{each:.2f}" for each in means))
    show.out.print(losses)
    for note in run.notes:
        show.line(note, "yellow")

"""`tinfish surprise`."""

from pathlib import Path
from typing import Annotated

import typer

from tinfish.cli import options as o
from tinfish.cli import show
from tinfish.cli.simulate import Engine, progress_bar
from tinfish.core.dice import checked_seed
from tinfish.core.errors import BadInput, Fault
from tinfish.core.lists import listed


def surprise(
    path: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="The scenario file to write. Otherwise surprise-SEED.toml.")
    ] = None,
    rule_set: Annotated[str, typer.Option("--for", metavar="ww1|mtb", help="Which rule set.")] = "ww1",
    year: Annotated[str | None, typer.Option("--year", metavar="YEAR", help="Otherwise any year of that war.")] = None,
    size: Annotated[str, typer.Option(metavar="small|medium|large", help="About 8, 13 or 20 ships.")] = "medium",
    night: Annotated[
        bool | None, typer.Option("--night/--day", metavar="", help="Otherwise either.", show_default=False)
    ] = None,
    fog: Annotated[
        bool, typer.Option("--fog/--no-fog", metavar="", help="Each side sees only what it has sighted.")
    ] = True,
    force: o.Force = False,
    seed: Annotated[str | None, typer.Option(metavar="N", help="The same seed gives the same encounter.")] = None,
    engine: Engine = "auto",
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """Draw up a new encounter that is near even."""
    from tinfish.simulation.surprise import search
    from tinfish.simulation.surprise.encounter import told

    luck, in_force = checked_seed(seed), o.rules_in_force(rules, sets)
    path = path or Path(f"surprise-{luck}.toml")
    _check_file(path, force)
    with progress_bar() as watcher:
        found = search.surprise(
            rule_set,
            year=year,
            size=size,
            night=night,
            fog=fog,
            seed=luck,
            rules=in_force,
            engine=engine,
            watcher=watcher,
        )
    found.save(path)
    if json:
        return show.as_json({"file": str(path), **told(found)})
    scenario, typed = found.scenario, f'"{path}"' if " " in str(path) else path
    show.line(scenario.title, "bold")
    show.line(f"{scenario.date}. {listed([side.name for side in scenario.sides], 'against')}, seed {luck}.", "dim")
    show.line(f"\n{scenario.briefing}\n")
    show.line(found.summary, "" if found.even else "bold yellow")
    show.line(f"\nWrote {path}." + (" It has both sides' forces, so a player should not read it." if fog else ""))
    for side in scenario.sides:
        name = f'"{side.name}"' if " " in side.name else side.name
        show.line(f"Play {side.name} with: tinfish new {typed} game.tinfish --side {name}", "bold")
    return show.line(f"Print it with: tinfish print {typed} -o kit.pdf")


def _check_file(path: Path, force: bool) -> None:
    """Before the wait, and not after it."""
    if path.suffix.lower() != ".toml":
        raise BadInput(Fault("must end in .toml. To choose the rule set, use --for ww1 or --for mtb.", str(path)))
    if not path.parent.is_dir():
        raise BadInput(Fault("cannot be written: there is no such folder", str(path)))
    if path.exists() and not force:
        raise BadInput(Fault("is already there. Choose another name, or add --force.", str(path)))

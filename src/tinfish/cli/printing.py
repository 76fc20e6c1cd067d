"""`tinfish print`: the paper kit."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from tinfish.cli import options as o
from tinfish.cli import show
from tinfish.core.errors import BadInput, Fault
from tinfish.core.files import write_bytes
from tinfish.core.names import plain
from tinfish.core.numbers import counted

_WHAT = "sticks, arcs, card, board, counters, a scenario (its id or file), a ship list, a saved game or a campaign."
_SCALE = "Another ground scale: a multiplier (2, 75%), inches, or yards to the cm (500yd)."


def print_pdf(
    what: Annotated[str, typer.Argument(metavar="WHAT", help=_WHAT)],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE.pdf", help="Otherwise it is named after WHAT.")
    ] = None,
    paper: Annotated[str, typer.Option("--paper", metavar="a4|letter", help="The size of your paper.")] = "a4",
    rule_set: Annotated[
        str | None, typer.Option("--for", metavar="ww1|mtb", help="Which rule set, for a card or a ship list.")
    ] = None,
    scale: Annotated[str, typer.Option("--scale", metavar="SCALE", help=_SCALE)] = "1",
    report: Annotated[
        bool, typer.Option("--report", metavar="", help="For a saved game: the after-action report.")
    ] = False,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this side's pages. Under fog of war, a side or umpire.")
    ] = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    fleet: o.FleetFiles = None,
    json: o.Json = False,
) -> None:
    """Make a PDF: true-scale sticks and templates, cards, ship logs, a scenario's whole kit, a game or its report."""
    from tinfish.library.scenario_reader import rule_set_of
    from tinfish.printing.kit import Job
    from tinfish.printing.subjects import identify

    kind, name = identify(what)
    output = output or Path(f"{Path(name).stem}{'-report' if report else ''}.pdf")
    _check_replaceable(output, [Path(what), *(rules or ()), *(fleet or ())])
    ships = o.own_ships(fleet, rule_set_of(name)) if kind == "scenario" and fleet else []
    printed = Job(paper, o.rules_in_force(rules, sets), scale, rule_set, ships, report, side).printed(what)
    write_bytes(output, printed.pdf)
    for warning in printed.warnings:
        show.err.print(warning, style="yellow")
    if json:
        contents = [{"title": title, "page": page} for title, page in printed.contents]
        return show.as_json(
            {"file": str(output), "pages": printed.pages, "contents": contents, "warnings": printed.warnings}
        )
    show.line(f"Wrote {plain(str(output))}: {counted(printed.pages, 'page')}.", "bold")
    for title, page in printed.contents if len(printed.contents) > 1 else ():
        show.line(f"{page:>4}  {title}")
    if printed.to_scale:
        show.line("Print at actual size (100%), not fit to page, and measure the check rulers.")
    return None


def _check_replaceable(output: Path, inputs: Iterable[Path]) -> None:
    """Only an earlier PDF or an empty file is replaced, so no slip of the hand can cost a game or a list."""
    from tinfish.printing.subjects import starts_with

    if not os.path.exists(output):  # noqa: PTH110 (Path's own can raise)
        return
    if any(os.path.isfile(each) and output.samefile(each) for each in inputs):
        raise BadInput(Fault("is one of the files to print from. Choose another name for the PDF.", str(output)))
    if not os.path.isfile(output) or (output.stat().st_size and not starts_with(output, b"%PDF-")):
        raise BadInput(
            Fault("is already there and is not a PDF, so it is left alone. Choose another name.", str(output))
        )

"""`tinfish campaign`: a campaign file in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from tinfish.campaign.campaign import Campaign, OnDisk, open_campaign
from tinfish.campaign.seat import Seat
from tinfish.cli import campaign_situation as situation
from tinfish.cli import operation_situation, operations, show
from tinfish.cli import options as o
from tinfish.cli.attack import ask
from tinfish.cli.campaign_play import Screen
from tinfish.cli.operations import Source
from tinfish.cli.options import Force
from tinfish.core.errors import BadInput, Fault, quoted, visible
from tinfish.core.files import write_bytes
from tinfish.core.names import one_of
from tinfish.game.files import typed_name
from tinfish.library.fleets import LIST_SUFFIXES
from tinfish.library.rulesets import NAMES

app = typer.Typer(no_args_is_help=True)
File = Annotated[Path, typer.Argument(metavar="CAMPAIGN", help="The campaign's file, such as club.campaign.")]
Side = Annotated[str | None, typer.Option(metavar="NAME", help="Whose seat to take: a side, or umpire.")]


@contextmanager
def seated(path: Path, side: str | None) -> Iterator[tuple[Campaign, Seat]]:
    with open_campaign(path) as campaign:
        yield campaign, campaign.shared_seat(side)


def _may_replace(path: Path, force: bool, json: bool) -> bool:
    if path.suffix.lower() in (*LIST_SUFFIXES, ".toml"):
        raise BadInput(
            f"{quoted(path)} is named like a file to read from. Give the new campaign a name such as club.campaign."
        )
    if not (force or json) and path.is_file() and sys.stdin.isatty():
        return typer.confirm(f"{visible(str(path))} is already there. Replace it, and lose what is in it?")
    return force


@app.command()
def start(
    source: Source,
    path: File,
    side: Annotated[str | None, typer.Option(help="The side you play. Otherwise the first.")] = None,
    opponent: Annotated[str, typer.Option(help="commander or random; or human, for two players.")] = "commander",
    force: Force = False,
    seed: o.Seed = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """Start a campaign that Tinfish runs, on its chart."""
    from tinfish.campaign.operation.reader import load_campaign_file
    from tinfish.campaign.operation.starting import new_operation

    file = load_campaign_file(source)
    own = file.sides.index(one_of(side or file.sides[0], file.sides, "side"))
    computer = {} if opponent.lower() == "human" else {file.sides[1 - own]: opponent}
    in_force, force = o.rules_in_force(rules, sets), _may_replace(path, force, json)
    with new_operation(file, path, computer=computer, rules=in_force, seed=seed, overwrite=force) as campaign:
        if json:
            return show.as_json({"campaign": str(path), "id": file.definition.id, "computer": computer})
        operation_situation.briefing(campaign.seat(file.sides[own]).view(), [own] if computer else [])
    seat = "" if computer else " --side NAME"
    return show.line(f"\nSaved. Play it with: tinfish campaign play {typed_name(str(path))}{seat}", "bold")


@app.command()
def new(
    path: File,
    ships: Annotated[
        Path | None, typer.Argument(metavar="[LIST]", help="A ship list: both sides', or with --against one side's.")
    ] = None,
    rule_set: Annotated[str, typer.Option("--for", metavar="ww1|mtb", help="Which rule set.")] = "ww1",
    against: Annotated[Path | None, typer.Option(metavar="LIST", help="The enemy's list.")] = None,
    sides: Annotated[str, typer.Option(metavar="A,B", help="The two sides' names, such as Britain,Germany.")] = "",
    year: Annotated[str | None, typer.Option(metavar="YEAR", help="For mtb: 1939 to 1945. Otherwise 1942.")] = None,
    title: Annotated[str, typer.Option(help="What to call it.")] = "",
    force: Force = False,
    seed: o.Seed = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """Start a ledger, for an operational game that you run on your own board."""
    from tinfish.campaign.starting import new_campaign

    force = _may_replace(path, force, json)
    with new_campaign(
        one_of(rule_set, NAMES, "rule set"),
        path,
        ships=ships or (),
        against=against or (),
        sides=sides.split(",") if sides else (),
        title=title,
        year=year,
        rules=o.rules_in_force(rules, sets),
        seed=seed,
        overwrite=force,
    ) as campaign:
        if json:
            return show.as_json({"campaign": str(path), **campaign.view()})
        situation.summary(campaign.view())
    return show.line(f"\nSaved. Keep it with: tinfish campaign play {typed_name(str(path))}", "bold")


@app.command()
def play(
    path: File,
    side: Side = None,
    dice: Annotated[
        str | None, typer.Option(metavar="ask", help="Ask for every roll that a line does not give.")
    ] = None,
    json: o.Json = False,
) -> None:
    """Enter lines at a prompt. Every one is saved as it is entered."""
    from tinfish.cli.recover import offer_recovery

    if dice is not None and dice.lower() != "ask":
        raise BadInput(f"--dice {quoted(dice)}: here it can only be ask. Type faces at the end of a line.")
    path = path if json else offer_recovery(path, open_campaign)
    with seated(path, side) as (campaign, seat):
        if json:
            return _play_quietly(seat, bool(dice))
        Screen(campaign, seat, path, ask if dice else None).run()
    return show.line(f"The campaign is saved in {path}.", "dim")


def _play_quietly(seat: Seat, asking: bool) -> None:
    """It stops at the first line that is not taken, and says which."""
    replies = []
    for number, line in enumerate(iter(sys.stdin.readline, ""), 1):
        try:
            replies += [seat.enter(line, ask=ask if asking else None, files=OnDisk())] if line.strip() else []
        except BadInput as error:
            faults = (each if each.file else Fault(each.message, "the input", number) for each in error.faults)
            raise BadInput(*faults) from None
    show.as_json({"replies": replies, **seat.view()})


@app.command(context_settings={"ignore_unknown_options": True})  # a modifier such as -1
def enter(
    path: File,
    words: Annotated[list[str], typer.Argument(metavar="LINE", help="Such as: night 4th Flotilla on Convoy")],
    side: Side = None,
    dice: o.DiceFaces = None,
    odds: o.WantOdds = False,
    json: o.Json = False,
) -> None:
    """Enter one line, such as a contact. `enter CAMPAIGN help` lists them."""
    if option := next((word for word in words if word.startswith("--")), None):
        raise BadInput(f"there is no option {quoted(option)}")
    line = words[0] if len(words) == 1 else " ".join(f'"{word}"' if " " in word else word for word in words)
    asked = (dice or "").lower() == "ask"
    faces = "" if asked else dice or ""
    with seated(path, side) as (campaign, seat):
        if not json:
            return Screen(campaign, seat, path, ask if asked else None).take(f"odds {line}" if odds else line, faces)
        return show.as_json(
            seat.odds(line) if odds else seat.enter(line, faces, ask=ask if asked else None, files=OnDisk())
        )


@app.command("show")
def show_campaign(
    path: File,
    side: Side = None,
    ships: Annotated[bool, typer.Option("--ships", metavar="", help="Give every ship's log too.")] = False,
    json: o.Json = False,
) -> None:
    """Show the forces, the battles that are out, and the standings."""
    with seated(path, side) as (campaign, seat):
        if json:
            return show.as_json(seat.view())
        screen = Screen(campaign, seat, path, None)
        screen.take("forces")
        if ships:
            show.line()
            screen.take("ships")
        if not screen.view().get("operation", {}).get("winner"):  # or the situation was the standings
            show.line()
            screen.take("standings")
    return None


@app.command()
def log(path: File, side: Side = None, json: o.Json = False) -> None:
    """Show all that has happened."""
    with seated(path, side) as (_, seat):
        return show.as_json({"entries": seat.log()}) if json else situation.entries(seat.log())


@app.command()
def history(
    path: File, ship: Annotated[list[str], typer.Argument(metavar="SHIP")], side: Side = None, json: o.Json = False
) -> None:
    """Show all that has happened to one ship."""
    with seated(path, side) as (_, seat):
        lines = seat.history(" ".join(ship))
        return show.as_json({"history": lines}) if json else situation.history(lines)


@app.command()
def export(
    path: File,
    sheet: Annotated[Path, typer.Argument(metavar="FILE", help="A new .xlsx or .csv file.")],
    side: Side = None,
    force: Force = False,
    json: o.Json = False,
) -> None:
    """Write the fleet, with its damage, as a spreadsheet."""
    from tinfish.campaign.spreadsheet import fleet_sheet
    from tinfish.game.file_kinds import kind_of

    if sheet.suffix.lower() not in (".csv", ".xlsx") or kind_of(sheet):
        raise BadInput(Fault("will not do for a spreadsheet. Give a name that ends in .xlsx or .csv.", str(sheet)))
    if sheet.exists() and not force:
        raise BadInput(Fault("is already there. Choose another name, or add --force to replace it.", str(sheet)))
    with seated(path, side) as (_, seat):
        write_bytes(sheet, fleet_sheet(seat, "csv" if sheet.suffix.lower() == ".csv" else "xlsx"))
    return show.as_json({"file": str(sheet)}) if json else show.line(f"Wrote {sheet}.", "bold")


for _command in (operations.watch, operations.check, operations.copy):
    app.command()(_command)

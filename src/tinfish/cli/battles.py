"""`tinfish scenarios`, `battle`, `new` and `log`."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table

from tinfish.cli import options as o
from tinfish.cli import show, situation
from tinfish.cli.meanwhile import playing_on
from tinfish.cli.options import Force
from tinfish.core.dice import checked_seed
from tinfish.core.errors import BadInput, Fault, visible
from tinfish.core.files import write_bytes
from tinfish.game.file_kinds import CAMPAIGN, kind_of
from tinfish.game.game import Game, new_game, open_game
from tinfish.game.lineup import is_ship_list, line_up
from tinfish.game.next_battle import what_carries_over
from tinfish.game.seat import Seat
from tinfish.library import scenario_reader
from tinfish.library.scenario_writer import write_scenario
from tinfish.naval.scenario import Scenario
from tinfish.naval.view_readings import sides_known
from tinfish.naval.views import View
from tinfish.simulation.players.computer import appoint, side_number

ScenarioName = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="An id from tinfish scenarios, a file, a ship list, or CAMPAIGN:BATTLE."),
]
GameFile = Annotated[Path, typer.Argument(metavar="GAME", help="The game's file, such as friday.tinfish.")]
Captains = Annotated[
    list[str] | None,
    typer.Option("--captain", metavar="SIDE=PLAYER", help="random, captain, admiral; or a bold or cautious captain."),
]
ListFor = Annotated[str | None, typer.Option("--for", metavar="ww1|mtb", help="For a ship list: which rule set.")]
Against = Annotated[Path | None, typer.Option(metavar="LIST", help="For a ship list: the enemy's list.")]
SideShown = Annotated[
    str | None, typer.Option("--side", metavar="NAME", help="Under fog of war, whose picture: a side, or umpire.")
]


def chosen_scenario(
    name: str, fleet: list[Path] | None, list_for: str | None = None, night: bool = False, against: Path | None = None
) -> Scenario:
    if is_ship_list(name):
        return line_up(Path(name), list_for or "ww1", night, against)
    if list_for or night or against:
        raise BadInput("--for, --night and --against go with a ship list. A scenario has its own rules and conditions.")
    if battle := _campaigns_battle(name):
        return battle
    rules = scenario_reader.rule_set_of(name) if fleet else ""
    return scenario_reader.load_scenario(name, o.own_ships(fleet, rules))


def _campaigns_battle(name: str) -> Scenario | None:
    """`club.campaign:2` is that campaign's battle 2. The number may be left out if only one is out."""
    numbered = re.fullmatch(r"(.+):(\d{1,9})", name)
    path = Path(numbered[1] if numbered else name)
    if kind_of(path) != CAMPAIGN:
        return None
    from tinfish.campaign.campaign import open_campaign

    with open_campaign(path) as campaign:
        out = [battle["number"] for battle in campaign.view()["battles"]]
        if not (numbered or len(out) == 1):
            which = f"Say which, as in {path}:{out[0]}" if out else "Set one up there first, with a battle line."
            raise BadInput(Fault(f"has {len(out) or 'no'} battles out. {which}", str(path)))
        return campaign.scenario(numbered[2] if numbered else out[0])


def appointed(captains: list[str] | None) -> dict[str, str]:
    return dict(o.pair(each, "Germany=random") for each in captains or ())


def scenarios(
    name: Annotated[str | None, typer.Argument(metavar="[SCENARIO]", help="Give this one's briefing.")] = None,
    copy: Annotated[Path | None, typer.Option(metavar="FILE", help="Write it to a file, to make your own.")] = None,
    side: SideShown = None,
    list_for: ListFor = None,
    against: Against = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """List the scenarios, or give one's briefing."""
    in_force = o.rules_in_force(rules, sets)
    listed = [chosen_scenario(name, None, list_for, against=against)] if name else scenario_reader.scenarios()
    if copy:
        if name is None:
            raise BadInput("say which scenario to copy")
        if copy.exists():
            raise BadInput(Fault("is already there. Choose another name.", str(copy)))
        made = is_ship_list(name) or _campaigns_battle(name)
        write_bytes(
            copy, write_scenario(listed[0]).encode() if made else scenario_reader.scenario_path(name).read_bytes()
        )
    if json:
        keys = ("id", "rules", "title", "date", "turns", "briefing", "history")
        rows = ({key: getattr(each, key) for key in keys} | {"sides": [s.name for s in each.sides]} for each in listed)
        return show.as_json({"scenarios": list(rows)})
    if copy:
        return show.line(f"Wrote {copy}. Edit it, and use its name wherever a scenario is asked for.")
    if name:
        with new_game(listed[0], table=not listed[0].has("fog_of_war"), rules=in_force) as game:
            view = game.shared_seat(side).view()
            situation.briefing(game, view, history=True)
            return _say_how_to_see(view)
    grid = Table("Id", "Rules", "Title", "Sides", box=None, pad_edge=False)
    grid.columns[0].no_wrap, grid.columns[0].style = True, "cyan"
    for each in listed:
        grid.add_row(each.id, each.rules, each.title, " v ".join(side.name for side in each.sides))
    show.out.print(grid)
    return show.line("\nRead one with tinfish scenarios ID; play it with tinfish new ID GAME.", "dim")


def battle(
    scenario: ScenarioName,
    seed: o.Seed = None,
    number: Annotated[str, typer.Option(metavar="I", help="Which battle of that seed, as simulate counts.")] = "0",
    save: Annotated[Path | None, typer.Option(metavar="GAME", help="Keep it as a game file.")] = None,
    force: Force = False,
    captains: Captains = None,
    list_for: ListFor = None,
    against: Against = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    fleet: o.FleetFiles = None,
    brief: o.Brief = False,
    json: o.Json = False,
) -> None:
    """Watch the computer play both sides."""
    chosen, luck = chosen_scenario(scenario, fleet, list_for, against=against), checked_seed(seed)
    players = {side.name: "captain" for side in chosen.sides} | appointed(captains)
    with new_game(chosen, computer=players, rules=o.rules_in_force(rules, sets), seed=luck, number=number) as game:
        while game.winner is None:
            game.enter("done")
        if save:
            game.save_copy(save, overwrite=force)
        if json:
            return show.as_json(_record(game, False) | {"seed": luck, "number": game.setup.number})
        if brief:
            situation.brief_entries(game.log(), game.referee.ship_names, "leave out --brief")
        else:
            show.events(event for entry in game.log() for event in entry.events)
        show.line()
        situation.ships(game.view())
    return show.line(f"Replay it with --seed {luck} --number {number}.", "dim")


def new(
    scenario: ScenarioName,
    path: GameFile,
    side: Annotated[str | None, typer.Option(help="The side you play. Otherwise the first.")] = None,
    opponent: Annotated[
        str, typer.Option(help="captain, admiral or random; a bold or cautious captain; or human, for two players.")
    ] = "captain",
    captains: Captains = None,
    table: Annotated[
        bool, typer.Option("--table", metavar="", help="Umpire a game with real models on a real table.")
    ] = False,
    list_for: ListFor = None,
    against: Against = None,
    night: Annotated[bool, typer.Option("--night", metavar="", help="For a ship list: fight in the dark.")] = False,
    after: Annotated[
        list[Path] | None, typer.Option(metavar="GAME", help="Carry damage over from a finished game. Repeatable.")
    ] = None,
    every_roll: Annotated[
        bool,
        typer.Option(
            "--every-roll", metavar="", help="Ask for every roll, the first initiative and daylight included."
        ),
    ] = False,
    force: Force = False,
    seed: o.Seed = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    fleet: o.FleetFiles = None,
    json: o.Json = False,
) -> None:
    """Start a game, in a file of its own."""
    chosen, computer = chosen_scenario(scenario, fleet, list_for, night, against), appointed(captains)
    if not (table or computer or opponent.lower() == "human"):
        computer = {chosen.sides[1 - side_number(chosen, side or "1")].name: opponent}
    if not (force or json) and path.is_file() and sys.stdin.isatty():
        force = typer.confirm(f"{visible(str(path))} is already there. Replace it, and lose what is in it?")
    earlier = [open_game(each) for each in after or ()]
    for last in earlier:
        last.close()
    in_force = o.rules_in_force(rules, sets)
    with playing_on(chosen.rules, appoint(chosen, computer)[1].values(), repeatable=json or seed is not None):
        game = new_game(
            chosen,
            path,
            table=table,
            computer=computer,
            rules=in_force,
            seed=seed,
            after=earlier,
            overwrite=force,
            every_roll=every_roll,
        )
    with game:
        if json:
            played = {game.scenario.sides[number].name: player for number, player in game.setup.computer.items()}
            return show.as_json({"game": str(path), "scenario": chosen.id, "table": table, "computer": played})
        situation.briefing(game, game.shared_seat().view(), history=False)
        if earlier:
            show.line(f"\n{what_carries_over(chosen, game.scenario)}")
        if game.winner:
            show.events(event for entry in game.log() for event in entry.events)
    typed = f'"{path}"' if " " in str(path) else path
    kit = f"\nPrint the ships' logs and the card with: tinfish print {typed}" if table else ""
    return show.line(f"\nSaved. Play it with: tinfish play {typed}{kit}", "bold")


def log(
    path: GameFile,
    everything: Annotated[
        bool,
        typer.Option(
            "--all", metavar="", help="Also show what was undone, each side's reasons, and all that fog of war hides."
        ),
    ] = False,
    side: SideShown = None,
    brief: o.Brief = False,
    json: o.Json = False,
) -> None:
    """Show what happened in a game."""
    with open_game(path) as game:
        seat = game.shared_seat(side or ("umpire" if everything else None))
        if json:
            # As in `play --json`, a script that has both sides is the umpire.
            return show.as_json(_record(game, everything) if seat.side is None else _record_seen(game, seat))
        show.line(game.scenario.title, "bold")
        entries = game.log(struck=True) if everything and seat.umpires else seat.log()
        if brief:
            situation.brief_entries(entries, seat.picture().ship_names, "leave out --brief")
        else:
            situation.entries(entries, lines=game.setup.table or everything)
        situation.score(seat.view())
        return _say_how_to_see(seat.view())


def _say_how_to_see(view: View) -> None:
    if not sides_known(view):
        show.line("\nTo see a side's picture, add --side and its name. To see all, add --side umpire.", "dim")


def _record_seen(game: Game, seat: Seat) -> dict[str, object]:
    """Under fog of war. `ships` has a name for each number that the side's events use."""
    view = seat.view()
    known = [view["sides"][side] for side in sides_known(view)]
    names = {ship["number"]: ship["name"] for ship in view["ships"]}
    names |= {contact["number"]: contact["name"] for contact in view["contacts"]}
    return {
        "scenario": game.scenario.id,
        "turn": view["turn"],
        "score": {side["name"]: side["score"] for side in known},
        "points": {side["name"]: side["points"] for side in known},
        "ships": [names[number] for number in sorted(names)],
        "events": [
            vars(event) | {"entry": None, "turn": entry.turn, "struck": False}
            for entry in seat.log()
            for event in entry.events
        ],
    }


def _record(game: Game, everything: bool) -> dict[str, object]:
    view = game.view(sides=())
    events = [
        vars(event) | {"entry": entry.number, "turn": entry.turn, "struck": entry.struck}
        for entry in game.log(struck=everything)
        for event in entry.events
    ]
    ending = {"winner": game.winner, "sunk": game.sunk} if game.winner else {}
    score = {side["name"]: side["score"] for side in view["sides"]}
    ships = [ship["name"] for ship in view["ships"]]
    return {
        "scenario": game.scenario.id,
        "turn": view["turn"],
        "score": score,
        "points": {side["name"]: side["points"] for side in view["sides"]},
        **ending,
        "ships": ships,
        "events": events,
    }

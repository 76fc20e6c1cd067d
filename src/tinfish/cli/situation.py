"""A battle on a terminal: the briefing, the ships' logs, the score and a group's choices."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, degrees, hypot, radians, sin

from rich.table import Table
from rich.text import Text

from tinfish.cli import show
from tinfish.core.dice import notation
from tinfish.core.events import Event
from tinfish.core.lists import listed
from tinfish.core.numbers import counted, percent, shown
from tinfish.core.settings import MARKED
from tinfish.game.game import Game
from tinfish.game.log import Entry
from tinfish.naval.story import story
from tinfish.naval.told_views import change_words
from tinfish.naval.view_readings import by_number, has_met, scores_in_words, sides_known
from tinfish.naval.views import Choice, Contact, Options, Phrase, ShipView, View, ranges_on

SIDE_STYLES = ("bold red", "bold blue")
_MOST_MOVES = 14
_RAIDING = ("search", "strike", "attack", "defend")  # the decisions of a night of raids, which has no ranges
_MOST_CONTACTS = 6
_ON_THE_CHART = ("move", "torpedoes", "gunnery")


def briefing(game: Game, view: View, history: bool) -> None:
    scenario = game.scenario
    show.line(scenario.title + (f", {scenario.date}" if scenario.date else ""), "bold")
    show.line(f"{scenario.briefing} It lasts {scenario.turns} turns at most.".strip())
    for change in scenario.changes:
        show.line(f"Expect, {change_words(change, game.setup.book, view['board']['unit'])}.")
    known = sides_known(view)
    for number, (side, seen) in enumerate(zip(scenario.sides, view["sides"], strict=True)):
        if number not in known:
            show.out.print(Text.assemble("\n", (side.name, SIDE_STYLES[number]), ". Fog of war hides its forces."))
            continue
        show.out.print(Text.assemble("\n", (side.name, SIDE_STYLES[number]), f". {side.briefing}".rstrip()))
        for objective in seen["objectives"]:
            show.ruled("  *", Text(objective))
        for group in view["groups"]:
            if group["side"] == number:
                members = [ship for ship in view["ships"] if ship["group"] == group["id"]]
                names = ", ".join(ship["name"] for ship in members)
                due = f" (arrives in turn {members[0]['arrives']})" if members and "arrives" in members[0] else ""
                show.ruled("", Text((names if names == group["name"] else f"{group['name']}: {names}") + due, "dim"))
        _told(view, number)
    history = history and len(known) == 2
    if history and scenario.history:
        show.line(f"\nWhat happened. {scenario.history}")
    if history and scenario.sources:
        show.line(f"\n{scenario.sources}", "dim")


def _told(view: View, side: int, from_ships: bool = False) -> None:
    """A side's reports and patrol lines. Under a chart, a report's place is given from the nearest ship."""
    for report in view.get("reports", ()):
        if report["side"] == side:
            where = _from_nearest(view, report["x"], report["y"]) if from_ships and "x" in report else ""
            says = (
                Text.assemble(report["says"], (f" That place is{where}", "dim")) if where else Text(report["measured"])
            )
            show.ruled("  ?", says)
    for patrol in view.get("patrols", ()):
        if patrol["side"] == side:
            show.ruled("  .", Text(patrol["says"]))


def ships(view: View) -> None:
    for number, side in enumerate(view["sides"]):
        show.line(side["name"], SIDE_STYLES[number])
        grid = Table.grid(padding=(0, 2))
        grid.add_column(max_width=30)
        for ship in view["ships"]:
            if ship["side"] == number:
                away = "" if ship["status"] in ("afloat", "sunk") else f"{ship['status']}; "
                away = f"arrives in turn {ship['arrives']}; " if "arrives" in ship else away
                note = ship["order"] if view["table"] else ship.get("known_as", "")
                done = f" ({note})" if note else ""
                grid.add_row(
                    f"  {ship['name']}",
                    away + ship["condition"] + done,
                    style="" if ship["status"] == "afloat" else "dim",
                )
        for contact in view.get("contacts", ()):
            if contact["side"] == number:
                grid.add_row(
                    f"  {contact['name']}", contact["says"], style="" if contact["status"] == "in sight" else "dim"
                )
        show.out.print(grid if grid.row_count else Text("  Nothing has been sighted.", "dim"))
    score(view)


def score(view: View) -> None:
    objectives(view)
    show.line(view["verdict"] or f"Score: {scores_in_words(view)}.", "bold")


def objectives(view: View) -> None:
    """Where each side's points come from."""
    for number, side in enumerate(view["sides"]):
        if number in sides_known(view):
            show.line(f"Points for {side['name']}", SIDE_STYLES[number])
        for each in side["points"]:
            earned = shown(each["earned"]) + ("" if each["most"] is None else f" of {each['most']}")
            show.ruled("  *", Text.assemble((earned, "bold"), f" ({each['why']}). ", (each["objective"], "dim")))
    if view["margin"]:
        show.line(f"A lead of {shown(view['margin'])} or less is a draw.", "dim")


def brief(events: Iterable[Event], ships: Sequence[str]) -> None:
    """A line for each attack, with its working left out."""
    passages = story(events, ships)
    show.events(Event(each.kind, each.text) if each.sums_up else each.events[0] for each in passages)


def brief_entries(each: Sequence[Entry], ships: Sequence[str], to_see_working: str) -> None:
    for entry in each:
        if entry.number and (entry.struck or any(told.sums_up for told in story(entry.events, ships))):
            show.line(f"#{entry.number}{' (taken back)' if entry.struck else ''}", "dim")
        brief(entry.events, ships)
    working_left_out((event for entry in each for event in entry.events), to_see_working)


def working_left_out(events: Iterable[Event], to_see_working: str) -> None:
    """Say once what the working marks on every line, so that a brief log passes no rule off as published."""
    sources = {event.source for event in events}
    marks = [mark for mark in MARKED if mark in sources]
    marked = f" Some of its rules are marked {listed(sorted(marks), 'or')}." if marks else ""
    show.line(f"For the working, {to_see_working}.{marked}", "dim")


def entries(each: Iterable[Entry], lines: bool) -> None:
    for entry in each:
        if entry.number and (lines or any(event.kind in ("hit", "miss") for event in entry.events)):
            struck = " (taken back)" if entry.struck else ""
            show.line(f"#{entry.number} {entry.line}{struck}", "dim")
        show.events(entry.events)


def rolls(entry: Entry) -> None:
    """An entry's rolls, each with the number by which it is corrected."""
    for roll in entry.rolls:
        faces = f" ({', '.join(map(str, roll.faces))})" if len(roll.faces) > 1 else ""
        by = ", by Tinfish" if roll.by == "tinfish" else ""
        show.line(f"Roll {roll.number}: {notation(roll.count, roll.sides)} for {roll.purpose}: {roll.total}{faces}{by}")
    if entry.rolls:
        show.line(f"To change one, type correct {entry.number} roll, its number, and what it really was.", "dim")


def index(each: Iterable[Entry]) -> None:
    """One line an entry, for finding the number of one to correct."""
    for entry in each:
        if entry.number:
            kinds = {event.kind for event in entry.events}
            results = [
                kind for kind in ("hit", "miss", "sunk") if kind in kinds and (kind != "miss" or "hit" not in kinds)
            ]
            came = "no longer stands" if "void" in kinds else ", ".join(results)
            show.ruled(f"#{entry.number}", Text.assemble(entry.line, (f"  {came}", "dim")))


def decision(view: View) -> None:
    """Whose turn it is, and the orders that stand unless they are changed."""
    heading = f"Turn {view['turn']} of {view['turns']}, {view['phases'][view['phase']].lower()}. "
    show.out.print(Text.assemble("\n", (heading, "bold cyan"), view["prompt"]))
    if view["lesson"]:
        show.line(view["lesson"], "green")
    if view["acting"] is None or view["doing"] == "wait":
        return
    if view["doing"] in ("search", *_ON_THE_CHART):
        _lookouts(view)
    ours = [group for group in view["groups"] if group["side"] == view["acting"] and group["ships"]]
    for group in ours:
        if group["order"]:
            foe = _nearest_enemy(view, by_number(view)[group["ships"][0]])
            show.ruled("  >", Text.assemble((group["name"], "bold"), f" {group['order']}.", (foe, "dim")))
    firing = [ship for ship in view["ships"] if ship["side"] == view["acting"] and ship["order"]]
    for ship in firing:
        show.ruled("  >", Text.assemble((ship["name"], "bold"), f": {ship['order']}."))
    if view["doing"] == "move":
        _way_out(view, view["acting"])
    if view["doing"] == "pick":
        show.line("Type pick and the boats, as in pick mas=4 elco=2.")
    elif not firing and not any(group["order"] for group in ours):
        show.line("The captain would hold fire. To see the odds, type look and a name.")
    steam = " Or type steam on, to go on until something happens." if view.get("may_steam_on") else ""
    show.line(f"Change any order, or press Enter to carry them out.{steam}", "dim")


def _lookouts(view: View) -> None:
    """The contacts and, for steering by, the latest marks or the reports that come before any."""
    steering = view["doing"] in ("move", "search")
    wanted = ("in sight", "lost") if view["doing"] == "move" else ("in sight",)
    contacts = [each for each in view.get("contacts", ()) if each["status"] in wanted]
    contacts.sort(key=lambda each: (each["status"] != "in sight", -each["turn"]))
    for contact in contacts[:_MOST_CONTACTS]:
        where = _from_nearest(view, contact["x"], contact["y"])
        show.ruled("  ?", Text.assemble((contact["name"], "bold"), f": {contact['says']}.", (where, "dim")))
    if len(contacts) > _MOST_CONTACTS:
        show.ruled("  ?", Text(f"And {len(contacts) - _MOST_CONTACTS} more. Type ships to see them all.", "dim"))
    if steering and view["acting"] is not None and not has_met(view, view["acting"]):
        _told(view, view["acting"], from_ships=view["doing"] == "move")


def _afloat(view: View) -> list[ShipView]:
    return [ship for ship in view["ships"] if ship["side"] == view["acting"] and ship["status"] == "afloat"]


def _from_nearest(view: View, x: float, y: float) -> str:
    """Empty in a night of raids, where places play no part."""
    own = [ship for ship in _afloat(view) if "x" in ship]
    if not own or view["doing"] in _RAIDING:
        return ""
    ship = min(own, key=lambda each: hypot(x - each["x"], y - each["y"]))
    return f" {_range_and_bearing(view, ship, x, y)} from {ship['name']}."


def _way_out(view: View, side: int) -> None:
    """The terminal's chart has no room for an exit line, and no scale from which to find it."""
    line, own = view["sides"][side]["exit"], _afloat(view)
    if line and own and view["board"]["kind"] != "hexes":
        east, north = sin(radians(line["heading"])), cos(radians(line["heading"]))
        ship = min(own, key=lambda each: each["x"] * east + each["y"] * north)
        if (to_go := line["past"] - ship["x"] * east - ship["y"] * north) > 0:
            where = _range_and_bearing(view, ship, ship["x"] + to_go * east, ship["y"] + to_go * north)
            show.ruled("", Text(f"The way out is {where} from {ship['name']}, who has furthest to go.", "dim"))


def _nearest_enemy(view: View, ship: ShipView) -> str:
    enemies: list[ShipView | Contact] = [each for each in view.get("contacts", ()) if each["status"] == "in sight"]
    enemies += [each for each in view["ships"] if each["side"] != ship["side"] and each["status"] == "afloat"]
    if "x" not in ship or not enemies or view["doing"] in _RAIDING:
        return ""
    nearest = min(enemies, key=lambda each: hypot(each["x"] - ship["x"], each["y"] - ship["y"]))
    return f" Nearest enemy: {nearest['name']}, {_range_and_bearing(view, ship, nearest['x'], nearest['y'])}."


def _range_and_bearing(view: View, ship: ShipView, x: float, y: float) -> str:
    east, north, ranges = x - ship["x"], y - ship["y"], ranges_on(view["board"])
    far = round(hypot(east, north) * ranges["per_unit"])
    if not far:
        return "no distance"
    distance = counted(far, "hex", "hexes") if view["board"]["kind"] == "hexes" else f"{far} {ranges['unit']}"
    return f"{distance} off on {round(degrees(atan2(east, north))) % 360:03}°"


def choices(view: View, options: Options) -> None:
    logs = {ship["name"]: ship["condition"] for ship in view["ships"]}
    logs |= {contact["name"]: contact["says"] for contact in view.get("contacts", ())}
    show.line(f"{options['name']}: {logs[options['name']]}" if options["name"] in logs else options["name"], "bold")
    if can := options["steering"]:
        speeds = f"{can['slowest']} to {can['fastest']} knots"
        show.line(f"Heading {can['heading']:03}°. It can turn {can['turning']}° and make {speeds}.")
    else:
        for move in options["moves"][:_MOST_MOVES]:
            show.ruled("  >", Text.assemble((move["order"], "cyan"), f"  {move['label']}"))
    for target in options["targets"]:
        sink = "" if target["sink"] is None else f", {percent(target['sink'])} to sink"
        show.ruled(
            "  >",
            Text.assemble(
                (target["order"], "cyan"), f"  {percent(target['hit'])} to hit{sink}. ", (target["says"], "dim")
            ),
        )
    for choice in options.get("choices", ()):
        _choice(choice)
    sighted = [*view.get("contacts", ()), *(ship for ship in view["ships"] if ship.get("sighted"))]
    only_seen = any(each["name"] == options["name"] for each in sighted)  # what she can do is not known
    if not (only_seen or options["moves"] or options["targets"] or options.get("choices")):
        show.line("It has no move to make and nothing to shoot at just now.", "dim")


def _choice(choice: Choice) -> None:
    show.ruled(
        choice["rule"], Text.assemble((choice["name"], "bold"), (choice["says"] and f" ({choice['says']})", "dim"))
    )
    for each in choice["alternatives"]:
        figures = "; ".join(
            f"{figure['label']} {percent(figure['value']) if figure['chance'] else shown(figure['value'], 2)}"
            for figure in each["figures"]
        )
        line = Text.assemble((each["order"], "cyan"), f"  {each['label']}. ", figures and f"{figures}. ")
        show.ruled("  =" if each["chosen"] else "  >", line + Text(each["says"], "dim"))


def phrases(each: Iterable[Phrase]) -> None:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", max_width=42)
    for phrase in each:
        grid.add_row(phrase["example"], phrase["says"])
    show.out.print(grid)

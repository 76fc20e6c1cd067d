"""The pages that set a battle out: the situation, the set-up, and a briefing for each side."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from math import ceil

from tinfish.core.lists import listed
from tinfish.core.names import spaced
from tinfish.core.numbers import counted, shown
from tinfish.game.setup import AnyReferee
from tinfish.naval.tape import Tape
from tinfish.naval.told_views import change_words, place_words
from tinfish.naval.view_readings import by_number
from tinfish.naval.views import GroupView, ShipView, View, written_speed
from tinfish.printing import fonts
from tinfish.printing.chart import chart, compass
from tinfish.printing.document import Document
from tinfish.printing.flow import Flow
from tinfish.printing.hexes import COLUMN, HexBoard
from tinfish.printing.pages import Pages
from tinfish.printing.panels import Figure, Grid, Lead, Panel, Part, Small
from tinfish.printing.pen import DARK, RULED, Box, Pen

_FACINGS = ("N", "NE", "SE", "S", "SW", "NW")
_SWITCHES = {"fog_of_war": "fog of war", "breaking_off": "groups may break off", "night_tactics": "night tactics"}
_ORDER_LINE = 7.5
_LEAST_CHART, _CHART_HEAD = 80, 12


def paragraphs(text: str) -> list[Part]:
    return [paragraph for paragraph in text.split("\n\n") if paragraph]


def kind_name(kind: str) -> str:
    return "MTB" if kind == "mtb" else spaced(kind)


def terms(pages: Pages, referee: AnyReferee) -> list[Part]:
    """How long the battle lasts, in what conditions, and how it is won."""
    scenario = referee.scenario
    said = [counted(scenario.turns, "turn"), *pages.conditions(referee)]
    said += [words for switch, words in _SWITCHES.items() if scenario.has(switch)]
    said += [change_words(change, referee.book, referee.board()["unit"]) for change in scenario.changes]
    conditions = "; ".join(said)
    draw = f"; a lead of {shown(scenario.margin)} or less is a draw" if scenario.margin else ""
    return [Lead("Conditions.", f"{conditions}."), Lead("Victory.", f"The side with more points wins{draw}.")]


def objectives(view: View) -> list[Part]:
    return [Lead(f"{side['name']}.", " ".join(side["objectives"])) for side in view["sides"] if side["objectives"]]


def whose_eyes(view: View) -> str:
    """For the head of a page that fog of war keeps from some."""
    if "fog" not in view or view["winner"]:
        return ""
    side = view["fog"]["side"]
    return f" · For {'the umpire' if side is None else view['sides'][side]['name']} only"


def print_situation(document: Document, pages: Pages, referee: AnyReferee, view: View, board: HexBoard | None) -> None:
    scenario = referee.scenario
    flow, sources = (
        Flow(document, scenario.title, (scenario.date + whose_eyes(view)).removeprefix(" · "), size=8.5),
        filter(None, scenario.sources.split("\n\n")),
    )
    flow.add(Panel("", [*paragraphs(scenario.briefing), *terms(pages, referee), *objectives(view)]))
    flow.add(Panel("", [*_starting_areas(referee, 0), *_starting_areas(referee, 1)]))
    after = Panel("What really happened", paragraphs(scenario.history)), Panel("", [*map(Small, sources)])
    add_positions(flow, document, pages, referee, view, board, "Set-up", *after)


def _tape(referee: AnyReferee) -> Tape:
    tape: Tape = referee.book.tape(referee.board()["unit"])
    return tape


def _starting_areas(referee: AnyReferee, number: int) -> list[Part]:
    side, tape = referee.scenario.sides[number], _tape(referee)
    areas = {f"{side.name}, keeping its groups in station,": side.area} | {each.name: each.area for each in side.groups}
    return [
        f"{name} may start up to {tape.say(area[0] / 2)} east or west of the place shown, "
        f"and up to {tape.figure(area[1] / 2)} north or south."
        for name, area in areas.items()
        if area
    ]


def _plans(referee: AnyReferee, view: View, number: int) -> list[Part]:
    patrols = [each["says"] for each in view.get("patrols", ()) if each["side"] == number]
    return [*patrols, *_starting_areas(referee, number)]


def _enemy(view: View, number: int) -> list[Part]:
    """Under fog of war a side has only its reports."""
    reports: list[Part] = [report["measured"] for report in view.get("reports", ()) if report["side"] == number]
    if "fog" in view:
        return reports or ["Nothing is known of the enemy's strength or his place."]
    enemy = [ship for ship in view["ships"] if ship["side"] != number]
    return [Lead(f"{view['sides'][1 - number]['name']}:", f"{_strength(enemy)}."), *reports]


def add_positions(
    flow: Flow,
    document: Document,
    pages: Pages,
    referee: AnyReferee,
    view: View,
    board: HexBoard | None,
    title: str,
    *after: Panel,
) -> None:
    """The chart gives up some of its height if that keeps all the rest on its page."""
    groups = [group for group in view["groups"] if group["ships"]]
    if not (groups and pages.is_plotted(referee)):
        rows = [(view["sides"][g["side"]]["name"], g["name"], _names(view, g)) for g in groups]
        flow.add(Panel("The forces", [Grid(("Side", "Group", "Ships"), rows, "l")] if rows else []), *after)
        return
    hexes = view["board"]["kind"] == "hexes"
    places = Panel(
        "Places", _hexes(view, groups, board) if hexes else _measured(document, view, groups, _tape(referee))
    )
    spare = flow.left - flow.needs(places, *after) - _CHART_HEAD
    tallest = spare if spare >= _LEAST_CHART else flow.left - _CHART_HEAD
    drawn = chart(view, flow.width, min(190, tallest) if tallest >= _LEAST_CHART else 150, board)
    flow.add(Panel(title, [drawn]), places, *after)


def _hexes(view: View, groups: Sequence[GroupView], board: HexBoard | None) -> list[Part]:
    """A side's picture has no `board`, whose extent would tell where the enemy is."""
    ships, name = (
        by_number(view),
        board.name if board else lambda x, y: place_words((round(x / COLUMN), y), Tape("hexes")),
    )
    rows = [
        (group["name"], view["sides"][group["side"]]["name"], name(s["x"], s["y"]), _FACINGS[s["heading"] // 60])
        for group in groups
        for s in [ships[group["ships"][0]]]
    ]
    how = "A hex's number on the battle board is its column and then its row."
    if board is None:
        how = "Count columns east or west of the hex that is marked 0, and then hexes north or south."
    elif not all(board.holds(ship["x"], ship["y"]) for ship in view["ships"] if ship["status"] == "afloat"):
        how += " Some of these lie beyond the sheets that are printed: count on from the edge."
    return [Small(how), Grid(("Counter", "Side", "Hex", "Heading"), rows, "llc")]


def _measured(document: Document, view: View, groups: Sequence[GroupView], tape: Tape) -> list[Part]:
    scale, unit = document.scale / tape.size, tape.unit
    rows = [
        (
            str(_number_on_log(view, ship)),
            ship["name"],
            group["name"] if number == group["ships"][0] else "",
            *compass(ship["x"] * scale, ship["y"] * scale),
            f"{ship['heading']:03}°",
            str(ship["speed"]),
        )
        for group in groups
        for number in group["ships"]
        for ship in [by_number(view)[number]]
    ]
    how = "Mark 0, 0 on the table, and measure to each ship's centre."
    if document.scale != 1:
        how += (
            f" The chart is in the rules' {unit}; this table is in real {unit}, {shown(document.scale, 3)} times those."
        )
    head = ("No.", "Ship", "Leader of", f"Across, {unit}", f"Up, {unit}", "Heading", "Knots")
    return [Small(how), Grid(head, rows, "cllr", tight=True)]


def _number_on_log(view: View, ship: ShipView) -> int:
    """Under fog of war each side's logs are numbered from 1, so that they do not count the enemy's."""
    if "fog" not in view or view["fog"]["side"] is not None:
        return ship["number"] + 1
    return sum(each["side"] == ship["side"] for each in view["ships"][: ship["number"] + 1])


def _names(view: View, group: GroupView) -> str:
    return ", ".join(by_number(view)[number]["name"] for number in group["ships"])


def _strength(ships: Sequence[ShipView]) -> str:
    kinds = Counter(ship["kind"] for ship in ships)
    return listed(counted(count, kind_name(kind)) for kind, count in kinds.items()) or "none"


def print_briefing(
    document: Document, pages: Pages, referee: AnyReferee, view: View, number: int, board: HexBoard | None
) -> None:
    scenario, side = referee.scenario, referee.scenario.sides[number]
    note = " · ".join(filter(None, (scenario.title, scenario.date))) + whose_eyes(view)
    flow = Flow(document, f"Briefing: {side.name}", note)
    rows = []
    for group in (group for group in view["groups"] if group["side"] == number and group["ships"]):
        ships = [view["ships"][each] for each in group["ships"]]
        for place, (_, alike) in enumerate(groupby(ships, lambda ship: (ship["kind"], ship["condition"]))):
            first, *rest = alike
            names = ", ".join(ship["name"] for ship in (first, *rest))
            boxes = ", ".join(f"{each['label'].lower().replace('aa', 'AA')} {each['left']}" for each in first["boxes"])
            rows.append(
                (
                    "" if place else group["name"],
                    names,
                    kind_name(first["kind"]),
                    boxes,
                    written_speed(first, first["top_speed"]),
                )
            )
    orders = [*paragraphs(side.briefing), *pages.orders_for(referee, number), *_plans(referee, view, number)]
    points = [Lead("•", objective) for objective in view["sides"][number]["objectives"]]
    flow.add(
        Panel("The situation", paragraphs(scenario.briefing)),
        Panel("Your orders", [*orders, *points]),
        Panel("", terms(pages, referee)),
        Panel("Your force", [Grid(("Group", "Ships", "Kind", "Boxes", "Speed"), rows, "llllc")]),
        Panel("The enemy", _enemy(view, number)),
    )
    spare = flow.left - max(25, _ORDER_LINE * scenario.turns) - 2 * _CHART_HEAD
    if pages.is_plotted(referee) and referee.fog:  # a side has no other page with its places
        add_positions(flow, document, pages, referee, view, board, "Your plan")
    elif pages.is_plotted(referee) and spare >= 60:
        flow.add(Panel("Your plan", [chart(view, flow.width, min(120, spare), board)]))
    if (fit := int((flow.left - 10) / _ORDER_LINE)) >= min(3, scenario.turns):
        turns = min(scenario.turns, 3 * fit)
        lines = ceil(turns / ceil(turns / fit))
        height = min(3 * _ORDER_LINE * lines, flow.left - 10)
        flow.add(Panel("Signal log", [Figure(flow.width, height, lambda pen, box: _ruled(pen, box, turns, lines))]))


def _ruled(pen: Pen, box: Box, turns: int, lines: int) -> None:
    wide = (box.width + 5) / ceil(turns / lines)
    for turn in range(turns):
        x, y = turn // lines * wide, box.top - (turn % lines + 1) * box.height / lines
        pen.line((x, y), (x + wide - 5, y), ink=RULED, weight=0.4)
        pen.text((x, y + 1.5), f"Turn {turn + 1}", 6.5, fonts.BOLD, ink=DARK)

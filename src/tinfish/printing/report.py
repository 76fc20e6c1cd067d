"""The after-action report: track chart, losses, and each side's luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import sqrt

from tinfish.core.events import Event
from tinfish.core.numbers import shown
from tinfish.game.game import Game
from tinfish.naval.views import Boxes, View
from tinfish.printing.briefings import kind_name, paragraphs
from tinfish.printing.chart import Track, chart
from tinfish.printing.document import Document
from tinfish.printing.flow import Flow
from tinfish.printing.pages import Pages
from tinfish.printing.panels import Figure, Grid, Lead, Panel, Part, Small
from tinfish.printing.pen import BLACK, DARK, WHITE, Box, Pen, Point

Story = Sequence[tuple[int, Event]]  # each event that stands, with its turn


@dataclass
class Luck:
    dice: int = 0
    hits: int = 0
    expected: float = 0
    variance: float = 0

    def add(self, dice: int, hits: int, expected: float) -> None:
        self.dice, self.hits, self.expected = self.dice + dice, self.hits + hits, self.expected + expected
        self.variance += expected * (1 - expected / dice) if dice else 0

    @property
    def verdict(self) -> str:
        """Half a hit is allowed for, since hits come whole."""
        over, spread = self.hits - self.expected, sqrt(max(0, self.variance))
        if abs(over) - 0.5 <= spread:
            return "as expected"
        luck = "lucky" if over > 0 else "unlucky"
        return f"very {luck}" if abs(over) - 0.5 > 2 * spread else luck


def print_report(document: Document, pages: Pages, game: Game) -> None:
    view, story = game.view(sides=()), list(story_of(game))
    flow = Flow(document, view["title"], "After-action report")
    points = ", ".join(f"{side['name']} {shown(side['score'])}" for side in view["sides"])
    result = view["verdict"] or f"The battle is not over. Points so far: {points}."
    flow.add(Panel("", [Lead(f"Turn {view['turn']} of {view['turns']}.", result), _balance(game, view)]))
    luck = _luck(view, story)
    if pages.is_plotted(game.referee):
        tracks, hits = tracks_of(_opening(game), story)
        note = Small("Each track is that of a group's leader, from a dot. The small numbers are the ends of turns.")
        tallest = max(110, flow.left - flow.needs(luck) - 19)
        flow.add(Panel("Track chart", [chart(view, flow.width, tallest, None, tracks, hits), note]))
    flow.add(luck, _sightings(view, story), _losses(view, story), _torpedoes(view, story))
    flow.add(Panel("What really happened", paragraphs(game.scenario.history)))


def story_of(game: Game) -> Iterator[tuple[int, Event]]:
    """An entry's own turn is the one that it leads into, so turns are counted from the events."""
    turn = 1
    for entry in game.shared_seat("umpire").log():
        for event in entry.events:
            turn = event.facts.get("turn", turn) if event.kind == "turn" else turn
            yield turn, event


def _opening(game: Game) -> View:
    """The battle just before its first move. Any earlier, and a side may still have had boats to pick."""
    still = takewhile(
        lambda entry: all(event.kind != "move" for event in entry.events), game.shared_seat("umpire").log()
    )
    return game.view((), max((entry.moment for entry in still if entry.moment), default=1))


def tracks_of(opening: View, story: Story) -> tuple[list[Track], list[Point]]:
    """Each group's track, and the place of each torpedo hit."""
    at = {ship["number"]: (ship["x"], ship["y"]) for ship in opening["ships"]}
    sides = {number: group["side"] for number, group in enumerate(opening["groups"])}
    ship_sides = {ship["number"]: ship["side"] for ship in opening["ships"]}
    tracks: dict[int, Track] = {}
    hits = []
    for turn, event in story:
        facts = event.facts
        if event.kind == "move" and facts.get("places"):
            places = {number: (x, y) for number, x, y, *_ in facts["places"]}
            leader, group = next(iter(places)), facts.get("group", -1)
            side = sides.get(group, ship_sides.get(leader, 0))
            track = tracks.setdefault(group, Track(side, [at.get(leader, places[leader])]))
            track.points.append(places[leader])
            track.turns[turn] = places[leader]
            at |= places
        elif facts.get("weapon") == "torpedo" and facts.get("hits") and facts.get("target") in at:
            hits.append(at[facts["target"]])
    return list(tracks.values()), hits


def luck_of(view: View, story: Story) -> dict[tuple[int, str], Luck]:
    """By side, and then torpedoes or guns."""
    luck: dict[tuple[int, str], Luck] = defaultdict(Luck)
    for _, event in story:
        facts = event.facts
        if "expected" in facts and "shooter" in facts:
            arm = "torpedoes" if facts.get("weapon") == "torpedo" else "guns"
            luck[view["ships"][facts["shooter"]]["side"], arm].add(facts["dice"], facts["hits"], facts["expected"])
    return dict(sorted(luck.items()))


def _balance(game: Game, view: View) -> Grid:
    records = [side.record for side in game.scenario.sides]
    real = any(record is not None for record in records)
    rows = []
    for number, side in enumerate(view["sides"]):
        ships = [ship for ship in view["ships"] if ship["side"] == number]
        hulls = [(ship["status"] == "sunk", boxes) for ship in ships for boxes in ship["boxes"][:1]]
        sunk = sum(gone for gone, _ in hulls)
        damaged = sum(not gone and not _untouched(boxes) for gone, boxes in hulls)
        figures = (
            shown(side["score"]),
            len(ships),
            sunk,
            damaged,
            *(["–" if records[number] is None else records[number]] if real else []),
        )
        rows.append((side["name"], *map(str, figures)))
    return Grid(("Side", "Points", "Ships", "Sunk", "Hull damaged", *(["Lost in history"] if real else [])), rows)


def _luck(view: View, story: Story) -> Panel:
    luck = luck_of(view, story)
    if not luck:
        return Panel("Luck", ["Nobody has rolled to hit."])

    def bars(each: Luck) -> Figure:
        def paint(pen: Pen, box: Box) -> None:
            most = max(1, each.hits, each.expected)
            pen.box(Box(0, 1.8, box.right * each.hits / most, 3.4), BLACK, BLACK)
            pen.box(Box(0, -0.3, box.right * each.expected / most, 1.3), DARK, WHITE)

        return Figure(30, 3.4, paint)

    rows: list[Sequence[str | Figure]] = [
        (view["sides"][side]["name"], arm, str(e.dice), str(e.hits), f"{e.expected:.1f}", bars(e), e.verdict)
        for (side, arm), e in luck.items()
    ]
    how = (
        "Black bars are hits, and white bars the hits that those shots make on average. Lucky or unlucky is more than "
        "one standard deviation away, and very is more than two. Only rolls to hit count, not rolls for damage."
    )
    return Panel("Luck", [Grid(("Side", "Arm", "Dice", "Hits", "Expected", "", "Luck"), rows, "llcccl"), Small(how)])


def _sightings(view: View, story: Story) -> Panel:
    """Under fog of war: when the other side first saw each ship, and what it made of her."""
    if "fog" not in view:
        return Panel("", [])
    first: dict[int, int] = {}
    for turn, event in story:
        if event.kind == "sighted":
            first.setdefault(event.facts["ship"], turn)
    rows = [
        (ship["name"], view["sides"][ship["side"]]["name"], str(first.get(ship["number"], "–")), ship["known_as"])
        for ship in view["ships"]
    ]
    return Panel("What the enemy knew", [Grid(("Ship", "Side", "Sighted in turn", "Known to him as"), rows, "llcl")])


def _losses(view: View, story: Story) -> Panel:
    sinkings = {e.facts.get("ship"): (turn, e.facts.get("cause")) for turn, e in story if e.kind == "sunk"}
    harmed = {event.facts.get("ship") for _, event in story if event.kind in ("damage", "umpire")}
    rows = []
    for ship in sorted(view["ships"], key=lambda ship: (ship["side"], ship["status"] != "sunk")):
        fate = ship["condition"] + {"through": "; got through", "gone": "; left the battle"}.get(ship["status"], "")
        if ship["status"] == "sunk":
            turn, cause = sinkings.get(ship["number"], (0, ""))
            fate = "SUNK" + (f" in turn {turn}" if turn else "") + (f", by {cause}" if cause else "")
        elif ship["number"] not in harmed and all(map(_untouched, ship["boxes"][:1])):
            continue
        rows.append((ship["name"], view["sides"][ship["side"]]["name"], kind_name(ship["kind"]), fate))
    parts: list[Part] = [Grid(("Ship", "Side", "Kind", "Fate"), rows, "l") if rows else "No ship has been harmed."]
    return Panel("Losses and damage", parts)


def _torpedoes(view: View, story: Story) -> Panel:
    names = [ship["name"] for ship in view["ships"]]
    hits = Counter[tuple[int, str, int]]()
    for turn, event in story:
        facts = event.facts
        if facts.get("weapon") == "torpedo" and facts.get("hits") and {"shooter", "target"} <= facts.keys():
            hits[turn, facts.get("counter") or names[facts["shooter"]], facts["target"]] += facts["hits"]
    rows = [(str(turn), by, names[on], str(n)) for (turn, by, on), n in hits.items()]
    return Panel("Torpedoes that struck", [Grid(("Turn", "From", "On", "Hits"), rows, "cllc")] if rows else [])


def _untouched(boxes: Boxes) -> bool:
    return boxes["left"] == boxes["full"] and not boxes.get("half")

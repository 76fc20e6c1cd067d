"""A chart of a battle: where the ships are and, for a report, where they went."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, dist, floor, log10

from reportlab.lib.units import mm

from tinfish.core.numbers import shown
from tinfish.naval.tape import tape_for
from tinfish.naval.views import ShipView, View, ranges_on
from tinfish.printing import fonts
from tinfish.printing.hexes import COLUMN, HexBoard, edges, exit_lines, nearest_on
from tinfish.printing.logs import SIDE_FILLS
from tinfish.printing.panels import Figure
from tinfish.printing.pen import BLACK, CENTRE, DARK, MID, RIGHT, RULED, WHITE, Box, Pen, Point, around, towards

_DASHES = ((), (3.2, 1.8))
_LEGEND, _AXIS = 7.0, 7.0
_SMALLEST_HEX = 3.0  # mm; any smaller, and the grid is only a grey wash
_MOST_LABELS = 40


@dataclass
class Track:
    side: int
    points: list[Point]
    turns: dict[int, Point] = field(default_factory=dict)  # where each turn left it


def compass(x: float, y: float) -> tuple[str, str]:
    def along(far: float, ways: str) -> str:
        return f"{shown(abs(far), 1)} {ways[far < 0]}" if round(far, 1) else "0"

    return along(x, "EW"), along(y, "NS")


def chart(
    view: View,
    width: float,
    tallest: float,
    board: HexBoard | None = None,
    tracks: Sequence[Track] = (),
    hits: Sequence[Point] = (),
) -> Figure:
    """With `tracks` it shows the sunk too. `board` numbers the hexes as the printed board does."""
    ships = [ship for ship in view["ships"] if ship["status"] == "afloat" or (tracks and ship["status"] != "gone")]
    places = [_at(ship) for ship in ships] + [point for track in tracks for point in track.points] or [(0, 0)]
    places += [nearest_on(side["exit"], places[0]) for side in view["sides"] if side["exit"]]
    places += _known_places(view)
    xs, ys = [x for x, _ in places], [y for _, y in places]
    least = 7 if view["board"]["kind"] == "hexes" else 30
    wide, high = (max(least, max(each) - min(each)) for each in (xs, ys))
    frame_width, extra = width - _AXIS - 1, _LEGEND + 4.5
    scale = min((frame_width - 34) / wide, (tallest - extra - 22) / high)
    height = min(tallest, max(0.8 * tallest, high * scale + extra + 34))
    frame = Box(_AXIS + 1, extra, width, height)
    area = around(((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), frame.width / scale, frame.height / scale)
    return Figure(width, height, lambda pen, _: _Chart(pen, view, frame, area, board).draw(ships, tracks, hits))


def _at(ship: ShipView) -> Point:
    return ship["x"], ship["y"]


def _known_places(view: View) -> Iterator[Point]:
    """The reach of the contacts, the reports and the patrol lines, and the point that they are measured from."""
    yield from [(0, 0)] if "fog" in view else []
    yield from ((contact["x"], contact["y"]) for contact in view.get("contacts", ()))
    yield from (point for patrol in view.get("patrols", ()) for point in patrol["points"])
    for report in view.get("reports", ()):
        if "x" in report:
            yield from (towards((report["x"], report["y"]), way, report["within"]) for way in (0, 90, 180, 270))


def _round_step(least: float) -> float:
    power: float = 10 ** floor(log10(least))
    return next(step * power for step in (1, 2, 5, 10) if step * power >= least)


class _Chart:
    def __init__(self, pen: Pen, view: View, frame: Box, area: Box, board: HexBoard | None) -> None:
        self.pen, self.view, self.frame, self.area, self.board = pen, view, frame, area, board
        self.scale = frame.width / area.width
        self.hexes = view["board"]["kind"] == "hexes"
        self.taken: list[Box] = []  # what a label must not hide

    def place(self, at: Point) -> Point:
        frame, area = self.frame, self.area
        return frame.left + (at[0] - area.left) * self.scale, frame.bottom + (at[1] - area.bottom) * self.scale

    def draw(self, ships: Sequence[ShipView], tracks: Sequence[Track], hits: Sequence[Point]) -> None:
        pen = self.pen
        self._hex_grid() if self.hexes and self.scale >= _SMALLEST_HEX else self._square_grid()
        self._north()
        labels = []
        for side, start, end in exit_lines(self.view, self.area):
            pen.line(self.place(start), self.place(end), ink=DARK, weight=1.3, dash=(7, 2, 1.3, 2))
            near = (start[0] + (end[0] - start[0]) * 0.15, start[1] + (end[1] - start[1]) * 0.15)
            labels.append((f"{side}: way out", self.place(near), fonts.ITALIC))
        for track in tracks:
            self._track(track)
        for hit in hits:
            self._star(self.place(hit))
        labels += [*self._what_is_known(), *self._ships(ships)]
        for text, at, font in labels[:_MOST_LABELS]:
            self._label(fonts.shortened(text, 6.5, 48, font), at, font)
        self._turn_numbers(tracks)
        pen.box(self.frame, weight=0.9)
        self._legend(bool(tracks))

    def _square_grid(self) -> None:
        board = self.view["board"]
        size = tape_for(board["unit"], ranges_on(board)["unit"]).size
        marked = _round_step(13 / self.scale / size)
        pen, frame, area, step = self.pen, self.frame, self.area, marked * size
        for n in range(ceil(area.left / step), floor(area.right / step) + 1):
            x = self.place((n * step, 0))[0]
            pen.line((x, frame.bottom), (x, frame.top), ink=RULED if n else MID, weight=0.3 if n else 0.6)
            if x < frame.right - 5:
                pen.text((x, frame.bottom - 3), compass(n * marked, 0)[0], 5.5, align=CENTRE, ink=DARK)
        for n in range(ceil(area.bottom / step), floor(area.top / step) + 1):
            y = self.place((0, n * step))[1]
            pen.line((frame.left, y), (frame.right, y), ink=RULED if n else MID, weight=0.3 if n else 0.6)
            pen.text((frame.left - 0.8, y - 0.7), compass(0, n * marked)[1], 5.5, align=RIGHT, ink=DARK)

    def _hex_grid(self) -> None:
        pen, area, board = self.pen, self.area, self.board
        pen.lines(((self.place(start), self.place(end)) for start, end in edges(area)), RULED, 0.35)
        if board is None:
            if "fog" in self.view and area.holds(around((0, 0), 1, 1)):  # a side's places are counted from it
                pen.centred(self.place((0, 0)), "0", 7, fonts.BOLD, DARK)
            return
        for column in range(ceil(area.left / COLUMN + 0.3), floor(area.right / COLUMN - 0.3) + 1):
            if (number := board.column(column * COLUMN)) > 0 and (self.scale > 4.5 or number % 2):
                at = (self.place((column * COLUMN, 0))[0], self.frame.bottom - 3)
                pen.text(at, f"{number:02}", 5.5, align=CENTRE, ink=DARK)
        for y in range(ceil(area.bottom + 0.5), floor(area.top) + 1):
            if (number := board.row(y)) > 0:
                at = (self.frame.left - 0.8, self.place((0, y - 0.25))[1] - 0.7)
                pen.text(at, f"{number:02}", 5.5, align=RIGHT, ink=DARK)

    def _north(self) -> None:
        x, y = self.frame.right - 6, self.frame.top - 10
        self.pen.shape([(x, y + 4.5), (x + 1.7, y - 2), (x, y - 0.7)], fill=BLACK)
        self.pen.shape([(x, y + 4.5), (x - 1.7, y - 2), (x, y - 0.7)], fill=WHITE)
        self.pen.text((x, y + 5.5), "N", 7, fonts.SERIF, CENTRE)
        self.taken.append(around((x, y + 3), 6, 12))

    def _what_is_known(self) -> list[tuple[str, Point, str]]:
        """Draw the smoke, the patrol lines, the reports and the contacts, and return the labels that they need."""
        pen, view, labels = self.pen, self.view, []
        for smoke in view.get("smoke", ()):
            pen.line(*map(self.place, smoke["points"]), ink=RULED, weight=max(2, smoke["width"] * self.scale * mm))
        for patrol in view.get("patrols", ()):
            ends = [self.place(point) for point in patrol["points"]]
            pen.line(*ends, ink=DARK, weight=0.9, dash=(0.9, 2.2))
            labels.append((f"Patrol of {patrol['group']}", ends[-1], fonts.ITALIC))
        for report in view.get("reports", ()):
            if "x" in report:
                at = self.place((report["x"], report["y"]))
                pen.circle(at, max(2.5, report["within"] * self.scale), MID)
                pen.centred(at, "?", 9, fonts.BOLD, DARK)
                self.taken.append(around(at, 3, 4))
                labels.append((f"Reported to {view['sides'][report['side']]['name']}", at, fonts.ITALIC))
        for contact in view.get("contacts", ()):
            at, in_sight = self.place((contact["x"], contact["y"])), contact["status"] == "in sight"
            if contact["status"] == "sunk":
                self._wreck(at, contact["side"])
            else:
                corners = [towards(at, way, 1.8) for way in (0, 90, 180, 270)]
                pen.shape(corners, BLACK if in_sight else MID, SIDE_FILLS[contact["side"]] if in_sight else None)
            self.taken.append(around(at, 3.6, 3.6))
            name = contact["name"] if in_sight else f"{contact['name']}, turn {contact['turn']}"
            labels.append((name, at, fonts.BOLD if in_sight else fonts.ITALIC))
        return labels

    def _track(self, track: Track) -> None:
        points = [self.place(point) for point in track.points]
        self.pen.line(*points, weight=0.7, dash=_DASHES[track.side])
        self.pen.circle(points[0], 0.9, fill=SIDE_FILLS[track.side])
        self.taken.append(around(points[0], 2.5, 2.5))
        for start, end in pairwise(points):
            steps = ceil(dist(start, end) / 3)
            along = ([a + (b - a) * n / steps for a, b in zip(start, end, strict=True)] for n in range(steps))
            self.taken += [around((x, y), 0.8, 0.8) for x, y in along if len(self.taken) < 1500]

    def _star(self, at: Point) -> None:
        self.pen.shape([towards(at, 22.5 * n, 0.8 if n % 2 else 2) for n in range(16)], fill=WHITE)
        self.taken.append(around(at, 3.4, 3.4))

    def _wreck(self, at: Point, side: int) -> None:
        fill = SIDE_FILLS[side]
        self.pen.circle(at, 1.5, fill=fill)
        self.pen.lines(((towards(at, b, 1.3), towards(at, b + 180, 1.3)) for b in (45, 135)), WHITE - fill, 0.9)

    def _ships(self, ships: Sequence[ShipView]) -> list[tuple[str, Point, str]]:
        """Draw them, and return the labels that they need."""
        length = min(7, max(2.4, self.scale * (0.5 if self.hexes else 1.9)))
        groups = {group["id"]: group["name"] for group in self.view["groups"]}
        labels: dict[str, tuple[str, Point, str]] = {}
        drawn: dict[Point, list[str]] = {}
        for ship in sorted(ships, key=lambda each: each["status"] == "sunk"):
            sunk, sharing = ship["status"] == "sunk", drawn.setdefault(_at(ship), [])
            key = ship["name"] if sunk else ship["group"]
            if key in sharing:
                continue
            # Counters in one hex are set a little apart, so that each can be seen.
            at = towards(self.place(_at(ship)), 90 + 137 * len(sharing), min(2.5, length * 0.55) * bool(sharing))
            sharing.append(key)
            if sunk:
                self._wreck(at, ship["side"])
            else:
                self.pen.hull(at, ship["heading"], length, SIDE_FILLS[ship["side"]])
            self.taken.append(around(at, max(3, length), max(3, length)))
            name = ship["name"] if sunk else groups.get(ship["group"], ship["name"])
            labels.setdefault(f"{sunk} {key}", (name, at, fonts.ITALIC if sunk else fonts.BOLD))
        return list(labels.values())

    def _free_spot(self, at: Point, wide: float, high: float, reaches: Sequence[float]) -> tuple[float, Box]:
        near = around(at, 2 * (wide + reaches[-1]), 2 * (high + reaches[-1]))
        taken = [box for box in self.taken if box.overlap(near)]
        spots: list[tuple[float, int, float, Box]] = []
        for reach in reaches:
            for bearing in (90, 270, 0, 180, 45, 135, 225, 315):
                east, north = towards((0, 0), bearing, 1)
                centre = (
                    at[0] + east * reach + round(east) * wide / 2,
                    at[1] + north * reach + round(north) * high / 2,
                )
                box = around(centre, wide, high)
                hidden = sum(box.overlap(other) for other in taken) + 1000 * (not self.frame.holds(box))
                spots.append((hidden + reach / 20, len(spots), hidden, box))
        return min(spots)[2:]

    def _label(self, text: str, at: Point, font: str) -> None:
        _, box = self._free_spot(at, fonts.width(text, 6.5, font) + 1.2, 2.9, (4, 7, 11, 16, 22))
        nearest = (min(max(at[0], box.left), box.right), min(max(at[1], box.bottom), box.top))
        if (apart := dist(at, nearest)) > 2:
            start = (at[0] + (nearest[0] - at[0]) * 1.7 / apart, at[1] + (nearest[1] - at[1]) * 1.7 / apart)
            self.pen.line(start, nearest, ink=MID, weight=0.35)
        self.pen.box(box, None, WHITE)
        self.pen.centred(box.middle, text, 6.5, font)
        self.taken.append(box)

    def _turn_numbers(self, tracks: Sequence[Track]) -> None:
        every = max(1, self.view["turn"] // 6)
        marks = [(turn, self.place(at)) for track in tracks for turn, at in track.turns.items() if turn % every == 0]
        for turn, at in marks[:150]:
            hidden, box = self._free_spot(at, fonts.width(str(turn), 5) + 0.3, 1.7, (0.9,))
            if hidden < 0.1:
                self.pen.circle(at, 0.45, None, BLACK)
                self.pen.centred(box.middle, str(turn), 5)
                self.taken.append(box)

    def _legend(self, tracked: bool) -> None:
        pen, x, y = self.pen, self.frame.left, 2.5
        for number, side in enumerate(self.view["sides"]):
            if tracked:
                pen.line((x, y), (x + 7, y), weight=0.7, dash=_DASHES[number])
                x += 6
            pen.hull((x + 3, y), 90, 5.5, SIDE_FILLS[number])
            name = fonts.shortened(side["name"], 7, 27 if tracked else 50)
            pen.text((x + 7, y - 0.9), name, 7)
            x += 11 + fonts.width(name, 7)
        if tracked:
            self._star((x + 1, y))
            pen.text((x + 4, y - 0.9), "torpedo hit", 7)
            self._wreck((x + 22, y), 1)
            pen.text((x + 24.5, y - 0.9), "sunk", 7)
        ranges = ranges_on(self.view["board"])
        step = max(1, _round_step(7 * ranges["per_unit"] / self.scale))
        left, right = self.frame.right - step * self.scale / ranges["per_unit"], self.frame.right
        pen.line((left, y + 1), (left, y - 0.6), (right, y - 0.6), (right, y + 1), weight=0.8)
        unit = "hex" if self.hexes and step == 1 else ranges["unit"]
        pen.text((left - 1.5, y - 0.9), f"{shown(step)} {unit}", 7, align=RIGHT)

"""ww1 on paper."""

from dataclasses import replace

from tinfish.core.numbers import counted
from tinfish.game.setup import AnyReferee
from tinfish.naval.views import View
from tinfish.printing.card import print_card
from tinfish.printing.document import Document
from tinfish.printing.pages import LogNotes, Pages
from tinfish.printing.panels import Panel
from tinfish.printing.ww1.arcs import print_arcs
from tinfish.printing.ww1.card import panels
from tinfish.printing.ww1.darkness import panels_for
from tinfish.printing.ww1.markers import print_markers
from tinfish.printing.ww1.sticks import print_sticks
from tinfish.ww1.kernel.gunnery import gun_class
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, Ship, top_speed
from tinfish.ww1.kernel.torpedoes import tubes_facing
from tinfish.ww1.rulebook import ARCS, WW1Rulebook
from tinfish.ww1.shipyard import DIRECTIONS, SIZES


class WW1Pages(Pages):
    templates = ("sticks", "arcs")
    log_advice = "Cross off from the left. The first open hull box shows her top speed, before any steps lost."

    def template(self, document: Document, book: WW1Rulebook, name: str) -> None:
        if name == "sticks":
            print_sticks(document, book, book.guns.in_use)
        else:
            print_arcs(document, book)

    def equipment(self, document: Document, referee: AnyReferee, view: View) -> None:
        ships: list[Ship] = [ship for ship in referee.battle.ships if ship.present or ship.awaited]
        guns = {gun_class(ship, MAIN) for ship in ships if ship.main}
        guns |= {gun_class(ship, SECONDARY) for ship in ships if ship.secondary}
        if more := panels_for(referee.book, referee.scenario):
            print_card(document, more)
        print_sticks(document, referee.book, sorted(guns))
        print_arcs(document, referee.book)
        print_markers(document, referee.book, view)

    def conditions(self, referee: AnyReferee) -> list[str]:
        board = referee.board()
        return [
            "night" if board["night"] else "daylight",
            *(["mist"] if referee.battle.clock.mist else []),
            f"visibility {referee.book.unit.sight(referee.battle.clock.visibility)}",
        ]

    def card(self, book: WW1Rulebook) -> list[Panel]:
        return panels(book)

    def log_notes(self, book: WW1Rulebook, ship: Ship) -> LogNotes:
        rules, size = book.kernel, book.kernel.sizes[ship.size]
        afloat = replace(ship, sunk=False, stopped=False)
        foot = [f"{book.turn.a_move.capitalize()}: {size.turning}°, ±{counted(size.speed_change, 'knot')}."]
        if ship.tubes_fitted:
            facing = (f"{n} {way}" for place, way in enumerate(DIRECTIONS) if (n := tubes_facing(ship, place)))
            loaded = f" ({', '.join(facing)})" if ship.fixed_tubes and ship.tubes else ""
            arc = ARCS[rules.kinds[ship.kind].arc]
            foot.append(f"Tubes: {arc} arc{loaded}, to {book.unit.limit(rules.sticks[ship.torpedo].length)}.")
        return LogNotes(
            about=[f"{SIZES[ship.size]} size"],
            hull=[top_speed(rules, replace(afloat, hull=left, speed_lost=0)) for left in range(ship.hull_boxes, 0, -1)],
            this_turn=f"launched {counted(ship.launched, 'torpedo', 'torpedoes')}" if ship.launched else "",
            speed_unit="knots, by step",
            under_way=top_speed(rules, afloat),
            ticks={"stopped": ship.stopped, "steering jammed": ship.jammed, "fire": ship.fires > 0},
            foot=" ".join(
                foot + ([f"Damage has cost her {counted(ship.speed_lost, 'more step')}."] if ship.speed_lost else [])
            ),
        )

    def for_ship_list(self, book: WW1Rulebook) -> WW1Rulebook:
        """T9 keeps small craft out of a battle, not off the page."""
        return WW1Rulebook(book.settings.restored(book.settings.stored() | {"small_craft": [True, False]}))

    def yards_per_cm(self, book: WW1Rulebook) -> int:
        return book.settings.whole("scale.yards_per_cm")


PAGES = WW1Pages

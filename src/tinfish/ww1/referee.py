"""What a mapped battle and a table game of ww1 share: setting up, and each ship's log."""

from tinfish.core.errors import Refusal, Refused
from tinfish.core.numbers import counted
from tinfish.naval.objectives import award
from tinfish.naval.referee import Referee, status
from tinfish.naval.scenario import forces_of
from tinfish.naval.views import Board, Boxes, ShipView
from tinfish.ww1 import words
from tinfish.ww1.deployment import deploy
from tinfish.ww1.kernel import purposes
from tinfish.ww1.kernel.battle import Battle
from tinfish.ww1.kernel.gunnery import gun_class
from tinfish.ww1.kernel.rules import CM
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, Ship, knots_at, speed_steps, top_speed
from tinfish.ww1.layout import LAYOUT
from tinfish.ww1.rulebook import KINDS, WW1Rulebook

SMALL_CRAFT = ("mtb", "submarine")


class WW1Referee(Referee[WW1Rulebook, Battle]):
    layout = LAYOUT
    carried = (
        *("sunk", "hull_boxes", "hull", "main_boxes", "main", "secondary_boxes", "secondary"),
        *("speed_lost", "tubes_wrecked", "hull_half", "main_half", "secondary_half"),
    )
    turn_rule = "T15"

    def set_up(self) -> None:
        scenario = self.scenario
        forces = forces_of(scenario)
        particulars = [ship for force in forces for ship in force.ships]
        small = [ship.name for ship in particulars if ship.kind in SMALL_CRAFT]
        if small and not self.book.settings.flag("small_craft"):
            message = f"MTBs and submarines ({', '.join(small)}) stay off the table"
            raise Refused(Refusal("T9", f"{message} unless the small craft setting is on."))
        for ship in particulars:
            for guns in (False, True):
                self.book.check_attack(ship, ship, guns)
        self.battle = deploy(self.book, scenario, self.table)
        self.ship_names = [ship.name for ship in particulars]
        self.group_names = [force.name for force in forces]
        award(scenario, self.battle.ships, self.ship_names, self.force_names())

    def force_names(self) -> list[str]:
        return [force.name for force in forces_of(self.scenario) for _ in force.ships]

    def side_rolling(self, purpose: int, roller: int) -> int | None:
        return roller if purpose == purposes.INITIATIVE else self.battle.ships[roller].side

    def board(self) -> Board:
        clock = self.battle.clock
        board = Board(
            kind="none" if self.table else "sea", unit="cm", visibility=clock.visibility / CM, night=clock.night
        )
        if self.book.range_unit:
            board["ranges"] = {"unit": self.book.range_unit, "per_unit": float(CM / self.book.unit.size)}
        return board

    def ship_view(self, ship: Ship, own: bool) -> ShipView:
        rules = self.book.kernel
        main, secondary = (f"{self.book.guns.names[gun_class(ship, battery)]} guns" for battery in (MAIN, SECONDARY))
        boxes = [
            _row(ship, "hull", ", ".join([words.armour(self.book, ship), *self.listed_of(ship)])),
            _row(ship, "main", main),
            _row(ship, "secondary", secondary),
            Boxes(
                key="tubes",
                label="Tubes",
                left=ship.tubes,
                full=ship.tubes_fitted,
                note=f"{words.stick_name(ship)}, {min(ship.tubes_fitted, rules.kinds[ship.kind].launches)} a turn",
            ),
        ]
        names, withdrawing = self.names, ship.present and self.battle.groups[ship.group].withdrawing
        return {
            "number": ship.number,
            "id": names.ship_ids[ship.number],
            "name": self.ship_names[ship.number],
            "kind": KINDS[ship.kind],
            "size": ship.size,
            "side": ship.side,
            "group": names.group_ids[ship.group],
            "status": status(ship),
            "boxes": [each for each in boxes if each["full"]],
            "top_speed": top_speed(rules, ship),
            "speeds": [knots_at(rules, ship, step) for step in range(speed_steps(rules, ship))],
            "troubles": words.troubles(ship) + (["broken off"] if withdrawing else []),
            "condition": words.condition(rules, ship),
            "order": self.ship_order(ship) if own else "",
        }

    def ship_order(self, ship: Ship) -> str:
        """On a table, what she has already done this turn."""
        salvos = (("main", ship.main_salvos), ("secondary", ship.secondary_salvos))
        done = [f"fired {battery}" for battery, fired in salvos if fired]
        if ship.launched:
            done.insert(0, f"launched {counted(ship.launched, 'torpedo', 'torpedoes')}")
        return ", ".join(done)


def _row(ship: Ship, key: str, note: str) -> Boxes:
    boxes = Boxes(
        key=key, label=key.capitalize(), left=getattr(ship, key), full=getattr(ship, f"{key}_boxes"), note=note
    )
    if getattr(ship, f"{key}_half"):
        boxes["half"] = True
    if values := getattr(ship, f"{key}_values"):
        boxes["values"] = list(values)
    return boxes

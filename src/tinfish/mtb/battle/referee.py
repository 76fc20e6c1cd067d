"""What a mapped battle and a table game of mtb share: setting up, picking boats, and each ship's log."""

from collections import Counter as Tally
from dataclasses import replace

from tinfish.core.dice import PlayersDice
from tinfish.core.errors import BadInput, Refusal, Refused
from tinfish.core.events import Event
from tinfish.core.names import fold, look_up
from tinfish.mtb import words
from tinfish.mtb.battle.deployment import Picks, deploy, forces_of, opening_clock, with_navy
from tinfish.mtb.battle.layout import layout_for
from tinfish.mtb.facts import KINDS, WEAPONS, WEATHERS
from tinfish.mtb.forces.allowance import boats_of, listed, read_boats
from tinfish.mtb.kernel import purposes
from tinfish.mtb.kernel.battle import Battle, Watch, in_sight
from tinfish.mtb.kernel.ships import Ship, speed_now
from tinfish.mtb.kernel.sight import is_burning, size_of
from tinfish.mtb.kernel.turn import keep_in_harbour
from tinfish.mtb.rulebook import MTBRulebook
from tinfish.mtb.shipyard import ARMOURS
from tinfish.mtb.speeds import MARKS
from tinfish.naval.kernel.battle import Ending
from tinfish.naval.lines import Sentence
from tinfish.naval.referee import Referee, Verb, status
from tinfish.naval.scenario import Scenario
from tinfish.naval.state import State
from tinfish.naval.views import Board, Boxes, ShipView

PICK = Verb(
    "pick",
    "pick mas=4 elco=2",
    "Choose your boats, where the scenario lets you. Name the flotilla first if there are two.",
    ("choose",),
    alone=True,
    changes_battle=True,
)
ROSTER = Verb("roster", "roster", "List the boats in each counter.", alone=True, any_time=True)


class MTBReferee(Referee[MTBRulebook, Battle]):
    carried = (
        *("sunk", "hull_boxes", "hull", "primary_boxes", "primary", "secondary_boxes", "secondary"),
        *("tertiary_boxes", "tertiary", "aa_boxes", "aa", "speed_lost", "torpedoes_wrecked"),
    )
    turn_rule = "M11"

    def __init__(self, book: MTBRulebook, scenario: Scenario, state: State | None = None) -> None:
        self.layout = layout_for(book)
        super().__init__(book, scenario, state)

    def fill_columns(self) -> None:
        book, forces = self.book, forces_of(self.scenario)
        for ship, name in zip(self.battle.ships, self.ship_names, strict=True):
            force = forces[ship.force][1]
            her = next((each for each in force.ships if each.name == name), None)
            if ship.boat:
                navy = list(book.navies.values())[self.battle.groups[ship.group].navy]
                her = replace(her or book.boat_particulars(list(book.classes)[ship.boat_class]), navy=navy)
            if her:
                ship.columns = book.columns(with_navy(self.scenario, ship.side, force, her))

    def set_up(self) -> None:
        self._lay_out(opening_clock(self.book, self.scenario, self.table), {})

    def _lay_out(self, clock: Watch, picks: Picks) -> None:
        laid = deploy(self.book, self.scenario, clock, picks)
        self.battle, self.ship_names, self.group_names = laid.battle, laid.ship_names, laid.group_names
        keep_in_harbour(self.book.kernel, self.battle)

    def why_over(self) -> str:
        """A night of attacks ends for want of attackers, though the ships may be in plain sight."""
        clock = self.battle.clock
        if clock.ending == Ending.LOST_TOUCH and clock.raiding and clock.sighting:
            return "No boats can attack again"
        return super().why_over()

    def force_names(self) -> list[str]:
        forces = forces_of(self.scenario)
        return [forces[ship.force][1].name for ship in self.battle.ships]

    def boats_in(self, force: int) -> dict[str, int]:
        """How many of each class one of the scenario's groups has, beside any that it lists by name."""
        classes, named = list(self.book.classes), {each.name for each in forces_of(self.scenario)[force][1].ships}
        boats = (ship for ship in self.battle.ships if ship.boat and ship.force == force)
        return dict(Tally(classes[boat.boat_class] for boat in boats if self.ship_names[boat.number] not in named))

    def boat_classes(self) -> list[str]:
        return list(self.book.classes)

    def roster(self, force: int) -> str:
        return listed([boats_of(count, name, self.book.classes) for name, count in self.boats_in(force).items()])

    def pick_boats(self, sentence: Sentence, sides: int) -> list[Event]:
        """Set the battle out again with the boats that a player names. `sides` has a bit for each that may pick."""
        forces = forces_of(self.scenario)
        flotillas = {
            force.name: place for place, (side, force) in enumerate(forces) if force.pick and sides >> side & 1
        }
        if not flotillas:
            raise Refused(Refusal("M2", "Boats are picked before the battle begins, where the scenario allows it."))
        typed = sentence.words.rest().split()
        first = next((place for place, word in enumerate(typed) if "=" in word), len(typed))
        if first == len(typed) or (first == 0 and len(flotillas) > 1):
            flotilla = f"{next(iter(flotillas))} " if len(flotillas) > 1 else ""
            raise BadInput(f"write it like this: pick {flotilla}mas=4 elco=2")
        place = look_up(" ".join(typed[:first]), flotillas, "flotilla") if first else next(iter(flotillas.values()))
        force, picked = forces[place][1], Tally[str]()
        for entry in read_boats(" ".join(typed[first:]), classes=self.book.classes):
            if entry.base and fold(entry.base) != fold(force.base):
                raise BadInput(f"the scenario gives {force.name} its base ({force.base or 'none'}): leave out the @")
            picked[entry.boat_class] += entry.count
        if picked.total() > force.pick:
            raise Refused(Refusal("M2", f"The scenario allows {force.name} {force.pick} boats, not {picked.total()}."))
        others = {each: self.boats_in(each) for each, (_, other) in enumerate(forces) if other.pick}
        self._lay_out(self.battle.clock, others | {place: picked})
        return [Event("force", f"{force.name} is {self.roster(place)}.", "M2"), *self.rosters(place)]

    def rosters(self, force: int | None = None) -> list[Event]:
        """M6: which counter holds which boats."""
        events = []
        for group, name in enumerate(self.group_names):
            boats = [ship for ship in self.members(group) if ship.boat and force in (None, ship.force)]
            if boats:
                text = f"{name} holds {', '.join(self.ship_names[boat.number] for boat in boats)}."
                events.append(Event("roster", text, "M6", facts={"group": group, "ships": [b.number for b in boats]}))
        return events

    def unseen(self, distance: int) -> list[Refusal]:
        clock = self.battle.clock
        sight = f"{words.hexes(distance)} is out of sight: ships can see {words.hexes(clock.sighting)}."
        if clock.fog:  # a contact may be held from farther off, by radar or by her own light
            sight = f"{words.hexes(distance)} is too far to aim: the sighting range is {words.hexes(clock.sighting)}."
        message = sight if clock.sighting else f"There is no combat in a {WEATHERS[clock.weather]}."
        return [] if in_sight(clock, distance) else [Refusal("M10", message)]

    def side_rolling(self, purpose: int, roller: int) -> int | None:
        if purpose in (purposes.INITIATIVE, purposes.CONTACT, purposes.SURPRISE):
            return roller
        if purpose == purposes.DAYLIGHT:
            return next(counter.side for counter in self.battle.groups if counter.boats and counter.navy == roller)
        side = self.battle.ships[roller].side
        return 1 - side if purpose == purposes.NIGHT_DAMAGE else side  # that is keyed by the ship that is hit

    def board(self) -> Board:
        clock = self.battle.clock
        return Board(kind="none" if self.table else "hexes", unit="hexes", visibility=clock.sighting, night=clock.night)

    def ship_view(self, ship: Ship, own: bool) -> ShipView:
        rules, names, parts = self.book.kernel, self.names, self.book.kernel.hull_parts
        view: ShipView = {
            "number": ship.number,
            "id": names.ship_ids[ship.number],
            "name": self.ship_names[ship.number],
            "kind": "mtb" if ship.boat else KINDS[ship.kind],
            "size": size_of(ship),
            "side": ship.side,
            "group": names.group_ids[ship.group],
            "status": status(ship),
            "boxes": [_boxes(ship, part) for part in ("hull", *WEAPONS) if getattr(ship, f"{part}_boxes")],
            "top_speed": speed_now(rules, ship),
            "speeds": [max(0, ship.speed - lost) for lost in range(min(parts, ship.hull_boxes))],
            "troubles": self._troubles(ship),
            "condition": words.condition(rules, ship),
            "order": self.ship_order(ship) if own else "",
        }
        if "on fire" in view["troubles"]:
            view["burning"] = True
        if ship.grade:
            view["speed_mark"] = MARKS[ship.grade]
        return view

    def _troubles(self, ship: Ship) -> list[str]:
        troubles = {
            "dead in the water": ship.stopped,
            "on fire": self.battle.clock.fog and is_burning(self.book.kernel, ship),
            "broken off": ship.present and self.battle.groups[ship.group].withdrawing,
        }
        return [] if ship.sunk else [trouble for trouble, has in troubles.items() if has]

    def ship_order(self, ship: Ship) -> str:
        """On a table, what she has already done in this step."""
        fired = [name for battery, name in enumerate(words.BATTERY_NAMES) if ship.batteries_fired >> battery & 1]
        done = [f"fired {listed(fired)}"] if fired else []
        if ship.raided:
            done.append("has attacked")
        return ", ".join(done)

    def do_roster(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        return self.rosters() or [Event("roster", "No boats are on the board.", "M6")]


def _boxes(ship: Ship, part: str) -> Boxes:
    armour = getattr(ship, f"{part}_armour", 0)
    note = f"{ARMOURS[armour]} armour" if armour else ""
    label = "AA" if part == "aa" else part.capitalize()
    return Boxes(key=part, label=label, left=getattr(ship, part), full=getattr(ship, f"{part}_boxes"), note=note)

"""A ww1 battle on the measured sea: a person's orders, checked and written for the kernel."""

from collections import Counter

from tinfish.core.dice import PlayersDice
from tinfish.core.errors import BadInput, Refusal, Refused
from tinfish.core.events import Event
from tinfish.core.numbers import counted, whole
from tinfish.naval.kernel.battle import NOBODY
from tinfish.naval.kernel.orders import Mark
from tinfish.naval.kernel.turn_loop import turn_loop
from tinfish.naval.lines import Sentence, Unit, Words
from tinfish.naval.map_referee import MAP_VERBS
from tinfish.naval.ordering import Kernel
from tinfish.naval.referee import Verb
from tinfish.naval.scenario import forces_of
from tinfish.naval.views import Options, ShipView
from tinfish.ww1 import dark_words, options, words
from tinfish.ww1.battle_log import BattleLog
from tinfish.ww1.dark_orders import DARK_VERBS, DarkOrders
from tinfish.ww1.kernel import captain, fire, random_captain, turn
from tinfish.ww1.kernel.battle import detach, phase
from tinfish.ww1.kernel.geometry import bearing_of, range_to
from tinfish.ww1.kernel.lights import can_light
from tinfish.ww1.kernel.orders import (
    BothOrders,
    Course,
    Fire,
    Orders,
    hold_fire,
    order_guns,
    order_launch,
    order_light,
    target_of,
)
from tinfish.ww1.kernel.rules import CM, Phase
from tinfish.ww1.kernel.ships import Ship
from tinfish.ww1.layout import STANCES
from tinfish.ww1.measures import MOST_TORPEDOES
from tinfish.ww1.order_words import course_words, fire_words, handling_of, plan, torpedo_aim
from tinfish.ww1.rulebook import BATTERIES

_PROMPTS = {
    "move": "give each division its heading and speed for {share}",
    "torpedoes": "choose your launches, if any",
    "gunnery": "choose targets for the guns, if any",
}


class WW1OnMap(DarkOrders):
    sighting_rule = "T17"
    kernel = Kernel(
        package="tinfish.ww1.kernel",
        steps=turn.STEPS,
        loop=turn_loop(turn.STEPS),
        give_orders=captain.give_orders,
        give_random_orders=random_captain.give_random_orders,
        stances=STANCES,
    )
    verbs = (
        Verb(
            "steer",
            "GROUP steer 135 25kn",
            "A heading, and a speed if you like. Add together to turn as one.",
            ("course", "heading"),
        ),
        Verb(
            "port",
            "GROUP port 45",
            "Turn so many degrees. A ship that is named by herself leaves her division.",
            ("left",),
        ),
        Verb("starboard", "GROUP starboard 30 together", "The same, the other way.", ("right", "stbd")),
        Verb("speed", "GROUP speed 20", "Knots, or full."),
        Verb(
            "launch",
            "GROUP launch TARGET x2",
            "Torpedoes at a ship or a division; all she may, if no count. Add can-hit to spare a hopeless shot.",
            ("torpedo",),
        ),
        Verb(
            "fire",
            "GROUP fire TARGET",
            "Guns at a ship or a division. Add main or secondary for one battery.",
            ("guns",),
        ),
        Verb("hold", "SHIP hold", "Hold her fire or, in a move, her course."),
        *DARK_VERBS,
        *MAP_VERBS,
    )

    def narrator(self, dice: PlayersDice) -> BattleLog:
        return BattleLog(self, dice)

    def phases(self) -> list[str]:
        return self.book.turn.names()

    def doing(self) -> str:
        return Phase(phase(self.book.kernel, self.battle.clock)).name.lower()

    def task(self, side: int) -> str:
        return _PROMPTS[self.doing()].format(share=self.book.turn.share)

    def vocabulary(self) -> list[str]:
        return ["together", "succession", "full", options.CAN_HIT, *BATTERIES]

    def members(self, group: int) -> list[Ship]:
        return super().members(group)[:: -1 if self.battle.groups[group].backwards else 1]

    def options_of(self, unit: Unit, may_order: bool) -> Options:
        return options.options_of(self, unit, may_order)

    def run_at(self, speed: int) -> float:
        return speed * self.book.length("scale.cm_per_knot") / CM

    def ship_view(self, ship: Ship, own: bool) -> ShipView:
        view = super().ship_view(ship, own)
        view["x"], view["y"] = round(ship.x / CM, 2), round(ship.y / CM, 2)
        view["heading"], view["speed"] = ship.heading, ship.speed
        if ship.fires and not ship.sunk:
            view["burning"] = True
        return view

    def ship_order(self, ship: Ship) -> str:
        return course_words(self, [ship]) if ship.number in self.alone else fire_words(self, ship)

    def group_order(self, group: int) -> str:
        return course_words(self, self.members(group)) if self.doing() == "move" else ""

    def opening_orders(self) -> BothOrders:
        ships, groups = self.battle.ships, self.battle.groups
        first, second = (
            Orders([Course() for _ in groups], [Fire() for _ in ships], [Mark() for _ in ships]) for _ in range(2)
        )
        for group, force in enumerate(forces_of(self.scenario)):
            leader = ships[groups[group].leader]
            course = Course(heading=leader.heading, speed=leader.speed, together=force.formation == "line-abreast")
            (first, second)[leader.side].groups[group] = course
        return first, second

    def order_alone(self, ship: Ship) -> Course:
        return Course(heading=ship.heading, speed=ship.speed)

    def detach(self, ship: Ship) -> None:
        detach(self.battle, self.orders[ship.side], ship)

    def cut_illegal_orders(self, side: int) -> list[str]:
        rules, battle, cut = self.book.kernel, self.battle, []
        for ship in self.own_ships(side):
            order = self.ship_orders(ship)
            if order.torpedo_target != NOBODY:
                target = battle.ships[order.torpedo_target]
                most = fire.can_launch(rules, battle, ship, target) if target.present else 0
                if most < order.torpedo_count:
                    order_launch(order, target.number if most else NOBODY, most)
                    cut.append(self.ship_names[ship.number])
            else:
                order.torpedo_count = 0
            for battery in range(len(BATTERIES)):
                if (number := target_of(order, battery)) != NOBODY:
                    target = battle.ships[number]
                    if not (target.present and fire.can_fire(rules, battle, ship, target, battery)):
                        order_guns(order, battery, NOBODY)
                        cut.append(self.ship_names[ship.number])
            if order.light_target == NOBODY:
                order.light = 0
            elif not can_light(rules, battle, ship, battle.ships[order.light_target], order.light):
                order_light(order, 0, NOBODY)
                cut.append(self.ship_names[ship.number])
        return cut

    def do_steer(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        heading = _degrees(sentence.words, 360, "the heading") % 360
        return self._helm(sentence, heading, _speed(sentence.words))

    def do_port(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        return self._turn(sentence, -1)

    def do_starboard(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        return self._turn(sentence, 1)

    def do_speed(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        speed = _speed(sentence.words)
        if speed is None:
            raise BadInput("give the speed in knots, or full")
        return self._helm(sentence, None, speed)

    def do_hold(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        ships = self.ships_of(sentence.subject)
        sentence.words.has("fire", "course")
        if self.doing() == "move":
            return self._helm(sentence, self.staying(ships)[0].heading, None)
        for ship in ships:
            hold_fire(self.ship_orders(ship))
        return self.acknowledge(ships)

    def do_launch(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        self.only_when("torpedoes", "launch", sentence)
        rules, battle = self.book.kernel, self.battle
        shooters, targets = self.ships_of(sentence.subject), self.enemies(sentence)
        typed = sentence.words.count() or sentence.words.number()
        count = whole(typed, 1, MOST_TORPEDOES) if typed else None
        ordered, shared, sparing = [], Counter[int](), sentence.words.has(options.CAN_HIT)
        self.name_conditions(sentence, shooters)
        for shooter in shooters:
            able = [target for target in targets if fire.can_launch(rules, battle, shooter, target) >= (count or 1)]
            able = [
                target
                for target in able
                if not sparing or fire.torpedo_tenths(rules, battle, shooter, target, plan(self, shooter, target))
            ]
            if able:
                aims = {each.number: torpedo_aim(self, shooter, each) for each in able}
                target = min(
                    able, key=lambda each: (aims[each.number].modifier - aims[each.number].needed, shared[each.number])
                )
                order_launch(
                    self.ship_orders(shooter), target.number, count or fire.can_launch(rules, battle, shooter, target)
                )
                shared[target.number] += 1
                ordered.append(shooter)
        if not ordered:
            shooter, target = _nearest_pair(shooters, targets)
            name, distance = self.ship_names[shooter.number], range_to(shooter, target)
            broken = words.launch_refusals(
                self.book, name, shooter, count or 1, distance, bearing_of(rules, shooter, target)
            )
            raise Refused(
                *(
                    broken + self._unseen(shooter, target)
                    or [Refusal("T3", f"No roll could hit {self.ship_names[target.number]}.")]
                )
            )
        return self.acknowledge(ordered)

    def do_fire(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        self.only_when("gunnery", "fire", sentence)
        rules, battle = self.book.kernel, self.battle
        shooters, targets = self.ships_of(sentence.subject), self.enemies(sentence)
        batteries = [BATTERIES.index(name) for name in sentence.words.among(BATTERIES) or BATTERIES]
        ordered, shared = {}, Counter[int]()
        sparing = sentence.words.has(options.CAN_HIT)
        self.name_conditions(sentence, shooters)

        def able_to(shooter: Ship, target: Ship, battery: int) -> bool:
            if sparing:
                return fire.can_straddle(rules, battle, shooter, target, battery, plan(self, shooter, target))
            return fire.can_fire(rules, battle, shooter, target, battery)

        for shooter in shooters:
            for battery in batteries:
                if able := [each for each in targets if able_to(shooter, each, battery)]:
                    target = min(able, key=lambda each: (shared[each.number], range_to(shooter, each)))
                    order_guns(self.ship_orders(shooter), battery, target.number)
                    shared[target.number] += 1
                    ordered[shooter.number] = shooter
        if not ordered:
            shooter, target = _nearest_pair(shooters, targets)
            name = self.ship_names[shooter.number]
            if any(fire.can_fire(rules, battle, shooter, target, battery) for battery in batteries):
                raise Refused(Refusal("T14", f"No roll could straddle {self.ship_names[target.number]}."))
            raise Refused(
                *(self._unseen(shooter, target) or [words.gun_refusal(self.book, name, shooter, b) for b in batteries])
            )
        return self.acknowledge(list(ordered.values()))

    def _turn(self, sentence: Sentence, way: int) -> list[Event]:
        heading = self.staying(self.ships_of(sentence.subject))[0].heading + way * _degrees(
            sentence.words, 180, "the turn"
        )
        return self._helm(sentence, heading % 360, _speed(sentence.words))

    def _helm(self, sentence: Sentence, heading: int | None, speed: str | None) -> list[Event]:
        self.only_when("move", "steer", sentence)
        ships = self.staying(self.ships_of(sentence.subject))
        name = self.name_of_steered(ships)
        if self.battle.groups[ships[0].group].withdrawing:
            raise Refused(Refusal("T20", f"{name} has broken off, and steams away whatever it is told."))
        course, top = self.order_to_change(ships), handling_of(self, ships).top
        if speed is not None:
            course.speed = top if speed == "full" else whole(speed, 0, 99)
            if course.speed > top:
                raise Refused(Refusal("T10", f"{name} can make {counted(top, 'knot')} at most."))
        how = sentence.words.has("together", "succession")
        if heading is not None or how:
            course.together = how == "together"
        course.heading, course.reason = course.heading if heading is None else heading, 0
        return [Event("order", f"{name} {course_words(self, ships)}.")]

    def _unseen(self, shooter: Ship, target: Ship) -> list[Refusal]:
        visibility = self.battle.clock.visibility
        if range_to(shooter, target) <= visibility:
            return dark_words.smoke_refusals(self.book, self.battle, self.ship_names, shooter, target)
        unit, names = self.book.unit, self.ship_names
        away = f"{names[target.number]} is {unit.say(range_to(shooter, target))} from {names[shooter.number]}"
        return [Refusal("T15", f"{away}, too far to aim at: visibility is {unit.limit(visibility)}.")]


def _speed(words: Words) -> str | None:
    words.has("at")
    words.has("speed")
    return words.measure("kn", "kt", "kts", "knots") or words.has("full") or words.number()


def _degrees(words: Words, most: int, what: str) -> int:
    words.has("to")
    typed = words.measure("°", "deg", "degrees") or words.number()
    if typed is None:
        raise BadInput(f"give {what} in degrees")
    return whole(typed, 0, most)


def _nearest_pair(shooters: list[Ship], targets: list[Ship]) -> tuple[Ship, Ship]:
    return min(((shooter, target) for shooter in shooters for target in targets), key=lambda pair: range_to(*pair))

"""A ww1 game on a real table: the umpire's line for each attack."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tinfish.core.cells import taken
from tinfish.core.dice import PlayersDice
from tinfish.core.errors import Refusal
from tinfish.core.events import Event
from tinfish.core.kernel.modifiers import NO_COLUMNS
from tinfish.core.kernel.tables import ROLL, Effect
from tinfish.core.numbers import counted, whole
from tinfish.naval.kernel.breaking_off import try_nerves
from tinfish.naval.lines import NUMBER, Sentence, Words
from tinfish.naval.referee import Verb
from tinfish.naval.scenario import Scenario
from tinfish.naval.state import State
from tinfish.naval.table_referee import TableReferee
from tinfish.naval.table_verbs import OWN_DAMAGE, TABLE_VERBS, AttackVerb, MishapVerb, take_cause
from tinfish.ww1 import words
from tinfish.ww1.deployment import CLEAR_DAY
from tinfish.ww1.division_log import DivisionLog
from tinfish.ww1.kernel import damage, gunnery, purposes, torpedoes
from tinfish.ww1.kernel.battle import Battle, muster
from tinfish.ww1.kernel.damage import Harm
from tinfish.ww1.kernel.facts import blow_to, forget_fire, mine_strike
from tinfish.ww1.kernel.rules import CM
from tinfish.ww1.kernel.ships import MAIN, TUBES, Ship, ready_guns, ready_tubes, speed_steps
from tinfish.ww1.kernel.turn import bring_reinforcements, change_conditions, make_repairs
from tinfish.ww1.measures import MOST_TORPEDOES, gun_bearing, tube_bearing
from tinfish.ww1.referee import WW1Referee
from tinfish.ww1.rulebook import BATTERIES, WW1Rulebook
from tinfish.ww1.table_lights import LIGHTS, light_events, light_refusals, take_light, with_lights
from tinfish.ww1.units import SPELLINGS
from tinfish.ww1.unmeasured import brought_in

TORPEDOES, GUNNERY, REPAIRS = range(3)
_PHASES = {
    "torpedoes": ("Movement and torpedoes", "Roll for initiative,{moving} and enter each launch."),
    "gunnery": ("Gunnery", "Enter each ship's fire. It is simultaneous."),
    "repairs": ("Repairs", "Repairs are rolled. Go on to the next turn."),
}


class WW1OnTable(WW1Referee, TableReferee[WW1Rulebook, Battle]):
    entered_hit = purposes.MINE
    in_halves = ("hull", *BATTERIES)
    verbs: ClassVar[tuple[Verb, ...]] = (
        AttackVerb(
            "torpedo",
            "SHIP torpedo TARGET 10cm x2 3 7",
            f"A launch, then any dice. May add conditions, +1, a bearing (b90), {OWN_DAMAGE}.",
            ("t", "torp", "torpedoes", "launch"),
            phase="torpedoes",
            unit="cm",
            counted=True,
            flags=(OWN_DAMAGE,),
            rolls=("torpedo",),
        ),
        AttackVerb(
            "guns",
            "SHIP guns TARGET 30cm 4",
            "Gunnery. May add main or secondary, ends, line2 (ships in the way), and all that a launch may.",
            ("g", "gunnery", "fire", "fires", "shoots"),
            phase="gunnery",
            unit="cm",
            flags=(*BATTERIES, "ends", OWN_DAMAGE),
            batteries=BATTERIES,
            rolls=("gunnery",),
        ),
        MishapVerb("mine", "TARGET mine 3 4", "A mine, or a torpedo hit already known.", ("mined", "torpedoed")),
        *TABLE_VERBS,
    )

    def __init__(self, book: WW1Rulebook, scenario: Scenario, state: State | None = None) -> None:
        super().__init__(book, scenario, state)
        if self.battle.clock.night:
            self.verbs = tuple(with_lights(verb) for verb in self.verbs)  # type: ignore[misc,unused-ignore]

    def phases(self) -> list[str]:
        return [name for name, _ in _PHASES.values()]

    def doing(self) -> str:
        return list(_PHASES)[self.battle.clock.step]

    def prompt(self) -> str:
        turn = self.book.turn
        before = turn.steps[: turn.steps.index("gunnery")].count("move")
        after = turn.moves - before
        if self.doing() == "repairs" and (after or turn.repairs_after < 0):
            repairs = "Repairs are rolled. " if turn.repairs_after >= 0 else ""
            return f"{repairs}{'Finish moving, and go' if after else 'Go'} on to the next turn."
        moves = {(1, 0): " move,", (2, 0): " move in two halves,", (0, after): ""}
        moving = moves.get((before, after), f" make {counted(before, turn.move_name)},")
        return _PHASES[self.doing()][1].format(moving=moving)

    def vocabulary(self) -> list[str]:
        return sorted({*super().vocabulary(), "ends", *(LIGHTS if self.battle.clock.night else ())})

    def phase_of(self, sentence: Sentence) -> int | None:
        """T5: whenever a torpedo is entered, it strikes before that turn's gunnery."""
        if sentence.verb in ("torpedo", "mine") or (sentence.verb == "takes" and "torpedo" in sentence.words.left):
            return TORPEDOES
        return GUNNERY if sentence.verb == "guns" else super().phase_of(sentence)

    def latest_step(self, doing: str) -> int:
        return min(list(_PHASES).index(doing), self.battle.clock.step)

    def enter_phase(self, dice: PlayersDice) -> list[Event]:
        log, step = self._log(dice), self.battle.clock.step
        if step == TORPEDOES:
            change_conditions(self.battle, log)
            bring_reinforcements(self.battle, log)
        for ship in self.battle.ships:
            if step == TORPEDOES:
                forget_fire(ship)
                ship.main_salvos = ship.secondary_salvos = 0
            self.corrected(ship)
        if step == REPAIRS and self.book.turn.repairs_after >= 0:
            make_repairs(self.book.kernel, self.battle, dice, log)
        if step == REPAIRS and self.battle.clock.breaking_off:
            for group in range(self.battle.clock.groups):
                muster(self.battle, group)
            try_nerves(self.book.kernel.breaking_off, self.battle, purposes.BREAKING_OFF, dice, log)
        return log.events

    def correctable(self, ship: Ship) -> Mapping[str, tuple[str, int]]:
        return {
            "hull": ("hull", ship.hull_boxes),
            "main": ("main", ship.main_boxes),
            "secondary": ("secondary", ship.secondary_boxes),
            "tubes": ("tubes", ship.tubes_fitted),
            "speed-lost": ("speed_lost", speed_steps(self.book.kernel, ship)),
            "stopped": ("stopped", 1),
            "jammed": ("jammed", 1),
            "fires": ("fires", 20),
            "launched": ("launched", MOST_TORPEDOES),
        }

    def corrected(self, ship: Ship) -> None:
        ship.tubes_wrecked = min(ship.tubes_wrecked, ship.tubes_fitted - ship.tubes)
        ready_tubes(ship)
        ready_guns(ship)

    def suffer(self, ship: Ship, effects: Sequence[Effect], dice: PlayersDice) -> list[Event]:
        rules, log = self.book.kernel, self._log(dice)
        self.key_entered_hit(ship, dice)
        log.struck(ship)
        for effect in taken(effects, lambda each: damage.falls_back(rules, ship, each, log)):
            if effect.kind == ROLL:
                blow = blow_to(rules, ship, mine_strike(0))
                damage.take_table(rules, ship, effect.amount, blow, NO_COLUMNS, Harm.HULL, dice, log)
            else:
                damage.take_effect(rules, ship, effect, 0, dice, log)
        log.damaged(ship, "umpire")
        return log.events

    def do_takes(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        take_cause(sentence.words)
        sentence.words.among(("from", "by", "torpedo"))  # no box is called that, so it may stand anywhere
        return super().do_takes(sentence, dice)

    def do_mine(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        ship, log = self.one_ship(sentence.subject), self._log(dice)
        hits = whole(sentence.words.count() or 1, 1, MOST_TORPEDOES)
        dice.offer(sentence.words.faces())
        log.say("umpire", f"{self.ship_names[ship.number]} takes {counted(hits, 'underwater hit')}.", "T4")
        for _ in range(hits):
            self.key_entered_hit(ship, dice)
            torpedoes.take_hit(self.book.kernel, ship, mine_strike(0), NO_COLUMNS, dice, log)
        return log.events

    def do_torpedo(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        rules, typed = self.book.kernel, sentence.words
        shooter, target = self.one_ship(sentence.subject), self.one_ship(typed.unit())
        count, degrees = whole(typed.count() or 1, 1, MOST_TORPEDOES), _bearing(typed)
        bearing = torpedoes.NO_BEARING if degrees is None else tube_bearing(rules, shooter, degrees)
        own_damage = bool(typed.among([OWN_DAMAGE]))
        light = take_light(self.book, typed, "torpedo")
        distance, named, modifier = self._measure(typed, "torpedo", dice)
        name = self.ship_names[shooter.number]
        broken = self.absences(shooter, target) or words.launch_refusals(
            self.book, name, shooter, count, distance, bearing
        )
        broken += self._unseen(distance) + light_refusals(light, self.battle.clock.night, guns=False)
        events = self.judge(sentence, broken)
        events += light_events(self.book, light, target.number, self.ship_names[target.number])
        chosen = named | self._brought_in(shooter, target, TUBES, distance, bool(light))
        aim, log = torpedoes.aim_torpedo(rules, shooter, distance, chosen, modifier), self._log(dice)
        torpedoes.launch(rules, shooter, target, count, bearing, aim, self.battle.clock.turn, dice, log, not own_damage)
        return events + log.events

    def do_guns(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        rules, typed = self.book.kernel, sentence.words
        shooter, target = self.one_ship(sentence.subject), self.one_ship(typed.unit())
        bearing = gun_bearing(rules, _bearing(typed) or (0 if typed.has("ends", "ahead", "astern") else 90))
        asked = [BATTERIES.index(name) for name in dict.fromkeys(typed.among(BATTERIES))]
        in_line, own_damage = whole(typed.take(r"line(\d+)") or 0, 0, 99), bool(typed.among([OWN_DAMAGE]))
        light = take_light(self.book, typed, "gunnery")
        distance, named, modifier = self._measure(typed, "gunnery", dice)
        events, log = self.skip_to(GUNNERY, dice), self._log(dice)
        batteries, broken = self._batteries(shooter, asked, distance)
        if shooter.sunk and not shooter.present:
            broken = [Refusal("T5", f"{self.ship_names[shooter.number]} was sunk before this turn's gunnery.")]
        broken = (broken or self.absences(shooter, target)) + self._unseen(distance)
        events += self.judge(sentence, broken + light_refusals(light, self.battle.clock.night, guns=True))
        events += light_events(self.book, light, target.number, self.ship_names[target.number])
        landed = []
        for battery in batteries:
            guns = gunnery.gun_class(shooter, battery)
            chosen = named | self._brought_in(shooter, target, battery, distance, bool(light))
            aim = gunnery.aim_guns(rules, guns, distance, chosen, in_line, modifier)
            salvo = gunnery.weigh_salvo(rules, shooter, target, battery, bearing, aim)
            # A second salvo that the umpire allows must not meet the first one's dice.
            moment = self.battle.clock.turn + 1000 * _salvos(shooter, battery)
            shooter.main_salvos += battery == MAIN
            shooter.secondary_salvos += battery != MAIN
            if gunnery.roll_salvo(rules, shooter, target, salvo, aim, moment, dice, log) and not own_damage:
                landed.append((salvo, moment))
        for salvo, moment in landed:
            gunnery.land_salvo(rules, shooter, target, salvo, moment, dice, log)
        return events + log.events

    def _batteries(self, shooter: Ship, asked: list[int], distance: int) -> tuple[list[int], list[Refusal]]:
        """The batteries named, or else all that have a shot; and why any of them may not fire."""
        name, barred = self.ship_names[shooter.number], {}
        for battery, which in enumerate(BATTERIES):
            if distance > gunnery.reach(self.book.kernel, shooter, battery):
                barred[battery] = words.gun_refusal(self.book, name, shooter, battery)
            elif _salvos(shooter, battery):
                barred[battery] = Refusal("T15", f"{name}'s {which} battery has already fired this turn.")
        batteries = asked or [battery for battery in range(len(BATTERIES)) if battery not in barred] or [MAIN]
        return batteries, [barred[battery] for battery in batteries if battery in barred]

    def _measure(self, typed: Words, roll: str, dice: PlayersDice) -> tuple[int, int, int]:
        """The end of an attack's line: its range, named conditions and modifier. The dice are offered."""
        modifiers = self.book.modifiers[roll]
        conditions = [each.name for each in modifiers.settings]
        units = ((short, typed.measure(*spellings)) for short, spellings in SPELLINGS.items())
        distance = next((number + short for short, number in units if number), "")
        typed.has("at")
        distance = distance or typed.range(f"10{self.book.unit.short}", self.book.unit.short)
        named, modifier = modifiers.named(typed.among(conditions)), whole(typed.modifier(), -99, 99)
        dice.offer(typed.faces())
        typed.finish(conditions)
        return self.book.unit.read(distance), named, modifier

    def _brought_in(self, shooter: Ship, target: Ship, weapon: int, distance: int, lit: bool) -> int:
        return brought_in(self.book.kernel, shooter, target, weapon, distance, int(self.battle.clock.night and not lit))

    def _unseen(self, distance: int) -> list[Refusal]:
        clock = self.battle.clock
        visibility = clock.visibility
        # A clear day is as long as Tinfish's own guns need. An owner's chart may reach much further.
        if self.book.guns.own and visibility == CLEAR_DAY * CM and not (clock.night or clock.mist):
            return []
        message = f"{self.book.unit.say(distance)} is out of sight: visibility is {self.book.unit.limit(visibility)}."
        return [Refusal("T15", message)] if distance > visibility else []

    def _log(self, dice: PlayersDice) -> DivisionLog:
        return DivisionLog(self, dice)


def _bearing(typed: Words) -> str | None:
    return typed.take(rf"(?:b|@|bearing=?)(-?(?:{NUMBER}))") or typed.measure("°", "deg")


def _salvos(ship: Ship, battery: int) -> int:
    return ship.main_salvos if battery == MAIN else ship.secondary_salvos

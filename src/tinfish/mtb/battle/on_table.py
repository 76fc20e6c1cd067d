"""An mtb game on a real board: the umpire's line for each attack."""

from collections.abc import Mapping, Sequence
from itertools import cycle

from tinfish.core.cells import taken
from tinfish.core.dice import PlayersDice
from tinfish.core.errors import BadInput, Refusal
from tinfish.core.events import Event
from tinfish.core.kernel.modifiers import NO_COLUMNS
from tinfish.core.kernel.tables import ROLL, Effect
from tinfish.core.numbers import whole
from tinfish.mtb import words
from tinfish.mtb.attacks.conditions import under_conditions
from tinfish.mtb.battle.launching import launch_together, parties_of, pooled
from tinfish.mtb.battle.table_round import TableRound
from tinfish.mtb.battle.table_verbs import NEXT_IMPULSE, SETTLED, VERBS
from tinfish.mtb.facts import WEAPONS
from tinfish.mtb.kernel import damage, gunnery, night, night_raid, night_stages, purposes, raids
from tinfish.mtb.kernel.battle import moment, scene_for
from tinfish.mtb.kernel.gunnery import Guns
from tinfish.mtb.kernel.ships import TORPEDO, Ship, factors_left, note_condition
from tinfish.mtb.kernel.tactics import ESCORT_AWAY
from tinfish.mtb.rulebook import ROLLS
from tinfish.mtb.shipyard import BATTERIES
from tinfish.naval.lines import Sentence, Words
from tinfish.naval.referee import Obeyed
from tinfish.naval.table_verbs import OWN_DAMAGE, Redirection

_MINE = damage.Hit(TORPEDO, 0, 0)  # a hit from nobody


class MTBOnTable(TableRound):
    entered_hit = purposes.ENTERED
    verbs = VERBS

    def correctable(self, ship: Ship) -> Mapping[str, tuple[str, int]]:
        boxes = {part: (part, getattr(ship, f"{part}_boxes")) for part in ("hull", *WEAPONS)}
        return boxes | {"speed-lost": ("speed_lost", ship.speed), "stopped": ("stopped", 1)}

    def corrected(self, ship: Ship) -> None:
        note_condition(ship)
        ship.torpedoes_wrecked = min(ship.torpedoes_wrecked, ship.torpedo_boxes - ship.torpedo)
        ship.torpedo_ready = 0 if ship.sunk else ship.torpedo
        for battery, name in enumerate(BATTERIES):
            left = 0 if ship.sunk else factors_left(ship, battery)
            fired = ship.batteries_fired >> battery & 1
            setattr(ship, f"{name}_ready", min(left, getattr(ship, f"{name}_ready")) if fired else left)

    def suffer(self, ship: Ship, effects: Sequence[Effect], dice: PlayersDice) -> list[Event]:
        """The umpire has already allowed for armour."""
        log = self._log(dice)
        self.key_entered_hit(ship, dice)
        log.struck(ship)
        for effect in taken(effects, lambda each: damage.falls_back(self.book.kernel, ship, each, log)):
            if effect.kind == ROLL:
                damage.take_table(self.book.kernel, ship, effect.amount, _MINE, NO_COLUMNS, dice, log)
            else:
                damage.take_effect(ship, effect, damage.ANY_ARMOUR, dice, log)
        log.damaged(ship, None)
        note_condition(ship)
        return log.events

    def obey(self, line: str, dice: PlayersDice, side: int | None = None) -> Obeyed:
        obeyed = super().obey(line, dice, side)
        if any(event.kind not in ("force", "roster", "note") for event in obeyed.events):
            self.battle.clock.to_pick = 0  # picking sets the battle out afresh, which would lose what has happened
        return obeyed

    def do_pick(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        return self.pick_boats(sentence, self.battle.clock.to_pick)

    def do_torpedoed(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        ship, log = self.one_ship(sentence.subject), self._log(dice)
        hits = whole(sentence.words.count() or 1, 1, 99)
        dice.offer(sentence.words.faces())
        events = self.judge(sentence, [Refusal("M8", "Torpedoes cannot hit boats.")] if ship.boat else [])
        log.say("umpire", f"{self.ship_names[ship.number]} is hit by {words.torpedo_count(hits)}.", "M13")
        for _ in range(hits):
            self.key_entered_hit(ship, dice)
            damage.take_hit(self.book.kernel, ship, _MINE, NO_COLUMNS, dice, log)
        note_condition(ship)
        return events + log.events

    def do_guns(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        rules, typed = self.book.kernel, sentence.words
        shooters, target = self._shooters(sentence), self.one_ship(typed.unit())
        asked = [BATTERIES.index(name) for name in typed.among(BATTERIES) or BATTERIES]
        most, harm = whole(typed.count() or 99, 1, 99), not typed.among([OWN_DAMAGE])
        modifiers = self.book.modifiers["gunnery"]
        conditions = [each.name for each in modifiers.settings]
        named, modifier = modifiers.named(typed.among(conditions)), whole(typed.modifier(), -99, 99)
        distance = self._range(typed, dice, [*BATTERIES, *conditions])
        laying = gunnery.Laying(scene_for(self.battle.clock, shooters[0].side), distance, named, modifier)
        events, log = self._on_the_board("gunnery", sentence, dice), self._log(dice)

        def picked(guns: Sequence[int]) -> Guns:
            return Guns(*(min(most, each) * (battery in asked) for battery, each in enumerate(guns)))

        fires = [(each, picked(gunnery.guns_bearing(rules, each, target, distance))) for each in shooters]
        fires = [(shooter, factors) for shooter, factors in fires if any(factors)]
        broken = self.absences(shooters[0], target) + self.unseen(distance)
        if not fires:
            name = self.ship_names[shooters[0].number]
            refusal = words.gun_refusal(rules, name, shooters[0], target, asked, distance)
            if words.spent_batteries(rules, shooters[0], target, asked, distance):
                again = f"{refusal.message} She may fire again in the next impulse."
                refusal = Redirection(refusal.rule, again, (NEXT_IMPULSE["example"],))
            broken = broken or [refusal]
            bearing = [each for each in asked if gunnery.can_hit(rules, each, target.boat, distance)] or asked
            fires = [
                (s, picked([factors_left(s, b) * (b in bearing) for b in range(len(BATTERIES))])) for s in shooters
            ]
        events += self.judge(sentence, broken)
        for shooter, factors in fires:
            # Fire that the umpire allows must not meet the dice of any that went before.
            shooter.entered_hits += bool(broken)
            now = moment(self.battle.clock) + 100_000 * shooter.entered_hits * bool(broken)
            count = gunnery.dice_for(rules, shooter, target, factors)
            gunnery.fire(rules, shooter, target, factors, count, laying, now, dice, log, harm)
        return events + log.events

    def do_torpedo(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        rules, typed, modifiers = self.book.kernel, sentence.words, self.book.modifiers["torpedo"]
        target = self.one_ship(typed.unit())
        conditions, typed_count = [each.name for each in modifiers.settings], typed.count()
        named, modifier = modifiers.named(typed.among(conditions)), whole(typed.modifier(), -99, 99)
        harm, distance = not typed.among([OWN_DAMAGE]), self._range(typed, dice, conditions)
        events, log = self._on_the_board("torpedoes", sentence, dice), self._log(dice)
        shooters = self._shooters(sentence)
        together = pooled(shooters)
        parties = parties_of(self.book, shooters)
        if len(parties) == 1:
            dice.all_by_one()
        count = whole(typed_count or together.torpedo_ready or 1, 1, 999)
        name = sentence.subject.name if sentence.subject else ""
        broken = self.absences(shooters[0], target) or words.launch_refusals(
            self.book, name, together, target, count, distance
        )
        events += self.judge(sentence, broken + self.unseen(distance))
        if len(parties) == 1:
            log.names = [name if n == together.number else each for n, each in enumerate(self.ship_names)]
            log.counter = name if len(shooters) > 1 else ""
        launch_together(rules, self.battle.clock, parties, target, count, distance, named, modifier, dice, log, harm)
        return events + log.events

    def do_attack(self, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        battle, typed = self.battle, sentence.words
        boats, unit = _afloat(self._shooters(sentence)), typed.unit()
        targets = _afloat(self.ships_of(unit))
        if not targets or targets[0].boat or not boats[0].boat:
            raise BadInput("a night attack is made by boats, on a ship or a force of ships that is still in the battle")
        settled = next((SETTLED[word] for word in typed.among(SETTLED)), night_raid.ROLL_FOR_IT)
        conditions = [each.name for each in self.book.conditions(ROLLS)]
        said, modifier = set(typed.among(conditions)), whole(typed.modifier(), -99, 99)
        dice.offer(typed.faces())
        typed.finish([*conditions, *SETTLED])
        broken = self.absences(boats[0], targets[0]) + self.unseen(0)
        if not broken and (boats[0].sunk or targets[0].sunk):
            broken.append(Refusal("M9", "An earlier attack has already sunk one of those."))
        if not battle.clock.night:
            by_day = "By day, boats fight on the battle board, with guns and torpedoes."
            broken.append(Redirection("M5", by_day, ("guns", "torpedo")))
        if battle.groups[boats[0].group].withdrawing:
            broken.append(Refusal("M16", f"{self.group_names[boats[0].group]} has broken off, and cannot attack."))
        if again := [self.ship_names[boat.number] for boat in boats if boat.raided]:
            broken.append(Refusal("M9", f"{', '.join(again)} may attack only once in a turn."))
        events = self.judge(sentence, broken) + self.skip_to(self._step_for("attack", boats[0].side), dice)
        log = self._log(dice)
        raids.engage(self.book.kernel, battle, boats[0].group, targets[0].group)
        for ship in self.members(boats[0].group):
            battle.tallies[ship.number].engaged = any(ship is boat for boat in boats) and not ship.sunk
        scene = scene_for(battle.clock, boats[0].side)
        raid = night_raid.Raid(boats[0].side, settled, 0, 0, 0, 0, modifier, night_raid.EVERY, 0)
        raid = under_conditions(self.book, raid, said, scene, boats)
        if raid.tactics:
            if night_stages.escorts_of(self.book.kernel, battle, targets[0].group, True):
                raid = raid._replace(tactics=raid.tactics | ESCORT_AWAY)
            night.form_up(self.book.kernel, battle.ships, battle.tallies, raid.side, raid.tactics)
        for boat, target in zip(boats, cycle(targets)):
            boat.raided = True
            if battle.tallies[target.number].engaged and not unit.is_group:
                battle.tallies[boat.number].target = target.number
        boats[0].entered_hits += bool(again)
        now = raids.raid_moment(battle, boats[0].number) + 1024 * 8 * boats[0].entered_hits * bool(again)
        log.stalker = sentence.subject.name if sentence.subject else ""
        log.say("raid", f"{log.stalker} goes after {unit.name}.", "M9", group=boats[0].group, force=targets[0].group)
        night.night_attack(self.book.kernel, battle.ships, battle.tallies, raid._replace(moment=now), scene, dice, log)
        raids.note_fire(battle)
        return events + log.events

    def _shooters(self, sentence: Sentence) -> list[Ship]:
        ships = self.ships_of(sentence.subject)
        if not ships and (unit := sentence.subject):
            due = any(ship.awaited and ship.group == unit.number for ship in self.battle.ships)
            arrives = f"does not arrive until turn {self.battle.groups[unit.number].arrives}"
            raise BadInput(f"{unit.name} {arrives if due else 'has nothing left in it'}")
        return ships

    def _on_the_board(self, doing: str, sentence: Sentence, dice: PlayersDice) -> list[Event]:
        if self.battle.clock.raiding:
            at_night = Redirection("M3", "At night, boats and ships meet in a night attack.", ("attack",))
            return self.judge(sentence, [at_night])
        return self.skip_to(self._step_for(doing, self._side_of(sentence)), dice)

    def _range(self, typed: Words, dice: PlayersDice, known: Sequence[str]) -> int:
        """The end of an attack's line: its range. The dice are offered."""
        distance = typed.range("2hex", "hex", "hexes", "h")
        dice.offer(typed.faces())
        typed.finish(known)
        return whole(distance, 0, 1000)


def _afloat(ships: list[Ship]) -> list[Ship]:
    """Those that an earlier attack has not sunk, unless that is none of them."""
    return [ship for ship in ships if not ship.sunk] or ships

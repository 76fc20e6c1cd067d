"""The kernel's reports of combat, as events that a player can follow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from tinfish.core.dice import PlayersDice
from tinfish.core.events import Narrator
from tinfish.core.numbers import counted
from tinfish.mtb import words
from tinfish.mtb.facts import WEAPONS
from tinfish.mtb.kernel import purposes
from tinfish.mtb.kernel.gunnery import Guns
from tinfish.mtb.kernel.night_raid import attacks
from tinfish.mtb.kernel.ships import TERTIARY, TORPEDO, Ship, Tally
from tinfish.mtb.kernel.shots import Aim
from tinfish.mtb.kernel.torpedoes import hit_chance, second_roll
from tinfish.mtb.navies import the_navy
from tinfish.mtb.rulebook import MTBRulebook
from tinfish.mtb.shipyard import ARMOURS

_NIGHT_ROLLS = {
    purposes.CONTACT: ("contact", "the boats find the enemy", "the boats find nothing"),
    purposes.SURPRISE: ("surprise", "SURPRISE", "the ships are ready for them"),
}


@dataclass
class NightStep:
    """One step of a night attack: `torpedoes`, `defensive-fire` or `pursuit`. The MGBs' dice are counted apart."""

    step: str
    dice: int = 0
    hits: int = 0
    mgb_dice: int = 0
    mgb_hits: int = 0


class CombatLog(Narrator):
    def __init__(self, book: MTBRulebook, names: Sequence[str], dice: PlayersDice | None = None) -> None:
        super().__init__(book.tables, dice)
        self.book = book
        self.names = names
        self.stalker = "the boats"  # who is making a night attack
        self.counter = ""  # its name, if all its boats launch as one
        self.steps: list[NightStep] = []
        self._step = NightStep("")
        self._shooter = self._target = Ship()
        self._faces: list[int] = []
        self._long_shot = False
        self._boats_hit: list[int] = []
        self._aims: list[tuple[int, Aim]] = []  # each night die of one ship, with the boat that it was for
        self._before = ""

    def running(self, aim: Aim) -> None:
        self._long_shot = second_roll(self.book.kernel, aim) > 0

    def needing(self, needs: int) -> None:
        self.succeeds_on(range(needs, 7), 6, "ROLL AGAIN" if self._long_shot else "HIT")
        self._long_shot = False

    def face(self, face: int) -> None:
        self._faces.append(face)

    def _rolled(self) -> list[int]:
        """The faces since the last report."""
        faces, self._faces = self._faces, []
        return faces

    def _shot(
        self, text: str, rule: str, source: str, hits: int, chance: float, rolled: list[int], **facts: object
    ) -> None:
        luck = {"dice": len(rolled), "hits": hits, "expected": len(rolled) * chance, "rolled": rolled}
        self.say("hit" if hits else "miss", text, rule, source, **facts, **luck, **self._as_counter())

    def _as_counter(self) -> dict[str, str]:
        """A counter's `shooter` is only its first boat, so its launch and its shots also carry its name."""
        return {"counter": self.counter} if self.counter else {}

    def opened_fire(self, shooter: Ship, target: Ship, distance: int, factors: Guns, count: Guns) -> None:
        rules = self.book.kernel
        who = f"{self.names[shooter.number]} fires at {self.names[target.number]}, {words.hexes(distance)} away"
        keys = ("at_boats", "strength.at_boats", "day_halving", "aa", "ranges") if target.boat else ("ranges",)
        self.say(
            "fire",
            f"{who}: {words.broadside(rules, target, factors, count)}.",
            "M8" if target.boat else "M10",
            self.book.source(*keys),
            shooter=shooter.number,
            target=target.number,
            range=distance,
            at_boat=target.boat,
            factors=factors._asdict(),
            battery_dice=count._asdict(),
        )

    def firing(self, shooter: Ship, battery: int, count: int, target: Ship) -> None:
        guns = f"{self.names[shooter.number]}'s {words.BATTERY_NAMES[battery]}"
        self.about_to_roll(f"{guns} to hit {self.names[target.number]}", count)

    def fired(self, shooter: Ship, battery: int, target: Ship, distance: int, aim: Aim, hits: int) -> None:
        name, rolled = words.BATTERY_NAMES[battery], self._rolled()
        text = f"{name[0].upper()}{name[1:]} {words.gun_needs(self.book, aim)}; rolled {words.faces(rolled)}"
        source = words.gun_source(self.book, target)
        facts = {"shooter": shooter.number, "target": target.number, "weapon": WEAPONS[battery], "range": distance}
        self._shot(f"{text}: {words.hit_count(hits)}.", "M10", source, hits, _faces(aim) / 6, rolled, **facts)

    def launched(self, shooter: Ship, target: Ship, count: int, distance: int) -> None:
        text = f"{self.names[shooter.number]} launches {words.torpedo_count(count)} at {self.names[target.number]}"
        facts = {"shooter": shooter.number, "target": target.number, "count": count, "range": distance}
        source = self.book.source("ranges.torpedo")
        self.say("launch", f"{text}, {words.hexes(distance)} away.", "M10", source, **facts, **self._as_counter())
        self.about_to_roll(f"{self.names[shooter.number]}'s torpedoes to hit", count)

    def ran(self, shooter: Ship, target: Ship, aim: Aim, running: int, named: bool = False) -> None:
        self.following(shooter, target)
        rules, rolled = self.book.kernel, self._rolled()
        hits = 0 if second_roll(rules, aim) else running
        what = "Each torpedo" if len(rolled) > 1 else "Torpedo"
        if named:
            what = f"{self.names[shooter.number]}'s torpedo at {self.names[target.number]}"
            self.name_last_roll(f"{what} to hit")
        result = f"{counted(running, 'six', 'sixes')} to roll again" if running > hits else words.hit_count(hits)
        text = f"{what} {words.torpedo_needs(self.book, aim)}; rolled {words.faces(rolled)}: {result}."
        facts = {"shooter": shooter.number, "target": target.number, "weapon": "torpedo", "needed": aim.needed}
        if running > hits:
            facts["pending"] = running
        self._shot(text, "M12", self.book.source("torpedoes"), hits, hit_chance(rules, aim) / 36, rolled, **facts)
        self._step.dice += len(rolled)
        self._step.hits += hits

    def following(self, shooter: Ship, target: Ship) -> None:
        self._shooter, self._target = shooter, target

    def rolling_again(self) -> None:
        self.about_to_roll(f"the second roll of {self.names[self._shooter.number]}'s long shot")

    def rolled_again(self, needs: int, hit: bool) -> None:
        shot = f"{self.names[self._shooter.number]}'s long shot at {self.names[self._target.number]}"
        text = f"{shot} now needs {words.or_more(needs)}; rolled {self._rolled()[0]}: {words.hit_count(hit)}."
        facts = {"shooter": self._shooter.number, "target": self._target.number, "weapon": "torpedo"}
        self._shot(text, "M12", self.book.source("torpedoes"), int(hit), 0, [], **facts)
        self._step.hits += hit

    def struck(self, ship: Ship) -> None:
        self.subject = self.names[ship.number]
        self._before = words.condition(self.book.kernel, ship)

    def consulted(self, table: int, column: int, rolled: int) -> None:
        # That a hit costs a boat one hull goes without saying, unless the user has changed it.
        if table != self.book.kernel.boat_damage or self.book.source("tables.boat_damage") == "yours":
            super().consulted(table, column, rolled)

    def kept_out(self, armour: int) -> None:
        text = f"The gun cannot pierce her {ARMOURS[armour]} armour there."
        if not self.events or self.events[-1].facts.get("armour") != ARMOURS[armour]:
            self.say("armour", text, "M10", self.book.source("pierces"), armour=ARMOURS[armour])

    def damaged(self, ship: Ship, weapon: int | None) -> None:
        now = words.condition(self.book.kernel, ship)
        cause = "umpire" if weapon is None else "torpedo" if weapon == TORPEDO else "guns"
        rule = "M8" if ship.boat else ""
        if now == self._before:
            self.say(
                "unharmed", f"{self.subject} {'is already sunk' if ship.sunk else 'takes no harm'}.", sunk=ship.sunk
            )
        elif ship.sunk:
            self.say("sunk", f"{self.subject} is SUNK.", rule, ship=ship.number, cause=cause)
        else:
            self.say("damage", f"{self.subject} now has {now}.", rule, ship=ship.number, cause=cause, hull=ship.hull)

    def repairing(self, ship: Ship) -> None:
        self.about_to_roll(f"{self.names[ship.number]} to get under way")
        self.succeeds_on(range(self.book.kernel.repair, 7), 6, "SUCCESS", "FAILURE")

    def repaired(self, ship: Ship, face: int) -> None:
        needs = f"{self.names[ship.number]} needs {words.or_more(self.book.kernel.repair)} to get under way"
        text = f"{needs}; rolled {face}: {'still dead in the water' if ship.stopped else 'she does'}."
        facts = {"ship": ship.number, "mended": not ship.stopped, "job": "get under way"}
        self.say("repair", text, "M11", self.book.source("round.repair"), **facts)

    def seeking_leave(self, navy: int) -> None:
        self.about_to_roll(f"the boats of {list(self.book.navies.values())[navy]} to deploy by day")

    def sought_leave(self, navy: int, modifier: int, face: int, allowed: bool) -> None:
        name = list(self.book.navies)[navy]
        text = f"{the_navy(name, self.book.navies)} {words.daylight_needs(self.book, modifier)}; rolled {face}"
        result = "its boats may deploy by day" if allowed else "its boats stay in harbour today"
        self.say(
            "daylight",
            f"{text}: {result}.",
            "M4",
            self.book.source("daylight"),
            navy=name,
            allowed=allowed,
            **self.whose_boats(navy),
        )

    def whose_boats(self, navy: int) -> dict[str, int]:
        """The facts that say which side a navy's boats are on. A single roll has no sides."""
        return {}

    def stalking(self, purpose: int, needs: int) -> None:
        roll = _NIGHT_ROLLS[purpose][0]
        self.about_to_roll(f"{roll} by {self.stalker}")
        self.succeeds_on(range(needs, 7), 6, roll.upper(), f"NO {roll.upper()}")

    def stalked(self, purpose: int, needs: int, chosen: int, tactics: int, face: int) -> None:
        roll, success, failure = _NIGHT_ROLLS[purpose]
        result = success if face >= needs else failure
        text = f"{words.night_needs(self.book, roll, needs, chosen, tactics)}; rolled {face}: {result}."
        self.say(roll, text, "M9", self.book.source(f"night.{roll}"), needed=needs, rolled=face, made=face >= needs)

    def boats_attacking(self, ships: Sequence[Ship], tallies: Sequence[Tally], side: int) -> None:
        self._begin("torpedoes")
        count = sum(ship.torpedo_ready for ship in ships if attacks(ship, tallies, side))
        text = f"The boats launch {words.torpedo_count(count)}." if count else "No boat has a torpedo to launch."
        self.say("step", text, "M9", "stand-in", step="torpedoes")
        self.about_to_roll(f"the torpedoes of {self.stalker} to hit", count, alike=False)

    def gunboats_firing(self, ships: Sequence[Ship], tallies: Sequence[Tally], side: int) -> None:
        self.about_to_roll(
            "the MGBs' guns to hit", sum(ship.tertiary_ready for ship in ships if attacks(ship, tallies, side))
        )

    def gunboat_fired(self, boat: Ship, target: Ship, aim: Aim, hits: int) -> None:
        rolled = self._rolled()
        gun = f"{self.names[boat.number]}'s gun at {self.names[target.number]}"
        self.name_last_roll(f"{gun} to hit")
        text = f"{gun} {words.gun_needs(self.book, aim)}; rolled {rolled[0]}: {words.hit_count(hits)}."
        facts = {"shooter": boat.number, "target": target.number, "weapon": WEAPONS[TERTIARY]}
        source = "yours" if self.book.settings["board.hits_on"].yours else "stand-in"
        self._shot(text, "M9", source, hits, _faces(aim) / 6, rolled, **facts)
        self._step.mgb_dice += 1
        self._step.mgb_hits += hits

    def ships_firing(self, surprised: bool, first: bool) -> None:
        self._begin("defensive-fire")
        rules = self.book.kernel
        if first:
            return self.say("step", "The ships fire first, at full strength.", "M9", "stand-in", step="defensive-fire")
        if not surprised:
            text = "The boats have launched first. The ships now fire, at full strength."
            return self.say("step", text, "M17", self.book.source("tactics.launch_first"), step="defensive-fire")
        who = "The ships that were attacked" if rules.only_attacked_fire else "The ships"
        how = f"{'at each boat' if rules.fire_at_each_boat else 'back'} at {words.strength(rules.surprised)}"
        text = f"{who} fire {how}, rounded up {'for the whole force' if rules.halve_whole_force else 'ship by ship'}."
        source = self.book.source(*words.RETURN_FIRE)
        return self.say("step", text, "M3", source, step="defensive-fire")

    def escorts_drawn(self) -> None:
        self.say("step", "The escorts are drawn off, and fire only at the decoys.", "M17", "stand-in", step="feint")

    def pursuing(self) -> None:
        self._begin("pursuit")
        text = "The escorts give chase, and fire again as the boats withdraw."
        self.say("step", text, "M17", self.book.source("tactics.pursuit"), step="pursuit")

    def ship_firing(self, ship: Ship, count: int) -> None:
        self._boats_hit, self._aims = [], []
        when = " in the chase" if self._step.step == "pursuit" else ""
        self.about_to_roll(f"{self.names[ship.number]}'s fire at the boats{when}", count)

    def fired_at_boat(self, boat: Ship, aim: Aim, hit: bool) -> None:
        self._aims.append((boat.number, aim))
        if hit:
            self._boats_hit.append(boat.number)

    def ship_fired(self, ship: Ship, factors: int, surprised: bool) -> None:
        rolled, hits = self._rolled(), len(self._boats_hit)
        needs = words.each_needs(self.book, {f"at {self.names[boat]}": aim for boat, aim in self._aims})
        count = words.dice(len(rolled)) + (f" for {counted(factors, 'factor')}" if surprised else "")
        hit = ", ".join(
            self.names[n] + (f" x{times}" if times > 1 else "") for n, times in Counter(self._boats_hit).items()
        )
        text = f"{self.names[ship.number]} ({count}) {needs}; rolled {words.faces(rolled)}"
        result = f"{words.hit_count(hits)} on {hit}" if hits else "miss"
        facts = {"shooter": ship.number, "targets": self._boats_hit, "weapon": "night guns"}
        source = self.book.source("night.hits_on", "night.batteries")
        chance = sum(_faces(aim) for _, aim in self._aims) / (6 * len(self._aims))
        self._shot(f"{text}: {result}.", "M9", source, hits, chance, rolled, **facts)
        self._step.dice += len(rolled)
        self._step.hits += hits

    def _begin(self, step: str) -> None:
        self._step = NightStep(step)
        self.steps.append(self._step)


def _faces(aim: Aim) -> int:
    """How many of a gun die's faces hit."""
    return max(0, min(6, 7 - aim.needed))

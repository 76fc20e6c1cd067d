"""The kernel's reports of combat, as events that a player can follow."""

from collections.abc import Sequence
from typing import Any

from tinfish.core.dice import PlayersDice
from tinfish.core.events import Narrator
from tinfish.core.numbers import counted
from tinfish.ww1 import words
from tinfish.ww1.kernel.aiming import Aim, faces_that_hit
from tinfish.ww1.kernel.damage import Harm
from tinfish.ww1.kernel.facts import mine_strike
from tinfish.ww1.kernel.gunnery import Salvo, gun_class
from tinfish.ww1.kernel.rules import CM
from tinfish.ww1.kernel.ships import Ship
from tinfish.ww1.rulebook import BATTERIES, KINDS, WW1Rulebook
from tinfish.ww1.shipyard import SIZES

_REPAIRS = {
    Harm.STOPPED: ("restart her engines", "under way again", "still stopped"),
    Harm.STEERING: ("free her steering", "it answers", "still jammed"),
    Harm.FIRE: ("put out a fire", "it is out", "it burns on"),
}


class CombatLog(Narrator):
    def __init__(self, book: WW1Rulebook, names: Sequence[str], dice: PlayersDice | None = None) -> None:
        super().__init__(book.tables, dice)
        self.book = book
        self.names = names
        self._shooter = self._target = Ship()
        self._salvo = Salvo(0, 0, mine_strike(0))
        self._count = self._running = 0
        self._before = ""

    def launched(self, shooter: Ship, target: Ship, count: int, bearing: int, aim: Aim) -> None:
        self._shooter, self._target, self._count, self._running = shooter, target, count, 0
        spread = counted(count, *(f"{words.stick_name(shooter)} {noun}" for noun in ("torpedo", "torpedoes")))
        text = f"{self.names[shooter.number]} launches {spread} at {self.names[target.number]}"
        self.say(
            "launch",
            f"{text}, {self.book.unit.say(aim.range)} away.",
            "T1",
            words.launch_source(self.book, shooter),
            **self._who(),
            count=count,
            range=-(-aim.range * 100 // CM) / 100,
            bearing=bearing if bearing >= 0 else None,
            shooter_kind=KINDS[shooter.kind],
        )

    def running(self, aim: Aim) -> None:
        self._running += 1
        self.about_to_roll(f"{self.names[self._shooter.number]}'s {self._torpedo().lower()} to hit")
        self.succeeds_on(_hitting_faces(self.book.kernel.torpedo_die_from, aim), 10)

    def ran(self, aim: Aim, reading: int, hit: bool) -> None:
        needs = words.torpedo_needs(self.book, self._shooter, aim)
        text = f"{self._torpedo()} {needs}; rolled {reading}: {'HIT' if hit else 'miss'}."
        chance = faces_that_hit(self.book.kernel.torpedo_die_from, aim) / 10
        self._shot(text, "T3", words.torpedo_source(self.book), "torpedo", aim, reading, hit, chance)

    def firing(self, shooter: Ship, target: Ship, salvo: Salvo, aim: Aim) -> None:
        self._shooter, self._target, self._salvo = shooter, target, salvo
        self.about_to_roll(f"{self._battery()} to straddle {self.names[target.number]}")
        self.succeeds_on(_hitting_faces(self.book.kernel.gun_die_from, aim), 10, "STRADDLE")

    def fell(self, aim: Aim, reading: int, hit: bool) -> None:
        guns = gun_class(self._shooter, self._salvo.battery)
        fire = f"{self._battery()} at {self.names[self._target.number]}"
        text = f"{fire} {words.gun_needs(self.book, guns, aim)}; rolled {reading}: {'STRADDLE' if hit else 'miss'}."
        chance = faces_that_hit(self.book.kernel.gun_die_from, aim) / 10
        self._shot(
            text, "T14", words.gun_source(self.book, guns), BATTERIES[self._salvo.battery], aim, reading, hit, chance
        )

    def straddled(self, target: Ship, salvo: Salvo) -> None:
        self.struck(target)
        self.say("table", salvo_words(self.book, target, salvo), "T14", self.book.settings.source("gunnery"))

    def rolling_for(self, harm: int) -> None:
        self.rolled_for = f"{Harm(harm).name.lower().removesuffix('s')} boxes" if harm else ""

    def struck(self, ship: Ship) -> None:
        self.subject = self.names[ship.number]
        self._before = words.condition(self.book.kernel, ship)

    def damaged(self, ship: Ship, cause: str) -> None:
        now = words.condition(self.book.kernel, ship)
        if now == self._before:
            self.say(
                "unharmed", f"{self.subject} {'is already sunk' if ship.sunk else 'takes no harm'}.", sunk=ship.sunk
            )
        elif ship.sunk:
            self.say("sunk", f"{self.subject} is SUNK.", ship=ship.number, cause=cause)
        else:
            left: dict[str, Any] = {row: words.boxes_left(ship, row) for row in ("hull", *BATTERIES)}
            self.say("damage", f"{self.subject} now has {now}.", ship=ship.number, cause=cause, **left)

    def repairing(self, ship: Ship, harm: int) -> None:
        self.about_to_roll(f"{self.names[ship.number]} to {_REPAIRS[Harm(harm)][0]}", what=Harm(harm).name)
        self.succeeds_on(range(1, self.book.kernel.repair + 1), 6, "SUCCESS", "FAILURE")

    def repaired(self, ship: Ship, harm: int, face: int, mended: bool) -> None:
        job, success, failure = _REPAIRS[Harm(harm)]
        needs = f"{self.names[ship.number]} needs {self.book.kernel.repair} or less to {job}"
        text = f"{needs}; rolled {face}: {success if mended else failure}."
        facts = {"ship": ship.number, "mended": mended, "job": job}
        self.say("repair", text, "T15", self.book.settings.source("turn.repair"), **facts)

    def _who(self) -> dict[str, Any]:
        return {"shooter": self._shooter.number, "target": self._target.number}

    def _torpedo(self) -> str:
        return f"Torpedo {self._running}" if self._count > 1 else "Torpedo"

    def _battery(self) -> str:
        return f"{self.names[self._shooter.number]}'s {BATTERIES[self._salvo.battery]} battery"

    def _shot(
        self, text: str, rule: str, source: str, weapon: str, aim: Aim, reading: int, hit: bool, chance: float
    ) -> None:
        figures = {"needed": aim.needed, "modifier": aim.modifier, "rolled": reading, "salvo": weapon != "torpedo"}
        luck = {"dice": 1, "hits": int(hit), "expected": chance}
        self.say("hit" if hit else "miss", text, rule, source, **self._who(), weapon=weapon, **figures, **luck)


def _hitting_faces(lowest: int, aim: Aim) -> list[int]:
    """A d10 that is read from 0 has its 10 for that."""
    return [reading or 10 for reading in range(lowest, lowest + faces_that_hit(lowest, aim))]


def salvo_words(book: WW1Rulebook, target: Ship, salvo: Salvo) -> str:
    """What a straddle is worth."""
    strike, armour = salvo.strike, words.armour(book, target)
    if not armour.startswith("no "):
        armour = f"her {armour} {'pierced' if strike.pierced else 'not pierced'}"
    if book.kernel.by_odds:
        named = (book.listed.shown(place, target.columns) for place in book.tables.listed_by(book.gun_tables[0]))
        return f"Attack factor {strike.attack} bears on a ship with {', '.join([*named, armour])}."
    boxes = counted(salvo.boxes, f"{BATTERIES[salvo.battery]} box", f"{BATTERIES[salvo.battery]} boxes")
    return f"Weight of fire {strike.weight}: {boxes} bearing on a {SIZES[target.size]} ship, {armour}."

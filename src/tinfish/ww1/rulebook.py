"""The ww1 settings, checked and turned into the kernel's numbers."""

from fractions import Fraction
from itertools import accumulate
from math import atan, degrees, radians, sin, sqrt

from tinfish.core.conditions import Conditions
from tinfish.core.errors import BadInput
from tinfish.core.list_columns import ListColumns
from tinfish.core.modifiers import compile_modifiers
from tinfish.core.settings import Settings
from tinfish.core.tables import compile_tables
from tinfish.naval.breaking_off import read_breaking_off
from tinfish.naval.listed import check_listed, columns_of
from tinfish.naval.particulars import Factors, Particulars
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.shipyard import boxes_in, values_in
from tinfish.ww1.darkness import read_lookout, read_smoke
from tinfish.ww1.facts import BLOW_FACTS, SHOT_FACTS, in_unit
from tinfish.ww1.facts import KINDS as KINDS
from tinfish.ww1.guns import BATTERIES as BATTERIES
from tinfish.ww1.guns import ODDS_TABLE, GunClasses, gun_rolls
from tinfish.ww1.kernel.facts import Blow, Shot
from tinfish.ww1.kernel.rules import CM, SINE_ONE, SLOPES, Band, KernelRules, Kind, Size, Stick
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, Ship, ready_guns, ready_tubes
from tinfish.ww1.shipyard import DIRECTIONS, SIZES, TORPEDOES
from tinfish.ww1.steps import read_turn
from tinfish.ww1.units import RangeUnit

ARCS = ("broadside", "narrow", "all-round")
HALVES = ("hull", "main", "secondary", "guns")
# In the order of the kernel's Harm.
EFFECTS = {
    "hull": "hull boxes lost",
    "main": "main battery boxes lost",
    "secondary": "secondary battery boxes lost",
    "guns": "battery boxes lost, secondaries first",
    "tubes": "torpedo tubes wrecked, loaded ones first",
    "speed": "speed steps lost",
    "stopped": "engines stopped until repaired",
    "steering": "she cannot turn until repaired",
    "fire": "a fire, which costs a hull box for each turn it burns",
    "sunk": "she sinks",
}

_SINES = tuple(round(sin(radians(angle)) * SINE_ONE) for angle in range(360))
_ANGLES = tuple(round(degrees(atan(slope / SLOPES))) for slope in range(SLOPES + 1))


class WW1Rulebook(Rulebook):
    kernel: KernelRules

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.unit = RangeUnit.named(settings.text("scale.unit"), settings.whole("scale.yards_per_cm"))
        self.range_unit = "" if self.unit.short == "cm" else self.unit.short
        self.listed = ListColumns()
        blows, shots = (Conditions(in_unit(facts, self.unit), self.listed) for facts in (BLOW_FACTS, SHOT_FACTS))
        self.tables = compile_tables(settings, blows, tuple(EFFECTS), HALVES, bare=(ODDS_TABLE,))
        self.modifiers = {
            roll: compile_modifiers(settings, f"modifiers.{roll}", shots) for roll in ("torpedo", "gunnery")
        }
        self.guns, self.turn = GunClasses(settings, self.unit), read_turn(settings)
        rolls, moves = gun_rolls(settings, self.tables), self.turn.moves
        self.gun_tables = tuple(dict.fromkeys(self.tables.cards[each.table].setting.name for each in rolls))
        self.first_tables, self.has_repairs = ("torpedo_damage", *self.gun_tables), "repairs" in self.turn.steps
        called = any(
            self.tables.cards[table].setting.name == ODDS_TABLE for each in self.tables.calls for table in each
        )
        if called:
            raise BadInput(settings[f"tables.{ODDS_TABLE}"].fault("is for a straddle, and no table may roll on it"))
        steps = settings.wholes("scale.speed_steps")
        settings.require(len(steps) > 0, "needs at least one step", "scale.speed_steps")
        by_size = (settings.wholes(key) for key in ("gunnery.bulk", "turn.turning", "turn.speed_change"))
        broadside_from, broadside_to = settings.wholes("arcs.broadside")
        self.kernel = KernelRules(
            torpedo_die_from=int(settings.text("d10")[0]),
            sticks=[self._torpedo_stick(name) for name in TORPEDOES],
            kinds=[
                Kind(
                    settings.whole(f"launches.{kind}"),
                    ARCS.index(settings.text(f"tubes.{kind}")),
                    settings.flag(f"lights.carried.{kind}"),
                )
                for kind in KINDS
            ],
            sizes=[
                Size(bulk, min(180, 2 * turning // moves), max(1, 2 * change // moves))
                for bulk, turning, change in zip(*by_size, strict=True)
            ],
            broadside_from=broadside_from,
            broadside_to=broadside_to,
            narrow=settings.whole("arcs.narrow"),
            torpedo_modifiers=self.modifiers["torpedo"].kernel,
            gun_die_from=int(settings.text("gunnery.d10")[0]),
            guns=self.guns.sticks,
            armour_classes=bool(self.guns.armour),
            by_odds=settings.text("gunnery.procedure") == "odds",
            gun_roll_count=len(rolls),
            gun_rolls=rolls,
            gun_modifiers=self.modifiers["gunnery"].kernel,
            in_line=settings.whole("gunnery.in_line"),
            line_width=self.length("gunnery.line_width"),
            bears=settings.wholes("gunnery.main_bears") + settings.wholes("gunnery.secondary_bears"),
            unpierced=settings.whole("gunnery.unpierced"),
            tables=self.tables.kernel,
            torpedo_damage=self.tables.number("torpedo_damage"),
            tests_condition=any(
                self.tables.goes_by(Blow._fields.index(fact)) for fact in ("fires", "speed", "target_attack")
            ),
            tests_damage=any(
                each.tests(Shot._fields.index(fact))
                for each in self.modifiers.values()
                for fact in ("damaged", "shooter_damaged")
            ),
            tests_fired_at=any(each.tests(Shot._fields.index("fired_at")) for each in self.modifiers.values()),
            guns_test_aspect=self.modifiers["gunnery"].tests(Shot._fields.index("aspect")),
            phase_count=len(self.turn.phases),
            phases=self.turn.phases,
            repairs_after=self.turn.repairs_after,
            steps=len(steps),
            speed_steps=steps,
            knot_move=self.length("scale.cm_per_knot") // moves,
            apart=self.length("turn.apart"),
            interval=self.length("turn.interval"),
            falls_out=settings.whole("turn.falls_out"),
            repair=settings.whole("turn.repair"),
            lost_touch=settings.whole("turn.lost_touch"),
            lookout=read_lookout(settings),
            searchlight=self.length("lights.searchlight"),
            star_shell=self.length("lights.star_shell"),
            smoke=read_smoke(settings, moves),
            breaking_off=read_breaking_off(settings),
            sines=_SINES,
            angles=_ANGLES,
        )

    def length(self, key: str) -> int:
        return int(self.settings.number(key) * CM)

    def _torpedo_stick(self, name: str) -> Stick:
        shares, needs = self.settings.wholes("bands.shares"), self.settings.wholes("bands.needs")
        message = "shares and needs must have one entry for each band"
        self.settings.require(len(shares) == len(needs) > 0, message, "bands.shares", "bands.needs")
        length = self.length(f"sticks.{name}")
        ends = (length * share // sum(shares) for share in accumulate(shares))
        return Stick(length, 0, [Band(end, needed, 0) for end, needed in zip(ends, needs, strict=True)])

    def visibility(self, length: int, unit: str) -> str:
        return self.unit.sight(length * CM)

    def factors(self, ship: Particulars) -> Factors:
        """Her factors: those that she was given, and the rest worked out from her particulars (T16)."""
        settings = self.settings
        per_box, lightest = settings.whole("factors.guns_per_box"), settings.whole("guns.light.from_mm")
        light = 0 < ship.torpedo_calibre < settings.whole("factors.standard_from_mm")
        size = settings.text(f"factors.size.{ship.kind}")
        by_tons = SIZES[sum(ship.tons > most for most in settings.wholes("factors.sizes"))]
        worked_out: dict[str, int | str] = {
            "hull": max(1, int(sqrt(ship.tons) * settings.number("factors.hull") + Fraction(1, 2))),
            "size": by_tons if size == "by-tons" else size,
            "speed": int(ship.knots + 0.5),
            "main": -(-ship.main_guns // per_box) * (ship.main_calibre >= lightest),
            "secondary": -(-ship.secondary_guns // per_box) * (ship.secondary_calibre >= lightest),
            "torpedo": TORPEDOES[light],
        }
        if values_in(ship.factors.get("main", 0)):
            worked_out["secondary"] = 0  # attack factors are her whole armament, unless she is given more
        speeds = values_in(ship.factors.get("hull", 0))
        return worked_out | dict(ship.factors) | ({"speed": speeds[0]} if speeds else {})

    def check_for_battle(self, ship: Particulars) -> None:
        for guns in (True, False):
            self.check_attack(ship, ship, guns)

    def check_attack(self, shooter: Particulars | None, target: Particulars | None, guns: bool) -> None:
        """Refuse a ship whose list lacks something that the rules need of her, for guns or else for torpedoes."""
        tables = self.gun_tables if guns else ("torpedo_damage",)
        if shooter is not None:
            factors = self.factors(shooter)
            armed = [battery for battery, name in enumerate(BATTERIES) if boxes_in(factors[name])]
            for battery in armed if guns else ():
                self.guns.check_guns(shooter, battery)
            if armed if guns else self.ship(shooter).tubes:
                check_listed(self, shooter, *tables, shooter=True)
        if target is not None:
            check_listed(self, target, *tables)
            if guns:
                self.guns.check_armour(target)

    def ship(self, particulars: Particulars, number: int = 0) -> Ship:
        """A fresh ship's log."""
        factors = self.factors(particulars)
        hull, main, secondary = (boxes_in(factors[row]) for row in ("hull", *BATTERIES))
        hull_values, main_values, secondary_values = (values_in(factors[row]) for row in ("hull", *BATTERIES))
        ahead, starboard, astern, port = (int(factors.get(f"tubes_{way}", 0)) for way in DIRECTIONS)
        fixed = any(f"tubes_{way}" in factors for way in DIRECTIONS)
        tubes = ahead + starboard + astern + port if fixed else particulars.tubes
        ship = Ship(
            number=number,
            columns=columns_of(self, particulars),
            kind=KINDS.index(particulars.kind),
            size=SIZES.index(str(factors["size"])),
            belt=round(particulars.belt),
            knots=int(factors["speed"]),
            hull_boxes=hull,
            hull=hull,
            hull_at_start=hull,
            main_boxes=main,
            main=main,
            main_guns=self.guns.by_calibre(self.guns.calibre(particulars, MAIN)),
            main_class=self.guns.own_class(particulars, MAIN),
            secondary_boxes=secondary,
            secondary=secondary,
            secondary_guns=self.guns.by_calibre(self.guns.calibre(particulars, SECONDARY)),
            secondary_class=self.guns.own_class(particulars, SECONDARY),
            armour=self.guns.armour_rank(particulars) or 0,
            hull_valued=bool(hull_values),
            hull_values=hull_values,
            main_valued=bool(main_values),
            main_values=main_values,
            secondary_valued=bool(secondary_values),
            secondary_values=secondary_values,
            torpedo=TORPEDOES.index(str(factors["torpedo"])),
            tubes_fitted=tubes,
            tubes=tubes,
            fixed_tubes=fixed,
            tubes_ahead=ahead,
            tubes_starboard=starboard,
            tubes_astern=astern,
            tubes_port=port,
        )
        ready_guns(ship)
        ready_tubes(ship)
        return ship

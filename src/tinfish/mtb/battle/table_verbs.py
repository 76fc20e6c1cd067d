"""The sorts of line in an mtb game on a real board."""

from tinfish.mtb.battle.referee import PICK, ROSTER
from tinfish.mtb.kernel import night_raid
from tinfish.mtb.rulebook import ROLLS
from tinfish.mtb.shipyard import BATTERIES
from tinfish.naval.table_verbs import OWN_DAMAGE, TABLE_VERBS, AttackVerb, MishapVerb
from tinfish.naval.views import Phrase

SETTLED = {"surprise": night_raid.SURPRISE, "no-surprise": night_raid.NO_SURPRISE}
NEXT_IMPULSE = Phrase(
    verb="next", example="next impulse", says="Go on to the next impulse, in which guns may fire again."
)
VERBS = (
    AttackVerb(
        "guns",
        "SHIP guns TARGET 2hex 6 3",
        f"Gunnery, then any dice. May add a battery (and x2 to fire only some of it), +1 or {OWN_DAMAGE}.",
        ("g", "gunnery", "fire", "fires", "shoots"),
        phase="gunnery",
        unit="hex",
        counted=True,
        for_group=True,
        flags=(*BATTERIES, OWN_DAMAGE),
        batteries=BATTERIES,
        rolls=("gunnery",),
    ),
    AttackVerb(
        "torpedo",
        "SHIP torpedo TARGET 1hex 6",
        f"A launch by a ship or a whole counter, then any dice. May add x2, conditions, +1, {OWN_DAMAGE}.",
        ("t", "torp", "torpedoes", "launch"),
        phase="torpedoes",
        unit="hex",
        counted=True,
        for_group=True,
        flags=(OWN_DAMAGE,),
        rolls=("torpedo",),
    ),
    AttackVerb(
        "attack",
        "GROUP attack TARGET surprise 6 2",
        "A night attack on a force, or on one ship of it. Without surprise or no-surprise, both are rolled. "
        "May add conditions, and both sides' tactics.",
        ("a", "night", "attacks"),
        phase="attack",
        for_group=True,
        by_group=True,
        flags=tuple(SETTLED),
        rolls=ROLLS,
    ),
    MishapVerb(
        "torpedoed", "TARGET torpedoed 3 4", "A torpedo hit that is already known, or a mine.", ("mine", "mined")
    ),
    PICK,
    ROSTER,
    *TABLE_VERBS,
)

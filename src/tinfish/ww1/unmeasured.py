"""The modifiers that can be told with no positions. The player names the rest as conditions."""

from tinfish.core.kernel.modifiers import UNKNOWN, measured
from tinfish.ww1.kernel.facts import Sighting, others_fired, shot_from
from tinfish.ww1.kernel.gunnery import calibre_class
from tinfish.ww1.kernel.rules import KernelRules
from tinfish.ww1.kernel.ships import TUBES, Ship


def brought_in(rules: KernelRules, shooter: Ship, target: Ship, weapon: int, distance: int, night: int) -> int:
    speed, own_speed = (0 if ship.stopped else UNKNOWN for ship in (target, shooter))
    seen = Sighting(distance, UNKNOWN, speed, UNKNOWN, own_speed, UNKNOWN, night, others_fired(shooter, target, weapon))
    shot = shot_from(
        rules, shooter, target, weapon, UNKNOWN if weapon == TUBES else calibre_class(shooter, weapon), seen
    )
    modifiers = rules.torpedo_modifiers if weapon == TUBES else rules.gun_modifiers
    return measured(modifiers, shot, shooter.columns, target.columns)

"""Whether a side is asked for fire orders. Under fog of war that must rest on nothing that it cannot see."""

from tinfish.core.kernel.modifiers import UNKNOWN, measured
from tinfish.ww1.kernel.aiming import faces_that_hit
from tinfish.ww1.kernel.battle import Battle, belongs, may_be_within, phase
from tinfish.ww1.kernel.facts import damage_at_step, shot_with
from tinfish.ww1.kernel.fire import (
    Plan,
    can_fire,
    can_launch,
    gun_reach,
    measure,
    some_face_straddles,
    torpedo_reach,
)
from tinfish.ww1.kernel.geometry import within
from tinfish.ww1.kernel.gunnery import calibre_class
from tinfish.ww1.kernel.lights import LIT, light_reach
from tinfish.ww1.kernel.rules import KernelRules, Phase
from tinfish.ww1.kernel.ships import MAIN, SECONDARY, TUBES, Light, Ship
from tinfish.ww1.kernel.torpedoes import aim_torpedo


def step_reach(rules: KernelRules, battle: Battle, shooter: Ship) -> int:
    """How far she can shoot in this step, with whatever the step allows."""
    if phase(rules, battle.clock) == Phase.GUNNERY:
        return max(gun_reach(rules, battle, shooter, MAIN), gun_reach(rules, battle, shooter, SECONDARY))
    return torpedo_reach(rules, battle, shooter)


def has_shot(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship) -> bool:
    if phase(rules, battle.clock) != Phase.GUNNERY:
        return can_launch(rules, battle, shooter, target) > 0 and may_hit(rules, battle, shooter, target, TUBES)
    for battery in (MAIN, SECONDARY):
        if can_fire(rules, battle, shooter, target, battery) and may_hit(rules, battle, shooter, target, battery):
            return True
    return False


def may_hit(rules: KernelRules, battle: Battle, shooter: Ship, target: Ship, weapon: int) -> bool:
    """Whether some roll would hit: under fog, the target as the shooter's side sees her, and lit if she could be."""
    clock, contact = battle.clock, battle.contacts[target.number]
    like, damaged, fires, lit = target, damage_at_step(target), target.fires_ready, 0
    if clock.fog:
        like, damaged, fires = target if contact.named else battle.typical[contact.size], 0, min(1, fires)
        beam = light_reach(rules, clock, shooter, Light.SEARCHLIGHT.value)
        lit = (
            LIT if within(shooter, target, max(beam, light_reach(rules, clock, shooter, Light.STAR_SHELL.value))) else 0
        )
    seen = measure(rules, battle, shooter, target, weapon, Plan(lit, 0))
    guns = UNKNOWN if weapon == TUBES else calibre_class(shooter, weapon)
    shot = shot_with(rules, shooter, like, weapon, guns, seen, damaged, fires)
    modifiers = rules.torpedo_modifiers if weapon == TUBES else rules.gun_modifiers
    chosen = measured(modifiers, shot, shooter.columns, like.columns)
    if weapon == TUBES:
        return faces_that_hit(rules.torpedo_die_from, aim_torpedo(rules, shooter, shot.range, chosen, 0)) > 0
    return some_face_straddles(rules, battle, shooter, target, weapon, shot.range, chosen)


def side_has_shot(rules: KernelRules, battle: Battle, side: int) -> bool:
    """A side with no shot that could hit is not asked for fire orders."""
    for shooter in battle.ships:
        far = step_reach(rules, battle, shooter) if shooter.side == side and shooter.present else -1
        for group in range(battle.clock.groups if far >= 0 else 0):
            enemy = battle.groups[group]
            if enemy.side != side and may_be_within(enemy, shooter, far):
                for number in range(enemy.first, enemy.end):
                    target = battle.ships[number]
                    if belongs(target, group) and has_shot(rules, battle, shooter, target):
                        return True
    return False

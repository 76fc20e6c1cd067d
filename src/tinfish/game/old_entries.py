"""Entries as release 1.0 stored them: single dice with no key, events with no audience, and no orders."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from tinfish.core.errors import TinfishError
from tinfish.core.events import Event
from tinfish.game.entry_dice import CommandDice
from tinfish.game.setup import Setup
from tinfish.game.store import Step, Store
from tinfish.naval.log_1_0 import with_audiences
from tinfish.naval.map_referee import MapReferee
from tinfish.naval.referee import StoredOrders

OnMap = MapReferee[Any, Any]
_ADVICE = ("auto", "advise", "suggest")  # 1.0's words, which must never follow today's


def brought_up_to_date(step: Step, setup: Setup, store: Store) -> Step:
    """The step with all that a new one has. What happened, and the state after it, are not touched."""
    step = replace(step, events=with_audiences(step.events, step.side))
    if not setup.table and step.parent:
        step.orders = _captains_orders(step, setup, store)
    if not (step.rolls or setup.table):
        return step
    # Only the rules know which dice made one roll, and what an edit changed, so the line is tried again.
    referee = setup.referee(store.state(step.parent) if step.parent else None)
    in_their_order = [replace(die, purpose="") for die in step.rolls]  # a roll's words may have changed since
    dice, orders = CommandDice(setup.dice()).for_entry(step.entry, in_their_order), None
    dice.takes_line_faces, dice.whose = False, referee.side_rolling
    with suppress(TinfishError):
        if step.entry:
            obeyed = referee.obey_again(step.line, step.orders, dice, None)
            events, orders = obeyed.events, obeyed.orders
        else:
            events = referee.begin(dice)
        if dice.faces == [die.total for die in step.rolls] and not dice.fresh and _shots(events) == _shots(step.events):
            # On a map any other orders would be today's captain's, which need not be those that were given.
            return replace(step, rolls=dice.rolls, typed=dice.offered, orders=orders if setup.table else step.orders)
    return step  # it now goes another way, so each die stays a roll by itself


def _shots(events: Iterable[Event]) -> list[tuple[object, ...]]:
    shots = (event for event in events if event.kind in ("hit", "miss"))
    return [(shot.kind, shot.facts.get("shooter"), shot.facts.get("target")) for shot in shots]


def _captains_orders(step: Step, setup: Setup, store: Store) -> StoredOrders | None:
    """What 1.0's captain ordered or proposed, since today's might differ. A state on one side of the step has it."""
    if step.side is None or step.parent is None:
        return None
    words = step.line.lower().split()
    advised = any(word in _ADVICE for word in words[:1])
    if not (advised or _commits(step, store)):
        return None
    asked = store.step(step.parent)
    while not _commits(asked, store):
        asked = store.step(asked.parent or 0)
    opening = _on_map(setup, store, asked.id)  # as the side was asked for its orders
    at_random = advised and "random" in words
    if opening.in_turn and not (advised and opening.doing() == "move"):
        return _random_orders(step, setup, store) if at_random else None
    if advised:
        after = _on_map(setup, store, step.id)
        if opening.in_turn:
            return _courses(step.side, opening, _on_map(setup, store, step.parent), after)
        was, now = opening.battle.clock, after.battle.clock
        if not (step.rolls or after.over) and (was.turn, was.step) == (now.turn, now.step):
            return after.stored_orders(step.side)
    if at_random:
        return _random_orders(step, setup, store)
    # Fire orders are cleared once they are carried out. But `auto` gave, and `done` kept, those that were proposed.
    opening.mark_proposed(step.side, not advised)
    return opening.stored_orders(step.side)


def _random_orders(step: Step, setup: Setup, store: Store) -> StoredOrders | None:
    """No state has those that were carried out at once. But the same dice, in the battle as it was, choose the same."""
    with suppress(TinfishError):
        before, dice = _on_map(setup, store, step.parent or 0), CommandDice(setup.dice()).for_entry(step.entry)
        return before.obey_again("advise random", None, dice, step.side).orders
    return None


def _courses(side: int, opening: OnMap, before: OnMap, after: OnMap) -> StoredOrders:
    """In 1.0 a ship left her group as soon as she was ordered by herself. Now she leaves it when it moves."""
    for group in before.own_groups(side):
        if group < opening.battle.clock.groups:
            opening.orders[side].groups[group] = after.group_orders(group)
        else:
            opening.alone[before.members(group)[0].number] = after.group_orders(group)
    return opening.stored_orders(side)


def _commits(step: Step, store: Store) -> bool:
    return step.parent is None or _clock(store, step.parent) != _clock(store, step.id)


def _clock(store: Store, step: int) -> dict[str, Any]:
    """Without the count of groups, which an order can change."""
    clock = store.state(step)["clock"]
    return {field: value for field, value in zip(clock["fields"], clock["rows"][0], strict=True) if field != "groups"}


def _on_map(setup: Setup, store: Store, step: int) -> OnMap:
    referee = setup.referee(store.state(step))
    assert isinstance(referee, MapReferee)
    return referee

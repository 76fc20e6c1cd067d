"""What a screen needs to build lines from taps, all of it taken from the referee."""

from dataclasses import asdict
from typing import Any, Protocol, runtime_checkable

from tinfish.game.setup import AnyReferee
from tinfish.naval.referee import Verb
from tinfish.naval.table_referee import TableReferee
from tinfish.naval.table_verbs import TABLE_VERBS, AttackVerb, MishapVerb
from tinfish.web.tools.flotillas import BoatGroup, offers
from tinfish.web.tools.rulers import rulers_at_table


@runtime_checkable
class _HasBoats(Protocol):
    def boats_in(self, force: int) -> dict[str, int]: ...
    def boat_classes(self) -> list[str]: ...


def attack_forms(referee: AnyReferee) -> list[dict[str, Any]]:
    """A table game's own verbs: attacks on a target, and mishaps that befall one ship."""
    own = [verb for verb in referee.verbs if verb not in TABLE_VERBS]
    attacks = [_form(referee, verb) for verb in own if isinstance(verb, AttackVerb)]
    return attacks + [_bare_form(verb) for verb in own if isinstance(verb, MishapVerb)]


def _bare_form(verb: Verb) -> dict[str, Any]:
    return {
        "verb": verb.name,
        "spellings": [verb.name, *verb.aliases],
        "targeted": False,
        "phase": "",
        "unit": "",
        "counted": False,
        "for_group": False,
        "by_group": False,
        "flags": [],
        "batteries": [],
        "conditions": [],
        "rulers": [],
    }


def _form(referee: AnyReferee, verb: AttackVerb) -> dict[str, Any]:
    return _bare_form(verb) | {
        "targeted": True,
        "phase": verb.phase,
        "unit": verb.unit and (referee.book.range_unit or verb.unit),
        "counted": verb.counted,
        "for_group": verb.for_group,
        "by_group": verb.by_group,
        "flags": verb.flags,
        "batteries": verb.batteries,
        "conditions": [asdict(each) for each in referee.book.conditions(verb.rolls) if each.name not in verb.flags],
        "rulers": [rulers_at_table(referee, verb.name, ship) for ship in referee.battle.ships] if verb.unit else [],
    }


def corrections(referee: AnyReferee, name: str) -> dict[str, Any]:
    """Each figure of a ship's log that `set` can change, and the effects that `takes` can enter."""
    if not isinstance(referee, TableReferee):
        return {"figures": [], "effects": []}
    ship = referee.one_ship(referee.names.find(name))
    now = referee.figures(ship)
    figures = [
        {
            "word": word,
            "now": now[word],
            "most": most,
            "halves": word in referee.in_halves and referee.book.tables.has_halves,
            "yes_or_no": isinstance(getattr(ship, field), bool),
        }
        for word, (field, most) in referee.correctable(ship).items()
        if most
    ]
    return {"figures": figures, "effects": list(referee.book.tables.effects)}


def picks(referee: AnyReferee) -> list[dict[str, Any]]:
    """The flotillas whose boats may still be chosen, each with the number of every class that it has now.

    Its `offer` has its navy's classes and limits, and `beside` the side's other groups whose boats count towards them.
    """
    open_to = getattr(referee.battle.clock, "to_pick", 0)
    if not referee.table:
        open_to &= referee.battle.clock.waiting
    if not open_to or not isinstance(referee, _HasBoats):
        return []
    none = dict.fromkeys(referee.boat_classes(), 0)
    forces = [(number, force) for number, side in enumerate(referee.scenario.sides) for force in side.groups]
    groups = [
        BoatGroup(side, force.navy or referee.scenario.sides[side].navy, force.base, referee.boats_in(place))
        for place, (side, force) in enumerate(forces)
    ]
    offered = offers(referee.book, referee.scenario.conditions["year"], groups)

    def beside(place: int) -> list[str]:
        sharing = (n for n, each in enumerate(groups) if each.boats and each.side == groups[place].side)
        return [forces[n][1].name for n in sharing if n != place and offered[n] == offered[place]]

    return [
        {"name": force.name, "side": side, "most": force.pick, "boats": none | referee.boats_in(place)}
        | {"base": force.base, "offer": offered[place], "beside": beside(place)}
        for place, (side, force) in enumerate(forces)
        if force.pick and open_to >> side & 1
    ]

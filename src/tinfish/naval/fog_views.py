"""A battle under fog of war as a side or an onlooker is shown it, and what the umpire is told of their pictures."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tinfish.naval.fog_keeper import FogKeeper
from tinfish.naval.kernel.contacts import Contact
from tinfish.naval.knowledge import Knowledge, contact_name
from tinfish.naval.lookout import contact_view, troubles_of
from tinfish.naval.objectives import points
from tinfish.naval.scenario import ENEMY_GOALS
from tinfish.naval.views import GroupView, Options, Points, ShipView, SideView, View

Keeper = FogKeeper[Any, Any]


def onlookers_view(referee: Keeper) -> View:
    """Even a ship that both sides can see is left out, as it would tell her own side that she is seen."""
    view = _waiting(referee.bare_view(()), "Each side sees only its own picture until the battle is over.")
    view["sides"] = [_unknown_side(side.name) for side in referee.scenario.sides]
    return view | {"fog": {"shown": "nothing", "side": None}, "contacts": []}


def side_view(referee: Keeper, side: int, orders: bool) -> View:
    """With `orders`, those that it has yet to carry out."""
    seen, known, shown = referee.seen_by(side), referee.knowledge(side), (side,) if orders else ()
    view = seen.bare_view(shown)
    if side not in referee.waiting and not referee.over:
        view = _waiting(view, f"Waiting for {referee.scenario.sides[1 - side].name}.")
        view |= {"acting": 1 - side, "waiting": [1 - side], "committed": list(shown) if seen.has_orders(side) else []}
    view["fog"] = {"shown": "side", "side": side}
    view["sides"] = [_side(referee, known, number) for number in (0, 1)]
    view["groups"] = [
        group | {"ships": [known.number(number) for number in group["ships"]]}
        for group in seen.group_views(shown)
        if group["side"] == side
    ]
    own = (ship for ship in seen.battle.ships if known.owns(ship.number))
    view["ships"] = [seen.shown_ship(ship, orders) | {"number": known.number(ship.number)} for ship in own]
    view["contacts"] = []
    for number in known.sighted():
        contact = seen.battle.contacts[number]
        if contact.named and (contact.in_sight or contact.sunk or contact.through):
            view["ships"].append(ship := _named_enemy(seen, number))
            ships = [ship["number"]] if contact.in_sight else []
            view["groups"].append(GroupView(id=ship["id"], name=ship["name"], side=1 - side, ships=ships, order=""))
        else:
            view["contacts"].append(contact_view(seen, number))
    view["smoke"] = seen.smoke_views()
    view["lights"] = [
        light | {"ship": _number_seen(known, light["ship"]), "target": _number_seen(known, light["target"])}
        for light in seen.light_views()
    ]
    return view


def _waiting(view: View, prompt: str) -> View:
    """The phase is left out, since a wait in the torpedo phase would say that the enemy has a shot."""
    if view["winner"]:
        return view
    view |= {"phases": ["Waiting"], "phase": 0, "doing": "wait", "lesson": "", "prompt": prompt}
    return view | {"acting": None, "waiting": [], "committed": []}


def _number_seen(known: Knowledge, ship: int | None) -> int | None:
    return known.number(ship) if ship is not None and known.sees(ship) else None


def _named_enemy(seen: Keeper, number: int) -> ShipView:
    contact, ship = seen.battle.contacts[number], seen.ship_view(seen.battle.ships[number], False)
    troubles = troubles_of(contact)
    condition = "sunk" if contact.sunk else ", ".join(troubles) or "no damage to be seen"
    ship |= {"number": contact_view(seen, number)["number"], "group": ship["id"], "sighted": True}
    ship["burning"] = contact.on_fire and not contact.sunk
    return ship | {"boxes": [], "speeds": [], "troubles": troubles, "condition": condition}


def _unknown_side(name: str) -> SideView:
    return SideView(name=name, score=0, objectives=[], points=[], exit=None, known="nothing")


def _side(referee: Keeper, known: Knowledge, number: int) -> SideView:
    if number != known.side:
        return _unknown_side(referee.scenario.sides[number].name)
    earned = list(_points_seen(referee, known))
    score = round(sum(each["earned"] for each in earned), 1)
    return referee.side_view(number) | {"score": score, "points": earned, "known": "part"}


def _points_seen(referee: Keeper, known: Knowledge) -> Iterator[Points]:
    """An enemy counts once she is both named and seen to sink, since her worth would tell who she was."""
    contacts, scenario = referee.battle.contacts, referee.scenario

    def as_seen(ship: Any) -> Any:
        if known.owns(ship.number) or (contacts[ship.number].named and contacts[ship.number].sunk):
            return ship
        return replace(ship, sunk=False, hull=ship.hull_at_start, hull_half=ship.half_at_start)

    ships, tape = [as_seen(ship) for ship in referee.battle.ships], referee.book.tape(referee.board()["unit"])
    each = points(scenario, known.side, ships, referee.ship_names, referee.force_names(), tape, referee.book.scoring)
    for objective, earned in zip(scenario.sides[known.side].objectives, each, strict=True):
        if objective.goal in ENEMY_GOALS:
            earned |= {"most": None, "why": "counting only ships that were named and seen to sink"}
        yield earned


def renumbered(options: Options, known: Knowledge) -> Options:
    """Options from a side's picture, with the numbers that the side has for ships."""
    targets = (target | {"ship": known.number(target["ship"])} for target in options["targets"])
    options["targets"] = sorted(targets, key=lambda target: (-target["hit"], target["ship"]))
    options["centre"] = known.number(options["centre"])
    for choice in options.get("choices", ()):
        for alternative in choice["alternatives"]:
            if "ship" in alternative:
                alternative["ship"] = known.number(alternative["ship"])
    return options


def known_as(contact: Contact) -> str:
    """For the umpire, what the other side has of a ship."""
    if not contact.label:
        return "not sighted"
    lost = [] if contact.in_sight or contact.sunk or contact.through else [f"lost in turn {contact.turn}"]
    return ", ".join([contact_name(contact), *(["named"] if contact.named else []), *lost])

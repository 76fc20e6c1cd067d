"""A surface contact as a scenario, with the ships as they now are. `results.py` takes what comes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from tinfish.campaign.contacts import check_enemies, check_fit
from tinfish.campaign.dockyard import put_to_sea
from tinfish.campaign.draft import Draft
from tinfish.campaign.roster import Battle, Force, Roster, Ship
from tinfish.core.documents import Document
from tinfish.core.errors import BadInput, Refusal, Refused
from tinfish.core.lists import listed
from tinfish.core.names import LONGEST_NAME, fold
from tinfish.game.rows import checksum_of
from tinfish.game.setup import Setup as GameSetup
from tinfish.library.scenario_form import MOST_SHIPS
from tinfish.library.scenario_reader import scenario_from
from tinfish.naval.scenario import Scenario
from tinfish.ww1.referee import SMALL_CRAFT

MOST_BATTLES_OUT = 50
_MERCHANTS = ("merchant", "transport")
# Given a force and one of its groups, as a scenario file has it, the keys to add or change: at, heading, role...
Placing = Callable[[Force, Mapping[str, Any]], Mapping[str, Any]]


@dataclass(frozen=True)
class Lineup:
    """A scenario whose sides are in the campaign's order, and each ship's name in it, to her id."""

    scenario: Scenario
    ships: dict[str, str]


def line_up(
    draft: Draft,
    forces: Sequence[Force],
    keys: Mapping[str, Any] | None = None,
    side_keys: Sequence[Mapping[str, Any]] = ({}, {}),
    placing: Placing | None = None,
) -> Lineup:
    """The scenario for forces of both sides. It changes nothing.

    `keys` and `side_keys` are those of a scenario file and of its sides: title, turns, conditions; objectives, exit.
    A force's merchants are one group, and each kind of its warships another. A group is named after its force.
    """
    roster, keys = draft.roster, dict(keys or {})
    ours, theirs = (roster.ships_in(*(force for force in forces if force.side == side)) for side in (0, 1))
    check_enemies(ours, theirs)
    ships = [*ours, *theirs]
    check_fit(draft, ships)
    if len(ships) > MOST_SHIPS:
        raise BadInput(f"a battle has at most {MOST_SHIPS} ships and boats")
    names = roster.names_apart([*ships, *forces])
    taken = {fold(name) for name in names.values()}
    sides = []
    for number, (side, more) in enumerate(zip(roster.sides, side_keys, strict=True)):
        own = [force for force in forces if force.side == number]
        guarding = any(ship.particulars.kind in _MERCHANTS for ship in roster.ships_in(*own))
        groups = [(force, group) for force in own for group in _groups(draft, force, names, taken, guarding)]
        placed = [{**group, **placing(force, group)} if placing else group for force, group in groups]
        sides.append({"name": side.name, "navy": side.navy, "groups": placed, **more})
    if draft.setup.rules == "mtb":
        keys["conditions"] = {"year": roster.year, "boats_out": True, **keys.get("conditions", {})}
    data = {"rules": draft.setup.rules, **keys, "settings": _house_rules(draft, ships), "sides": sides}
    fleet = [replace(ship.particulars, name=names[ship.id]) for ship in ships]
    try:
        scenario = scenario_from(Document("battle", data), fleet)
    except BadInput as error:
        raise BadInput(*(fault.message for fault in error.faults)) from None
    carried = {names[ship.id]: draft.records.carried(ship) | {"deployed": int(ship.deployed)} for ship in ships}
    return Lineup(replace(scenario, carried=carried), {names[ship.id]: ship.id for ship in ships})


def _groups(
    draft: Draft, force: Force, names: Mapping[str, str], taken: set[str], guarding: bool
) -> list[dict[str, Any]]:
    kinds: dict[str, list[Ship]] = {}
    for ship in draft.roster.ships_in(force):
        kinds.setdefault(ship.particulars.kind, []).append(ship)
    groups = []
    for kind, ships in kinds.items():
        name = names[force.id]
        if len(kinds) > 1:
            name = f"{name[: LONGEST_NAME - 24]} {kind.replace('-', ' ')}s"
            name = next(each for each in (name, *(f"{name} {n}" for n in range(2, 999))) if fold(each) not in taken)
            taken.add(fold(name))
        role = "convoy" if kind in _MERCHANTS else "screen" if guarding else "free"
        group = {"name": name, "role": role, "ships": [{"like": names[ship.id]} for ship in ships]}
        groups.append(group | {"base": force.base, "navy": force.navy} if force.is_flotilla else group)
    return groups


def _house_rules(draft: Draft, ships: Sequence[Ship]) -> dict[str, Any]:
    """The campaign's own go with the scenario, so that it is the same battle on any device, and on the bench."""
    rules: dict[str, Any] = {}
    for key, setting in draft.setup.book.settings.each.items():
        if setting.yours:
            *groups, name = key.split(".")
            inside = rules
            for group in groups:
                inside = inside.setdefault(group, {})
            inside[name] = setting.value
    small = [ship.name for ship in ships if ship.particulars.kind in SMALL_CRAFT]
    if small and not draft.setup.book.settings.flag("small_craft"):
        message = f"MTBs and submarines ({', '.join(small)}) stay off the table unless the small craft setting is on."
        raise Refused(Refusal("T9", f"{message} Form another force of them, and settle their torpedoes as a contact."))
    return rules


def send_out(draft: Draft, lineup: Lineup, tag: str = "") -> Battle:
    """Enter a battle that will be played as a game. Its forces are at sea until the result is taken, and after."""
    roster = draft.roster
    if len(roster.battles) >= MOST_BATTLES_OUT:
        raise BadInput(f"{MOST_BATTLES_OUT} battles are still out. Take a result, or cancel one.")
    GameSetup(lineup.scenario, draft.setup.book, True, {}, 0).referee()  # which checks it under the rules
    # If it is undone and entered again, or an earlier entry is corrected, a game that was made of it still belongs.
    number = draft.kept.setdefault("battles", {}).setdefault(tag, roster.battles_made + 1)
    roster.battles_made = max(roster.battles_made, number)
    # Another battle that takes its number does not own that game.
    which = [draft.setup.identity, number, sorted(lineup.ships.values()), dict(lineup.scenario.conditions)]
    mark = checksum_of(which).hex()[:12]
    scenario = replace(lineup.scenario, id=f"battle-{number}-{mark}")
    ships = [roster.ships[each] for each in lineup.ships.values()]
    for ship in ships:
        put_to_sea(draft, roster.forces[ship.force])
    actions, records = {ship.id: ship.actions for ship in ships}, {ship.id: ship.record for ship in ships}
    stored = _adapter().dump_python(scenario, mode="json")
    battle = roster.battles[scenario.id] = Battle(number, roster.turn, stored, lineup.ships, actions, records, tag)
    return battle


def number_in(identity: str) -> int:
    return int(identity.split("-")[1])


def identity_of(roster: Roster, number: int) -> str:
    """The key of a battle that is out."""
    out = {battle.number: identity for identity, battle in roster.battles.items()}
    if number not in out:
        others = f"Those that are out: {listed(list(map(str, out)))}." if out else "None is."
        raise BadInput(f"battle {number} is not out. {others}")
    return out[number]


def give_points(battle: Battle, side: int, points: int) -> None:
    """What a side scores for each ship that it sinks. A ledger's battle has no other objective."""
    battle.scenario["sides"][side]["objectives"][0]["points"] = points


def points_told(battle: Battle) -> str:
    scoring = ((side["name"], side["objectives"][0]["points"]) for side in battle.scenario["sides"])
    told = (f"{name} scores {points} for each ship that it sinks." for name, points in scoring if points is not None)
    return " ".join(told)


def scenario_of(battle: Battle) -> Scenario:
    return _adapter().validate_python(battle.scenario)


@cache
def _adapter() -> TypeAdapter[Scenario]:
    return TypeAdapter(Scenario)

"""A scenario's objectives, as points on each ship and as words."""

from collections.abc import Callable, Mapping, Sequence

from tinfish.core.names import fold
from tinfish.core.numbers import counted
from tinfish.naval.kernel.battle import NOBODY, Vessel, is_crippled, new_damage, sinking_tenths
from tinfish.naval.rulebook import Scoring
from tinfish.naval.scenario import ENEMY_GOALS, GOALS, Objective, Scenario, Side
from tinfish.naval.tape import Tape
from tinfish.naval.views import Points

# The goals for which a ship gives all her points or none: what she must be, in words and as a test.
_ALL_OR_NOTHING: Mapping[str, tuple[str, Callable[[Vessel], bool]]] = {
    "protect": ("afloat", lambda ship: not ship.sunk),
    "get-through": ("through", lambda ship: ship.through and not ship.sunk),
    "cripple": ("crippled", is_crippled),
}


def award(scenario: Scenario, ships: Sequence[Vessel], names: Sequence[str], forces: Sequence[str]) -> None:
    """Set what each ship is worth. `forces` names the scenario's group that each ship came from."""
    for ship, name, force in zip(ships, names, forces, strict=True):
        worth = dict.fromkeys(GOALS, 0)
        for number, side in enumerate(scenario.sides):
            for objective in side.objectives:
                if _covers(objective, number, ship, name, force):
                    worth[objective.goal] += _worth(objective, ship)
        ship.prize, ship.bounty = worth["sink"], worth["cripple"]
        ship.keep, ship.passage = worth["protect"], worth["get-through"]


def points(
    scenario: Scenario,
    number: int,
    ships: Sequence[Vessel],
    names: Sequence[str],
    forces: Sequence[str],
    tape: Tape,
    scoring: Scoring,
) -> list[Points]:
    """A side's score, parted among its objectives."""
    side, found = scenario.sides[number], []
    claimed = [0] * len(ships)  # how much of each ship's prize belongs to earlier objectives
    for objective in side.objectives:
        named = zip(ships, names, forces, strict=True)
        covered = [ship for ship, name, force in named if _covers(objective, number, ship, name, force)]
        if objective.goal == "sink":
            tenths = 0
            for ship in covered:
                # Her score is rounded once, however many objectives name her, so they share it by running total.
                before = _share(ship, claimed[ship.number])
                claimed[ship.number] += _worth(objective, ship)
                tenths += _share(ship, claimed[ship.number]) - before
            damaged = sum(not ship.sunk and new_damage(ship) > 0 for ship in covered)
            why = f"{sum(ship.sunk for ship in covered)} of {len(covered)} sunk"
            why += f", {damaged} damaged" if damaged else ""
        else:
            state, holds = _ALL_OR_NOTHING[objective.goal]
            scoring_ships = [ship for ship in covered if holds(ship)]
            tenths = 10 * sum(_worth(objective, ship) for ship in scoring_ships)
            why = f"{len(scoring_ships)} of {len(covered)} {state}"
        most = sum(_worth(objective, ship) for ship in covered)
        found.append(Points(objective=describe(objective, side, tape, scoring), earned=tenths / 10, most=most, why=why))
    return found


def _covers(objective: Objective, side: int, ship: Vessel, name: str, force: str) -> bool:
    if (ship.side != side) != (objective.goal in ENEMY_GOALS):
        return False
    return not objective.ships or bool({fold(name), fold(force)} & set(map(fold, objective.ships)))


def _worth(objective: Objective, ship: Vessel) -> int:
    if objective.points is not None:
        return objective.points
    return ship.hull_boxes if ship.points == NOBODY else ship.points


def _share(ship: Vessel, worth: int) -> int:
    """The tenths that she has given the enemy, for so much of her prize."""
    return sinking_tenths(ship) * worth // ship.prize if ship.prize else 0


def describe(objective: Objective, side: Side, tape: Tape, scoring: Scoring) -> str:
    ships = ", ".join(objective.ships)
    usual = f"each ship's {scoring.column}" if scoring.column else "a point for each hull box"
    points = usual if objective.points is None else f"{counted(objective.points, 'point')} a ship"
    if objective.ships and any(each.goal == objective.goal and not each.ships for each in side.objectives):
        points = f"a further {points}" if objective.points is not None else f"{points} again"
    shares = {0: "and nothing", 50: "or up to half"}
    damage = shares.get(scoring.damage, f"or up to {scoring.damage}%")
    words: Mapping[str, str] = {
        "sink": f"Sink {ships or 'the enemy'}: {points}, {damage} for damage.",
        "cripple": f"Cripple {ships or 'the enemy'}: {points}, once half her hull is gone.",
        "protect": f"Keep {ships or 'your ships'} afloat: {points}.",
        "get-through": f"Get {ships or 'your ships'} through"
        + (f" {side.exit.way}, past the line at {tape.say(side.exit.past)}" if side.exit else "")
        + f": {points}.",
    }
    return words[objective.goal]

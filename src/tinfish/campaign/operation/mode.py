"""An operation as a use of the campaign file."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from tinfish.campaign.draft import Draft
from tinfish.campaign.ledger.mode import Ledger
from tinfish.campaign.operation import fighting, turn, views
from tinfish.campaign.operation.commander.players import command
from tinfish.campaign.operation.definition import Definition
from tinfish.campaign.operation.verbs import operation_verbs
from tinfish.campaign.operation.world import World, changing, world_of
from tinfish.campaign.roster import Roster
from tinfish.campaign.setup import Setup
from tinfish.campaign.verbs import Values, Verb
from tinfish.core.dice import PlayersDice, SeededDice
from tinfish.core.errors import BadInput

_UMPIRING = ("set", "award", "note")  # the ledger's lines that an operation's umpire has too
# A player who has pressed a button would not know these by their lines.
_CALLED = {
    "on": "running on",
    "done": "running one turn",
    "advise": "the commander's missions",
    "fight": "setting the contact up as a battle",
    "settle": "leaving the contact to the captains",
    "result": "taking the battle's result",
}


@cache
def definitions() -> TypeAdapter[Definition]:
    return TypeAdapter(Definition)


class Operation(Ledger):
    sides_make_games = True

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.definition = definitions().validate_python(setup.operation)

    def verbs(self) -> Sequence[Verb]:
        umpiring = [_for_the_umpire(verb) for verb in super().verbs() if verb.name in _UMPIRING]
        return [*operation_verbs(self.definition, self.setup.rules), *umpiring]

    def may_undo(self, side: int) -> bool:
        """One who plays alone has nobody to be unfair to."""
        return self.definition.waited_for == [side]

    def called(self, line: str) -> str:
        return _CALLED.get(line.partition(" ")[0].lower(), line)

    def after_line(self, draft: Draft) -> None:
        with changing(draft, self.definition) as world:
            _play_on(world)

    def has_secrets(self, roster: Roster) -> bool:
        return not roster.operation["winner"]

    def shown(self, roster: Roster, side: int | None, view: dict[str, Any]) -> dict[str, Any]:
        return views.shown(self.world(roster), side, view)

    def world(self, roster: Roster) -> World:
        """For reading."""
        return world_of(Draft(self.setup, roster, PlayersDice(SeededDice(0))), self.definition)


def _for_the_umpire(verb: Verb) -> Verb:
    """An operation has no questions, and does not count its points again, so it refuses what would need either."""

    def obey(draft: Draft, values: Values) -> None:
        if draft.roster.operation["winner"] and verb.name != "note":
            raise BadInput("the campaign is over. To change how it ended, undo its last turn first.")
        if "ship" in values and draft.roster.battles_of(values["ship"]):
            raise BadInput(f"{values['ship'].name} is in a battle. Change her in its game, or once its result is in.")
        verb.obey(draft, values)

    return replace(verb, obey=obey, by_sides=False)


def _play_on(world: World) -> None:
    """Run turns for as long as no person has anything to decide."""
    state, players = world.state, [side.player for side in world.definition.sides]
    while not state.winner:
        if not state.moved:
            if not all(state.sides[side].ready for side in world.definition.waited_for):
                return
            for side, player in enumerate(players):
                if player:
                    command(world, side, player)
            turn.move(world)
        for meeting in list(state.meetings):
            if not all(fighting.forces_at(world, meeting, side) for side in (0, 1)):
                fighting.call_off(world, meeting)
            elif all(players):
                fighting.settle(world, meeting)
        if state.meetings:
            return
        turn.end_turn(world)

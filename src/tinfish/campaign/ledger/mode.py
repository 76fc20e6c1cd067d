"""What a campaign takes and shows when it is kept as a ledger."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tinfish.campaign.draft import Draft
from tinfish.campaign.ledger.fighting import battle_verbs, contact_verbs
from tinfish.campaign.ledger.organising import organising_verbs
from tinfish.campaign.ledger.umpiring import time_verbs, umpires_verbs
from tinfish.campaign.roster import Roster
from tinfish.campaign.setup import Setup
from tinfish.campaign.verbs import Verb

_TITLES = {
    "night": "Night attack",
    "daylight": "Daylight roll",
    "torpedo": "Torpedo attack",
    "torpedoed": "Submarine's hit",
    "points": "Set a battle's points",
    "battle": "Set up a battle",
    "fight": "Fight at once",
    "next": "Let time pass",
    "year": "Change the year",
    "add": "Add ships",
    "pool": "Add boats to a pool",
    "deploy": "Deploy boats",
    "navy": "Choose a side's navy",
    "form": "Form a force",
    "join": "Move ships",
    "base": "Add a base",
    "set": "Correct a ship's log",
    "award": "Award points",
    "note": "Write a note",
}
# What to say to a line that only the other rule set has.
_LACKING = {
    "mtb": {
        "torpedo": "mtb has no submarines, and so no roll for their attack. Settle that on your board, and enter "
        "any hit, as in: torpedoed Tanker. For boats, use night.",
    },
    "ww1": dict.fromkeys(
        ("night", "daylight", "pool", "deploy"),
        "that line is for mtb's flotillas. In ww1 an MTB is added like any ship, and attacks with a torpedo line.",
    ),
}


class Ledger:
    """The players run the operational game on their own board. An operation overrides what it does otherwise."""

    sides_make_games = False  # whether a side may have a battle's scenario, as it must where there is no umpire

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def verbs(self) -> Sequence[Verb]:
        groups = (contact_verbs, battle_verbs, time_verbs, organising_verbs, umpires_verbs)
        return [replace(verb, title=_TITLES.get(verb.name, "")) for group in groups for verb in group(self.setup)]

    def why_not(self, word: str) -> str:
        """For a line that might be expected, and that this campaign does not take."""
        return "" if self.setup.operation else _LACKING[self.setup.rules].get(word.lower(), "")

    def may_undo(self, side: int) -> bool:
        """Whether a side may, as well as the umpire."""
        return False

    def called(self, line: str) -> str:
        """What an undo says that it has taken back."""
        return line

    def after_line(self, draft: Draft) -> None:
        """Called once a line has been obeyed, as part of the same entry."""

    def shown(self, roster: Roster, side: int | None, view: dict[str, Any]) -> dict[str, Any]:
        """The view for a side, or for the umpire. It comes with a side's own ships only, and with both scores."""
        return view

    def has_secrets(self, roster: Roster) -> bool:
        """Once it has none, each side hears and is shown all that the umpire is."""
        return True

"""One command being worked out, on a copy of the state. It is kept only if it completes."""

import json
from dataclasses import replace
from typing import Any

from tinfish.core.events import Event
from tinfish.core.rolls import KeyedRoll
from tinfish.game.entry_dice import CommandDice, EntryDice
from tinfish.game.setup import Setup
from tinfish.game.store import Step
from tinfish.naval.admiral_report import Decision
from tinfish.naval.map_referee import MapReferee
from tinfish.naval.referee import Obeyed, State, StoredOrders
from tinfish.simulation.players.computer import decide

_REMEMBERED = 8


class Computer:
    """The computer's players. A command is tried again for each real die, so they remember their choices."""

    def __init__(self, setup: Setup) -> None:
        self.players = setup.computer
        self._chosen: dict[str, Decision] = {}

    def decide(self, referee: MapReferee[Any, Any]) -> Decision:
        position = json.dumps(referee.state())
        if position not in self._chosen:
            self._chosen = dict(list(self._chosen.items())[-_REMEMBERED:])
            self._chosen[position] = decide(self.players[referee.waiting[0]], referee)
        return self._chosen[position]


class Draft:
    def __init__(self, setup: Setup, computer: Computer, dice: CommandDice, state: State | None, entries: int) -> None:
        """`entries` is the highest number that an entry has had."""
        self.setup, self.dice = setup, dice
        self.referee = setup.referee(state)
        self.steps: list[Step] = []
        self.news: list[Event] = []  # what the player has not seen before
        self._computer, self._state, self._entry = computer, state, entries

    @property
    def position(self) -> tuple[int, int]:
        return self.referee.position

    def reserve(self, entry: int) -> None:
        """No new entry is to take this number."""
        self._entry = max(self._entry, entry)

    def set_out(self) -> Step:
        """The battle before any die is rolled."""
        return self._keep(0, "", None, self.dice.for_entry(0), Obeyed([]))

    def begin(self, dice: EntryDice) -> Step:
        self._ready(dice)
        events = self.referee.for_their_hearers(self.referee.begin(dice))
        if self.setup.every_roll:  # the umpire need not be offered a die that has been asked for
            events = [event for event in events if "umpire_may" not in event.facts]
        return self._keep(0, "", None, dice, Obeyed(events + self.referee.ending()))

    def obey(
        self,
        line: str,
        dice: EntryDice,
        side: int | None = None,
        entry: int | None = None,
        orders: StoredOrders | None = None,
    ) -> Step:
        """A new entry or, with `entry`, one in an old one's place. `orders` is what its line came to before."""
        referee, again = self.referee, entry is not None
        self._ready(dice)
        speaks_for, subject = referee.acting if side is None else side, referee.read(line, side, again).subject
        ships = [ship.number for ship in referee.ships_of(subject)] if subject else []
        obeyed = referee.obey_again(line, orders, dice, side) if again else referee.obey(line, dice, side)
        if entry is None:
            self._entry = entry = self._entry + 1
        step = self._keep(entry, line, speaks_for, dice, obeyed)
        step.ships = ships
        return step

    def obey_computer(self) -> Step:
        """The computer gives the acting side's orders, which stay unseen until they are carried out."""
        assert isinstance(self.referee, MapReferee)
        line, report, first = self._computer.decide(self.referee)
        for each in first:
            self.news += [event for event in self.obey(each, self.dice.for_entry()).events if event.kind != "order"]
        step = self.obey(line, self.dice.for_entry())
        step.events[:0] = report
        self.news += [event for event in step.events if event.kind != "order"]
        return step

    def let_computer_play(self) -> None:
        """Until a person has something to decide. It also makes the moves of a side that is steaming on."""
        while True:
            referee = self.referee
            side = next((side for side in referee.waiting if side in referee.steaming), None)
            if len(self._computer.players) == 1 and referee.acting in self._computer.players:
                self.obey_computer()
            elif side is not None:
                step = self.obey(referee.steaming[side].line, self.dice.for_entry(), side)
                self.news += [event for event in step.events if event.kind != "order"]
            else:
                return

    def recover(self) -> None:
        """Forget whatever a line did before it failed."""
        self.referee = self.setup.referee(self._state)

    def keep_void(self, old: Step, why: Event) -> Step:
        """An entry that does nothing now, but keeps its place and its dice."""
        self.steps.append(replace(old, events=[why], state=self._state))
        return self.steps[-1]

    def _ready(self, dice: EntryDice) -> None:
        dice.whose, dice.is_secret, dice.is_routine = self._side_rolling, self._is_secret, self._is_routine

    def _is_secret(self, roll: KeyedRoll) -> bool:
        return self.referee.fog and (not roll.told or roll.side in self._computer.players)

    def _is_routine(self, roll: KeyedRoll) -> bool:
        """A player who steams on is not stopped for each turn's initiative."""
        steaming = self.referee.steaming
        return bool(steaming) and roll.side in (*steaming, *self._computer.players)

    def _side_rolling(self, purpose: int, roller: int) -> int | None:
        return self.referee.side_rolling(purpose, roller)

    def _keep(self, entry: int, line: str, side: int | None, dice: EntryDice, obeyed: Obeyed) -> Step:
        self._state = self.referee.state()
        step = Step(entry, line, side, *self.position, dice.rolls, obeyed.events, self._state, spare=dice.spare)
        step.orders, step.typed = obeyed.orders, dice.offered
        if dice.overturned and self.referee.table:
            why = "Another entry was finished while these dice were being rolled, and comes first"
            step.events.insert(0, Event("warning", f"{why}: {'; '.join(dice.overturned)}."))
        self.steps.append(step)
        return step

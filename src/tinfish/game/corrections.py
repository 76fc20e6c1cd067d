"""An entry that is corrected or struck out: what may be done, what goes on the record, and what it will change."""

from collections.abc import Iterator, Sequence

from tinfish.core.errors import BadInput
from tinfish.core.events import Event
from tinfish.core.numbers import counted
from tinfish.core.rolls import KeyedRoll
from tinfish.game.amendments import Amendment, read_amendment
from tinfish.game.entry_dice import CommandDice, EntryDice
from tinfish.game.history import History
from tinfish.game.log import in_brief, is_secret, public_events, values_of
from tinfish.game.settling import NO_OUTCOME, Planned, Settling, moves_on
from tinfish.game.store import Step
from tinfish.naval.table_referee import TableReferee
from tinfish.naval.views import ShipView


class Correction:
    """Making one works it out, and keeps nothing."""

    def __init__(self, history: History, line: str, entry: int, dice: CommandDice) -> None:
        self._history, self._before = history, history.position.referee
        self._old = old = history.standing_entry(entry, history.position.head)
        self._then = history.referee_at(old.id)  # as it was then: a round may have several phases of one sort
        if entry == 0 and not self._opening_may_change():
            raise BadInput("no entry 0 stands in this game. The log gives each entry's number.")
        amendment = read_amendment(line, old, bool(dice.faces))
        if entry == 0 and (amendment.line is None or amendment.reworded):
            raise BadInput("only the rolls of the opening can be corrected")
        self._dice = self._entry_dice(amendment, dice)
        planned = Planned(
            entry,
            amendment.line,
            old.turn,
            self._phase(amendment),
            self._dice,
            old.side,
            None if amendment.reworded else old.orders,
            () if amendment.reworded else tuple(event for event in old.events if event.kind == "admiral"),
        )
        self.settling = Settling(history, dice, planned, old)
        self.note = Event("correction", self._amended(amendment), facts={"entry": entry, "secret": is_secret([old])})

    @property
    def unused(self) -> list[int]:
        """Faces left over in the line were meant for its entry alone."""
        return self._dice.unused

    def _opening_may_change(self) -> bool:
        """Against the computer, a daylight roll that Tinfish failed stands (M4)."""
        rolls = self._old.rolls
        return bool(rolls) and (self._history.setup.table or self._history.setup.every_roll)

    def _phase(self, amendment: Amendment) -> int:
        then, old, line = self._then, self._old, amendment.line
        if not (old.entry and isinstance(then, TableReferee)):
            return old.phase
        if moves_on(then, old) and not (line and then.moves_on(line)):
            raise BadInput(f"entry {old.entry} only moved the game on, and later entries rest on it. Use undo.")
        phase = then.phase_of(then.read(line, old.side)) if line else None
        return old.phase if phase is None else phase

    def _entry_dice(self, amendment: Amendment, command: CommandDice) -> EntryDice:
        """Whatever dice a correction leaves out stay as they were rolled, unless it is rolled afresh."""
        rolls = [amendment.rolls.get(number, roll) for number, roll in enumerate(self._old.rolls, 1)]
        afresh = command.afresh and amendment.reworded and not amendment.rolls
        dice = command.for_entry(self._old.entry, [] if afresh else rolls + self._old.spare)
        dice.takes_line_faces = amendment.reworded
        dice.typed += amendment.faces or []
        for roll in amendment.rolls.values():
            dice.change(roll)
        if not amendment.rolls:
            dice.claim_faces()
        return dice

    def _amended(self, amendment: Amendment) -> str:
        """For the record, which both sides read."""
        old = self._old
        name = f"Entry {old.entry}" if old.entry else "The opening"
        if is_secret([old]):
            return f"{name}, an order, is {'struck out' if amendment.line is None else 'corrected'}."
        was = f"It was: {in_brief([old], self._then.ship_names)}"
        if amendment.rolls:
            changed = (_roll_changed(old.rolls[number - 1], roll) for number, roll in amendment.rolls.items())
            return f"{name} is corrected: {'; '.join(changed)}. {was}"
        rolled = f" It had rolled {values_of([old])}." if old.rolls else ""
        return f"{name} is {'struck out' if amendment.line is None else 'corrected'}. {was}{rolled}"

    def changes(self) -> tuple[Event, ...]:
        """What accepting it will change, as far as anybody may know: entries, then ships, then the result."""
        return (*self._entries_changed(), *self._ships_changed(), *self._result_changed())

    def _entries_changed(self) -> Iterator[Event]:
        settling = self.settling
        yield self._entry_changed(self._old, settling.step)
        for old, new in settling.again:
            if _outcome(old) != _outcome(new):
                yield self._entry_changed(old, new)
        if dropped := settling.dropped:
            first, last = dropped[0], dropped[-1]
            turns = f"turn {first.turn}" if first.turn == last.turn else f"turns {first.turn} to {last.turn}"
            text = f"{counted(len(dropped), 'later entry', 'later entries')} ({turns}) will no longer fit."
            yield Event(
                "dropped", f"{text} Play goes on from before them.", facts={"entries": [s.entry for s in dropped]}
            )

    def _entry_changed(self, old: Step, new: Step | None) -> Event:
        name = f"Entry {old.entry}" if old.entry else "The opening"
        was = "An order." if is_secret([old]) else in_brief([old], self._then.ship_names)
        if new is None:
            return _change(name, was, "Struck out.")
        now = "Another order." if is_secret([new]) else in_brief([new], self.settling.draft.referee.ship_names)
        if now == was and old is not self._old:
            return _change(name, _only_in(old, new) or was, f"{now} {_only_in(new, old)}".strip())
        return _change(name, was, now)

    def _ships_changed(self) -> Iterator[Event]:
        before = {ship["name"]: _state_of(ship) for ship in self._before.view(())["ships"]}
        for ship in self.settling.draft.referee.view(())["ships"]:
            if before.get(ship["name"], _state_of(ship)) != _state_of(ship):
                yield _change(ship["name"], before[ship["name"]], _state_of(ship))

    def _result_changed(self) -> Iterator[Event]:
        was, now = (each.verdict() or "The battle goes on." for each in (self._before, self.settling.draft.referee))
        if was != now:
            yield _change("The result", was, now)


def _roll_changed(old: KeyedRoll, new: KeyedRoll) -> str:
    return f"the roll for {old.purpose} is {new.total}, not {old.total}"


def _outcome(step: Step) -> Sequence[str]:
    return [event.text for event in public_events(step) if event.kind not in NO_OUTCOME]


def _only_in(step: Step, other: Step) -> str:
    """The first of its lines that the other lacks, for two that are alike in brief."""
    theirs = _outcome(other)
    return next((text for text in _outcome(step) if text not in theirs), "")


def _state_of(ship: ShipView) -> str:
    text = ship["condition"] if ship["status"] in ("afloat", "sunk") else f"{ship['status']}, {ship['condition']}"
    return f"{text[0].upper()}{text[1:]}."


def _change(what: str, was: str, now: str) -> Event:
    text = f"{what}: {now}" if was == now else f"{what}: {now} Before: {was}"
    return Event("change", text, facts={"what": what, "was": was, "now": now})

"""The umpire's changes to the past: `undo`, `strike 4`, `correct 4 LINE` and `correct 4 roll 2 5`."""

import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from tinfish.campaign.draft import UMPIRE, Files
from tinfish.campaign.history import History, Position, step_of
from tinfish.core.dice import Ask, Question
from tinfish.core.errors import BadInput, Refused
from tinfish.core.events import Event, private
from tinfish.core.numbers import counted, whole
from tinfish.game.entry_dice import EntryDice
from tinfish.game.store import Command, Step

MOST_SETTLED_AGAIN = 500
_FORMS = "strike 4; correct 4 and then the right line; or correct 4 roll 2 5"


@dataclass(frozen=True)
class Amendment:
    """What a change to the past would store. `command.notes` says what it changes."""

    command: Command
    steps: Sequence[Step]
    position: Position


class RealDice(NamedTuple):
    """For the entry that is corrected. Later ones keep their rolls, and only `ask` for any that are new."""

    faces: Sequence[int] = ()
    ask: Ask | None = None


def undo(history: History, side: int | None) -> Amendment:
    """Take back the last command that stands, which may itself be a correction. A side is told of its own lines."""
    last = history.last
    standing = history.store.command(last.back) if last.line == "undo" and last.back else last
    if standing.back is None:
        raise BadInput("there is nothing to undo")
    before = history.store.command(standing.back)
    if before.line == "undo" and before.back:
        before = history.store.command(before.back)
    position = history.position_at(before.head)
    text = f"Undone: {history.mode.called(standing.line).removesuffix('.')}."
    if position.roster.turn != history.position.roster.turn:
        text += f" It is turn {position.roster.turn} again."
    if side is not None and not standing.rewinds and history.store.step(standing.head).side == side:
        note = private(Event("correction", text), side)
    else:
        note = _note(text, "The umpire has undone an entry." if side is None else "An entry of the umpire's is undone.")
    return Amendment(Command("undo", before.head, before.id, True, [note]), [], position)


def amend(history: History, line: str, dice: RealDice, files: Files | None) -> Amendment:
    """Strike or correct an entry, and settle all later ones again with the dice that they had."""
    found = re.fullmatch(
        r"(strike) #?(\d{1,9})|correct #?(\d{1,9}):? (?:roll (\d{1,9}) (.+)|(.+))", line, re.IGNORECASE
    )
    if not found:
        raise BadInput(f"give the entry's number from the log. Write it like one of these: {_FORMS}")
    number = int(found[2] or found[3])
    wrong, later = _entry_and_later(history, number)
    assert wrong.parent is not None
    position, steps = history.position_at(wrong.parent), []
    done = f"is struck out: {wrong.line}" if found[1] else f"is corrected. It was: {wrong.line}"
    notes = [_note(f"Entry {number} {done}", f"The umpire has changed entry {number}.")]
    if not found[1]:
        kept = [] if found[6] and (dice.faces or dice.ask) else wrong.rolls + wrong.spare
        thrown = history.dice_for(found[6] or wrong.line, *dice).for_entry(number, kept)
        thrown.claim_faces()
        if found[4]:
            _change_roll(thrown, wrong, found[4], found[5])
        step, position = _settle(history, position, wrong, found[6], thrown, files)
        steps.append(step)
        notes += step.events
    for old in later:
        thrown = history.dice_for(old.line, (), dice.ask).for_entry(old.entry, old.rolls + old.spare)
        try:
            step, position = _settle(history, position, old, None, thrown)
        except (BadInput, Refused) as error:
            why = " ".join(str(error).splitlines())
            raise BadInput(
                f"entry {old.entry} ({old.line}) could not then stand: {why.rstrip('.')}. "
                "Strike or correct that one first. Nothing has changed."
            ) from None
        steps.append(step)
        if [event.text for event in step.events] != [event.text for event in old.events]:
            now = step.events[-1].text if step.events else "nothing comes of it."
            notes.append(_note(f"Entry {old.entry} ({old.line}) now goes differently. {now}", "", entry=old.entry))
    return Amendment(Command(line, wrong.parent, history.last.id, True, notes), steps, position)


def _note(text: str, sides_hear: str, **facts: int) -> Event:
    return private(Event("correction", text, facts=facts), UMPIRE, sides_hear)


def _entry_and_later(history: History, number: int) -> tuple[Step, list[Step]]:
    steps = list(takewhile(lambda step: step.entry >= max(number, 1), history.steps_back()))[::-1]
    if not steps or steps[0].entry != number:
        raise BadInput(f"no entry {number} stands in this campaign. The log gives each entry's number.")
    if len(steps) > MOST_SETTLED_AGAIN + 1:
        raise BadInput(f"entry {number} is over {MOST_SETTLED_AGAIN} entries back. Put its ships right with set.")
    return steps[0], steps[1:]


def _change_roll(thrown: EntryDice, step: Step, place: str, value: str) -> None:
    if not 1 <= int(place) <= len(step.rolls):
        raise BadInput(f"entry {step.entry} has {counted(len(step.rolls), 'roll')}, so there is no roll {place}")
    roll = step.rolls[whole(place, 1, len(step.rolls)) - 1]
    thrown.change(roll.as_thrown(*Question(roll.count, roll.sides, roll.purpose).read(value)))


def _settle(
    history: History, at: Position, old: Step, new_line: str | None, thrown: EntryDice, files: Files | None = None
) -> tuple[Step, Position]:
    draft = history.draft(at, thrown, None if new_line else old.side, files)
    kept = deepcopy((old.orders or {})["kept"])
    if new_line:  # it reads its files afresh, but a battle keeps its number
        draft.kept = {"battles": kept["battles"]} if "battles" in kept else {}
    else:
        draft.kept, thrown.takes_line_faces = kept, False
    history.obey(draft, new_line or old.line)
    step, position = step_of(draft, old.entry, new_line or old.line, at)
    step.spare = thrown.spare
    return step, position

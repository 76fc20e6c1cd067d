"""Taking a line from a seat: once however often it is sent, and with its real dice asked for one roll at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from tinfish.core.dice import DiceNeeded, Question
from tinfish.core.errors import BadInput, blaming
from tinfish.core.events import Event
from tinfish.game.amendments import without_faces
from tinfish.game.commands import Worked, work_out
from tinfish.game.entry_dice import BOTH_SIDES, CommandDice, Given
from tinfish.game.errors import NotAllowed
from tinfish.game.history import History
from tinfish.game.rights import changes_the_past
from tinfish.game.store import Command, restored_events
from tinfish.game.unfinished import Answer, Unfinished
from tinfish.naval.lines import checked_line

OTHER_SIDES_ROLL = "That roll is the other side's to make."


@dataclass(frozen=True)
class Outcome:
    """What came of a request, with its secrets still in it. An entry that is `unfinished` has no events yet."""

    events: Sequence[Event] = ()
    entry: int | None = None
    unused: Sequence[int] = ()
    side: int | None = None  # whose line it was; nobody for the umpire's
    unfinished: Unfinished | None = None
    repeated: bool = False


@dataclass(frozen=True)
class Throw:
    """What a seat brings to an entry's dice. It may give the rolls of `sides`."""

    sides: Collection[int]
    faces: Sequence[int] = ()
    answer: str = ""
    only_if_asked: bool = False  # the answer is to the entry's last question, and not to whichever comes first
    accepts: bool = False


def entered_line(line: str) -> str:
    if not (line := checked_line(line)).strip():
        raise BadInput("the line is empty. Type help to see what can be entered.")
    return line


def rolls_for(history: History, side: int | None) -> tuple[int, ...]:
    """The sides whose dice a side, or else the umpire, may roll. The computer has no hand to roll its own.

    Under fog of war the computer's rolls are secret, and Tinfish makes them.
    """
    if side is None:
        return BOTH_SIDES
    return (side,) if history.setup.fog else (side, *history.setup.computer)


def taken_before(history: History, token: str) -> Outcome | None:
    """What a request with this token came to, if it has been taken."""
    for command in reversed(history.position.commands):
        if token == command.token or token in command.details.get("finishes", ()):
            reply = command.details.get("reply", {})
            events = restored_events(reply["events"]) if "events" in reply else _news(history, command)
            return Outcome(events, reply.get("entry"), reply.get("unused", ()), reply.get("side"), repeated=True)
    return None


def _news(history: History, command: Command) -> list[Event]:
    steps = history.steps_of(command)
    return [event for step in steps for event in step.events if event.kind != "order" or step is steps[0]]


def try_entry(history: History, entry: Unfinished, held: Unfinished | None, throw: Throw, real_dice: bool) -> Outcome:
    """Work an entry out with the dice that it has so far, and commit it or hold it in place of `held`."""
    answers = [throw.answer] if throw.answer else []

    def ask(question: Question) -> str:
        if not answers or (throw.only_if_asked and (question, dice.wanted) != (entry.question, entry.wanted)):
            raise DiceNeeded(question)
        if question.side not in throw.sides:
            raise NotAllowed(OTHER_SIDES_ROLL)
        with blaming("dice"):
            question.read(answers[0])
        return answers.pop()

    dice = CommandDice(
        history.setup.dice(),
        throw.faces,
        ask,
        earlier=entry.given,
        faces_for=throw.sides,
        line_for=rolls_for(history, entry.side) if real_dice or entry.side is None else (),
        tinfish_for=entry.tinfish_for,
    )
    if entry.wanted and entry.question:
        dice.shown[entry.wanted] = entry.question.verdicts
    binds = entry.binding or not (history.setup.table or changes_the_past(entry.line))
    try:
        worked = work_out(history, entry.line, dice, entry.side, entry.seen)
    except DiceNeeded as needed:
        asking = replace(entry, question=needed.question, wanted=dice.wanted, changes=(), binding=binds)
        return replace(_hold(history, asking, dice.given, held), unused=dice.begun)
    except BadInput:
        # Why a face will not do tells what the roll was for, so the orders bind as if it had been asked for.
        if binds and dice.reached and not entry.binding:
            bare = replace(entry, line=without_faces(entry.line, dice.offered), tinfish_for=(), binding=True)
            try_entry(history, bare, held, Throw(throw.sides), real_dice)
        raise
    if entry.preview and worked.correction:
        changes = worked.correction.changes()
        if not (throw.accepts and changes == entry.changes):
            return _hold(history, replace(entry, question=None, wanted=None, changes=changes), dice.given, held)
    return commit(history, worked, entry.token, entry.side, held)


def _hold(history: History, entry: Unfinished, given: list[Given], held: Unfinished | None) -> Outcome:
    answers = (Answer(tuple(rolls)) for _, rolls in groupby(given, lambda each: each[1].side))
    entry = replace(entry, answers=(*entry.answers, *answers))
    if entry != held:
        entry = replace(entry, serial=held.serial + 1 if held else 0)
        history.hold(entry, held)
    return Outcome(side=entry.side, unfinished=history.position.unfinished[entry.token])


def commit(history: History, worked: Worked, token: str | None, side: int | None, held: Unfinished | None) -> Outcome:
    """With a token, the reply is kept too, so that a request which is sent again gets the same answer."""
    command = worked.command
    if token:
        command.token, reply = token, {"entry": worked.entry, "unused": list(worked.unused), "side": side}
        command.details["reply"] = reply | ({"events": [vars(each) for each in worked.news]} if command.rewinds else {})
    history.commit(command, worked.draft, held)
    return Outcome(worked.news, worked.entry, worked.unused, side)


def binding_for(history: History, line: str, side: int | None) -> Unfinished | None:
    """The orders that wait for their dice, if a line goes on with those. Any line that would change them is refused."""
    binding = history.position.binding
    if binding is None or line.lower() == "undo":
        return None
    if not binding.line:
        raise BadInput("the battle has not begun: its first dice are still to be rolled")
    if line != binding.line and (changes_the_past(line) or not history.position.referee.only_commits(line, side)):
        raise BadInput("the orders are given, and cannot be changed now that dice have been asked for. Roll the dice.")
    return binding

"""An entry whose dice are still being rolled, or a correction that waits to be accepted."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from tinfish.core.dice import Question
from tinfish.core.events import Event
from tinfish.core.rolls import KeyedRoll, RollKey, Verdict, restored_roll
from tinfish.game.entry_dice import Given

OPENING = "opening"  # the token of the rolls that begin a game. No screen's token is so short.


@dataclass(frozen=True)
class Answer:
    """The rolls that one answer gave, all of them one side's."""

    rolls: tuple[Given, ...]

    @property
    def side(self) -> int | None:
        return self.rolls[0][1].side


@dataclass(frozen=True)
class Unfinished:
    """It is kept in the game's file, so that neither a lost phone nor a restart loses a die."""

    token: str
    line: str
    side: int | None = None  # who entered it; nobody for the umpire
    seen: int | None = None  # the revision that its screen showed
    binding: bool = False  # orders on a map, which cannot be changed once a die has been asked for
    preview: bool = False  # it is shown, and not taken until it is accepted
    answers: tuple[Answer, ...] = ()
    tinfish_for: tuple[int, ...] = ()  # the sides that have left the rest of their rolls to Tinfish
    question: Question | None = None
    wanted: tuple[int, RollKey | None] | None = None  # which roll the question is for
    changes: tuple[Event, ...] = ()  # what a correction will do, once it has all its dice
    serial: int = 0  # rises with every change, so that an answer which is sent twice counts once

    @property
    def given(self) -> list[Given]:
        return [given for answer in self.answers for given in answer.rolls]

    @property
    def rolls(self) -> list[KeyedRoll]:
        return [roll for _, roll in self.given]

    def stored(self) -> dict[str, Any]:
        return vars(self) | {
            "answers": [[_stored_given(*given) for given in answer.rolls] for answer in self.answers],
            "question": self.question and asdict(self.question),
            "changes": [vars(event) for event in self.changes],
        }


def _stored_given(entry: int, roll: KeyedRoll) -> list[Any]:
    return [entry, roll.stored(), *roll.verdicts]


def _restored_given(entry: int, roll: list[Any], *verdicts: list[Any]) -> Given:
    return entry, replace(restored_roll(roll), verdicts=tuple(Verdict(*each) for each in verdicts))


def _restored_question(stored: dict[str, Any]) -> Question:
    question = Question(**stored)
    return replace(question, verdicts=tuple(Verdict(*each) for each in question.verdicts))


def restored_unfinished(stored: dict[str, Any]) -> Unfinished:
    answers = (Answer(tuple(_restored_given(*given) for given in each)) for each in stored["answers"])
    parts: dict[str, Any] = {
        "answers": tuple(answers),
        "tinfish_for": tuple(stored["tinfish_for"]),
        "question": stored["question"] and _restored_question(stored["question"]),
        "wanted": stored["wanted"] and (stored["wanted"][0], RollKey(*stored["wanted"][1])),
        "changes": tuple(Event(**each) for each in stored["changes"]),
    }
    return Unfinished(**stored | parts)

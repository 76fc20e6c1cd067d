"""The sorts of line in a table game, with what a screen needs to build each from taps."""

from dataclasses import dataclass

from tinfish.core.errors import Refusal
from tinfish.naval.lines import Words
from tinfish.naval.referee import Verb


@dataclass(frozen=True, kw_only=True)
class AttackVerb(Verb):
    """An attack on a target."""

    phase: str  # what the phase that it belongs to is `doing`
    unit: str = ""  # of its range, if it has one
    counted: bool = False  # it may say how many are fired
    for_group: bool = False  # a whole group may make it
    by_group: bool = False  # a whole group usually makes it, and on a whole group
    flags: tuple[str, ...] = ()  # words that it may add
    batteries: tuple[str, ...] = ()  # those of its flags that choose a row of the shooter's boxes
    rolls: tuple[str, ...] = ()  # those whose conditions it may name; with any, it may also add a free modifier


@dataclass(frozen=True)
class MishapVerb(Verb):
    """Something that befalls one ship, and needs no more words."""


@dataclass(frozen=True)
class Redirection(Refusal):
    """A refusal whose message points to something else that can be done. `verbs` are the typed words for that."""

    verbs: tuple[str, ...] = ()


# What `takes ... from` may name, and the phase in which such damage is done.
CAUSES = {"torpedo": "torpedoes", "guns": "gunnery"}
OWN_DAMAGE = "no-damage"  # an attack that is rolled to hit only
TABLE_VERBS = (
    Verb(
        "takes",
        "TARGET takes hull 2, speed 1",
        "Damage from your own tables. If it is late, add from torpedo or from guns.",
        ("loses",),
    ),
    Verb("set", "TARGET set hull 1", "Correct a ship's log. Setting her hull raises a sunk ship."),
    Verb("through", "SHIP through", "She has got through, and leaves the table.", ("exits",)),
    Verb("withdraws", "SHIP withdraws", "She leaves the table.", ("withdraw", "leaves")),
    Verb("next", "next", "Go on to the next phase; next turn goes on to the next turn.", ("n",), alone=True),
    Verb("turn", "turn", "Finish this turn and begin the next.", alone=True),
    Verb("note", "note fog bank to the east", "Put a remark on the record.", alone=True),
    Verb("end", "end", "End the battle on the present score.", alone=True),
)


def take_cause(words: Words) -> str | None:
    """Take `from torpedo` or `from guns` off the end of a line. Without `from`, either may be a box that she loses."""
    match words.left:
        case [*before, "from" | "by", cause] if cause in CAUSES:
            words.left = before
            return cause
    return None

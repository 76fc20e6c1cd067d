"""The dice of a game's entries. A roll that is already known finds its place by its key, never by its position."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from tinfish.core.dice import Ask, PlayersDice, SeededDice, take_faces
from tinfish.core.rolls import KeyedRoll, RollKey, Verdict
from tinfish.game.errors import NotAllowed

BOTH_SIDES = (0, 1)
TINFISH_ROLLS = "Tinfish rolls the dice in this game. The umpire can change that."

# A roll that a player gave for a command, and its entry: a number, or -1, -2... for those that the command adds.
Given = tuple[int, KeyedRoll]


class CommandDice:
    """The dice of one command, which may settle several entries.

    A roll that is not known already takes the next of `faces`, if it is for one of the sides in `faces_for`.
    Failing that it is asked for, unless there is no `ask` or its side is in `tinfish_for`.
    """

    def __init__(
        self,
        seeded: SeededDice,
        faces: Iterable[int] = (),
        ask: Ask | None = None,
        *,
        earlier: Iterable[Given] = (),
        faces_for: Collection[int] = BOTH_SIDES,
        line_for: Collection[int] = BOTH_SIDES,
        tinfish_for: Collection[int] = (),
        afresh: bool = False,
    ) -> None:
        """`earlier` was given at the last try. `line_for` has the sides whose rolls the line itself may give.

        With `afresh`, an entry that is given a whole new line keeps none of its dice.
        """
        self.afresh = afresh
        self.seeded, self.faces, self.ask = seeded, deque(faces), ask
        self.faces_for, self.line_for, self.tinfish_for = faces_for, line_for, tinfish_for
        self.given: list[Given] = []  # at this try
        self.wanted: tuple[int, RollKey | None] | None = None  # the roll that is being asked for
        self.begun: tuple[int, ...] = ()  # and those of `faces` that it has taken
        self.reached = False  # whether any roll has been come to
        self.offered: list[int] = []  # the faces in the command's own line
        self.shown: dict[tuple[int, RollKey | None], tuple[Verdict, ...]] = {}  # what a question said of each face
        self._earlier = list(earlier)
        self._added = 0

    def for_entry(self, entry: int | None = None, kept: Iterable[KeyedRoll] = ()) -> "EntryDice":
        """For a new entry or, with its number and its rolls, for one that is settled again."""
        if entry is None:
            self._added += 1
            entry = -self._added
        return EntryDice(self, entry, kept, [roll for number, roll in self._earlier if number == entry])


class EntryDice(PlayersDice):
    """Rolls that were changed by name come first; then the line's faces; then what the entry had rolled before."""

    def __init__(self, command: CommandDice, entry: int, kept: Iterable[KeyedRoll], given: Iterable[KeyedRoll]) -> None:
        super().__init__(command.seeded)
        self.takes_line_faces = True  # not if they are among the kept rolls, or are the mistake being corrected
        self.fresh = 0  # how many new dice Tinfish has rolled
        self.overturned: list[str] = []  # of each die that does not now come to what its roller was shown
        # Which rolls no player may know of, and which are not worth asking for. Tinfish makes both.
        self.is_secret: Callable[[KeyedRoll], bool] = lambda roll: False
        self.is_routine: Callable[[KeyedRoll], bool] = lambda roll: False
        self._command, self._entry = command, entry
        self._changed = {_identity(roll): roll for roll in given}
        self._kept: dict[object, KeyedRoll] = {}
        self._unkeyed: dict[tuple[str, int], deque[KeyedRoll]] = defaultdict(deque)
        for roll in kept:
            if roll.key is None:
                self._unkeyed[roll.purpose, roll.sides].append(roll)
            else:
                self._kept[_identity(roll)] = roll

    @property
    def spare(self) -> list[KeyedRoll]:
        """Rolls that were not needed this time, and may be after the next correction."""
        return [*self._kept.values(), *(roll for rolls in self._unkeyed.values() for roll in rolls)]

    def change(self, roll: KeyedRoll) -> None:
        """This stands in place of the roll with its key."""
        self._changed[_identity(roll)] = roll

    def claim_faces(self) -> None:
        """Faces that answer no question are meant for this entry alone, and not for any that is settled after it."""
        if self._command.ask is None:
            self.typed += self._command.faces
            self._command.faces.clear()

    def offer(self, faces: str) -> None:
        if faces and not self._command.line_for:
            raise NotAllowed(TINFISH_ROLLS)
        super().offer(faces)
        self._command.offered += self.offered
        if not self.takes_line_faces:
            for _ in self.offered:
                self.typed.popleft()

    def _thrown(self, ours: KeyedRoll) -> KeyedRoll:
        self._command.reached = True
        typed = take_faces(self.typed, ours, ours.count) if self._takes_faces(ours, self._command.line_for) else ()
        kept = self._kept.pop(_identity(ours), None) or self._kept_by_purpose(ours)
        if changed := self._changed.pop(_identity(ours), None):
            return self._noted(changed, ours.as_thrown(changed.total, changed.faces))
        if kept:
            return self._completed(replace(kept, purpose=ours.purpose, side=ours.side, told=ours.told), typed, None, 0)
        if len(typed) == ours.count:
            return ours.as_thrown(sum(typed), typed)
        return self._new(ours, typed)

    def _takes_faces(self, ours: KeyedRoll, sides: Collection[int]) -> bool:
        """A secret roll takes only the umpire's: those of a correction, or of a line that asks for nothing."""
        from_umpire = self._command.ask is None or self._entry >= 0
        return ours.side in sides and (from_umpire or not self.is_secret(ours))

    def _new(self, ours: KeyedRoll, typed: tuple[int, ...]) -> KeyedRoll:
        command = self._command
        most = ours.count - len(typed) if self._takes_faces(ours, command.faces_for) else 0
        command.wanted, command.begun = (self._entry, ours.key), take_faces(command.faces, ours, most)
        typed += command.begun
        unasked = ours.side in command.tinfish_for or self.is_secret(ours) or self.is_routine(ours)
        ask = None if unasked else command.ask
        roll = self._completed(ours, typed, ask, self._handful - self._known_of_handful())
        if roll.by == "player":
            seen = replace(roll, verdicts=command.shown.get((self._entry, ours.key), roll.verdicts))
            command.given.append((self._entry, seen))
            return self._noted(seen, roll)
        self.fresh += ours.count - len(typed)
        return roll

    def _noted(self, seen: KeyedRoll, roll: KeyedRoll) -> KeyedRoll:
        if self._entry < 0 and seen.verdict and roll.verdict and seen.verdict != roll.verdict:
            was, now = seen.verdict.word, roll.verdict.word
            self.overturned.append(f"the {roll.total} for {roll.purpose} was shown as {was}, and is now {now}")
        return roll

    def _known_of_handful(self) -> int:
        """At most how many of the dice still to come in this handful need not be asked for."""
        keys = (roll.key for roll in (*self._kept.values(), *self._changed.values()))
        return sum(key is not None and key[:2] == self._key[:2] for key in keys) if self._handful > 1 else 0

    def _kept_by_purpose(self, ours: KeyedRoll) -> KeyedRoll | None:
        """Release 1.0 kept single dice, which only their purpose tells apart. One with no purpose serves any roll."""
        dice = self._unkeyed.get((ours.purpose, ours.sides)) or self._unkeyed.get(("", ours.sides), deque())
        if len(dice) < ours.count:
            return None
        faces = tuple(dice.popleft().total for _ in range(ours.count))
        return replace(ours, total=sum(faces), faces=faces, by="tinfish" if faces == ours.faces else "player")


def _identity(roll: KeyedRoll) -> object:
    return roll.key, roll.count, roll.sides

"""What the referees of a mapped battle and of a table game have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Generic, Literal, Protocol, TypeVar

from tinfish.core.dice import PlayersDice
from tinfish.core.errors import BadInput
from tinfish.core.events import Event
from tinfish.core.names import fold
from tinfish.core.numbers import shown
from tinfish.naval.kernel.battle import DRAW, NOBODY, Ending, score
from tinfish.naval.lines import RollCall, Sentence, Unit, read_line, roll_call
from tinfish.naval.listed import columns_of
from tinfish.naval.objectives import describe, points
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.scenario import Scenario, forces_of
from tinfish.naval.state import VERSION, Layout, refuse_others
from tinfish.naval.state import State as State
from tinfish.naval.steaming import Steaming
from tinfish.naval.views import Board, GroupView, Phrase, ShipView, SideView, View

StoredOrders = dict[str, Any]  # as JSON has them; only the referee that made them reads them
_ENDINGS = {
    Ending.TIME: "The last turn is over",
    Ending.SEA_CLEARED: "One side has no ships left in the fight",
    Ending.LOST_TOUCH: "The two sides have lost touch",
    Ending.CALLED: "The umpire has ended the battle",
    Ending.RESIGNED: "One side has given up the fight",
}


class AnyBattle(Protocol):
    """A rule set's NamedTuple of records that extend Vessel, Group and Clock."""

    @property
    def ships(self) -> Sequence[Any]: ...
    @property
    def groups(self) -> Sequence[Any]: ...
    @property
    def clock(self) -> Any: ...


R = TypeVar("R", bound=Rulebook)
B = TypeVar("B", bound=AnyBattle)


@dataclass(frozen=True)
class Verb:
    """A sort of line. The referee's method `do_NAME(sentence, dice)` obeys one that neither advises nor commits."""

    name: str
    example: str  # SHIP, GROUP and TARGET stand for names in the battle
    says: str
    aliases: tuple[str, ...] = ()
    _: KW_ONLY
    alone: bool = False  # it begins the line, which names no ship first
    advises: bool = False  # it has the captain write the side's orders
    commits: bool = False  # it ends the side's ordering in this phase
    any_time: bool = False  # a side may give it when the battle is not waiting for that side
    gives_way: bool = False  # before another verb its word is the start of a name, as `steam` is in `steam port 45`
    changes_battle: bool = False  # on a map it does more than write orders, so it cannot work on a side's picture


@dataclass(frozen=True)
class Obeyed:
    """What came of a line. `orders` is what it came to, where the line alone would not say so a second time."""

    events: list[Event]
    orders: StoredOrders | None = None


class Referee(ABC, Generic[R, B]):
    """One battle as it stands. A line that fails may leave it half changed, so a game works on a copy."""

    table: ClassVar[bool]
    turn_rule: ClassVar[str]  # the number of the rule that gives the order of play
    verbs: ClassVar[tuple[Verb, ...]]
    layout: Layout
    carried: ClassVar[tuple[str, ...]]  # what a ship's record for her next battle has
    battle: B
    ship_names: list[str]
    group_names: list[str]  # of the groups in use

    def __init__(self, book: R, scenario: Scenario, state: State | None = None) -> None:
        """With no `state`, the scenario is set up, which checks it under the rules."""
        self.book = book
        self.scenario = scenario
        self.steaming: dict[int, Steaming] = {}  # by side, on a map
        if state is None:
            self.set_up()
        else:
            unread = dict(self.layout.current(state, self.table))
            self.restore(unread)
            refuse_others(unread, ["version"], "state")

    def state(self) -> State:
        names = {"ship_names": list(self.ship_names), "group_names": list(self.group_names)}
        return {"version": VERSION, **names, "battle": self.layout.pack(self.battle)}

    def restore(self, state: State) -> None:
        """Take each part that is read out of a state in today's form."""
        self.ship_names, self.group_names = list(state.pop("ship_names")), list(state.pop("group_names"))
        self.battle = self.layout.unpack(self.layout.battle, state.pop("battle"))
        if self.book.listed.each:
            self.fill_columns()

    def fill_columns(self) -> None:
        """Give each ship what the rules test of her list, which is not stored with her record."""
        ships = {ship.name: ship for force in forces_of(self.scenario) for ship in force.ships}
        for ship, name in zip(self.battle.ships, self.ship_names, strict=True):
            if name in ships:
                ship.columns = columns_of(self.book, ships[name])

    def listed_of(self, ship: Any) -> list[str]:
        """For her log, those of her own columns that the rules test: `DF 6`."""
        headings = {fold(each.heading): each.heading for each in self.book.listed.each}
        if not headings:
            return []
        every = (each for force in forces_of(self.scenario) for each in force.ships)
        columns = next((each.columns for each in every if each.name == self.ship_names[ship.number]), {})
        return [f"{heading} {cell}" for heading, cell in columns.items() if fold(heading) in headings]

    def ship_records(self) -> dict[str, dict[str, int]]:
        """What each ship takes to her next battle, by her name: her damage, and the boxes that it is counted from."""
        return {
            self.ship_names[ship.number]: {part: int(getattr(ship, part)) for part in self.carried}
            for ship in self.battle.ships
        }

    # What a rule set says for itself.

    @abstractmethod
    def set_up(self) -> None:
        """Make `battle`, `ship_names` and `group_names` from the scenario."""

    @abstractmethod
    def begin(self, dice: PlayersDice) -> list[Event]:
        """Run up to the first decision."""

    @abstractmethod
    def phases(self) -> list[str]:
        """The name of each value of `clock.step`."""

    @abstractmethod
    def doing(self) -> str:
        """One word for what this phase is about: move, torpedoes, gunnery..."""

    @abstractmethod
    def prompt(self) -> str:
        """What the players should do now."""

    @abstractmethod
    def board(self) -> Board: ...

    @abstractmethod
    def ship_view(self, ship: Any, own: bool) -> ShipView:
        """`own` is whether her orders may be shown."""

    @abstractmethod
    def force_names(self) -> list[str]:
        """For each ship, the scenario's group that she came from."""

    @abstractmethod
    def side_rolling(self, purpose: int, roller: int) -> int | None:
        """Whose roll one with this key is. A side rolls for its own ships' fire, and for the damage that it does."""

    def prompt_for(self, side: int | None) -> str:
        """The prompt for one of the sides that are waiting, if any is."""
        return self.prompt()

    def group_order(self, group: int) -> str:
        """What a group is about to do, for its own side."""
        return ""

    def members(self, group: int) -> list[Any]:
        """A group's ships that are still present, leader first."""
        record = self.battle.groups[group]
        return [ship for ship in self.battle.ships[record.first : record.end] if ship.group == group and ship.present]

    def vocabulary(self) -> list[str]:
        """Words other than names and verbs, for completion."""
        return sorted({each.name for modifiers in self.book.modifiers.values() for each in modifiers.settings})

    # What all rule sets share.

    @property
    def names(self) -> RollCall:
        return roll_call(tuple(self.ship_names), tuple(self.group_names))

    @property
    def fog(self) -> bool:
        """Whether each side has a picture of its own. At a table everybody can see the models."""
        return False

    def names_known_to(self, side: int | None, umpire: bool = False) -> RollCall:
        """The names that a side's line may use. With no side it is the `umpire`'s line, for the acting side."""
        return self.names

    @property
    def over(self) -> bool:
        return bool(self.battle.clock.ending != Ending.NOT_YET)

    @property
    def acting(self) -> int | None:
        side: int = self.battle.clock.side
        return None if side == NOBODY else side

    @property
    def position(self) -> tuple[int, int]:
        """The turn and the phase."""
        return int(self.battle.clock.turn), int(self.battle.clock.step)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The sides that may give orders now, with the acting side first. At a table there are none."""
        return ()

    @property
    def winner(self) -> str | None:
        winner: int = self.battle.clock.winner
        return None if not self.over else "draw" if winner == DRAW else self.scenario.sides[winner].name

    def sunk(self) -> list[str]:
        return [self.ship_names[ship.number] for ship in self.battle.ships if ship.sunk]

    def side_of(self, unit: Unit) -> int:
        return int((self.battle.groups if unit.is_group else self.battle.ships)[unit.number].side)

    def speaker(self, side: int | None) -> int | None:
        """The side that is given, or else the one for which the umpire speaks."""
        return self.acting if side is None else side

    def find(self, name: str, side: int | None = None) -> Unit:
        """A ship or a group, looked for first among a side's own."""
        names, side = self.names_known_to(side), self.speaker(side)
        return names.find(name, None if side is None else lambda unit: self.side_of(unit) == side)

    def verb_of(self, sentence: Sentence) -> Verb:
        return next(verb for verb in self.verbs if verb.name == sentence.verb)

    def read(self, line: str, side: int | None = None, umpire: bool = False) -> Sentence:
        spellings = [(verb, spelling) for verb in self.verbs for spelling in (verb.name, *verb.aliases)]
        others = {spelling: verb.name for verb, spelling in spellings if not verb.alone}
        has_other = not others.keys().isdisjoint(line.lower().split())
        alone = {word: verb.name for verb, word in spellings if verb.alone and not (verb.gives_way and has_other)}
        return read_line(line, self.names_known_to(side, umpire), alone, others, self.speaker(side), self.side_of)

    def only_commits(self, line: str, side: int | None = None) -> bool:
        """Whether a line gives no orders of its own, and only has those that stand carried out."""
        verb = self.verb_of(self.read(line, side))
        return verb.commits and not verb.advises

    def obey(self, line: str, dice: PlayersDice, side: int | None = None) -> Obeyed:
        """Carry out one typed line, from a side or else from the umpire, who speaks for the acting side."""
        return self._obey(self.read(line, side), dice, None)

    def _obey(self, sentence: Sentence, dice: PlayersDice, stored: StoredOrders | None) -> Obeyed:
        was_over = self.over
        self.admit(sentence)
        obeyed = self.act_on(sentence, dice, stored)
        sentence.words.finish()
        return obeyed if was_over else Obeyed(obeyed.events + self.ending(), obeyed.orders)

    def act_on(self, sentence: Sentence, dice: PlayersDice, stored: StoredOrders | None) -> Obeyed:
        """`stored` is what the line came to before, if it is being obeyed again."""
        return Obeyed(getattr(self, f"do_{sentence.verb}")(sentence, dice))

    def obey_again(self, line: str, orders: StoredOrders | None, dice: PlayersDice, side: int | None) -> Obeyed:
        """Carry out a stored entry, once something before it has been corrected."""
        return self._obey(self.read(line, side, umpire=True), dice, orders)

    def for_their_hearers(self, events: list[Event]) -> list[Event]:
        """Events that no narrator wrote, each for whoever may hear it."""
        return events

    def ending(self) -> list[Event]:
        return [Event("end", self.verdict(), facts={"winner": self.winner})] if self.over else []

    def admit(self, sentence: Sentence) -> None:
        if self.over:
            raise BadInput("the battle is over. Undo to go back into it.")

    def ships_of(self, unit: Unit | None) -> list[Any]:
        """The ship named, or the ships of the group named."""
        if unit is None:
            raise BadInput("begin the line with a ship's name")
        return self.members(unit.number) if unit.is_group else [self.battle.ships[unit.number]]

    def scores(self) -> list[float]:
        return [score(self.battle.ships, side) / 10 for side in (0, 1)]

    def verdict(self) -> str:
        if not self.over:
            return ""
        tally = ", ".join(f"{side.name} {shown(n)}" for side, n in zip(self.scenario.sides, self.scores(), strict=True))
        result = "It is a draw" if self.battle.clock.winner == DRAW else f"Victory for {self.winner}"
        return f"{self.why_over()}. {result}: {tally}."

    def why_over(self) -> str:
        return _ENDINGS[Ending(self.battle.clock.ending)]

    def view(self, sides: Collection[int] = (0, 1)) -> View:
        """The battle for a screen that may see the orders of `sides`. Under fog of war it is the umpire's."""
        view = self.bare_view(sides)
        view["sides"], view["groups"] = [self.side_view(side) for side in (0, 1)], list(self.group_views(sides))
        view["ships"] = [self.shown_ship(ship, ship.side in sides) for ship in self.battle.ships]
        return view

    def view_for(self, side: int | None, orders: bool = True) -> View:
        """The battle as a side may see it, or else an onlooker."""
        return self.view((side,) if orders and side is not None else ())

    def shown_ship(self, ship: Any, own: bool) -> ShipView:
        """Her view, with what every rule set adds to it."""
        view = self.ship_view(ship, own)
        if ship.awaited:
            view["arrives"] = self.battle.groups[ship.group].arrives
        return view

    def bare_view(self, sides: Collection[int]) -> View:
        """A view that has no sides, groups or ships yet."""
        clock, board, doing = self.battle.clock, self.board(), "over" if self.over else self.doing()
        pupil = next((self.scenario.sides[side].name for side in self.waiting if side in sides), "")
        return {
            "rules": self.scenario.rules,
            "table": self.table,
            "title": self.scenario.title,
            "turn": clock.turn,
            "turns": clock.turns,
            "phases": self.phases(),
            "phase": clock.step,
            "doing": doing,
            "acting": self.acting,
            "lesson": "" if self.table else self.scenario.lesson(clock.turn, doing, pupil),
            "waiting": list(self.waiting),
            "committed": [
                side for side in sides if self.waiting and side not in self.waiting and self.has_orders(side)
            ],
            "prompt": self.verdict() or self.prompt_for(next((s for s in self.waiting if s in sides), self.acting)),
            "board": board,
            "sides": [],
            "margin": self.scenario.margin,
            "groups": [],
            "ships": [],
            "winner": self.winner,
            "verdict": self.verdict(),
        }

    def has_orders(self, side: int) -> bool:
        """Whether a side is giving orders in this phase, or has committed some that are not yet carried out."""
        return False

    def side_view(self, number: int) -> SideView:
        side, tape, scoring = self.scenario.sides[number], self.book.tape(self.board()["unit"]), self.book.scoring
        ships = self.battle.ships
        return {
            "name": side.name,
            "score": self.scores()[number],
            "objectives": [describe(objective, side, tape, scoring) for objective in side.objectives],
            "points": points(self.scenario, number, ships, self.ship_names, self.force_names(), tape, scoring),
            "exit": {"heading": side.exit.heading, "past": side.exit.past} if side.exit else None,
        }

    def group_views(self, sides: Collection[int]) -> Iterator[GroupView]:
        for number, (name, key) in enumerate(zip(self.group_names, self.names.group_ids, strict=True)):
            group, ships = self.battle.groups[number], [ship.number for ship in self.members(number)]
            order = self.group_order(number) if ships and group.side in sides and self.has_orders(group.side) else ""
            yield {"id": key, "name": name, "side": group.side, "ships": ships, "order": order}

    def phrases(self, side: int | None = None) -> list[Phrase]:
        """Every sort of line, with examples that use this battle's own names."""
        side = (self.acting or 0) if side is None else side
        ships = [ship for ship in self.battle.ships if ship.present] or self.battle.ships
        ours = next((ship for ship in ships if ship.side == side), None)
        theirs = next((ship for ship in ships if ship.side != side), None)
        examples = {
            "SHIP": self.names.ship_ids[ours.number] if ours else "SHIP",
            "GROUP": self.names.group_ids[ours.group] if ours else "GROUP",
            "TARGET": self.names.ship_ids[theirs.number] if theirs else "TARGET",
        }
        return [
            {"verb": v.name, "example": " ".join(examples.get(w, w) for w in v.example.split()), "says": v.says}
            for v in self.verbs
        ]

    def completions(self, line: str, side: int | None = None) -> list[str]:
        """The words that could finish the last word of a line. A side is offered its own names, and enemy targets."""
        *before, last = line.lower().split(" ")
        verbs = [verb for verb in self.verbs if not verb.alone]
        spellings = {spelling for verb in verbs for spelling in (verb.name, *verb.aliases)}
        ours = [key for key, unit in self.names.units.items() if side is None or self.side_of(unit) == side]
        theirs = [key for key, unit in self.names.units.items() if self.side_of(unit) != side]
        if not any(before):
            words = [*ours, *(verb.name for verb in self.verbs if verb.alone)]
        elif not spellings.intersection(before):
            words = [verb.name for verb in verbs]
        else:
            words = [*theirs, *self.vocabulary()] if before[-1] in spellings else self.vocabulary()
        return [word for word in words if fold(word).startswith(fold(last))]


def status(ship: Any) -> Literal["afloat", "sunk", "through", "gone", "due"]:
    if ship.awaited:
        return "due"
    return "sunk" if ship.sunk else "through" if ship.through else "afloat" if ship.present else "gone"

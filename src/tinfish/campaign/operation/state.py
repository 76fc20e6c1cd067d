"""What changes in an operation, beside the roster. None of it grows with the turns: tracks are kept in the log."""

from dataclasses import dataclass, field

MISSIONS = ("transport", "escort", "patrol", "intercept", "raid", "return")


@dataclass
class Mission:
    """C3. It stands until it is changed or done."""

    kind: str
    place: str = ""  # the port of a transport or a return, or the target of a raid
    zones: list[str] = field(default_factory=list)  # those to patrol in turn, or else to pass through on the way
    charge: str = ""  # the id of the force that it escorts
    report: int = 0  # the one that it intercepts, or 0 for the best that there is
    sails: int = 0  # the turn before which it does not leave port
    by_day: bool = False  # a flotilla asks for the daylight roll (M4)
    by_hand: bool = field(default=False, compare=False)  # a player gave it, and has asked for no advice since


@dataclass
class Station:
    """Where a force is. It counts as in a zone until it has run all the miles to the next."""

    zone: str
    port: str = ""  # empty at sea
    towards: str = ""
    run: int = 0  # half miles made towards that zone
    heading: int = 0
    mission: Mission | None = None
    came_in: int = 0  # the turn in which it last entered port
    loading_until: int = 0  # the turn from which it can take on another cargo


@dataclass
class Strength:
    """A force's ships by their rough sort, as they are or as they are reported."""

    heavy: int = 0
    cruisers: int = 0
    light: int = 0
    merchants: int = 0
    boats: int = 0
    submarines: int = 0


@dataclass
class Report:
    """What a side has been told of one enemy force. It may be late, and wrong."""

    force: str  # its id, which the side is never shown
    source: str
    turn: int  # at whose start it was there
    zone: str
    heading: int | None
    knots: int
    strength: Strength
    arrives: int = 0  # the turn in which the side hears it
    number: int = 0  # given when it does, and kept by later reports of the same force
    heeded: bool = False  # it, or an earlier one of that force, has stopped the side running on


@dataclass
class Headquarters:
    """One side's secrets."""

    ready: bool = False  # it has given its orders for this turn
    running_on: bool = False  # and has none to give until something happens
    reports: list[Report] = field(default_factory=list)
    on_the_way: list[Report] = field(default_factory=list)
    reports_made: int = 0
    minefields: dict[str, str] = field(default_factory=dict)  # each of its own, to its zone
    mines_found: list[str] = field(default_factory=list)  # the zones in which it has met the enemy's
    loaded: dict[str, int] = field(default_factory=dict)  # each laden ship's id, to her cargo's place in the list
    taken: list[int] = field(default_factory=list)  # how many loads of each cargo have been put aboard
    delivered: list[int] = field(default_factory=list)
    raided: list[str] = field(default_factory=list)
    suffered: list[str] = field(default_factory=list)  # the enemy's targets that he has raided
    seen_sunk: list[str] = field(default_factory=list)  # the ids of enemy ships that it knows to be


@dataclass
class Meeting:
    """A surface contact (C4) that has yet to be fought."""

    number: int
    zone: str
    forces: list[str]  # ids, of both sides
    would_settle: list[int] = field(default_factory=list)  # the sides that are content to leave it to the captains


@dataclass
class State:
    weather: str = ""
    stations: dict[str, Station] = field(default_factory=dict)  # by each force's id
    sides: tuple[Headquarters, Headquarters] = field(default_factory=lambda: (Headquarters(), Headquarters()))
    meetings: list[Meeting] = field(default_factory=list)
    meetings_made: int = 0
    fought: int = 0
    parted: list[tuple[str, str]] = field(default_factory=list)  # forces that fought each other in the last turn
    moved: bool = False  # this turn's moves are made, and it ends when its contacts have been fought
    winner: str = ""  # a side's name or `draw`, once it is over

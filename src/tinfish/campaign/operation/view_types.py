"""An operation as a screen shows it: plain JSON, under the key `operation` of a campaign's view.

Places are miles east and north of the chart's south-west corner. Headings run clockwise from north.
"""

from typing import Literal, TypedDict

Place = list[float]


class ZoneView(TypedDict):
    name: str
    at: Place
    outline: list[Place]  # the land is drawn over it
    joins: list[str]


class PortView(TypedDict):
    name: str
    side: int
    at: Place
    zone: str


class ChartView(TypedDict):
    size: Place
    land: list[list[Place]]
    zones: list[ZoneView]
    ports: list[PortView]
    credit: str


class TargetView(TypedDict):
    name: str
    side: int  # the one that would raid it
    at: Place
    zone: str
    points: int
    needs: int  # hull boxes of warships
    raided: bool


class CargoView(TypedDict):
    side: int
    origin: str
    destination: str
    points: int  # for each load
    loads: int
    route: list[Place]  # the shortest, from port to port
    waiting: int | None  # these two are None for the enemy's
    delivered: int | None


class StationView(TypedDict):
    """Where one of the view's `forces` is, and what it is doing."""

    force: str  # its id
    side: int
    zone: str
    port: str  # empty at sea
    at: Place
    heading: int | None
    knots: int
    slowed_by: list[str]  # the damaged ships that hold it to that speed
    place: str  # in words
    strength: str  # such as `2 cruisers and 6 small warships`
    hidden: bool  # submarines or MTBs (C6)
    loads: int
    bound_for: list[str]  # the ports to which those must go
    mission: str  # its verb, or empty
    says: str  # the mission in words
    by_hand: bool  # the player gave it, so `advise` would replace the player's own work
    route: list[Place]  # from `at`, as far as it is known
    missions: list[str]  # the verbs that suit it
    reach: list[str] | None  # the zones within its radius, if it is of boats


class ReportView(TypedDict):
    number: int
    side: int  # the one that has it
    zone: str
    at: Place
    heading: int | None
    age: int  # in turns
    strength: str
    says: str


class MinefieldView(TypedDict):
    name: str  # empty for an enemy's that has been found
    side: int
    zone: str
    choices: list[str]  # the zones to which `lay` could still move it


class ContactView(TypedDict):
    number: int
    zone: str
    forces: list[str]  # the ids of those that this seat may know
    says: str
    battle: int | None  # its number, once `fight` has set it up
    would_settle: list[int]


class CommandView(TypedDict):
    player: str  # the computer's, or empty for a person
    briefing: str  # these three are empty or None for the enemy
    ready: bool | None
    score: list[str]  # its points, as far as it knows them


class OperationView(TypedDict):
    id: str
    phase: Literal["missions", "contacts", "over"]
    prompt: str
    turns: int
    when: str  # such as `Tuesday 20:00`
    date: str
    dark: bool
    moon: str
    weather: str
    briefing: str
    sources: str
    margin: int
    winner: str | None
    commands: list[CommandView]
    chart: ChartView
    targets: list[TargetView]
    cargoes: list[CargoView]
    stations: list[StationView]
    reports: list[ReportView]
    minefields: list[MinefieldView]
    contacts: list[ContactView]


class Track(TypedDict):
    side: int
    force: str  # its name
    places: list[Place]
    turns: list[int]  # in which it reached each


class Incident(TypedDict):
    kind: str  # meeting, attack, mine or raid
    turn: int
    zone: str
    at: Place
    says: str


class TracksView(TypedDict):
    """Where forces have been: a side's own or, for the umpire and once it is over, both sides'."""

    tracks: list[Track]
    incidents: list[Incident]

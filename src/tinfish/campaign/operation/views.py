"""What a seat is shown of an operation. A side's is drawn from its picture, so it can hold no secret."""

from typing import Any, Literal

from tinfish.campaign.operation import courses, fighting, words
from tinfish.campaign.operation.definition import Definition, Port
from tinfish.campaign.operation.picture import picture_of
from tinfish.campaign.operation.state import Meeting, Report
from tinfish.campaign.operation.view_types import (
    CargoView,
    ChartView,
    CommandView,
    ContactView,
    MinefieldView,
    OperationView,
    Place,
    PortView,
    ReportView,
    StationView,
    TargetView,
    ZoneView,
)
from tinfish.campaign.operation.world import World, strength_of
from tinfish.campaign.records import SPEED
from tinfish.campaign.roster import Force, Ship
from tinfish.core.numbers import counted

_MONTHS = "January February March April May June July August September October November December"


def shown(world: World, side: int | None, view: dict[str, Any]) -> dict[str, Any]:
    """The standings would tell a side what harm it has done unseen, so it has only its own reckoning."""
    side = None if world.state.winner else side
    return view | {"operation": _operation(world, side), "standings": view["standings"] if side is None else []}


def _operation(world: World, side: int | None) -> OperationView:
    definition, state, sides = world.definition, world.state, (0, 1) if side is None else (side,)
    pictures = {each: picture_of(world, each) for each in sides}
    phase: Literal["missions", "contacts", "over"] = (
        "over" if state.winner else "contacts" if state.meetings else "missions"
    )
    time = definition.time_of(world.turn)
    return {
        "id": definition.id,
        "phase": phase,
        "prompt": _prompt(world, side),
        "turns": definition.turns,
        "when": definition.when(world.turn),
        "date": f"{time.day} {_MONTHS.split()[time.month - 1]} {time.year}",
        "dark": world.dark,
        "moon": definition.moon_in(world.turn),
        "weather": state.weather,
        "briefing": definition.briefing,
        "sources": definition.sources,
        "margin": definition.margin,
        "winner": state.winner or None,
        "commands": [_command(world, each, each in sides) for each in (0, 1)],
        "chart": chart_of(definition),
        "targets": _targets(world),
        "cargoes": [cargo for each in (0, 1) for cargo in _cargoes(world, each, each in sides)],
        "stations": [_station(known, force) for each, known in pictures.items() for force in known.forces(each)],
        "reports": [_report(known, n, each) for n, known in pictures.items() for each in known.state.sides[n].reports],
        "minefields": [field for each, known in pictures.items() for field in _minefields(known, each, side is None)],
        "contacts": [_contact(world, meeting, side) for meeting in state.meetings],
    }


def _prompt(world: World, side: int | None) -> str:
    state = world.state
    if state.winner:
        return "It is a draw." if state.winner == "draw" else f"{state.winner} has won."
    if state.meetings:
        return "Fight each contact on the map or the table, or have the captains settle it."
    if side is not None and state.sides[side].ready:
        return f"Waiting for {world.roster.sides[1 - side].name}. You may still change your missions."
    return "Give any new missions, and then run on."


def chart_of(definition: Definition) -> ChartView:
    sea = definition.sea
    zones = [
        ZoneView(name=name, at=list(zone.at), outline=list(map(list, zone.outline)), joins=list(zone.legs))
        for name, zone in sea.zones.items()
    ]
    ports = [
        PortView(name=name, side=side, at=list(port.at), zone=port.zone)
        for side, command in enumerate(definition.sides)
        for name, port in command.ports.items()
    ]
    land = [list(map(list, shore)) for shore in sea.land]
    return {"size": list(sea.size), "land": land, "zones": zones, "ports": ports, "credit": sea.credit}


def _command(world: World, side: int, known: bool) -> CommandView:
    command, staff = world.definition.sides[side], world.state.sides[side]
    if not known:
        return {"player": command.player, "briefing": "", "ready": None, "score": []}
    worth, ships = world.draft.records.worth, world.roster.ships
    sunk = [ships[each] for each in dict.fromkeys(staff.seen_sunk) if ships[each].sunk]
    lost = [ship for ship in world.roster.ships_of(side) if ship.sunk]
    score = [
        f"Cargo and raids: {counted(world.roster.sides[side].awarded, 'point')}.",
        f"Seen to sink: {words.strength_words(strength_of(sunk))}, for {counted(sum(map(worth, sunk)), 'point')}.",
        f"Lost: {words.strength_words(strength_of(lost))}, worth {counted(sum(map(worth, lost)), 'point')}.",
    ]
    return {"player": command.player, "briefing": command.briefing, "ready": staff.ready, "score": score}


def _targets(world: World) -> list[TargetView]:
    """Both sides know which have been raided."""
    return [
        TargetView(
            name=name,
            side=side,
            at=list(each.at),
            zone=each.zone,
            points=each.points,
            needs=each.needs,
            raided=name in world.state.sides[side].raided,
        )
        for side, command in enumerate(world.definition.sides)
        for name, each in command.targets.items()
    ]


def _cargoes(world: World, side: int, known: bool) -> list[CargoView]:
    staff = world.state.sides[side]
    return [
        {
            "side": side,
            "origin": cargo.origin,
            "destination": cargo.destination,
            "points": cargo.points,
            "loads": cargo.loads,
            "route": _between(world, world.port(side, cargo.origin), world.port(side, cargo.destination)),
            "waiting": cargo.loads - staff.taken[number] if known else None,
            "delivered": staff.delivered[number] if known else None,
        }
        for number, cargo in enumerate(world.definition.sides[side].cargoes)
    ]


def _between(world: World, start: Port, end: Port) -> list[Place]:
    zones = [start.zone, *world.sea.route(start.zone, end.zone)]
    return [list(start.at), *(list(world.sea.zones[zone].at) for zone in zones), list(end.at)]


def _station(picture: World, force: Force) -> StationView:
    station, ships, sea = picture.station(force), picture.ships(force), picture.sea
    (x, y), heading = sea.zones[station.zone].at, None
    if station.port:
        x, y = picture.port(force.side, station.port).at
    elif station.towards:  # it is drawn on its way, but inside the zone that it counts as in
        to_x, to_y = sea.zones[station.towards].at
        share, heading = 0.4 * station.run / (2 * sea.zones[station.zone].legs[station.towards]), station.heading
        x, y = round(x + share * (to_x - x), 1), round(y + share * (to_y - y), 1)
    loaded, cargoes = picture.state.sides[force.side].loaded, picture.definition.sides[force.side].cargoes
    aboard = [cargoes[loaded[ship.id]] for ship in ships if ship.id in loaded]
    return {
        "force": force.id,
        "side": force.side,
        "zone": station.zone,
        "port": station.port,
        "at": [x, y],
        "heading": heading,
        "knots": picture.knots(ships),
        "slowed_by": _slowed_by(picture, ships),
        "place": words.place_words(picture, force),
        "strength": words.strength_words(strength_of(ships)),
        "hidden": picture.is_hidden(force),
        "loads": len(aboard),
        "bound_for": list(dict.fromkeys(cargo.destination for cargo in aboard)),
        "mission": station.mission.kind if station.mission else "",
        "says": words.mission_words(picture, station.mission),
        "by_hand": bool(station.mission and station.mission.by_hand),
        "route": _route(picture, force),
        "missions": _suitable(picture, force),
        "reach": picture.reach(force) if picture.has_boats(force) else None,
    }


def _slowed_by(picture: World, ships: list[Ship]) -> list[str]:
    slowest = [ship for ship in ships if picture.knots([ship]) == picture.knots(ships)]
    is_slowed = len(slowest) < len(ships) and all(SPEED in ship.record.lost for ship in slowest)
    return [ship.name for ship in slowest] if is_slowed else []


def _route(picture: World, force: Force) -> list[Place]:
    station, sea = picture.station(force), picture.sea
    if station.mission is None:
        return []
    goal = courses.goal_of(picture, force, station.mission)
    zones = [station.zone]
    for zone in (*station.mission.zones, *([goal.zone] if goal else [])):
        zones += courses.way_to(picture, force, zones[-1], zone)
    places = [sea.zones[zone].at for zone in (zones if station.port else zones[1:])]
    if goal and goal.port:
        places = (
            [] if goal.port == station.port and len(zones) == 1 else [*places, picture.port(force.side, goal.port).at]
        )
    return list(map(list, places))


def _suitable(picture: World, force: Force) -> list[str]:
    ships, own = picture.ships(force), picture.definition.sides[force.side]
    merchants, hidden = strength_of(ships).merchants, picture.is_hidden(force)
    fights = merchants < len(ships) and not hidden
    unraided = set(own.targets) - set(picture.state.sides[force.side].raided)
    suits = {
        "transport": merchants > 0,
        "escort": fights,
        "patrol": True,
        "intercept": fights,
        "raid": fights and bool(unraided),
        "return": True,
        "stay": bool(picture.station(force).port and picture.station(force).mission),
    }
    return [verb for verb, does in suits.items() if does]


def _report(picture: World, side: int, report: Report) -> ReportView:
    return {
        "number": report.number,
        "side": side,
        "zone": report.zone,
        "at": list(picture.sea.zones[report.zone].at),
        "heading": report.heading,
        "age": picture.turn - report.turn,
        "strength": words.strength_words(report.strength),
        "says": words.report_words(picture, report),
    }


def _minefields(picture: World, side: int, sees_all: bool) -> list[MinefieldView]:
    staff, choices = picture.state.sides[side], picture.definition.sides[side].minefields
    own = [
        MinefieldView(name=name, side=side, zone=zone, choices=list(choices[name]) if picture.turn == 1 else [])
        for name, zone in staff.minefields.items()
    ]
    found = [MinefieldView(name="", side=1 - side, zone=zone, choices=[]) for zone in staff.mines_found]
    return own if sees_all else own + found


def _contact(world: World, meeting: Meeting, side: int | None) -> ContactView:
    forces, battle = fighting.forces_at(world, meeting, side), fighting.battle_of(world, meeting)
    return {
        "number": meeting.number,
        "zone": meeting.zone,
        "forces": [force.id for force in forces],
        "says": fighting.who_meets(world, meeting, side),
        "battle": battle.number if battle else None,
        "would_settle": list(meeting.would_settle),
    }

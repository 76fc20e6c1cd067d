"""The lines of an operation."""

from collections.abc import Callable
from dataclasses import replace

from tinfish.campaign import battles, forces, results
from tinfish.campaign.draft import EVERYBODY, Draft
from tinfish.campaign.ledger import parts
from tinfish.campaign.ledger.ship_lists import described
from tinfish.campaign.operation import fighting, regrouping, turn
from tinfish.campaign.operation.commander.players import COMMANDER, command
from tinfish.campaign.operation.definition import Definition
from tinfish.campaign.operation.missions import give_mission, nearest_port
from tinfish.campaign.operation.picture import picture_of
from tinfish.campaign.operation.state import Meeting, Mission
from tinfish.campaign.operation.words import mission_words, named_among
from tinfish.campaign.operation.world import World, changing
from tinfish.campaign.roster import Force
from tinfish.campaign.verbs import Part, Values, Verb
from tinfish.core.errors import BadInput, Refusal, Refused
from tinfish.core.lists import listed

Obey = Callable[[World, Values], None]
_TIMES = {"dawn": "It stays in port until dawn.", "dusk": "It stays in port until dusk."}
_BY_DAY = {"by-day": "The boats roll to sail by day too (M4)."}


def _may_order(world: World, side: int) -> None:
    """An order takes back a side's `done`, since the turn has not run."""
    if world.state.moved:
        raise Refused(Refusal("C1", "The forces have moved, and the contacts must be fought before any new order."))
    if world.definition.sides[side].player:
        raise BadInput(f"the computer commands {world.roster.sides[side].name}")
    world.state.sides[side].ready = world.state.sides[side].running_on = False


def _mission(kind: str) -> Obey:
    def obey(world: World, values: Values) -> None:
        force: Force = values["force"]
        _may_order(world, force.side)
        mission = Mission(kind, _place(world, force, kind, values.get("place", "")), by_hand=True)
        mission.zones = [named_among(name, world.sea.zones, "zone") for name in values.get("zones", ())]
        mission.charge, mission.report = values["charge"].id if "charge" in values else "", values.get("report", 0)
        mission.by_day = bool(values.get("by_day"))
        if "time" in values:
            mission.sails = world.definition.next_turn_of(world.turn, values["time"] == "dusk")
        if kind == "return" and force.is_flotilla:
            trial = picture_of(world, force.side)  # M2 may not allow these boats at that base
            forces.rebase(trial.draft, trial.roster.forces[force.id], mission.place)
        give_mission(world, force, mission)
        world.say(force.side, "order", f"{force.name}: {mission_words(world, mission)}.")

    return obey


def _place(world: World, force: Force, kind: str, typed: str) -> str:
    own = world.definition.sides[force.side]
    if kind == "raid":
        return named_among(typed, own.targets, "target")
    if kind not in ("transport", "return"):
        return ""
    return named_among(typed, own.ports, "port") if typed else nearest_port(world, force)


def _stay(world: World, values: Values) -> None:
    force = values["force"]
    _may_order(world, force.side)
    if not world.station(force).port:
        raise BadInput(f"{force.name} is at sea. Give it a zone to patrol, or tell it to return.")
    world.station(force).mission = None
    world.say(force.side, "order", f"{force.name} stays in {world.station(force).port}.")


def _lay(world: World, values: Values) -> None:
    sides = (0, 1) if world.draft.side is None else (world.draft.side,)
    owners = {name: side for side in sides for name in world.definition.sides[side].minefields}
    name = named_among(values["field"], owners, "minefield")
    side = owners[name]
    _may_order(world, side)
    if world.turn > 1:
        raise Refused(Refusal("C6", "Minefields are laid before the first turn. [stand-in]"))
    zone = named_among(values["zone"], world.definition.sides[side].minefields[name], f"zone for {name}:")
    world.state.sides[side].minefields[name] = zone
    world.say(side, "order", f"{name} is laid at {zone}.")


def _detach(world: World, values: Values) -> None:
    _may_order(world, values["ships"][0].side)
    force = regrouping.detach(world, values["ships"], values["force"])
    world.say(force.side, "order", described(world.draft, force))
    world.say(force.side, "order", f"{force.name}: {mission_words(world, world.station(force).mission)}.")


def _join(world: World, values: Values) -> None:
    _may_order(world, values["force"].side)
    regrouping.join(world, values["ships"], values["force"])
    world.say(values["force"].side, "order", described(world.draft, values["force"]))


def _deploy(world: World, values: Values) -> None:
    _may_order(world, values["side"])
    force = regrouping.deploy(world, values["side"], values["boats"], values["force"], values.get("base", ""))
    world.say(force.side, "order", described(world.draft, force), "C5")


def _speaking_for(world: World) -> list[int]:
    """A side speaks for itself, and the umpire for every side that the turn waits for."""
    return [side for side in world.definition.waited_for if world.draft.side in (None, side)]


def _commit(running_on: bool) -> Obey:
    def obey(world: World, values: Values) -> None:
        if world.state.meetings:
            waiting = listed([f"contact {each.number} at {each.zone}" for each in world.state.meetings])
            raise Refused(Refusal("C1", f"The turn cannot end before {waiting}. Enter fight or settle."))
        for side in _speaking_for(world):
            world.state.sides[side].ready, world.state.sides[side].running_on = True, running_on

    return obey


def _advise(world: World, values: Values) -> None:
    for side in _speaking_for(world):
        _may_order(world, side)
        command(world, side, COMMANDER)
        for force in world.forces(side):
            if mission := world.station(force).mission:
                mission.by_hand = False
        world.say(side, "order", "The commander has written the missions.")


def _chosen(world: World, values: Values) -> list[Meeting]:
    found = [each for each in world.state.meetings if values.get("contact", each.number) == each.number]
    if not found:
        waiting = listed([str(each.number) for each in world.state.meetings])
        raise BadInput(
            f"there is no such contact to fight. Those that wait: {waiting}." if waiting else "no contact waits"
        )
    return found


def _fight(world: World, values: Values) -> None:
    meeting = next((each for each in _chosen(world, values) if fighting.battle_of(world, each) is None), None)
    if meeting is None:
        raise BadInput("that contact is set up as a battle already. Play it, and then take its result.")
    meeting.would_settle.clear()
    battle = battles.send_out(world.draft, fighting.line_up(world, meeting), fighting.tag_of(meeting))
    text = f"Contact {meeting.number} is set up as battle {battle.number}, for the map or the table."
    world.say(EVERYBODY, "battle", text, battle=battle.number)


def _settle(world: World, values: Values) -> None:
    for meeting in _chosen(world, values):
        meeting.would_settle = sorted({*meeting.would_settle, *_speaking_for(world)})
        if set(meeting.would_settle) >= set(world.definition.waited_for):
            fighting.settle(world, meeting)
        else:
            willing = listed([world.roster.sides[side].name for side in meeting.would_settle])
            text = f"{willing} would leave contact {meeting.number} to the captains."
            world.say(EVERYBODY, "battle", f"{text} It is settled once both sides say so.")


def _result(world: World, values: Values) -> None:
    if result := results.take_result(world.draft, values["game"]):
        meeting = next(each for each in world.state.meetings if fighting.tag_of(each) == result.tag)
        fighting.after_battle(world, meeting, result)


def _resign(world: World, values: Values) -> None:
    side = values["side"]
    world.state.meetings.clear()
    world.roster.battles.clear()
    turn.finish(world, 1 - side, f"{world.roster.sides[side].name} resigns. ")


def operation_verbs(definition: Definition, rules: str) -> list[Verb]:
    def verb(group: str, name: str, example: str, says: str, each: list[Part], obey: Obey, *aliases: str) -> Verb:
        def in_world(draft: Draft, values: Values) -> None:
            with changing(draft, definition) as world:
                if world.state.winner:
                    raise BadInput("the campaign is over")
                obey(world, values)

        return Verb(name, example, says, each, in_world, group=group, aliases=aliases, by_sides=True)

    def mission(name: str, example: str, says: str, *each: Part) -> Verb:
        timing = [Part("time", "choice", "When to sail", optional=True, choices=_TIMES)]
        timing += [Part("by_day", "flags", "For boats", optional=True, choices=_BY_DAY)] if rules == "mtb" else []
        return verb("Missions", name, example, says, [force, *each, *timing], _mission(name))

    force, ships = Part("force", "force", "The force"), Part("ships", "ships", "The ships")
    port = Part("place", "name", "The port", "to", offers="ports")
    by_way_of = Part("zones", "names", "The zones to pass through", "via", optional=True, offers="zones")
    contact = Part("contact", "number", "The contact's number", optional=True, low=1, high=10**6)
    zones = Part("zones", "names", "The zones, in turn", "at", offers="zones")
    target = Part("place", "name", "The target", "on", offers="targets")
    report = Part("report", "number", "The report's number", "report", optional=True, low=1, high=10**6)
    new_name = Part("force", "name", "The new force's name", "as")
    verbs = [
        mission(
            "transport", "transport Convoy to Dover dawn", "Load any cargo, and take it to a port.", port, by_way_of
        ),
        mission(
            "escort",
            "escort Destroyers Convoy",
            "Keep company with a force.",
            replace(force, name="charge", label="The force to escort", lead="with"),
        ),
        mission("patrol", "patrol Cruisers at Dogger Bank, Tail End", "Search one zone, or several in turn.", zones),
        mission("intercept", "intercept Cruisers report 3", "Go for a report or, with none, for the nearest.", report),
        mission("raid", "raid Cruisers on Lowestoft", "Attack a target, and then come home.", target, by_way_of),
        mission(
            "return",
            "return Cruisers to Rosyth",
            "Go to a port, or the nearest.",
            replace(port, optional=True),
            by_way_of,
        ),
        verb("Missions", "stay", "stay Cruisers", "Cancel the mission of a force that is in port.", [force], _stay),
        verb("Missions", "advise", "advise", "Have the computer write your missions, to look over.", [], _advise),
        verb("Turn", "on", "on", "Run on until something happens.", [], _commit(True), "go", "run"),
        verb("Turn", "done", "done", "Run one turn, once both sides are ready.", [], _commit(False), "next"),
        verb(
            "Contacts", "settle", "settle 2", "Have the captains fight a contact, or all, at once.", [contact], _settle
        ),
        verb("Contacts", "fight", "fight 2", "Make a contact a battle, for the map or the table.", [contact], _fight),
        verb(
            "Contacts",
            "result",
            "result action.tinfish",
            "Take a battle's result.",
            [Part("game", "file", "The finished game", offers="game")],
            _result,
        ),
        verb(
            "Forces",
            "detach",
            "detach Lion as Cripples",
            "Make a new force of ships.",
            [ships, new_name],
            _detach,
            "form",
        ),
        verb(
            "Forces",
            "join",
            "join Lion to Cruisers",
            "Move ships into a force that is with them.",
            [ships, replace(force, lead="to")],
            _join,
        ),
    ]
    if rules == "mtb":
        boats = [parts.SIDE, parts.BOATS, replace(new_name, label="The flotilla's name"), parts.BASE]
        example = "deploy Britain vosper=4 as 1st Flotilla at Dover"
        verbs.append(verb("Forces", "deploy", example, "Take boats from the pool, if M2 allows them.", boats, _deploy))
    if any(side.minefields for side in definition.sides):
        field = [
            Part("field", "name", "The minefield", offers="minefields"),
            replace(zones, name="zone", sort="name", label="The zone"),
        ]
        verbs.append(
            verb("Forces", "lay", "lay North Field at Amrum Bank", "Place a minefield, in turn 1.", field, _lay)
        )
    return [*verbs, verb("Turn", "resign", "resign Germany", "Give up the campaign.", [parts.SIDE], _resign)]

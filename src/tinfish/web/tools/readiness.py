"""Why a scenario that the rules allow would still make no game."""

from typing import Any

from tinfish.core.numbers import counted, shown
from tinfish.naval.map_referee import MapReferee
from tinfish.naval.scenario import forces_of


def doubts(referee: MapReferee[Any, Any]) -> list[str]:
    scenario, opening, at_sea, said = referee.scenario, referee.view(), set(referee.force_names()), []
    if not opening["board"]["visibility"]:
        weather = scenario.conditions.get("weather", "weather")
        said.append(f"Ships can see nothing in this {weather}, so there can be no combat.")
    for force in forces_of(scenario):
        if force.name not in at_sea:
            said.append(f"{force.name} can pick no boats: its navy may have no more, in this year and from this base.")
        if 0 < force.pick < (boats := sum(force.boats.values())):
            said.append(f"{force.name} has {counted(boats, 'boat')}, but its player may pick only {force.pick}.")
    most = max(sum(each["most"] or 0 for each in side["points"]) for side in opening["sides"])
    if most <= scenario.margin:
        said.append(f"Every game will be a draw: no side can lead by more than {shown(scenario.margin)} points.")
    return said

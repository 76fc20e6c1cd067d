"""The part of a map's referee that shows the battle: its views, each group's options, and where orders would lead."""

from abc import abstractmethod
from collections.abc import Collection
from typing import Any

from tinfish.core.dice import PlayersDice
from tinfish.naval import fog_views, steaming, told_views
from tinfish.naval.battle_log import MapLog
from tinfish.naval.fog_keeper import FogKeeper
from tinfish.naval.lines import Unit
from tinfish.naval.referee import B, R
from tinfish.naval.scenario import Place
from tinfish.naval.views import Options, View


class MapViewer(FogKeeper[R, B]):
    @abstractmethod
    def narrator(self, dice: PlayersDice) -> MapLog:
        """The log that the kernel reports to."""

    @abstractmethod
    def task(self, side: int) -> str:
        """What a side that is waiting should do now."""

    @abstractmethod
    def options_of(self, unit: Unit, may_order: bool) -> Options:
        """What a ship or a group can do now. Moves and targets are only for one who `may_order` it."""

    def prompt(self) -> str:
        return self.prompt_for(self.acting)

    def prompt_for(self, side: int | None) -> str:
        return "" if side is None else f"{self.scenario.sides[side].name}: {self.task(side)}."

    def on_chart(self, place: Place) -> Place:
        """Where a view has one of the scenario's places."""
        return place

    def run_at(self, speed: int) -> float:
        """How far a turn at this speed takes a ship on the chart."""
        return speed

    def view(self, sides: Collection[int] = (0, 1)) -> View:
        view = super().view(sides) | {"smoke": self.smoke_views(), "lights": self.light_views()}
        if self.fog:
            view |= {"fog": {"shown": "all", "side": None}, "contacts": []}
            for ship, contact in zip(view["ships"], self.contacts, strict=True):
                ship["known_as"] = fog_views.known_as(contact)
        return self._with_plans(view, (0, 1), sides)

    def view_for(self, side: int | None, orders: bool = True) -> View:
        if not self.fog:
            return super().view_for(side, orders)
        if side is None:
            return self._with_plans(fog_views.onlookers_view(self), (), ())
        return self._with_plans(fog_views.side_view(self, side, orders), (side,), (side,) if orders else ())

    def _with_plans(self, view: View, told: Collection[int], ordering: Collection[int]) -> View:
        """Add what the scenario has `told` some sides, and whether those `ordering` steam on."""
        view["reports"] = told_views.reports(self.scenario, self.book, told, view["board"]["unit"], self.on_chart)
        view["patrols"] = told_views.patrols(self.scenario, told, self.book.tape(view["board"]["unit"]), self.on_chart)
        view["may_steam_on"] = view["doing"] in steaming.PHASES and any(side in ordering for side in self.waiting)
        view["steaming"] = [side for side in ordering if side in self.steaming]
        return view

    def options(self, name: str, side: int | None = None) -> Options:
        """Under fog of war they come from the picture of the side that asks or, for the umpire, of the ship's own."""
        unit, speaker = self.find(name, side), self.speaker(side)
        may_order = speaker in self.waiting and self.side_of(unit) == speaker
        seen = self if self.over else self.seen_by(self.side_of(unit) if side is None else side)
        ships = [ship for ship in seen.ships_of(unit) if ship.present]
        found = seen.options_of(unit, may_order)
        if may_order and ships and self.nameable():
            found["conditions"] = self.conditions_offered(found["id"], ships)
        if seen is self or side is None:
            return found
        if not ships:
            found["centre"] = self.battle.groups[unit.number].first if unit.is_group else unit.number
        elif not (self.side_of(unit) == side or self.contacts[found["centre"]].named):
            found["zones"] = []  # a typical ship's would be taken for hers
        return fog_views.renumbered(found, self.knowledge(side))

    def planned_places(self, side: int, dice: PlayersDice) -> list[Any]:
        """Where a side's orders would take its ships, as far as it can tell. It spoils this referee, so use a copy."""
        seen = self.seen_by(side)
        seen.part_company([side])
        log = seen.narrator(dice)
        self.kernel.steps.act(self.book.kernel, seen.battle, seen.orders[side], side, log)
        return [place for event in log.events if event.kind == "move" for place in event.facts["places"]]

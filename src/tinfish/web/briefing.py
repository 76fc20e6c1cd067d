"""A scenario as a screen shows it."""

from collections.abc import Collection
from typing import Any

from tinfish.library.rulesets import rule_set
from tinfish.library.scenario_reader import rulebook_for
from tinfish.naval.objectives import describe
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.scenario import Force, Scenario
from tinfish.naval.told_views import report_words


def _strength(force: Force) -> int:
    return len(force.ships) + (sum(force.boats.values()) or force.pick)


def _place(force: Force) -> dict[str, Any]:
    return {"at": force.at, "heading": force.heading, "ships": _strength(force)}


def card(scenario: Scenario) -> dict[str, Any]:
    """Enough for a list, with each group's place for a sketch, unless fog of war hides them."""
    fog = scenario.has("fog_of_war")
    sides = [
        {
            "name": side.name,
            "groups": [] if fog else [_place(force) for force in side.groups],
        }
        for side in scenario.sides
    ]
    told = {name: getattr(scenario, name) for name in ("id", "rules", "title", "date", "briefing", "turns")}
    return told | {
        "sides": sides,
        "fog": fog,
        "teaching": bool(scenario.lessons),
        "night": scenario.conditions.get("night") == "yes",
    }


def briefing(scenario: Scenario, book: Rulebook | None = None, sides: Collection[int] = (0, 1)) -> dict[str, Any]:
    """Under fog of war it has only what `sides` are told, and what really happened only if they are both."""
    rules = book or rulebook_for(scenario)
    unit = rule_set(scenario.rules).battles().unit
    shown = set(sides) if scenario.has("fog_of_war") else {0, 1}

    def told(number: int) -> dict[str, Any]:
        side = scenario.sides[number]
        if number not in shown:
            return {"name": side.name, "briefing": "", "objectives": [], "forces": [], "reports": []}
        return {
            "name": side.name,
            "briefing": side.briefing,
            "objectives": [describe(objective, side, rules.tape(unit), rules.scoring) for objective in side.objectives],
            "forces": [
                {"name": force.name, "holds": _holds(force, rules), "arrives": force.arrives} for force in side.groups
            ],
            "reports": [report_words(report, rules, unit) for report in side.reports],
        }

    history, sources = (scenario.history, scenario.sources) if len(shown) == 2 else ("", "")
    return card(scenario) | {"sides": [told(0), told(1)], "history": history, "sources": sources}


def _holds(force: Force, book: Rulebook) -> list[str]:
    boats = [book.so_many(count, name) for name, count in force.boats.items()]
    picked = [f"up to {force.pick} boats, as picked"] if force.pick else []
    return [ship.name for ship in force.ships] + boats + picked

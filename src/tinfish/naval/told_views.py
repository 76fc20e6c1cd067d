"""What a scenario tells a side before the battle, as views and in words."""

from collections.abc import Callable, Collection

from tinfish.core.lists import listed
from tinfish.core.numbers import counted
from tinfish.naval import views
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.scenario import Change, Place, Report, Scenario
from tinfish.naval.tape import Tape

OnChart = Callable[[Place], Place]  # from a scenario's place to a view's


def report_words(report: Report, book: Rulebook, unit: str, measured: bool = False) -> str:
    """Its own words, and then its figures. Unless its place is `measured`, it is for reading beside a chart."""
    parts, tape = [], book.tape(unit)
    if report.expect:
        parts.append(listed([book.so_many(count, kind) for kind, count in report.expect.items()]))
    if report.at is not None:
        within = f"within {tape.say(report.within)} of" if report.within else "at"
        place = place_words(report.at, tape) if measured else "the place marked"
        parts.append(f"{within} {place}" + (f" in turn {report.turn}" if report.turn > 1 else ""))
    if report.heading is not None:
        parts.append(f"heading {report.heading:03}°")
    if report.speed is not None:
        parts.append(f"at {counted(report.speed, 'knot')}" if unit == "cm" else f"at speed {report.speed}")
    figures = f"Expect {'' if report.expect else 'the enemy '}{', '.join(parts)}." if parts else ""
    return " ".join(filter(None, (report.says, figures)))


def change_words(change: Change, book: Rulebook, unit: str) -> str:
    """As in `from turn 6, daylight and visibility 30 cm`."""

    def said(condition: str, value: int | str) -> str:
        either = {"night": ("daylight", "night"), "mist": ("no mist", "mist")}
        if condition in either:
            return either[condition][value == "yes"]
        if condition == "moon":
            return f"{'no' if value == 'none' else value} moon"
        return f"visibility {book.visibility(int(value), unit)}" if condition == "visibility" else str(value)

    return f"from turn {change.turn}, {listed([said(*each) for each in change.conditions.items()])}"


def place_words(place: Place, tape: Tape) -> str:
    """As in `12 E, 5 S`."""
    along = zip(place, ("EW", "NS"), strict=True)
    return ", ".join(f"{tape.figure(abs(far))} {ways[far < 0]}" if far else "0" for far, ways in along)


def reports(
    scenario: Scenario, book: Rulebook, sides: Collection[int], unit: str, on_chart: OnChart
) -> list[views.Report]:
    found = []
    for side in sides:
        for report in scenario.sides[side].reports:
            view = views.Report(
                side=side, says=report_words(report, book, unit), measured=report_words(report, book, unit, True)
            )
            if report.at is not None:
                view["x"], view["y"] = on_chart(report.at)
                view["within"], view["turn"] = report.within, report.turn
            if report.heading is not None:
                view["heading"] = report.heading
            if report.speed is not None:
                view["speed"] = report.speed
            found.append(view)
    return found


def patrols(scenario: Scenario, sides: Collection[int], tape: Tape, on_chart: OnChart) -> list[views.Patrol]:
    return [
        views.Patrol(
            side=side,
            group=force.name,
            says=f"{force.name} is to patrol from {' to '.join(place_words(end, tape) for end in force.patrol)}.",
            points=[on_chart(end) for end in force.patrol],
        )
        for side in sides
        for force in scenario.sides[side].groups
        if force.patrol
    ]

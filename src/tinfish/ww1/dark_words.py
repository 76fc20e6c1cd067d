"""Sighting, lights and the weather, put into words."""

from collections.abc import Sequence

from tinfish.core.errors import Refusal
from tinfish.ww1.kernel.battle import Battle, Watch
from tinfish.ww1.kernel.geometry import range_to
from tinfish.ww1.kernel.lights import light_reach
from tinfish.ww1.kernel.ships import Light, Ship
from tinfish.ww1.kernel.sight import smoke_between
from tinfish.ww1.rulebook import WW1Rulebook
from tinfish.ww1.shipyard import SIZES

LIGHTS = {Light.SEARCHLIGHT: "searchlight", Light.STAR_SHELL: "star shell"}


def light_of(clock: Watch) -> str:
    return f"{'night' if clock.night else 'day'}{', with mist' if clock.mist else ''}"


def conditions(book: WW1Rulebook, clock: Watch, light_was: str) -> str:
    visibility = book.unit.sight(clock.visibility)
    if light_of(clock) == light_was:
        return f"Visibility is now {visibility}."
    return f"It is now {light_of(clock)}, and visibility is {visibility}."


def sighting_needs(book: WW1Rulebook, ship: Ship, distance: int, needed: int, modifier: int) -> str:
    lookout = book.kernel.lookout
    each = (
        (f"{SIZES[ship.size]} ship", lookout.sizes[ship.size]),
        ("fast", lookout.fast * (ship.speed >= lookout.fast_from)),
        ("gun flashes", lookout.gunfire * ship.flashed),
        ("on fire", lookout.on_fire * (ship.fires > 0)),
    )
    reasons = ", ".join(f"{name} {value:+}" for name, value in each if value)
    working = f" ({needed}), with {reasons} on the die" if reasons else ""
    return f"needs {needed - modifier} or less at {book.unit.say(distance)}{working}"


def smoke_refusals(book: WW1Rulebook, battle: Battle, names: Sequence[str], ship: Ship, target: Ship) -> list[Refusal]:
    if not smoke_between(book.kernel, battle, ship, target):
        return []
    return [Refusal("T19", f"Smoke hides {names[target.number]} from {names[ship.number]}.")]


def light_refusal(
    book: WW1Rulebook, battle: Battle, names: Sequence[str], ships: list[Ship], targets: list[Ship], light: Light
) -> Refusal:
    """Why none of these ships can light any of those."""
    reach = {ship.number: light_reach(book.kernel, battle.clock, ship, light) for ship in ships}
    pairs = [(ship, target) for ship in ships for target in targets if reach[ship.number] > 0]
    if not pairs:
        lacking = "no searchlight" if light == Light.SEARCHLIGHT else "no gun that can fire star shell"
        return book.settings.marked(Refusal("T18", f"{names[ships[0].number]} has {lacking}."), "lights")
    ship, target = min(pairs, key=lambda pair: range_to(*pair))
    if (distance := range_to(ship, target)) <= reach[ship.number]:
        return smoke_refusals(book, battle, names, ship, target)[0]
    away = f"{names[target.number]} is {book.unit.say(distance)} from {names[ship.number]}"
    far = f"{away}, whose {LIGHTS[light]} reaches {book.unit.limit(reach[ship.number])} tonight."
    return book.settings.marked(Refusal("T18", far), "lights")

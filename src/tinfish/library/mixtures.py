"""Mixtures of a user's ships and some rules that will play badly, such as five-box hulls under Tinfish's gunnery."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import median

from tinfish.core.errors import BadInput
from tinfish.core.kernel.tables import Effect
from tinfish.core.numbers import counted
from tinfish.library.rules import rulebook
from tinfish.naval.listed import cell_under
from tinfish.naval.particulars import BOAT, Particulars
from tinfish.naval.rulebook import Rulebook
from tinfish.naval.shipyard import boxes_in

_ALIKE = (0.6, 1.7)  # a hull within these multiples of the formula's is on the same scale
_TELLING_HULL = 6  # smaller hulls are alike in every game


@dataclass(frozen=True)
class Advice:
    key: str  # of the setting that would mend it
    message: str
    rules: str = ""  # the rule set that it is about


def tables_in_use(book: Rulebook) -> list[str]:
    """The keys of those that an attack rolls on, or can be sent to."""
    return [f"{book.settings.name}.{key}" for key in book.tables.reached_from(*book.first_tables)]


def title_of(key: str) -> str:
    return key.rpartition(".")[2].replace("_", " ")


def cells_with(book: Rulebook, table: str, harm: str) -> list[Effect]:
    """Every effect of one kind in a table."""
    kernel, number = book.tables.kernel, book.tables.number(table.rpartition(".")[2])
    first, found = kernel.each[number].first_cell, []
    for place in set(kernel.cells[first : first + len(book.tables.cards[number].rows) * kernel.each[number].columns]):
        while place:
            found.append(kernel.effects[place])
            place = 0 if found[-1].last else place + 1
    return [effect for effect in found if effect.kind == book.tables.effects.index(harm) + 1]


def ship_warnings(book: Rulebook, ships: Sequence[Particulars]) -> Iterator[Advice]:
    usable, refusals = [], []
    for ship in ships:
        try:
            book.check_for_battle(ship)
            usable.append(ship)
        except BadInput as error:
            refusals.append(error.faults[0].message.removesuffix("."))
    if refusals:
        first = refusals[0][0].upper() + refusals[0][1:]
        text = first if first.endswith("?") else f"{first}."
        if len(refusals) > 1:
            text += f" In all, {counted(len(refusals), 'ship')} of yours cannot fight under these rules."
        yield Advice("", text)
    else:
        yield from _columns_unlisted(book, ships)
    yield from _hulls_out_of_scale(book, [ship for ship in usable if ship.kind != BOAT])


def _columns_unlisted(book: Rulebook, ships: Sequence[Particulars]) -> Iterator[Advice]:
    for column in book.listed.each:
        if ships and all(cell_under(book, ship, column.heading) is None for ship in ships):
            yield Advice("", f"These rules test {column.heading}, and none of your ships has a column of that name.")


def _hulls_out_of_scale(book: Rulebook, ships: Sequence[Particulars]) -> Iterator[Advice]:
    """A stand-in table takes boxes off hulls of the size that Tinfish's own formula gives."""
    usual = rulebook(None, book.settings.name)
    hulls = [
        (boxes_in(ship.factors["hull"]), boxes_in(usual.factors(replace(ship, factors={}))["hull"]), ship.name)
        for ship in ships
        if "hull" in ship.factors
    ]
    hulls = [each for each in hulls if max(each[:2]) >= _TELLING_HULL]
    if not hulls or _ALIKE[0] <= median(own / ours for own, ours, _ in hulls) <= _ALIKE[1]:
        return
    own, ours, name = max(hulls, key=lambda each: abs(each[0] - each[1]))
    stand_ins = {table.key for table in book.settings.under("tables") if table.source == "stand-in"}
    in_boxes = [
        key
        for key in tables_in_use(book)
        if key in stand_ins and any(not effect.percent for effect in cells_with(book, key, "hull"))
    ]
    if in_boxes:
        yield Advice(
            in_boxes[0],
            f"Your {name} has {own} hull boxes, where Tinfish's own {title_of(in_boxes[0])} table "
            f"expects about {ours}. Your ships will sink much {'sooner' if own < ours else 'later'} "
            "than your book intends, until you enter its damage tables.",
        )
    unlisted = [ship for ship in ships if "hull" not in ship.factors]
    if unlisted and book.settings.source("factors") != "yours":
        other = max(unlisted, key=lambda ship: ship.tons)
        yield Advice(
            "",
            f"Your list gives {name} {own} hull boxes, but none for {other.name}, who gets "
            f"{boxes_in(book.factors(other)['hull'])} from Tinfish's formula, which is on another scale.",
        )

"""What is worth saying about house rules that have no fault: a table that nothing calls, or one with the wrong dice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tinfish.library.mixtures import Advice, cells_with, ship_warnings, tables_in_use, title_of
from tinfish.library.pasting.rolls import doubted_dice
from tinfish.library.rules import Rules, rulebook
from tinfish.library.rulesets import NAMES
from tinfish.naval.particulars import Particulars
from tinfish.naval.rulebook import Rulebook

_MOST_SHIPS = 300  # that are looked at, since a form is checked at every keystroke
_BY_PROCEDURE = ("gun_odds", "gun_armament", "gun_hull")


def warnings_of(rules: Rules, fleets: Mapping[str, Sequence[Particulars]]) -> list[Advice]:
    """`fleets` has the user's own ships, by rule set."""
    doubts = dice_in_doubt(rules).items()
    found = [Advice(key, f"The {title_of(key)} table: {doubt}", key.partition(".")[0]) for key, doubt in doubts]
    for name in NAMES:
        book = rulebook(rules, name)
        advice = (*_never_rolled(book), *_no_repairs(book), *ship_warnings(book, fleets.get(name, ())[:_MOST_SHIPS]))
        found += (replace(each, rules=name) for each in advice)
    return found


def dice_in_doubt(rules: Rules) -> dict[str, str]:
    """Each of the user's tables whose rolls are not those of its dice, and why."""
    doubts = {
        table.key: doubted_dice(str(table.value["dice"]), [str(row[0]) for row in table.value["rows"]])
        for name in NAMES
        for table in rulebook(rules, name).settings.under("tables")
        if table.yours
    }
    return {key: doubt for key, doubt in doubts.items() if doubt}


def _never_rolled(book: Rulebook) -> Iterator[Advice]:
    used = tables_in_use(book)
    for table in book.settings.under("tables"):
        if table.yours and table.key not in used:
            advice = f"Put “roll {title_of(table.key)}” in a cell of the table that leads to it."
            if table.name in _BY_PROCEDURE:
                advice = "Under Gun damage, or with gunnery.procedure, choose the procedure that uses it."
            yield Advice(table.key, f"Nothing calls your {title_of(table.key)} table, so it is never rolled. {advice}")


def _no_repairs(book: Rulebook) -> Iterator[Advice]:
    lasting = [harm for harm in ("stopped", "steering", "fire") if harm in book.tables.effects]
    if not book.has_repairs and any(cells_with(book, key, harm) for key in tables_in_use(book) for harm in lasting):
        steps = next(setting for key, setting in book.settings.each.items() if key.endswith(".steps"))
        advice = "so a ship that is stopped stays stopped. If your book is silent on that, add a step for them."
        yield Advice(steps.key, f"Your {steps.key.split('.')[1]} has no repairs, {advice}")

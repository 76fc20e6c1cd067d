"""The options that many commands share, and what they turn into."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from tinfish.cli import show
from tinfish.core.documents import read_document
from tinfish.core.errors import BadInput, quoted
from tinfish.core.overlay import from_option
from tinfish.library.rules import Rules, house_rules
from tinfish.library.rulesets import rule_set
from tinfish.naval.particulars import Particulars

_RULES, _DICE = "House rules", "Dice"

# Numbers are taken as text: one reader then serves the command line, the API and the app alike.
Brief = Annotated[bool, typer.Option("--brief", metavar="", help="A line for each attack, without its working.")]
Force = Annotated[bool, typer.Option("--force", metavar="", help="Replace the file if it is there.")]
Json = Annotated[bool, typer.Option("--json", metavar="", help="Answer with one JSON object.")]
RulesFiles = Annotated[
    list[Path] | None,
    typer.Option("--rules", metavar="FILE", help="A house-rules file. A later one wins.", rich_help_panel=_RULES),
]
Sets = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="One setting, such as ww1.d10=0-9.", rich_help_panel=_RULES),
]
FleetFiles = Annotated[
    list[Path] | None,
    typer.Option("--fleet", metavar="FILE", help="A list of your own ships.", rich_help_panel=_RULES),
]
DiceFaces = Annotated[
    str | None,
    typer.Option("--dice", metavar="3,7|ask", help="The faces you rolled, or ask for each.", rich_help_panel=_DICE),
]
Seed = Annotated[
    str | None, typer.Option("--seed", metavar="N", help="The same seed gives the same rolls.", rich_help_panel=_DICE)
]
WantOdds = Annotated[
    bool, typer.Option("--odds", metavar="", help="Roll nothing; give the chances.", rich_help_panel=_DICE)
]


def pair(text: str, example: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not equals or not key.strip():
        raise BadInput(f"{quoted(text)} must be written like {example}")
    return key.strip(), value.strip()


def rules_in_force(files: Sequence[Path] | None, sets: Sequence[str] | None, noted: bool = True) -> Rules:
    """Where `noted`, a table that seems to have the wrong dice is pointed out, on the error stream."""
    options = (from_option(*pair(each, "ww1.d10=0-9")) for each in sets or ())
    rules = house_rules(*map(read_document, files or ()), *options)
    if files and noted:
        from tinfish.library.rule_advice import dice_in_doubt

        for key, doubt in dice_in_doubt(rules).items():
            show.err.print(f"Note: {key}: {doubt}")
    return rules


def own_ships(files: Sequence[Path] | None, rules: str) -> list[Particulars]:
    if not files:
        return []
    from tinfish.library.fleets import read_fleet

    return [ship for file in files for ship in read_fleet(file, rule_set(rules).yard).ships]

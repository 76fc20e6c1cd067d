"""`tinfish rules ...`: show, export and check the rules."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from tinfish.cli import options as o
from tinfish.cli import show
from tinfish.core.errors import BadInput, Fault, quoted
from tinfish.core.files import write_bytes
from tinfish.core.names import fold, suggestion
from tinfish.core.numbers import counted
from tinfish.core.settings import Setting
from tinfish.library.export import as_toml, export_rules
from tinfish.library.rule_advice import warnings_of
from tinfish.library.rules import Rules, rulebook
from tinfish.library.rulesets import NAMES, rule_set
from tinfish.library.stand_ins import stand_ins_in_use
from tinfish.naval.campaign_rules import every_rule

app = typer.Typer(no_args_is_help=True)


@app.command("show")
def show_rules(
    what: Annotated[str, typer.Argument(help="A rule set, a rule number, a source, or part of a key.")] = "",
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """Give each rule's values and their source."""
    settings = _settings(o.rules_in_force(rules, sets))
    numbers = {rule: (name, *about) for name in NAMES for rule, about in every_rule(rule_set(name)).items()}
    wanted = fold(what)
    if wanted.upper() in numbers:
        chosen, listed = [each for each in settings if each.rule == wanted.upper()], [wanted.upper()]
    else:
        chosen = [each for each in settings if wanted in fold(each.key) or wanted == fold(each.source)]
        used = {each.rule for each in chosen}
        listed = [rule for rule, (name, *_) in numbers.items() if rule in used or wanted in ("", name)]
    if not listed and wanted != "yours":
        raise BadInput(f"no rule matches {quoted(what)}. {suggestion(what, [each.key for each in settings])}")
    if json:
        keys = ("key", "value", "rule", "source", "says")
        return show.as_json(
            {
                "rules": [{"rule": rule, "source": numbers[rule][1], "says": numbers[rule][2]} for rule in listed],
                "settings": [{key: getattr(each, key) for key in keys} for each in chosen],
            }
        )
    for rule in listed:
        name, source, says = numbers[rule]
        show.ruled(rule, Text.assemble((says, "bold"), (f" [{source}]", "dim")))
        if ruling := rule_set(name).rulings.get(rule):
            show.ruled("", Text.assemble(ruling, (" [ruling]", "dim")))
        for about, alike in groupby((each for each in chosen if each.rule == rule), lambda each: each.says):
            for setting in alike:
                _show_setting(setting)
            if about:
                show.out.print(Padding(Text(about, "dim"), (0, 0, 0, 7), expand=False))
        show.line()
    return None


def _show_setting(setting: Setting) -> None:
    value = setting.value
    table = setting.about.get("holds") == "tables"
    if isinstance(value, dict):
        value = {part: inner for part, inner in value.items() if part not in ("says", "rows", "columns")}
    mark = (f" [{setting.source}]", "bold yellow" if setting.yours else "dim")
    show.ruled("", Text.assemble((setting.key, "green"), f" = {as_toml(value)}", mark))
    if table:
        headings = ("Roll", *map(str, setting.value.get("columns", ["Result"])))
        grid = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False)
        for row in setting.value["rows"]:
            grid.add_row(*map(str, row))
        show.out.print(Padding(grid, (0, 0, 0, 6), expand=False))


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="Where to write it. Otherwise it is printed.")] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", hidden=True)] = None,
    only: Annotated[str | None, typer.Option("--for", metavar="ww1|mtb", help="One rule set only.")] = None,
    force: o.Force = False,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    json: o.Json = False,
) -> None:
    """Write a commented house-rules file to start from."""
    in_force, file = o.rules_in_force(rules, sets), output or file
    if file and str(file).lower() in NAMES:
        only, file = str(file), None
    text = export_rules(rulebook(in_force, name).settings for name in ([only] if only else NAMES))
    if file:
        if file.exists() and not force:
            raise BadInput(Fault("is already there. Choose another name, or add --force.", str(file)))
        write_bytes(file, text.encode())
    if json:
        show.as_json({"file": file and str(file), "text": text})
    elif file:
        show.line(f"Wrote {file}. Edit it, then use it with --rules {file}")
    else:
        print(text, end="")


@app.command()
def check(
    files: Annotated[list[Path] | None, typer.Argument(help="House-rules files, the later winning.")] = None,
    rules: o.RulesFiles = None,
    sets: o.Sets = None,
    fleet: o.FleetFiles = None,
    only: Annotated[str | None, typer.Option("--for", metavar="ww1|mtb", help="The rule set of --fleet.")] = None,
    json: o.Json = False,
) -> None:
    """Report faults, such as unknown keys and gaps in tables, and warn of what will play badly."""
    in_force = o.rules_in_force([*(rules or ()), *(files or ())], sets, noted=False)
    yours = [each for each in _settings(in_force) if each.yours]
    name = rule_set(only).name if only else yours[0].key.partition(".")[0] if yours else NAMES[0]
    ships = {name: o.own_ships(fleet, name)}
    warnings = warnings_of(in_force, ships)
    changed = dict.fromkeys(each.key.partition(".")[0] for each in yours)
    stand_ins = [one for each in changed for one in stand_ins_in_use(rulebook(in_force, each), ships.get(each, ()))]
    if json:
        values = {each.key: each.value for each in yours}
        return show.as_json({"ok": True, "changed": values, "warnings": warnings, "stand_ins": stand_ins})
    show.line(f"No faults. {counted(len(yours), 'setting differs', 'settings differ')} from the defaults.", "bold")
    for setting in yours:
        _show_setting(setting)
    if stand_ins:
        show.line("\nStand-ins still in use", "bold")
    for stand_in in stand_ins:
        show.ruled(stand_in.rule, Text(stand_in.title))
    for warning in warnings:
        show.line(f"\nWarning: {warning.message}", "bold yellow")
    return None


def _settings(rules: Rules) -> list[Setting]:
    return [setting for name in NAMES for setting in rulebook(rules, name).settings.each.values()]

"""The `tinfish` command: finds the subcommand, and turns errors into exit codes."""

import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import typer
from rich.text import Text

from tinfish.cli import show, streams
from tinfish.core.errors import BadInput, Refused, TinfishError
from tinfish.core.files import with_home

# Each command, in the order of the help: its module, the function or group there, and its panel.
# Only the one that is asked for is imported, which keeps a single attack quick.
COMMANDS = {
    "serve": ("serve", "serve", "The app"),
    "ww1": ("ww1", "app", "Single attacks"),
    "mtb": ("mtb", "app", "Single attacks"),
    "scenarios": ("battles", "scenarios", "Battles"),
    "surprise": ("surprise", "surprise", "Battles"),
    "new": ("battles", "new", "Battles"),
    "play": ("play", "play", "Battles"),
    "log": ("battles", "log", "Battles"),
    "recover": ("recover", "recover", "Battles"),
    "battle": ("battles", "battle", "Battles"),
    "campaigns": ("operations", "campaigns", "Campaigns"),
    "campaign": ("campaigns", "app", "Campaigns"),
    "simulate": ("simulate", "simulate", "The designer's bench"),
    "compare": ("bench", "compare", "The designer's bench"),
    "sweep": ("sweep", "sweep", "The designer's bench"),
    "balance": ("sweep", "balance", "The designer's bench"),
    "chart": ("bench", "chart", "The designer's bench"),
    "rules": ("rules", "app", "Rules, ships and paper"),
    "fleet": ("fleet", "fleet", "Rules, ships and paper"),
    "ships": ("fleet", "ships", "Rules, ships and paper"),
    "print": ("printing", "print_pdf", "Rules, ships and paper"),
}
_GROUP_HELP = {
    "ww1": "WWI stick torpedoes: torpedo, gunnery, damage.",
    "mtb": "Motor torpedo boats: force, daylight, guns, torpedo, night.",
    "campaign": "Keep ships, boats and their damage from one battle to the next.",
    "rules": "Show, export and check the rules.",
}


def _version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"tinfish {version('tinfish')}")
        raise typer.Exit


def _root(
    version: bool = typer.Option(
        False, "--version", callback=_version, is_eager=True, metavar="", help="Show the version."
    ),
) -> None:
    """Referee, odds calculator, opponent and print shop for tabletop naval torpedo games."""


def commands_for(arguments: Sequence[str]) -> dict[str, Any]:
    """Import the command that is asked for or, if none is, all of them."""
    wanted = {name: COMMANDS[name] for name in arguments[:1] if name in COMMANDS} or COMMANDS
    return {
        name: getattr(import_module(f"tinfish.cli.{module}"), inside) for name, (module, inside, _) in wanted.items()
    }


def _application(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(callback=_root, add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    for name, command in commands_for(arguments).items():
        panel = COMMANDS[name][2]
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, help=_GROUP_HELP[name], rich_help_panel=panel)
        else:
            app.command(name, rich_help_panel=panel)(command)
    return app


def _no_help(arguments: Sequence[str]) -> dict[str, Any]:
    """A default for --help at each level of a single attack's command. With none, Typer loads Pydantic to check it."""
    defaults: dict[str, Any] = {"help": False}
    return defaults | {group: dict.fromkeys(arguments[1:2], defaults) | defaults for group in ("ww1", "mtb")}


def _with_home(argument: str) -> str:
    """No shell on Windows expands `~`, and no other does so in `--rules=~/club.toml`."""
    option = re.match(r"--[\w-]+=|-o", argument)
    start = option.end() if option else 0
    return argument[:start] + with_home(argument[start:])


def _report(fault: str) -> None:
    show.err.print(Text.assemble(("Error: ", "bold red"), fault), soft_wrap=True)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and return its exit code."""
    json = "--json" in arguments
    with show.list_notes(json):
        return _exit_code(arguments, json)


def _exit_code(arguments: Sequence[str], json: bool) -> int:
    try:
        _application(arguments)(list(map(_with_home, arguments)), prog_name="tinfish", default_map=_no_help(arguments))
    except SystemExit as stop:
        if json and stop.code == 2:  # Typer has said on standard error what is wrong
            show.as_json({"errors": BadInput("an option or argument is missing or unknown").faults})
        return int(stop.code or 0)
    except Refused as error:
        if json:
            show.as_json({"refused": error.refusals})
        else:
            for refusal in error.refusals:
                show.ruled(refusal.rule, Text.assemble(("Refused. ", "bold red"), refusal.message))
        return 1
    except TinfishError as error:
        faults = error.faults if isinstance(error, BadInput) else BadInput(str(error)).faults
        for fault in faults:
            _report(str(fault))
        if json:
            show.as_json({"errors": faults})
        return 2
    return 0


def main() -> None:
    streams.prepare()
    code = run(sys.argv[1:])
    if fault := streams.output_fault():
        _report(fault)
        code = 2
    sys.exit(code)

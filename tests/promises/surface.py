"""Everything that a user's program can rely on, as a set of lines. Run it to record a new release."""

import contextlib
import dataclasses
import inspect
import io
import json
import re
import shlex
import sys
import tempfile
import types
import typing
from pathlib import Path

import typer

import tinfish
from tinfish.campaign.operation.reader import campaign_files
from tinfish.campaign.seat import Seat as CampaignSeat
from tinfish.cli.main import _application, run
from tinfish.game.seat import Seat as GameSeat
from tinfish.library.rulesets import NAMES, defaults
from tinfish.library.scenario_reader import scenario_files
from tinfish.simulation.bench.compare import Comparison
from tinfish.simulation.surprise.encounter import Encounter
from tinfish.web.app import create_app

HERE = Path(__file__).parent
# The public members of each type that the manual describes.
MEMBERS = {
    ("Game", tinfish.Game): "enter view log seat close save_copy scenario revision winner sunk",
    ("Game.seat", GameSeat): "enter view log",
    ("Campaign", tinfish.Campaign): "enter odds view log history scenario spreadsheet seat close save_copy",
    ("Campaign.seat", CampaignSeat): "enter view log history",
    ("Attack", tinfish.Attack): "roll odds",
    ("Encounter", Encounter): "save",
}
ROLLING = [
    "ww1 torpedo --range 5",
    "ww1 gunnery --range 20",
    "ww1 damage",
    "mtb daylight italy 1940",
    "mtb guns --range 1 --ship destroyer --boat s",
    "mtb torpedo --range 1 --boat s --ship transport",
    "mtb night s=2 --ship destroyer --surprise",
]
COMMANDS = [
    *(f"{line} {how}" for line in ROLLING for how in ("--seed 1", "--odds")),
    "ww1 torpedo --range 99",
    "ww1 torpedo --range x",
    "mtb force italy 1942 mas=4",
    "scenarios",
    "ships lion",
    "rules show T3",
    "rules check",
    "rules export",
    "fleet STORED/ships.csv",
    "battle ww1-teaching --seed 1",
    "new ww1-teaching SCRATCH/game",
    "log STORED/ww1-table.tinfish",
    "simulate ww1-teaching -n 2 --seed 1",
    "compare ww1-teaching --vs ww1.d10=0-9 -n 2 --seed 1",
    "compare ww1 torpedo --range 5 --vs ww1.d10=0-9",
    "sweep ww1-teaching turns=1,2 -n 2 --seed 1",
    "chart ww1 torpedo",
    "print sticks -o SCRATCH/sticks.pdf",
    "balance ww1-teaching -n 2 --seed 1 --engine python",
    "recover SCRATCH/cut-short",
    "surprise SCRATCH/surprise.toml --for mtb --size small --night --seed 2 --engine python",
    "campaigns",
    "campaign check RELEASES/1.1/campaign.toml",
    "campaign copy channel-1943 SCRATCH/copy.toml",
    "campaign new SCRATCH/ledger RELEASES/1.1/ships.csv --seed 1",
    "campaign enter SCRATCH/ledger mine Heron 1 1",
    "campaign start RELEASES/1.1/campaign.toml SCRATCH/operation --seed 1",
    "campaign watch RELEASES/1.1/campaign.toml --seed 1",
    "campaign show RELEASES/1.1/ww1-ledger.campaign",
    "campaign show RELEASES/1.1/mtb-ledger.campaign",
    "campaign show RELEASES/1.1/ww1-operation.campaign",
    "campaign log RELEASES/1.1/mtb-ledger.campaign",
    "campaign history RELEASES/1.1/ww1-ledger.campaign Heron",
    "campaign export RELEASES/1.1/ww1-ledger.campaign SCRATCH/fleet.csv",
    "log RELEASES/1.1/ww1-map.tinfish --side Germany",
]
# Maps whose keys are data, such as a number of hits, and not part of the promise.
DATA = ("bars", "facts", "examples", "ships_lost", "value")


def parameters(name, function):
    """A positional one is promised its place. `required` lines are the only ones that may go."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.kind in (each.POSITIONAL_OR_KEYWORD, each.VAR_POSITIONAL):
            yield f"python {name}({each.name}) at {place}"
        yield f"python {name}({each.name})"
        if each.default is not each.empty:
            yield f"python {name}({each.name}) defaults to {each.default!r}"
        elif each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            yield f"required {name}({each.name})"


def results(hint, seen):
    """The fields of every typed result that a hint leads to."""
    for inner in typing.get_args(hint):
        yield from results(inner, seen)
    if isinstance(hint, type) and hint not in seen and (dataclasses.is_dataclass(hint) or typing.is_typeddict(hint)):
        seen.add(hint)
        for field, inner in typing.get_type_hints(hint).items():
            if not field.startswith("_"):
                yield f"result {hint.__name__}.{field}"
                yield from results(inner, seen)


def returned(function):
    """`compare` imports the simulator only when it is called, so its hints need a hand."""
    only = types.SimpleNamespace(__annotations__={"return": function.__annotations__.get("return")})
    return typing.get_type_hints(only, {**function.__globals__, "Comparison": Comparison})["return"]


def python():
    seen = set()
    members = {name: getattr(tinfish, name) for name in tinfish.__all__}
    for (owner, kind), names in MEMBERS.items():
        members |= {f"{owner}.{name}": getattr(kind, name) for name in names.split()}
    for name, member in members.items():
        yield f"python {name}"
        if inspect.isfunction(member):
            yield from results(returned(member), seen)
        if inspect.isfunction(member) or name in ("Rules", "Particulars"):
            yield from (line for line in parameters(name, member) if "factors) defaults" not in line)
        if isinstance(member, type):
            yield from results(member, seen)
            if issubclass(member, Exception):
                yield from (f"python {name} is a {base.__name__}" for base in member.__mro__[1:])


def options(name, command):
    yield f"command {name}"
    for each in command.params:
        yield from (f"command {name} {flag}" for flag in each.opts if flag.startswith("-"))
        if each.required:
            yield f"required {name} {each.opts[0]}"
    for inner, subcommand in getattr(command, "commands", {}).items():
        yield from options(f"{name} {inner}", subcommand)


def keys(path, value):
    if isinstance(value, list):
        for each in value:
            yield from keys(f"{path}[]", each)
    elif isinstance(value, dict):
        for key, inner in value.items():
            if not key.isdigit():
                yield f"{path}.{key}"
                yield from () if key in DATA else keys(f"{path}.{key}", inner)


def answers(scratch):
    folders = {"SCRATCH": scratch, "STORED": HERE / "1.0", "RELEASES": HERE}
    (scratch / "cut-short").write_bytes((HERE / "1.0" / "ww1-finished.tinfish").read_bytes()[:-4096])
    for line in COMMANDS:
        words = [re.sub("|".join(folders), lambda name: str(folders[name[0]]), word) for word in shlex.split(line)]
        with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
            run([*words, "--json"])
        yield from keys(f"json {line}: ", json.loads(out.getvalue()))


def campaign_lines():
    for path in sorted((HERE / "1.1").glob("*.campaign")):
        with tinfish.open_campaign(path) as campaign:
            for verb in campaign.umpire.verbs():
                yield from (f"line {path.stem} {word}" for word in (verb.name, *verb.aliases))


def surface():
    with tempfile.TemporaryDirectory() as scratch:
        paths = create_app(Path(scratch)).openapi()["paths"]
        return {
            *python(),
            *options("tinfish", typer.main.get_command(_application([]))),
            *answers(Path(scratch)),
            *(f"route {method.upper()} {path}" for path, methods in paths.items() for method in methods),
            *(f"setting {each.key}" for name in NAMES for each in defaults(name).each.values()),
            *(f"scenario {name}" for name in scenario_files()),
            *(f"campaign {name}" for name in campaign_files()),
            *campaign_lines(),
        }


def breaks(released, now):
    """What has gone, and anything newly required of a function or command that was already there."""
    gone = {line for line in released - now if not line.startswith("required")}
    owners = {line.partition(" ")[2] for line in released if line.startswith(("python", "command"))}
    asked = (line for line in now - released if line.startswith("required"))
    return sorted(gone | {line for line in asked if {line[9:].rpartition(mark)[0] for mark in "( "} & owners})


if __name__ == "__main__":
    lines = sorted(surface())
    with (HERE / sys.argv[1] / "surface.txt").open("x", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)

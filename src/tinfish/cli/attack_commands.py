"""A command for each single attack of a rule set, made from its description."""

from collections.abc import Callable
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from tinfish.api.named_attacks import function_of, is_required, parameters_of, typed_default
from tinfish.cli import options as o
from tinfish.cli.attack import settle
from tinfish.core.attack_terms import SingleAttack, Term
from tinfish.library.rulesets import single_attacks

# What every attack's command has besides its terms: the option, and its default.
_SHARED = {
    "dice": (o.DiceFaces, None),
    "seed": (o.Seed, None),
    "odds": (o.WantOdds, False),
    "rules": (o.RulesFiles, None),
    "sets": (o.Sets, None),
    "fleet": (o.FleetFiles, None),
    "json": (o.Json, False),
}
_FILES = ("rules", "fleet")


class _TextCommand(TyperCommand):
    """Typer would load Pydantic to find that text is text, which is a third of a single attack's time."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        for each in self.params:
            each.process_value = partial(_as_typed, each, each.process_value)  # type: ignore[method-assign]


def _as_typed(parameter: Any, checked: Callable[[Any, Any], Any], context: Any, value: Any) -> Any:
    """Files, and whatever is missing or odd, are still Typer's to check."""
    several = isinstance(value, list | tuple)
    given = value if several else [] if value is None else [value]
    is_text = parameter.name not in _FILES and all(isinstance(each, str) and each.isprintable() for each in given)
    if is_text if given else not parameter.required:
        return list(value) if several else value
    return checked(context, value)


def add_attacks(app: typer.Typer, rules: str) -> None:
    for attack in single_attacks(rules).values():
        app.command(attack.word, help=attack.says, cls=_TextCommand)(_command(attack))


def _command(attack: SingleAttack) -> Callable[..., None]:
    has_ships = "fleet" in parameters_of(attack)

    def command(**typed: Any) -> None:
        given = {term.name: typed[term.name] for term in attack.terms if typed[term.name] is not None}
        given["rules"] = o.rules_in_force(typed["rules"], typed["sets"])
        if has_ships:
            given["fleet"] = o.own_ships(typed["fleet"], attack.rules)
        settle(function_of(attack)(**given), typed["dice"], typed["seed"], typed["odds"], typed["json"])

    # What is required leads the help.
    terms = sorted(attack.terms, key=lambda term: not is_required(attack, term))
    parameters = [_parameter(attack, term) for term in terms]
    for name, (option, default) in _SHARED.items():
        if has_ships or name != "fleet":
            parameters.append(Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=option))
    # Typer reads a command's options from its signature.
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command


def _parameter(attack: SingleAttack, term: Term) -> Parameter:
    flags = [f"--{flag.replace('_', '-')}" for flag in term.flags or (term.name,)]
    kind: Any = list[str] if term.many else str
    if term.sort == "switch":
        kind, flags = bool, [f"{flag}/--no-{flag[2:]}" for flag in flags]
    if term.positional:
        declared = typer.Argument(metavar=term.example, help=term.says)
    else:
        declared = typer.Option(*flags, metavar="" if kind is bool else term.example, help=term.says)
    if is_required(attack, term):
        return Parameter(term.name, Parameter.KEYWORD_ONLY, annotation=Annotated[kind, declared])
    default = typed_default(attack, term)
    return Parameter(term.name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind | None, declared])

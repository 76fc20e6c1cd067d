"""A rule set's data: every number, switch, modifier and table, with its rule number and source.

In `rules.toml`, `about.NAME` describes the NAME beside it and everything under that. It gives `rule`,
`source` and `says`, and may give `low`, `high`, `choices`, `decimal`, `any_length`, `rising`, or `holds`
("tables" or "modifiers") for a group to which users may add.

A key such as `years."<navy>"."<class>"` is a blank: it stands for a setting under any such names, and gives its value
until the user sets it. The group whose `about` has `names = "navy"` lists the navies, and users may add to it.
A blank that is `rare` is seldom wanted for a name that Tinfish comes with.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Any

from tinfish.core.documents import Address, Document
from tinfish.core.errors import BadInput, Fault, Refusal

SOURCES = {
    "variant": "stated by the house rules",
    "series": "a fact about the base game, or how the variant's author plays it",
    "ruling": "our reading, where the variant is silent or can be read two ways",
    "stand-in": "Tinfish's own design, in place of a table in the published game",
    "yours": "set by your own rules file, an option, or the scenario",
}
MARKED = ("stand-in", "yours")  # the sources that a result owns up to


@dataclass(frozen=True)
class Setting:
    """One value. A whole table or modifier is one setting."""

    key: str
    value: Any
    about: Mapping[str, Any]
    yours: bool = False
    # Where the user set it, latest last, so that a fault can name the line.
    origins: tuple[tuple[Document, Address], ...] = field(default=(), repr=False, compare=False)

    @property
    def name(self) -> str:
        return self.key.rpartition(".")[2]

    @property
    def rule(self) -> str:
        return str(self.about["rule"])

    @property
    def source(self) -> str:
        return "yours" if self.yours else str(self.about["source"])

    @property
    def says(self) -> str:
        own = self.value.get("says") if isinstance(self.value, dict) else None
        return str(own or self.about.get("says", ""))

    def fault(self, message: str, *inside: str | int) -> Fault:
        if not self.origins:
            return Fault(f"{self.key}: {message}")
        document, address = self.origins[-1]
        return document.fault([*address, *inside], f"{self.key}: {message}")

    def changed(self, value: Any, document: Document, address: Address) -> "Setting":
        origins = (*self.origins, (document, address))
        return replace(self, value=value, yours=self.yours or value != self.value, origins=origins)


@dataclass(frozen=True, eq=False)
class Settings:
    """The settings of one rule set. Keys are given without the rule set's name."""

    name: str
    each: Mapping[str, Setting]
    groups: Mapping[str, Mapping[str, Any]]  # the `about` of each group that users may add to
    blanks: Mapping[str, Setting] = field(default_factory=dict)
    naming: Mapping[str, str] = field(default_factory=dict)  # each mark in a blank's key, to the group with its names

    def __getitem__(self, key: str) -> Setting:
        found = self.each.get(key) or self.blank(key)
        if found is None:
            raise KeyError(key)
        return found

    def blank(self, key: str) -> Setting | None:
        """The setting that a blank gives for this key, before the user has set it."""
        parts = key.split(".")
        if any(pattern.startswith(f"{key}.") for pattern in self.blanks):
            return None  # it is a group, and no name
        for pattern, blank in self.blanks.items():
            if pattern.count(".") + 1 == len(parts) and self.fits(parts, pattern):
                return replace(blank, key=f"{self.name}.{key}", yours=True)
        return None

    def fits(self, parts: Sequence[str], pattern: str) -> bool:
        """Whether a blank's key could begin with these parts."""
        return all(mark == part or mark in self.naming for part, mark in zip(parts, pattern.split("."), strict=False))

    def whole(self, key: str) -> int:
        return int(self[key].value)

    def number(self, key: str) -> Fraction:
        return Fraction(str(self[key].value))

    def text(self, key: str) -> str:
        return str(self[key].value)

    def flag(self, key: str) -> bool:
        return bool(self[key].value)

    def wholes(self, key: str) -> tuple[int, ...]:
        return tuple(map(int, self[key].value))

    def texts(self, key: str) -> tuple[str, ...]:
        return tuple(map(str, self[key].value))

    def under(self, group: str) -> list[Setting]:
        return list(self._groups.get(group, ()))

    @cached_property
    def _groups(self) -> dict[str, list[Setting]]:
        groups: dict[str, list[Setting]] = {}
        for key, setting in self.each.items():
            while key := key.rpartition(".")[0]:
                groups.setdefault(key, []).append(setting)
        return groups

    def names(self, group: str) -> list[str]:
        """The names directly under a group, in the file's order."""
        inside = (key[len(group) + 1 :] for key in self.each if key.startswith(group + "."))
        return list(dict.fromkeys(key.partition(".")[0] for key in inside))

    def source(self, *keys: str) -> str:
        """The source of the first of these settings or groups, unless the user has changed anything in them."""
        found: list[Setting] = []
        for key in keys:
            found += [self.each[key]] if key in self.each else self._groups.get(key, ())
        return "yours" if not found or any(map(attrgetter("yours"), found)) else found[0].source

    def marked(self, refusal: Refusal, *keys: str) -> Refusal:
        """The refusal, saying so if the settings behind it are a stand-in or the user's own."""
        source = self.source(*keys) if keys else ""
        return replace(refusal, message=f"{refusal.message} [{source}]") if source in MARKED else refusal

    def require(self, holds: bool, message: str, *keys: str) -> None:
        """A check across settings. The fault goes to whichever of them the user set."""
        if not holds:
            blamed = next((self[key] for key in keys if self[key].origins), self[keys[0]])
            raise BadInput(blamed.fault(message))

    def stored(self) -> dict[str, Any]:
        """Every value, and which are the user's, as a game file keeps them."""
        return {key: [setting.value, setting.yours] for key, setting in self.each.items()}

    def restored(self, stored: Mapping[str, Any]) -> "Settings":
        """These defaults under what a game stored. A setting newer than the game keeps its default."""
        each = {key: setting for key, setting in self.each.items() if key in stored or not _optional(setting)}
        for key, (value, yours) in stored.items():
            known = self.each.get(key) or self.blank(key)
            about = known.about if known else self.groups.get(key.rpartition(".")[0])
            if about is not None:
                each[key] = Setting(f"{self.name}.{key}", value, about, yours)
        return replace(self, each=each)


def _optional(setting: Setting) -> bool:
    """A modifier added since a game began must not enter that game."""
    return setting.about.get("holds") == "modifiers"


def read_defaults(path: Path, name: str) -> Settings:
    """The settings in a `rules.toml`, and in any `campaign.toml` and `operation.toml` beside it."""
    beside = (path.with_name(name) for name in ("campaign.toml", "operation.toml"))
    files = [path, *filter(Path.exists, beside)]
    tables = [tomllib.loads(each.read_text(encoding="utf-8"))[name] for each in files]
    groups: dict[str, Mapping[str, Any]] = {}
    naming: dict[str, str] = {}

    def walk(table: Mapping[str, Any], prefix: str, outer: Mapping[str, Any]) -> Iterator[tuple[str, Setting]]:
        for part, value in table.items():
            if part == "about":
                continue
            key, about = prefix + part, {**outer, **table.get("about", {}).get(part, {})}
            if isinstance(value, dict) and "holds" not in outer:
                if "holds" in about:
                    groups[key] = about
                if "names" in about and "names" not in outer:
                    naming[f"<{about['names']}>"] = key
                yield from walk(value, key + ".", about)
            else:
                yield key, Setting(f"{name}.{key}", value, about)

    each = {key: setting for table in tables for key, setting in walk(table, "", {})}
    blanks = {key: each.pop(key) for key in list(each) if "<" in key}
    return Settings(name, each, groups, blanks, naming)

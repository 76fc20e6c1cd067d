"""Quick copies of a kernel's records. `copy.copy` takes several times as long over one with many slots."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

T = TypeVar("T")


def copy_of(record: T) -> T:
    kind: type = type(record)
    return type(record)(*values_of(kind)(record))


@cache
def values_of(kind: type) -> Callable[[Any], Sequence[Any]]:
    return attrgetter(*(field.name for field in fields(kind)))

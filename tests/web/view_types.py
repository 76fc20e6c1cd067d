"""Writes the browser's types from those of the views. Run it after changing them."""

import json
import types
import typing

from tinfish.campaign.operation import view_types
from tinfish.naval import views
from tinfish.web.static_files import STATIC

FILES = {views: STATIC / "js" / "game" / "views.js", view_types: STATIC / "js" / "operation" / "views.js"}
HEAD = """\
// Generated from {source}, which says what each field means. Do not edit it: run tests/web/view_types.py.
"""
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null", typing.Any: "any"}


def name_of(shape):
    """In the browser a ship is only ever a view of one."""
    return shape.__name__.removesuffix("View") or "View"


def written(hint, shapes):
    """A type as JSDoc has it. Any dictionary that it names is added to `shapes`."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if typing.is_typeddict(hint):
        if hint not in shapes:
            shapes.append(hint)
        return name_of(hint)
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, inner))
    if origin is list or (origin is tuple and inner[-1] is ...):
        each = written(inner[0], shapes)
        return f"({each})[]" if " | " in each else f"{each}[]"
    parts = [written(each, shapes) for each in inner]
    if origin in (typing.Union, types.UnionType):
        return " | ".join(dict.fromkeys(parts))
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    return PLAIN[hint]


def generated(module):
    source = module.__name__.removeprefix("tinfish.").replace(".", "/") + ".py"
    shapes, blocks = [each for each in vars(module).values() if typing.is_typeddict(each)], [HEAD.format(source=source)]
    for shape in shapes:  # it grows as it is read
        lines = [f"@typedef {{object}} {name_of(shape)}"]
        for key, hint in typing.get_type_hints(shape).items():
            name = f"[{key}]" if key in shape.__optional_keys__ else key
            lines.append(f"@property {{{written(hint, shapes)}}} {name}")
        blocks.append("/**\n" + "".join(f" * {line}\n" for line in lines) + " */\n")
    return "\n".join([*blocks, "export {};\n"])


if __name__ == "__main__":
    for module, file in FILES.items():
        file.write_text(generated(module), encoding="utf-8", newline="\n")

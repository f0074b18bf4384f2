"""Writes the browser's types from the Python schemas. With --check, fails if the file is out of date."""

import json
import sys
from pathlib import Path
from typing import Any, is_typeddict

from msgspec import inspect

from fraylog.protocol import api, messages, queries
from fraylog_events.model import commands
from fraylog_events.views import shapes

TARGET = Path(__file__).parent.parent / "src" / "protocol" / "types.gen.ts"
HEADER = "// Generated from the Python schemas by `npm run types`. Do not edit.\n"
MODULES = (shapes, messages, queries, api)
ALIASES = {
    "Batchable": commands.Batchable,
    "FightCommand": commands.FightCommand,
    "Command": commands.Command,
    "Health": shapes.Health,
    "CardKind": shapes.CardKind,
}
SCALARS = {
    inspect.AnyType: "unknown",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BytesType: "Uint8Array",
}
# These would shadow a global of the browser's.
RENAMED = {"Map": "BoardMap"}


def spell(info: Any, found: dict[str, str]) -> str:
    """The TypeScript for a type. The records that it names are declared in `found`."""
    match info:
        case inspect.Metadata():
            return spell(info.type, found)
        case inspect.LiteralType():
            return " | ".join(json.dumps(value) for value in info.values)
        case inspect.UnionType():
            return " | ".join(dict.fromkeys(spell(each, found) for each in info.types))
        case inspect.TupleType():
            return f"[{', '.join(spell(each, found) for each in info.item_types)}]"
        case inspect.CollectionType():
            item = spell(info.item_type, found)
            return f"({item})[]" if " | " in item else f"{item}[]"
        case inspect.DictType():
            return f"Record<string, {spell(info.value_type, found)}>"
        case inspect.StructType() | inspect.TypedDictType():
            return declare(info, found)
    return SCALARS[type(info)]


def declare(info: Any, found: dict[str, str]) -> str:
    name: str = RENAMED.get(info.cls.__name__, info.cls.__name__)
    if name not in found:
        found[name] = ""
        lines = [f"  type: {json.dumps(info.tag)};"] if getattr(info, "tag", None) else []
        lines += [f"  {f.name}{'' if f.required else '?'}: {spell(f.type, found)};" for f in info.fields]
        found[name] = "\n".join([f"export interface {name} {{", *lines, "}"])
    return name


def source() -> str:
    found: dict[str, str] = {}
    for module in MODULES:
        for shape in filter(is_typeddict, vars(module).values()):
            spell(inspect.type_info(shape), found)
    spell(inspect.type_info(messages.Hello), found)
    for name, shape in ALIASES.items():
        found[name] = f"export type {name} = {spell(inspect.type_info(shape), found)};"
    return "\n".join([HEADER, *(found[name] + "\n" for name in sorted(found))])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        TARGET.write_text(source())
    elif TARGET.read_text() != source():
        sys.exit(f"{TARGET.name} is out of date: run `npm run types` in client_js.")

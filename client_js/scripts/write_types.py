"""Writes the browser's types and the commands' traits and schemas. With --check, fails if a file is out of date."""

import json
import sys
from pathlib import Path
from typing import Any, get_args, is_typeddict

import msgspec
from msgspec import inspect

from fraylog.protocol import api, messages, queries
from fraylog_events.model import commands
from fraylog_events.replay import shapes as replay_shapes
from fraylog_events.views import shapes

FOLDER = Path(__file__).parent.parent / "src" / "protocol"
HEADER = "// Generated from the Python schemas by `npm run types`. Do not edit.\n"
MODULES = (shapes, replay_shapes, messages, queries, api)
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


def types() -> str:
    found: dict[str, str] = {}
    for module in MODULES:
        for shape in filter(is_typeddict, vars(module).values()):
            spell(inspect.type_info(shape), found)
    spell(inspect.type_info(messages.Hello), found)
    for name, shape in ALIASES.items():
        found[name] = f"export type {name} = {spell(inspect.type_info(shape), found)};"
    return "\n".join([HEADER, *(found[name] + "\n" for name in sorted(found))])


def by_type(values: list[Any]) -> str:
    """A TypeScript object with one of `values` for each kind of command, a line each."""
    tags = [kind.__struct_config__.tag for kind in get_args(commands.Command)]
    return rows(dict(zip(tags, values, strict=True)))


def rows(values: dict[str, Any]) -> str:
    return "\n".join(["{", *(f"  {key}: {json.dumps(value)}," for key, value in values.items()), "}"])


def traits() -> str:
    found: dict[str, str] = {}
    fields = inspect.type_info(commands.Traits).fields  # type: ignore[attr-defined]
    shape = "; ".join(f"{field.name}: {spell(field.type, found)}" for field in fields)
    table = by_type([kind.traits._asdict() for kind in get_args(commands.Command)])
    return (
        f'{HEADER}import type {{ Command }} from "./types.gen";\n\n'
        f'export const TRAITS: Record<Command["type"], {{ {shape} }}> = {table};\n'
    )


def schemas() -> str:
    references, definitions = msgspec.json.schema_components(get_args(commands.Command))
    for definition in definitions.values():
        # A class's docstring is written for programmers, and would show in forms.
        definition.pop("description", None)
        fields = definition["properties"]
        definition["properties"] = {key: field for key, field in fields.items() if not field.get("readOnly")}
    return (
        f"{HEADER}\nexport const COMMANDS = {by_type(list(references))};\n\n"
        f"export const $defs = {rows(definitions)};\n"
    )


if __name__ == "__main__":
    for name, write in {"types": types, "traits": traits, "schemas": schemas}.items():
        target = FOLDER / f"{name}.gen.ts"
        if "--check" not in sys.argv:
            target.write_text(write())
        elif target.read_text() != write():
            sys.exit(f"{target.name} is out of date: run `npm run types` in client_js.")

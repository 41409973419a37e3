"""A game's options as the fields of a form, read from their JSON Schema."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import msgspec


class Field(NamedTuple):
    path: tuple[str, ...]
    """As the API spells it. It has several names if the option is in a nested struct."""
    kind: Literal["boolean", "enum", "integer", "number", "string", "json"]
    default: Any
    schema: dict[str, Any]
    is_nullable: bool


def option_fields(options_type: Any) -> list[Field]:
    schema = msgspec.json.schema(options_type)
    defaults = msgspec.json.decode(msgspec.json.encode(msgspec.convert({}, options_type)))
    return list(_fields((), schema, defaults, schema.get("$defs", {})))


def _fields(path: tuple[str, ...], schema: dict[str, Any], default: Any, named: dict[str, Any]) -> Iterator[Field]:
    others = [one for one in schema.get("anyOf", ()) if one.get("type") != "null"]
    if is_nullable := len(others) == 1:
        schema = others[0] | schema
    if "$ref" in schema:
        # Its title and description are those of a class, and not of this option.
        shape = named[schema["$ref"].rpartition("/")[2]]
        schema = {key: value for key, value in shape.items() if key not in ("title", "description")} | schema
    kind: Any = "enum" if "enum" in schema else schema.get("type")
    if "properties" in schema and isinstance(default, dict) and not is_nullable:
        for name, inner in schema["properties"].items():
            yield from _fields((*path, name), inner, default.get(name, inner.get("default")), named)
    elif kind == "boolean" and is_nullable:
        yield Field(path, "enum", default, schema | {"enum": [True, False]}, is_nullable)
    elif kind in ("boolean", "enum", "integer", "number", "string"):
        yield Field(path, kind, default, schema, is_nullable)
    elif path:
        yield Field(path, "json", default, schema, is_nullable)

"""Finds the fields of a body that its type ignores, so that a misspelt one does not go unnoticed."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import Raw, inspect

_MOST_NAMED: Final = 20

_Finder: TypeAlias = Callable[[bytes | Raw], Iterator[str]]

# Raw leaves each value unparsed, so a large one that holds no field costs nothing.
_OBJECT: Final = msgspec.json.Decoder(dict[str, Raw] | list[Raw] | str | float | bool | None)


def unknown_fields(body: bytes, shape: Any) -> list[str]:
    """Dotted paths, in a body that is valid for this type. The items of a list share its path.

    >>> class Seat(msgspec.Struct):
    ...     name: str
    >>> unknown_fields(b'[{"name": "Ana", "rol": 1}, {"name": "Bo", "rol": 2}]', list[Seat])
    ['rol']
    """
    find = _finder_of(shape)
    return list(dict.fromkeys(islice(find(body), 10 * _MOST_NAMED)))[:_MOST_NAMED] if find else []


@cache
def _finder_of(shape: Any) -> _Finder | None:
    return _finder(inspect.type_info(shape))


def _finder(kind: inspect.Type) -> _Finder | None:
    """None for a type that has no fields anywhere in it."""
    match kind:
        case inspect.Metadata():
            return _finder(kind.type)
        case inspect.UnionType():
            finders = [find for one in kind.types if (find := _finder(one))]
            return finders[0] if len(finders) == 1 else None
        case inspect.CollectionType() if find_in_item := _finder(kind.item_type):
            return lambda raw: (path for item in _parsed(raw, list) for path in find_in_item(item))
        case inspect.StructType():
            return _struct_finder({field.encode_name: _finder(field.type) for field in kind.fields})
    return None


def _struct_finder(fields: dict[str, _Finder | None]) -> _Finder:
    def find(raw: bytes | Raw) -> Iterator[str]:
        for name, value in _parsed(raw, dict).items():
            if name not in fields:
                yield name
            elif find_within := fields[name]:
                yield from (f"{name}.{path}" for path in find_within(value))

    return find


def _parsed(raw: bytes | Raw, container: type) -> Any:
    value = _OBJECT.decode(raw)
    return value if isinstance(value, container) else container()

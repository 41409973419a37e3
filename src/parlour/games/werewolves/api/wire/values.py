"""Ids, names and other values that several routes read."""

import re
import secrets
from typing import Annotated, TypeAlias

from msgspec import Meta

from parlour.core import phrase
from parlour.games.werewolves.rules.match import ID_DIGITS
from parlour.tables.names import LONGEST_NAME, tidied
from parlour.web import Call, Problem

_ID_PATTERN = f"^[0-9a-f]{{{ID_DIGITS}}}$"
_HTML_TAG = re.compile(r"</?[A-Za-z][^<>]*>")

WITHOUT_NUL = r"^[^\x00]*$"

# The length is there because Python's `$` lets a final newline through.
Id: TypeAlias = Annotated[str, Meta(pattern=_ID_PATTERN, max_length=ID_DIGITS)]
Name: TypeAlias = Annotated[
    str,
    Meta(min_length=1, description=f"1 to {LONGEST_NAME} characters, once HTML tags are dropped and it is trimmed."),
]


def new_id() -> str:
    return secrets.token_hex(ID_DIGITS // 2)


def path_id(call: Call, name: str = "id") -> str:
    if not re.fullmatch(_ID_PATTERN, call.path[name]):
        raise Problem(400, phrase("An id is {id_digits} lower-case hex digits.", id_digits=ID_DIGITS))
    return call.path[name]


def clean_name(given: str) -> str:
    """A name that is safe in clients that show names as markup.

    >>> clean_name(" <b>Ana</b> ")
    'Ana'
    """
    name = without_markup(given)
    if len(name) <= LONGEST_NAME and not tidied(name):  # nothing in it can be seen
        name = ""
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Problem(
            400, phrase("A player's name has 1 to {most} characters, not {count}.", most=LONGEST_NAME, count=len(name))
        )
    return name


def without_markup(given: str) -> str:
    name = _HTML_TAG.sub("", given).strip()
    if "<" in name or "\0" in name:
        raise Problem(400, "A player's name can't hold \"<\" or NUL.")
    return name

"""Which row of a class list is its header, and what its columns hold."""

import re
from typing import Final

from anyascii import anyascii
from msgspec import Struct

from parlour.games.capture.class_list_files import Row

_DEEPEST_HEADER: Final = 30

# The surest first: beside a "Team", a "Group" is a tutorial group.
_TEAM: Final = (
    "team(name)?|(nom(de?l?)?)?equipe",
    "team(id|no|number)",
    "group(name|id|no|number)?|(nom(d[eu])?)?groupe",
    "teams|equipes|groups",
)
_PLAYER: Final = (
    r"(player|joueur|bot)s?(name)?\d*",
    r"(student|(team)?member|participant|etudiante?|eleve|membre)s?(name)?\d*|fullname|nomcomplet",
)
_FIRST_NAME: Final = "(first|given|fore)name|prenom"
_LAST_NAME: Final = "(last|family|sur)?name|nom(defamille)?"
_ANY_NAME: Final = "name|nom|username|login"


class Header(Struct, frozen=True):
    row: int
    cells: list[str]
    teams: list[int]
    """More than one is a fault."""
    players: list[list[int]]
    """For each player of a row, the columns that make up his name."""
    token: int | None
    merit: tuple[bool, int, int]
    """A title such as "Teams" can look like a header, but the real one has more to it."""


def find_header(rows: list[Row]) -> Header | None:
    found = [header for row in rows[:_DEEPEST_HEADER] if (header := _as_header(*row))]
    return max(found, key=lambda header: header.merit, default=None)


def _as_header(number: int, cells: list[str]) -> Header | None:
    words = [re.sub("[^a-z0-9]", "", anyascii(cell).lower()) for cell in cells]

    def columns(pattern: str) -> list[int]:
        return [at for at, word in enumerate(words) if re.fullmatch(pattern, word)]

    rank, teams = next(((rank, found) for rank, found in enumerate(map(columns, _TEAM)) if found), (0, []))
    if not teams:
        return None
    players = [[at] for at in next(filter(None, map(columns, _PLAYER)), [])]
    if not players and (name := columns(_FIRST_NAME)[:1] + columns(_LAST_NAME)[:1] or columns(_ANY_NAME)[:1]):
        players = [name]
    token = next(iter(columns("(team)?token")), None)
    return Header(number, cells, teams, players, token, (bool(players), -rank, sum(map(bool, cells))))

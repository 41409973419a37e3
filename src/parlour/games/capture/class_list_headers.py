"""Which row of a class list is its header, and what its columns hold."""

import re
from typing import Annotated, Final

from anyascii import anyascii
from msgspec import Meta, Struct

from parlour.games.capture.class_list_files import Row

_DEEPEST_HEADER: Final = 30

# In English, French and German, and the surest first: beside a "Team", a "Group" is a tutorial group.
_TEAM: Final = (
    "team(name)?|(nom(de?l?)?)?equipe|mannschaft",
    "team(no|number|nr|nummer)",
    "teamid",
    "groupname|nomd[eu]groupe|gruppenname",
    "group|(nom)?groupe|(arbeits|projekt)?gruppe",
    "group(no|number)|gruppen(nr|nummer)",
    "groupid|gruppenid",
    "teams|equipes|groups|groupes|gruppen",
)
_PLAYER: Final = (
    r"(player|joueur|bot|spieler(in)?)s?(name)?\d*",
    r"(student(in|en)?|(team)?member|participant|etudiante?|eleve|membre|teilnehmer(in|innen)?|studierender?"
    r"|(team)?mitglied(er)?)s?(name)?\d*|fullname|nomcomplet|vollsta(e)?ndigername|nomdeletudiante?",
)
_FIRST_NAME: Final = "(first|given|fore)name|prenom|vorname"
_LAST_NAME: Final = ("(last|family|sur|nach|familien)name|nomdefamille", "name|nom")
_USER_NAME: Final = "(github)?username|login|nomdutilisateur|identifiant|(benutzer|anmelde)name"
_OTHER_ID: Final = "(sis)?loginid|(roster)?identifier|e?mail(address|adresse)?|(adressede)?courriel"
_OF_A_PLATFORM: Final = "canvas.*|github.*|groups|groupes|gruppen|grouping|groupement|gruppierung"

Heading = Annotated[str, Meta(min_length=1, max_length=200)]


class Reading(Struct, frozen=True, rename="camel", kw_only=True):
    """What the lecturer says about a list. The rest is worked out from its headings."""

    team_column: Heading | None = None
    player_columns: Annotated[tuple[Heading, ...], Meta(max_length=10, description="The parts of a name.")] = ()
    team_prefix: Annotated[str, Meta(max_length=200, description="Only groups that begin so are teams.")] = ""
    fill_down: Annotated[bool, Meta(description="Whether a blank team may stand for the one above.")] = True


class Header(Struct, frozen=True):
    row: int
    cells: list[str]
    teams: list[int]
    """More than one is a fault."""
    players: list[list[int]]
    """For each player of a row, the columns that make up his name."""
    stand_ins: list[int]
    """For a name that is blank, the best first."""
    token: int | None
    is_export: bool
    """A platform wrote it, and so merged no cells."""
    merit: tuple[bool, int, int]
    """A title such as "Teams" can look like a header, but the real one has more to it."""

    @property
    def lists_groups(self) -> bool:
        """Moodle puts all of a student's groups into one cell."""
        return word(self.cells[self.teams[0]]).startswith(("group", "grupp"))


def word(heading: str) -> str:
    return re.sub("[^a-z0-9]", "", anyascii(heading).lower())


def find_header(rows: list[Row], reading: Reading) -> Header | None:
    found = [header for row in rows[:_DEEPEST_HEADER] if (header := _as_header(*row, reading))]
    return max(found, key=lambda header: header.merit, default=None)


def _as_header(number: int, cells: list[str], reading: Reading) -> Header | None:
    words = list(map(word, cells))

    def columns(pattern: str) -> list[int]:
        return [at for at, one in enumerate(words) if cells[at] and re.fullmatch(pattern, one)]

    patterns = [word(reading.team_column)] if reading.team_column else _TEAM
    rank, teams = next(((rank, found) for rank, found in enumerate(map(columns, patterns)) if found), (0, []))
    named = [columns(word(heading)) for heading in reading.player_columns]
    if not teams or not all(named):
        return None

    def first(*patterns: str) -> list[int]:
        """The columns of the first pattern that has any, beside the team's."""
        return next(filter(None, ([at for at in columns(pattern) if at not in teams] for pattern in patterns)), [])

    name = first(_FIRST_NAME)[:1] + first(*_LAST_NAME)[:1] or first(_USER_NAME)[:1]
    players = [[at for at, *_ in named]] if named else [[at] for at in first(*_PLAYER)] or ([name] if name else [])
    stand_ins = first(_USER_NAME) + first(_OTHER_ID) if len(players) == 1 else []
    token = next(iter(columns("(team)?token")), None)
    merit = bool(players), -rank, sum(map(bool, cells))
    return Header(number, cells, teams, players, stand_ins, token, bool(columns(_OF_A_PLATFORM)), merit)

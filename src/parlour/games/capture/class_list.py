"""Reads the teams of a class list: CSV, xlsx, or a JSON list of teams. It touches no storage."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final
from uuid import UUID

import msgspec
from anyascii import anyascii
from msgspec import Struct, field

from parlour.core import phrase
from parlour.games.capture.class_list_files import Faults, Row, csv_rows, is_workbook, sheets, text_of, tidied
from parlour.games.capture.class_list_headers import Header, find_header

MOST_TEAMS: Final = 500
_LONGEST_NAME: Final = 20
# By its start, or by its key: JSON under a comment should be refused as JSON, and not as a table without a header.
_LIKE_JSON: Final = re.compile(r'\A\s*(\[\s*[]{]|\{\s*")|"teamName"\s*:')


class Name(Struct, frozen=True):
    place: str
    """As a fault names it: "row 3" or "entry 3"."""
    written: str
    used: str


class ListedTeam(Struct):
    name: Name
    token: str | None = None
    id: str | None = None
    players: list[Name] = field(default_factory=list)


class _Entry(Struct, rename="camel"):
    team_name: str
    team_token: str
    uuid: UUID | None = None


class ClassList:
    """What could be read, and the faults of the rest, so that the server can add its own and tell all at once."""

    def __init__(self) -> None:
        self.teams: dict[str, ListedTeam] = {}
        self.faults: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, msgspec.ValidationError) as error:
            self.note(place, error.args[0])

    def note(self, place: str, fault: str) -> None:
        self.faults.append(phrase("{place}: {fault}", place=place, fault=fault))


def read_class_list(file: bytes) -> ClassList:
    """Raises `Faults` for a file that is no class list at all."""
    if is_workbook(file):
        listed = _from_rows(*_only_sheet(file))
    elif _LIKE_JSON.search(text := text_of(file)):
        listed = _from_json(text)
    else:
        listed = _from_rows(*_best_split(text))
    if not listed.teams and not listed.faults:
        raise Faults(phrase("the list has no teams"))
    if len(listed.teams) > MOST_TEAMS:
        raise Faults(
            phrase(
                "the list has {count:,} teams, and one import takes {most}", count=len(listed.teams), most=MOST_TEAMS
            )
        )
    return listed


_NO_HEADER: Final = phrase(
    'no column is headed "Team": add a row above the list with "Team" and, if it has them, "Player"'
)


def _only_sheet(file: bytes) -> tuple[Header, list[Row]]:
    lists = {title: (header, rows) for title, rows in sheets(file).items() if (header := find_header(rows))}
    if len(lists) > 1:
        raise Faults(
            phrase("several sheets have a team column ({listed}): hide or delete all but one", listed=", ".join(lists))
        )
    if not lists:
        raise Faults(_NO_HEADER)
    header, rows = lists.popitem()[1]
    return header, [(number, cells[: len(header.cells)]) for number, cells in rows]  # without notes in the margin


def _best_split(text: str) -> tuple[Header, list[Row]]:
    """The delimiter is the one that gives the best header. Counting them would be misled by a title, or "Doe, Jo"."""
    splits = [(header, rows) for mark in ",;\t|" if (header := find_header(rows := csv_rows(text, mark)))]
    if not splits:
        raise Faults(_NO_HEADER)
    return max(splits, key=lambda split: (split[0].merit, len(split[0].cells)))


def _from_rows(header: Header, rows: list[Row]) -> ClassList:
    if len(header.teams) > 1:
        raise Faults(
            phrase(
                "row {row}: {count} columns are headed as the team's: rename all but one",
                row=header.row,
                count=len(header.teams),
            )
        )
    listed, width, column = ClassList(), len(header.cells), header.teams[0]
    body = [(number, cells + [""] * width) for number, cells in rows if number > header.row and cells != header.cells]
    # Where teams are repeated on their rows, a blank is a student without a team, and not "as above".
    fills_down = all(count == 1 for name, count in Counter(cells[column] for _, cells in body).items() if name)
    above = ""
    for number, cells in body:
        place = phrase("row {number}", number=number)
        above = written = cells[column] or (above if fills_down else "")
        players = [name for parts in header.players if (name := " ".join(filter(None, (cells[at] for at in parts))))]
        if not cells[column] and not players:
            continue
        with listed.at(place):
            if any(cells[width:]):
                raise ValueError(
                    phrase("it has more cells than the header: put quotes round a name that holds the separator")
                )
            if not written:
                raise ValueError(phrase("{text} has no team", text=_quoted(players[0])))
            team = _team(listed, place, written)
            if header.token is not None and cells[header.token]:
                _set_token(team, cells[header.token].removeprefix("'"))
            for player in players:
                with listed.at(place):
                    _add_player(team, Name(place, player, _usable(player)[:_LONGEST_NAME]))
    return listed


def _from_json(text: str) -> ClassList:
    try:
        entries = msgspec.json.decode(text, type=list[msgspec.Raw])
    except (msgspec.DecodeError, RecursionError) as error:
        cause = phrase(
            "this is not a JSON list of {keys}, with no comment or other text: {error}",
            keys="{teamName, teamToken, uuid}",
            error=error,
        )
        raise Faults(cause) from None
    listed = ClassList()
    for number, raw in enumerate(entries, 1):
        with listed.at(place := phrase("entry {number}", number=number)):
            entry = msgspec.json.decode(raw, type=_Entry)
            team = _team(listed, place, tidied(entry.team_name))
            if team.name.place != place:
                raise ValueError(phrase("{team} is also in {place}", team=team.name.used, place=team.name.place))
            team.id = None if entry.uuid is None else str(entry.uuid)
            _set_token(team, entry.team_token)
    return listed


def _team(listed: ClassList, place: str, written: str) -> ListedTeam:
    used = _usable(written)
    if len(used) > _LONGEST_NAME:
        raise ValueError(
            phrase("the team name {text} is longer than {most} characters", text=_quoted(written), most=_LONGEST_NAME)
        )
    team = listed.teams.setdefault(used.lower(), ListedTeam(Name(place, written, used)))
    if team.name.written != written:
        other = phrase("{text} in {place}", text=_quoted(team.name.written), place=team.name.place)
        raise ValueError(
            phrase("{text} is nearly {other}: spell them alike, or further apart", text=_quoted(written), other=other)
        )
    return team


def _set_token(team: ListedTeam, token: str) -> None:
    if not re.fullmatch("[A-Fa-f0-9]{64}", token):
        raise ValueError(phrase("a team token is 64 hex digits"))
    if team.token not in (None, token):
        raise ValueError(phrase("{team} has another token further up", team=team.name.used))
    team.token = token


def _add_player(team: ListedTeam, name: Name) -> None:
    if twin := next((other for other in team.players if other.used == name.used), None):
        raise ValueError(
            phrase(
                "{team} already has a player {player}, from {place}",
                team=team.name.used,
                player=name.used,
                place=twin.place,
            )
        )
    team.players.append(name)


def _usable(written: str) -> str:
    """What real names hold is spelled in ASCII. Any other sign is more likely a slip, or the wrong column."""
    plain = anyascii(written).removeprefix("'")
    if not re.fullmatch(r"\w[\w .,'`-]*", plain):
        raise ValueError(
            phrase("{text} is not a name: use letters, digits, spaces, hyphens and underscores", text=_quoted(written))
        )
    return "_".join(re.findall(r"\w+", re.sub("['`]", "", plain)))


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")

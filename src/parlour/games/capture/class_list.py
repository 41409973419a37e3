"""Reads the teams of a class list: CSV, xlsx, or a JSON list of teams. It touches no storage."""

import re
from typing import Final
from uuid import UUID

import msgspec
from msgspec import Struct

from parlour.core import phrase
from parlour.games.capture.class_list_files import Faults, Row, csv_rows, is_workbook, sheets, text_of, tidied
from parlour.games.capture.class_list_headers import Header, Reading, find_header
from parlour.games.capture.class_list_rows import from_rows
from parlour.games.capture.class_list_teams import ClassList

MOST_TEAMS: Final = 500
_AS_HEADED: Final = Reading()
# By its start, or by its key: JSON under a comment should be refused as JSON, and not as a table without a header.
_LIKE_JSON: Final = re.compile(r'\A\s*(\[\s*[]{]|\{\s*")|"teamName"\s*:')


class _Entry(Struct, rename="camel"):
    team_name: str
    team_token: str
    uuid: UUID | None = None


def read_class_list(file: bytes, reading: Reading = _AS_HEADED) -> ClassList:
    """Raises `Faults` for a file that is no class list at all."""
    if is_workbook(file):
        listed = from_rows(*_only_sheet(file, reading), reading)
    elif _LIKE_JSON.search(text := text_of(file)):
        listed = _from_json(text)
    else:
        listed = from_rows(*_best_split(text, reading), reading)
    if not listed.teams and not listed.faults:
        raise Faults(phrase("the list has no teams"), *listed.notices)
    if len(listed.teams) > MOST_TEAMS:
        raise Faults(
            phrase(
                "the list has {count:,} teams, and one import takes {most}", count=len(listed.teams), most=MOST_TEAMS
            )
        )
    return listed


def _no_header(reading: Reading) -> Faults:
    if named := [heading for heading in (reading.team_column, *reading.player_columns) if heading]:
        return Faults(phrase("no row has a team column and the headings {listed}", listed=", ".join(map(repr, named))))
    return Faults(
        phrase('no column is headed "Team": name the team column, or add a row above the list with "Team" and "Player"')
    )


def _only_sheet(file: bytes, reading: Reading) -> tuple[Header, list[Row]]:
    lists = {title: (header, rows) for title, rows in sheets(file).items() if (header := find_header(rows, reading))}
    if len(lists) > 1:
        raise Faults(
            phrase("several sheets have a team column ({listed}): hide or delete all but one", listed=", ".join(lists))
        )
    if not lists:
        raise _no_header(reading)
    header, rows = lists.popitem()[1]
    return header, [(number, cells[: len(header.cells)]) for number, cells in rows]  # without notes in the margin


def _best_split(text: str, reading: Reading) -> tuple[Header, list[Row]]:
    """The delimiter is the one that gives the best header. Counting them would be misled by a title, or "Doe, Jo"."""
    splits = [(header, rows) for mark in ",;\t|" if (header := find_header(rows := csv_rows(text, mark), reading))]
    if not splits:
        raise _no_header(reading)
    return max(splits, key=lambda split: (split[0].merit, len(split[0].cells)))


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
            team = listed.team(place, tidied(entry.team_name))
            if team.name.place != place:
                raise ValueError(phrase("{team} is also in {place}", team=team.name.used, place=team.name.place))
            team.id = None if entry.uuid is None else str(entry.uuid)
            team.set_token(entry.team_token)
    return listed

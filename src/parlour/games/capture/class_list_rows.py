"""Reads the rows below a class list's header. Whoever it leaves out or places by a guess, it names."""

import re
from collections import Counter
from typing import Final

from parlour.core import phrase
from parlour.games.capture.class_list_files import Faults, Row
from parlour.games.capture.class_list_headers import Header, Reading, word
from parlour.games.capture.class_list_teams import ClassList, ListedTeam, is_name, quoted

# What Moodle writes in place of a blank.
_NO_GROUP: Final = re.compile("nogroups?|notinagroup|(aucun|pasde|sans|pasdansun)groupes?|(in)?keiner?gruppen?")
_MOST_TEAMMATES: Final = 200  # far beyond any server's limit; each new one is compared with the rest


def from_rows(header: Header, rows: list[Row], reading: Reading) -> ClassList:
    if len(header.teams) > 1:
        raise Faults(
            phrase(
                "row {row}: {count} columns are headed as the team's: rename all but one",
                row=header.row,
                count=len(header.teams),
            )
        )
    reader, padding = _Reader(header, reading), [""] * len(header.cells)
    body = [(number, cells + padding) for number, cells in rows if cells != header.cells]
    # Where teams are repeated on their rows, a blank is a student without a team, and not "as above".
    names = Counter(cells[header.teams[0]].casefold() for number, cells in body if number > header.row)
    may_fill = reading.fill_down and not header.is_export
    reader.fills_down = may_fill and all(count == 1 for name, count in names.items() if name)
    if not header.players and sum(map(bool, header.cells)) > 1 + (header.token is not None):
        reader.listed.tell(_place(header.row), phrase("no column is headed as the player's, so nobody is signed"))
    for number, cells in body:
        if number > header.row:
            with reader.listed.at(place := _place(number)):
                reader.read(place, cells)
        elif cells[header.teams[0]] and reader.players(cells):
            reader.listed.tell(_place(number), phrase("it is above the header, and is not read"))
    return reader.listed


def _place(number: int) -> str:
    return phrase("row {number}", number=number)


class _Reader:
    def __init__(self, header: Header, reading: Reading) -> None:
        self.listed, self.fills_down = ClassList(header), False
        self._header, self._prefix = header, reading.team_prefix.casefold()
        self._above = ""
        self._teams_by_student: dict[tuple[str, ...], ListedTeam] = {}

    def read(self, place: str, cells: list[str]) -> None:
        header, listed = self._header, self.listed
        if any(cells[len(header.cells) :]):
            raise ValueError(
                phrase("it has more cells than the header: put quotes round a name that holds the separator")
            )
        own, players = cells[header.teams[0]], self.players(cells)
        others = tuple(cell for at, cell in enumerate(cells) if cell and at not in (*header.teams, header.token))
        self._above = own or self._above
        written = self._team_in(own or (self._above if self.fills_down and players else ""))
        if not written:
            for name in players or [", ".join(others) or own]:
                listed.tell(place, phrase("{text} has no team", text=quoted(name)))
            return
        team = listed.team(place, written)
        if header.token is not None and cells[header.token]:
            team.set_token(cells[header.token].removeprefix("'"))
        if header.players and others and not players:
            listed.tell(place, phrase("it names no player, so nobody is signed for {text}", text=quoted(others[0])))
        for player in players:
            with listed.at(place):
                self._sign(team, place, self._name_for(place, player, cells), others, is_guess=not own)

    def _name_for(self, place: str, player: str, cells: list[str]) -> str:
        stand_ins = self._stand_ins(cells)
        if stand_ins and player not in stand_ins and self._header.is_export and not is_name(player):
            # Students write their own profiles, and one emoji should not stop the class.
            notice = phrase("{text} is not a name, so {other} is used", text=quoted(player), other=quoted(stand_ins[0]))
            self.listed.tell(place, notice)
            player = stand_ins[0]
        return player.partition("@")[0] if player in stand_ins else player

    def players(self, cells: list[str]) -> list[str]:
        names = (" ".join(filter(None, (cells[at] for at in parts))) for parts in self._header.players)
        return list(filter(None, names)) or self._stand_ins(cells)[:1]

    def _stand_ins(self, cells: list[str]) -> list[str]:
        return [cells[at] for at in self._header.stand_ins if cells[at]]

    def _team_in(self, cell: str) -> str:
        groups = [group.strip() for group in re.split("[,;]", cell)] if self._header.lists_groups else [cell]
        teams = [one for one in groups if one and one.casefold().startswith(self._prefix)]
        if len(teams) > 1:
            cause = phrase(
                "the student is in several groups ({text}): keep one, or say what the teams' names begin with",
                text=quoted(cell),
            )
            raise ValueError(cause)
        return teams[0] if teams and not _NO_GROUP.fullmatch(word(teams[0])) else ""

    def _sign(self, team: ListedTeam, place: str, player: str, others: tuple[str, ...], *, is_guess: bool) -> None:
        listed, text, name = self.listed, quoted(player), team.name.used
        if len(team.players) >= _MOST_TEAMMATES:
            raise ValueError(phrase("{team} is full: a team may have {most} players", team=name, most=_MOST_TEAMMATES))
        listed.add_player(team, place, player, others)
        if is_guess:
            listed.tell(
                place, phrase("{text} has no team, and is put into {team}, the one above", text=text, team=name)
            )
        is_plural = word(self._header.cells[self._header.players[0][0]]).endswith(("s", "mitglieder"))
        if player.count(",") > 1 or (len(player.split()) > 3 and (is_plural or "," in player)):
            listed.tell(place, phrase("{text} is read as one player: give each his own row or column", text=text))
        # A name alone, such as "bot 1", may well be in every team.
        has_more_than_a_name = len(others) > sum(map(len, self._header.players))
        if has_more_than_a_name and (first := self._teams_by_student.setdefault(others, team)) is not team:
            listed.tell(
                place, phrase("{text} is in both {one} and {other}", text=text, one=first.name.used, other=name)
            )

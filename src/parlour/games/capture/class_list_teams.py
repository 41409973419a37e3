"""The teams that a class list names, spelled as the API needs them, with all that the lecturer should be told."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Final

import msgspec
from anyascii import anyascii
from msgspec import Struct, field

from parlour.core import phrase
from parlour.games.capture.class_list_headers import Header

_LONGEST_NAME: Final = 20


class Name(Struct, frozen=True):
    place: str
    """As a fault names it: "row 3" or "entry 3"."""
    written: str
    used: str
    row: tuple[str, ...] = ()
    """A player's cells, which tell a namesake from a repeat."""


class ListedTeam(Struct):
    name: Name
    token: str | None = None
    id: str | None = None
    players: list[Name] = field(default_factory=list)

    def set_token(self, token: str) -> None:
        if not re.fullmatch("[A-Fa-f0-9]{64}", token):
            raise ValueError(phrase("a team token is 64 hex digits"))
        if self.token not in (None, token):
            raise ValueError(phrase("{team} has another token further up", team=self.name.used))
        self.token = token


class ClassList:
    """What could be read, and the faults of the rest, so that the server can add its own and tell all at once."""

    def __init__(self, header: Header | None = None) -> None:
        self.header = header
        self.teams: dict[str, ListedTeam] = {}
        """By their names in lower case."""
        self.respelled: dict[str, str] = {}
        self.faults: list[str] = []
        self.notices: list[str] = []
        """Of each student who is left out, or whose team had to be guessed. They stop nothing."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except (ValueError, msgspec.ValidationError) as error:
            self.note(place, error.args[0])

    def note(self, place: str, fault: str) -> None:
        self.faults.append(phrase("{place}: {fault}", place=place, fault=fault))

    def tell(self, place: str, notice: str) -> None:
        self.notices.append(phrase("{place}: {fault}", place=place, fault=notice))

    def team(self, place: str, written: str) -> ListedTeam:
        used = _usable(written)
        if len(used) > _LONGEST_NAME:
            raise ValueError(
                phrase(
                    "the team name {text} is longer than {most} characters", text=quoted(written), most=_LONGEST_NAME
                )
            )
        team = self.teams.setdefault(used.lower(), ListedTeam(Name(place, written, used)))
        if team.name.written.casefold() != written.casefold():
            other = phrase("{text} in {place}", text=quoted(team.name.written), place=team.name.place)
            raise ValueError(
                phrase(
                    "{text} is nearly {other}: spell them alike, or further apart", text=quoted(written), other=other
                )
            )
        if written != team.name.used:
            self.respelled[written] = team.name.used
        return team

    def rename(self, team: ListedTeam, used: str) -> None:
        """To the spelling of the team that is there already."""
        spellings = {written for written, name in self.respelled.items() if name == team.name.used}
        self.respelled |= dict.fromkeys({*spellings, team.name.written}, used)
        self.respelled.pop(used, None)
        team.name = msgspec.structs.replace(team.name, used=used)

    def add_player(self, team: ListedTeam, place: str, written: str, row: tuple[str, ...]) -> None:
        if twin := next((one for one in team.players if (one.written, one.row) == (written, row)), None):
            raise ValueError(
                phrase(
                    "{team} already has a player {player}, from {place}",
                    team=team.name.used,
                    player=twin.used,
                    place=twin.place,
                )
            )
        plain, taken = _usable(written), {one.used for one in team.players}
        suffixes = (f"_{number}" if number > 1 else "" for number in count(1))
        used = next(name for end in suffixes if (name := plain[: _LONGEST_NAME - len(end)] + end) not in taken)
        team.players.append(Name(place, written, used, row))
        if written != used:
            self.respelled[written if used == plain[:_LONGEST_NAME] else f"{written} ({place})"] = used


def is_name(written: str) -> bool:
    """What real names hold is spelled in ASCII. Any other sign is more likely a slip, or the wrong column."""
    return re.fullmatch(r"'?\w[\w .,'`-]*", anyascii(written)) is not None


def _usable(written: str) -> str:
    if not is_name(written):
        raise ValueError(
            phrase("{text} is not a name: use letters, digits, spaces, hyphens and underscores", text=quoted(written))
        )
    return "_".join(re.findall(r"\w+", re.sub("['`]", "", anyascii(written))))


def quoted(text: str) -> str:
    return repr(text if len(text) <= 40 else f"{text[:40]}…")

"""The rows that a class list adds. They are worked out by a reader, so that the writer has only to insert them."""

from collections import defaultdict
from typing import Final, NamedTuple
from uuid import uuid4

from sqlalchemy import Connection, func, select
from sqlalchemy.exc import IntegrityError

from parlour.core import phrase
from parlour.games.capture.api.callers import team_token_digest
from parlour.games.capture.api.team_tokens import EnrolledTeam, new_token
from parlour.games.capture.class_list_teams import ClassList, ListedTeam
from parlour.games.capture.records import players, teams
from parlour.referee import Transaction
from parlour.storage.statements import batch_insert
from parlour.web import Call

_INSERT_TEAM: Final = batch_insert(teams, without="number")
_INSERT_PLAYER: Final = batch_insert(players, without="number")


class Outdated(Exception):
    """The teams have changed since the plan was made."""


class _Team(NamedTuple):
    id: str
    name: str
    token_digest: bytes
    token_salt: bytes | None


class ImportPlan:
    """Adds to the list's faults and notices what only the stored teams can show."""

    def __init__(self, connection: Connection, call: Call, listed: ClassList) -> None:
        self.listed, self._call = listed, call
        self.new_teams: list[_Team] = []
        self.new_players: list[tuple[str, str, str]] = []
        stored = select(*(teams.c[name] for name in _Team._fields)).order_by(teams.c.number)
        self._teams = [_Team(*row) for row in connection.execute(stored)]
        self._by_key = {key: team for team in self._teams for key in _keys(*team[:3])}
        self._signed: defaultdict[str, set[str]] = defaultdict(set)
        for team_name, name in connection.execute(select(teams.c.name, players.c.name).join(players)):
            self._signed[team_name].add(name)
        self._listed_ids: set[str] = set()
        self._take_stored_spellings()
        self._tell_of_moves()
        for team in listed.teams.values():
            with listed.at(team.name.place):
                self._sign_players(self._find_or_make(team), team)

    @property
    def teams(self) -> list[EnrolledTeam]:
        """Those of the list as they will be, oldest first."""
        listed = (team for team in self._teams if team.id in self._listed_ids)
        return [EnrolledTeam(team.id, team.name, len(self._signed[team.name])) for team in listed]

    def carry_out(self, transaction: Transaction) -> None:
        growing = {team_id for _, team_id, _ in self.new_players}
        transaction.query(select(teams.c.id).where(teams.c.id.in_(growing)).with_for_update()).all()
        try:
            transaction.insert(_INSERT_TEAM, self.new_teams)
            transaction.insert(_INSERT_PLAYER, self.new_players)
        except IntegrityError:
            raise Outdated from None
        sizes = select(players.c.team_id).where(players.c.team_id.in_(growing)).group_by(players.c.team_id)
        if transaction.query(sizes.having(func.count() > self._call.settings.ctc_team_size)).first():
            raise Outdated

    def _take_stored_spellings(self) -> None:
        spellings = {team.name.lower(): team.name for team in reversed(self._teams)}
        for lower, team in self.listed.teams.items():
            if ("name", team.name.used) not in self._by_key and lower in spellings:
                self.listed.rename(team, spellings[lower])

    def _tell_of_moves(self) -> None:
        """An import removes nobody, so a student whom the list has moved is in his old team too."""
        signed = {(team, player) for team, names in self._signed.items() for player in names}
        named = {(team.name.used, player.used) for team in self.listed.teams.values() for player in team.players}
        left_behind = {player: team for team, player in sorted(signed - named)}
        for team in self.listed.teams.values():
            for player in team.players:
                if (team.name.used, player.used) not in signed and (old := left_behind.get(player.used)):
                    notice = phrase(
                        "{player} joins {team}, and {old} keeps a player of that name",
                        player=player.used,
                        team=team.name.used,
                        old=old,
                    )
                    self.listed.tell(player.place, notice)

    def _find_or_make(self, team: ListedTeam) -> str:
        name, token = team.name.used, team.token
        if token and any(map(self._call.credentials.is_admin, (token, token.lower(), token.upper()))):
            raise ValueError(phrase("that is the admin's token"))
        digest = team_token_digest(token) if token else None
        found = [self._by_key[key] for key in _keys(team.id, name, digest) if key in self._by_key]
        for other in found:
            if other.name != name:
                what = phrase("uuid") if other.id == team.id else phrase("token")
                raise ValueError(phrase("the team {name} has this {what}", name=other.name, what=what))
            if team.id not in (None, other.id) or digest not in (None, other.token_digest):
                raise ValueError(phrase("{name} already exists, with another token or uuid", name=name))
        if found:
            return found[0].id
        new = _Team(team.id or str(uuid4()), name, *((digest, None) if digest else new_token(self._call)))
        self.new_teams.append(new)
        self._teams.append(new)
        self._by_key |= dict.fromkeys(_keys(*new[:3]), new)
        return new.id

    def _sign_players(self, team_id: str, team: ListedTeam) -> None:
        self._listed_ids.add(team_id)
        signed, limit = self._signed[team.name.used], self._call.settings.ctc_team_size
        new, room = [name for name in team.players if name.used not in signed], max(limit - len(signed), 0)
        if len(new) > room:
            fault = phrase("{team} is full: a team may have {most} players", team=team.name.used, most=limit)
            self.listed.note(new[room].place, fault)
        else:
            signed.update(name.used for name in new)
            self.new_players += [(str(uuid4()), team_id, name.used) for name in new]


def _keys(team_id: str | None, name: str, token_digest: bytes | None) -> list[tuple[str, object]]:
    """What no two teams may share."""
    return [("id", team_id), ("name", name), ("token", token_digest)]

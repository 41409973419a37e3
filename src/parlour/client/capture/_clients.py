"""The API as a team calls it, and as the admin does."""

import secrets
from collections.abc import Sequence
from itertools import count
from typing import Any, Literal

from msgspec import to_builtins

from parlour.client._errors import Refused
from parlour.client._http import Client, Connection, given, segment
from parlour.client.capture._ground import Ground, Kind
from parlour.client.capture._shapes import Competition, NextMatch, Settings, Team, Tournament

_DEFAULTS = Settings()


class _CaptureClient(Client):
    def __init__(self, url: str, token: str, *, patience: float = 60) -> None:
        self._connection = Connection(url, "/ctc", token, patience)

    def ground(self, ground_id: str, kind: Kind = "competition") -> Ground:
        return Ground(self._connection, kind, ground_id)

    async def competitions(self) -> list[Competition]:
        return await self._connection.get(list[Competition], "/competition")

    async def tournament(self, tournament_id: str) -> Tournament:
        return await self._connection.get(Tournament, f"/tournament/{segment(tournament_id)}")

    async def delete_player(self, player_id: str) -> None:
        await self._connection.send("DELETE", f"/player/{segment(player_id)}")


class TeamClient(_CaptureClient):
    async def team(self) -> Team:
        """The team whose token this is."""
        return await self._connection.get(Team, "/me")

    async def add_player(self, name: str) -> str:
        """Returns his id."""
        return await self._connection.ask(str, "PUT", "/player", {"name": name})

    async def ensure_players(self, at_least: int) -> Team:
        """Adds the players that the team lacks, as `player_1` and so on."""
        while len((team := await self.team()).members) < at_least:
            taken = {member.name for member in team.members}
            try:
                await self.add_player(next(name for n in count(1) if (name := f"player_{n}") not in taken))
            except Refused as refusal:
                if refusal.status != 409:  # another of the team's programs has just added him
                    raise
        return team

    async def open_training(self, settings: Settings = _DEFAULTS) -> Ground:
        return await self._open("training", settings)

    async def open_competition(self, settings: Settings = _DEFAULTS) -> Ground:
        """It starts when another team joins."""
        return await self._open("competition", settings)

    async def challenge(self, house_bot: str, settings: Settings = _DEFAULTS) -> Ground:
        """A competition against a house bot, which starts at once. Given a team's name, it starts when that joins."""
        return await self._open("competition", to_builtins(settings) | {"opponent": house_bot})

    async def join(self, competition_id: str) -> Ground:
        """Joins a competition, or comes back to one that the team is in already."""
        ground = self.ground(competition_id)
        try:
            await self._connection.send("POST", f"/competition/{segment(competition_id)}/join")
        except Refused as refusal:
            if refusal.status != 409:
                raise
            try:
                await ground.score()  # which only its own teams may read
            except Refused:
                raise refusal from None
        return ground

    async def next_match(self, *, wait: bool = False) -> NextMatch:
        """The team's next tournament match. While there is one that is not open yet, it waits up to 30 seconds.

        With `wait`, it also waits that long for a tournament to start.
        """
        return await self._connection.get(NextMatch, "/next?wait=true" if wait else "/next")

    async def _open(self, kind: Kind, body: object) -> Ground:
        return self.ground(await self._connection.ask(str, "PUT", f"/{kind}", body), kind)


class AdminClient(_CaptureClient):
    async def teams(self) -> list[Team]:
        listed = await self._connection.get(list[dict[str, Any]], "/team")
        return [await self._connection.get(Team, f"/team/{team['uuid']}") for team in listed]

    async def add_team(self, name: str, token: str | None = None) -> str:
        """Returns its token, a new one unless you choose it. The server can't show it again."""
        token = token or secrets.token_hex(32)
        await self._connection.send("PUT", "/team", {"teamName": name, "teamToken": token})
        return token

    async def delete_team(self, team_id: str) -> None:
        await self._connection.send("DELETE", f"/team/{segment(team_id)}")

    async def start_tournament(
        self,
        settings: Settings = _DEFAULTS,
        *,
        name: str | None = None,
        format: Literal["round-robin", "knockout"] | None = None,  # noqa: A002
        teams: Sequence[str] | None = None,
        house_bots: Sequence[str] = (),
        team_size: int | None = None,
        check_in_seconds: int | None = None,
        matches_at_once: int | None = None,
        legs: int | None = None,
    ) -> str:
        """Returns its id. `teams` are names, by default all."""
        plan = given(
            name=name,
            format=format,
            teams=teams,
            houseBots=house_bots,
            teamSize=team_size,
            checkInSeconds=check_in_seconds,
            matchesAtOnce=matches_at_once,
            legs=legs,
        )
        return await self._connection.ask(str, "PUT", "/tournament", to_builtins(settings) | plan)

    async def cancel_tournament(self, tournament_id: str) -> None:
        await self._connection.send("DELETE", f"/tournament/{segment(tournament_id)}")

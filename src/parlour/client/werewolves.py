"""Werewolves, for a game master. Roles, sources and actions are the API's own words, and players go by their ids."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct, field

from parlour.client._http import Client, Connection, given, segment

__all__ = [
    "Attribute",
    "Card",
    "Game",
    "Player",
    "Prompt",
    "Role",
    "Side",
    "Victory",
    "Waiting",
    "WerewolvesClient",
]


class _Shape(Struct, frozen=True, rename="camel"):
    pass


class Role(_Shape, frozen=True):
    original: str
    current: str
    is_revealed: bool


class Side(_Shape, frozen=True):
    original: str
    current: str


class Attribute(_Shape, frozen=True):
    name: str
    source: str
    remaining_phases: int | None = None


class Player(_Shape, frozen=True):
    id: str = field(name="_id")
    name: str
    position: int
    is_alive: bool
    role: Role
    side: Side
    attributes: tuple[Attribute, ...] = ()


class Card(_Shape, frozen=True):
    id: str = field(name="_id")
    role: str
    is_used: bool


class Waiting(_Shape, frozen=True):
    source: str = field(name="for")
    action: str = field(name="to")
    cause: str | None = None


class Victory(_Shape, frozen=True):
    """`by` is None when everyone is dead."""

    by: str | None
    players: tuple[Player, ...] = ()


class Game(_Shape, frozen=True):
    id: str = field(name="_id")
    status: Literal["playing", "done", "canceled"]
    turn: int
    phase: Literal["night", "day"]
    tick: int
    players: tuple[Player, ...]
    waiting: tuple[Waiting, ...]
    options: dict[str, Any]
    additional_cards: tuple[Card, ...] = ()
    won: Victory | None = None


class Prompt(_Shape, frozen=True):
    """The play that is due, and its legal choices."""

    source: str
    action: str
    takes: Literal["targets", "votes", "side", "card", "nothing"]
    can_skip: bool
    min_targets: int
    max_targets: int
    can_judge_request_another_vote: bool
    cause: str | None = None
    players: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    life_potion_targets: tuple[str, ...] = ()
    death_potion_targets: tuple[str, ...] = ()
    infection_targets: tuple[str, ...] = ()
    voters: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()
    cards: tuple[str, ...] = ()


class _Token(Struct):
    token: str


class WerewolvesClient(Client):
    """Give it a token, or sign in."""

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        self._connection = Connection(url, "/werewolves", token, patience)

    @property
    def token(self) -> str | None:
        """The server renews it as it is used, so save this one for the next run."""
        return self._connection.token

    async def sign_up(self, email: str, password: str) -> str:
        """Makes an account, and signs in to it."""
        await self._connection.send("POST", "/users", {"email": email, "password": password})
        return await self.sign_in(email, password)

    async def sign_in(self, email: str, password: str) -> str:
        """Returns the token that this client uses from now on."""
        return await self._take_token("/users/login", {"email": email, "password": password})

    async def sign_in_as_guest(self) -> str:
        return await self._take_token("/guests", None)

    async def new_game(
        self, roles: Mapping[str, str], *, thief_cards: Sequence[str] = (), options: Mapping[str, Any] | None = None
    ) -> Game:
        """`roles` has each player's role by his name, in the order of their seats."""
        deal = given(
            players=[{"name": name, "role": role} for name, role in roles.items()],
            additionalCards=[{"role": role, "for": "thief"} for role in thief_cards] or None,
            options=options,
        )
        return await self._connection.ask(Game, "POST", "/games", deal)

    async def games(self) -> list[Game]:
        return await self._connection.get(list[Game], "/games")

    async def game(self, game_id: str) -> Game:
        return await self._connection.get(Game, f"/games/{segment(game_id)}")

    async def history(self, game_id: str) -> list[dict[str, Any]]:
        """Every entry, oldest first, as the API sends it."""
        return await self._connection.get(list[dict[str, Any]], f"/games/{segment(game_id)}/history")

    async def prompt(self, game_id: str) -> Prompt:
        return await self._connection.get(Prompt, f"/games/{segment(game_id)}/prompt")

    async def play(
        self,
        game_id: str,
        due: Prompt | Waiting,
        *,
        targets: Sequence[str] = (),
        votes: Mapping[str, str] | None = None,
        life_potion: str | None = None,
        death_potion: str | None = None,
        infect: bool = False,
        side: str | None = None,
        card: str | None = None,
        another_vote: bool = False,
    ) -> Game:
        """Makes the play that is due. `votes` has each choice by its voter, and a potion names who drinks it."""
        aimed = [{"player": player, "isInfected": infect} for player in targets]
        potions = {"hasDrankLifePotion": life_potion, "hasDrankDeathPotion": death_potion}
        aimed += [{"player": player, flag: True} for flag, player in potions.items() if player]
        play = given(
            source=due.source,
            action=due.action,
            targets=aimed or None,
            votes=[{"from": voter, "for": choice} for voter, choice in votes.items()] if votes else None,
            side=side,
            card=card,
            doesJudgeRequestAnotherVote=another_vote,
        )
        return await self._move("POST", game_id, "/play", play)

    async def undo(self, game_id: str) -> Game:
        return await self._move("POST", game_id, "/undo")

    async def remove_player(self, game_id: str, player_id: str) -> Game:
        return await self._move("DELETE", game_id, f"/players/{segment(player_id)}")

    async def reset(self, game_id: str) -> Game:
        return await self._move("PATCH", game_id, "/reset")

    async def cancel(self, game_id: str) -> Game:
        return await self._move("PATCH", game_id, "", {"status": "canceled"})

    async def _move(self, method: str, game_id: str, path: str, body: object = None) -> Game:
        return await self._connection.ask(Game, method, f"/games/{segment(game_id)}{path}", body)

    async def _take_token(self, path: str, body: object) -> str:
        self._connection.token = (await self._connection.ask(_Token, "POST", path, body)).token
        return self._connection.token

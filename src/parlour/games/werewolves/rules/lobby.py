"""A table before its game: people join, and the host adds bots and starts it. It is a small match of its own."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Game, Instant, Refusal, Step, Viewer, phrase
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS
from parlour.games.werewolves.rules.match import ID_DIGITS
from parlour.games.werewolves.rules.model.reasons import Reason

OPEN_FOR_MS: Final = 12 * 3_600_000

LobbyStatus: TypeAlias = Literal["open", "started", "closed"]


class Guest(Struct, frozen=True):
    id: str
    name: str
    is_bot: bool = False


class Lobby(Struct, frozen=True):
    """Nothing in it is secret from those at the table, so it is its own view."""

    closes_at: Instant | None
    guests: tuple[Guest, ...] = ()
    arrivals: int = 0
    game_id: str | None = None

    @property
    def status(self) -> LobbyStatus:
        return "started" if self.game_id else "closed" if self.closes_at is None else "open"


class Join(Struct, frozen=True, tag=True):
    name: str
    is_bot: bool = False


class Dismiss(Struct, frozen=True, tag=True):
    guest_id: str


class Arrange(Struct, frozen=True, tag=True):
    guest_ids: tuple[str, ...]


class Close(Struct, frozen=True, tag=True):
    game_id: str | None = None
    """The game that starts, if one does."""


LobbyMove: TypeAlias = Join | Dismiss | Arrange | Close


class Lobbies(Game[None, Lobby, LobbyMove, LobbyStatus, Lobby]):
    name = "werewolves-lobby"
    format = 1
    state_type = Lobby
    fact_type = LobbyStatus

    def setup(self, config: None, now: Instant, chance: Chance) -> Step[Lobby, LobbyStatus]:
        return Step(Lobby(now + OPEN_FOR_MS))

    def apply(
        self, state: Lobby, actor: Viewer, move: LobbyMove, now: Instant, chance: Chance
    ) -> Step[Lobby, LobbyStatus]:
        if state.status != "open":
            raise Refusal(
                Reason.NO_MORE_PLAY_ALLOWED,
                phrase("The table is {status}, so its seats can't change.", status=state.status),
            )
        match move:
            case Join():
                after = _join(state, move, chance)
            case Dismiss():
                after = replace(state, guests=tuple(guest for guest in state.guests if guest.id != move.guest_id))
            case Arrange():
                after = _arrange(state, move)
            case Close():
                after = replace(state, closes_at=None, game_id=move.game_id)
        return Step(after, (Event(EVERYONE, after.status),))

    def view(self, state: Lobby, viewer: Viewer) -> Lobby:
        return state

    def status(self, state: Lobby) -> LobbyStatus:
        return state.status

    def deadline(self, state: Lobby) -> Instant | None:
        return state.closes_at

    def expire(self, state: Lobby, now: Instant, chance: Chance) -> Step[Lobby, LobbyStatus]:
        return Step(replace(state, closes_at=None), (Event(EVERYONE, "closed"),))

    def resume(self, state: Lobby, now: Instant) -> Lobby:
        """Its time is not given again, or a forgotten code would stay open on a server that restarts daily."""
        if state.closes_at is None:
            return state
        return replace(state, closes_at=min(max(state.closes_at, now + 1), now + OPEN_FOR_MS))


def _join(lobby: Lobby, move: Join, chance: Chance) -> Lobby:
    if len(lobby.guests) >= MAX_PLAYERS:
        raise Refusal(Reason.TABLE_IS_FULL, phrase("The table is full: it has {most} players.", most=MAX_PLAYERS))
    if any(guest.name.casefold() == move.name.casefold() for guest in lobby.guests):
        raise Refusal(
            Reason.PLAYERS_NAME_NOT_UNIQUE, phrase("Someone at this table is already called {name}.", name=move.name)
        )
    guest = Guest(chance.token("guest", lobby.arrivals, digits=ID_DIGITS), move.name, move.is_bot)
    return replace(lobby, guests=(*lobby.guests, guest), arrivals=lobby.arrivals + 1)


def _arrange(lobby: Lobby, move: Arrange) -> Lobby:
    """Whoever is not named, having joined meanwhile, sits last."""
    places = {guest_id: place for place, guest_id in enumerate(move.guest_ids)}
    return replace(lobby, guests=tuple(sorted(lobby.guests, key=lambda one: places.get(one.id, len(move.guest_ids)))))


LOBBIES: Final = Lobbies()

"""A host's tables as he is shown them, for routes and pages alike. None of it is a secret of the game."""

import re

from msgspec import UNSET

from parlour.accounts import Account
from parlour.games.werewolves.api import callers, passes
from parlour.games.werewolves.api.limits import MOST_SHOWN
from parlour.games.werewolves.api.passes import CODE_LENGTH
from parlour.games.werewolves.api.wire import seat_answers
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.seat_shapes import HostedTable
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.lobby import LOBBIES, Lobby
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.table.views import public_view
from parlour.referee import Match
from parlour.web import Call


async def hosted_tables(call: Call) -> list[HostedTable]:
    lobbies = await call.referee.matches(LOBBIES, owner=(await callers.user(call)).id, newest=MOST_SHOWN)
    tables = [as_hosted(call, lobby, await _game_of(call, lobby)) for lobby in reversed(lobbies)]
    return [table for table in tables if table.status in ("open", "playing")]


async def own_table(call: Call) -> tuple[HostedTable, Match[State] | None]:
    """The table in the path, for its host alone, and its game once that has started."""
    lobby = hosted_by(await callers.user(call), await call.referee.find(LOBBIES, path_code(call)))
    game = await _game_of(call, lobby)
    return as_hosted(call, lobby, game), game


def path_code(call: Call) -> str:
    """As people type it: in either case, with spaces or dashes."""
    code = re.sub(r"[\s-]", "", call.path["code"]).upper()
    return code if re.fullmatch(f"[A-Z]{{{CODE_LENGTH}}}", code) else ""


def hosted_by(host: Account, lobby: Match[Lobby] | None) -> Match[Lobby]:
    if lobby is None or lobby.owner != host.id:
        raise Denial("GAME_DOESNT_BELONG_TO_USER", "None of your tables has this code.")
    return lobby


def as_hosted(call: Call, lobby: Match[Lobby], game: Match[State] | None) -> HostedTable:
    view = seat_answers.table(game.state.ids, public_view(game.state)) if game else seat_answers.lobby(lobby.state)
    return HostedTable(
        code=lobby.id,
        status=view.status,
        join_url=passes.join_url(call, lobby.id),
        screen=passes.screen_pass(call, lobby),
        players=view.players,
        game_id=game.id if game else UNSET,
        has_game_master=view.has_game_master,
    )


async def _game_of(call: Call, lobby: Match[Lobby]) -> Match[State] | None:
    return await call.referee.find(WEREWOLVES, lobby.state.game_id) if lobby.state.game_id else None

"""A host's Werewolves tables, in the released shape. None of it is a secret of the game."""

from msgspec import UNSET

from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.wire import seat_answers
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.seat_shapes import HostedTable, Pass
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.table.views import public_view
from parlour.tables import callers as tables
from parlour.tables.passes import SCREEN, join_url, link_for, table_token
from parlour.tables.sitting import Sitting
from parlour.web import Call


async def hosted_tables(call: Call) -> list[HostedTable]:
    sittings = await tables.own_tables(call, await callers.user(call))
    return [as_hosted(call, one) for one in sittings if one.game.rules is WEREWOLVES and one.status != "over"]


async def own_table(call: Call) -> tables.Hosting:
    host = await callers.user(call)
    sitting = await tables.own_table(call, host)
    if sitting is None or sitting.game.rules is not WEREWOLVES:
        raise Denial("GAME_DOESNT_BELONG_TO_USER", "None of your tables has this code.")
    return tables.Hosting(host, sitting)


def as_hosted(call: Call, sitting: Sitting) -> HostedTable:
    game, table = sitting.match, sitting.table
    view = seat_answers.table(game.state.ids, public_view(game.state)) if game else seat_answers.lobby(table.state)
    return HostedTable(
        code=table.id,
        status=view.status,
        join_url=join_url(call, table),
        screen=screen_pass(call, sitting),
        players=view.players,
        game_id=game.id if game else UNSET,
        has_game_master=view.has_game_master,
    )


def screen_pass(call: Call, sitting: Sitting) -> Pass:
    token = table_token(sitting.table, SCREEN)
    return Pass(token, link_for(call, WEREWOLVES.name, token))

"""The table screen of a game that its master dealt without a table."""

from typing import Final

from parlour.games.werewolves.api.wire import seat_answers
from parlour.games.werewolves.api.wire.seat_shapes import Notice, TableView
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import Entry, Fact, State
from parlour.games.werewolves.rules.table.views import public_view
from parlour.referee import Match
from parlour.tables.passes import SCREEN, token_of
from parlour.web import Call
from parlour.web.http.spectators import Spectators
from parlour.web.http.streams import Channel


async def _find(call: Call, key: str) -> Match[State] | None:
    token = token_of(key)
    match = await call.referee.find(WEREWOLVES, token.where) if token and token.who == SCREEN else None
    return match if token and match and token.opens(match, 0) else None


async def _view(_call: Call, match: Match[State]) -> TableView:
    return seat_answers.table(match.state.ids, public_view(match.state))


def _render(match: Match[State], fact: Fact) -> Notice:
    return Notice("played") if isinstance(fact, Entry) else seat_answers.notice(match.state.ids, fact)


SPECTATORS: Final = Spectators[State](
    game=WEREWOLVES.name,
    find=_find,
    status=lambda state: "playing" if state.status == "playing" else "over",
    view=_view,
    channel=Channel(_render),
)

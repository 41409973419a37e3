"""The routes under /ctc/admin, which delete for good."""

from sqlalchemy import delete

from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.routing import ADMIN_ONLY, ground_route, route
from parlour.games.capture.records import teams
from parlour.games.capture.rules import COMPETITION, GAMES, CaptureTheCode
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.referee import Transaction
from parlour.referee.expiry import purge
from parlour.web import Call, Response, empty_reply
from parlour.web.http.idempotency import Work


@ground_route("DELETE", "/admin/{kind}s", auth=ADMIN_ONLY, answers={204: None})
async def clear_grounds(game: CaptureTheCode, call: Call) -> Response:
    """Delete every ground of this kind, finished or not. With the competitions go the tournaments."""
    (await identify(call)).require_admin()

    def work(transaction: Transaction) -> Response:
        transaction.remove_all(game)
        if game is COMPETITION:
            transaction.remove_all(TOURNAMENT)
        return empty_reply()

    return await _for_good(call, work)


@route("DELETE", "/admin/clear", auth=ADMIN_ONLY, answers={204: None})
async def clear_everything(call: Call) -> Response:
    """Delete all grounds, tournaments, players and teams."""
    (await identify(call)).require_admin()

    def work(transaction: Transaction) -> Response:
        # Teams first: once they are gone, nobody can open another ground.
        transaction.execute(delete(teams))
        for game in (*GAMES, TOURNAMENT):
            transaction.remove_all(game)
        return empty_reply()

    return await _for_good(call, work)


async def _for_good(call: Call, work: Work) -> Response:
    reply = await call.change(work)
    await purge(call.referee)
    return reply

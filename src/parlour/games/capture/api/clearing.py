"""The routes under /ctc/admin, which delete for good."""

from sqlalchemy import delete

from parlour.games.capture.api.callers import identify
from parlour.games.capture.api.routing import ADMIN_ONLY, ground_route, route
from parlour.games.capture.records import teams
from parlour.games.capture.rules import GAMES, CaptureTheCode
from parlour.referee import Transaction
from parlour.web import Call, Response, empty_reply


@ground_route("DELETE", "/admin/{kind}s", auth=ADMIN_ONLY, answers={204: None})
async def clear_grounds(game: CaptureTheCode, call: Call) -> Response:
    """Delete every ground of this kind, finished or not."""
    (await identify(call)).require_admin()
    await call.referee.run(lambda transaction: transaction.remove_all(game))
    return empty_reply()


@route("DELETE", "/admin/clear", auth=ADMIN_ONLY, answers={204: None})
async def clear_everything(call: Call) -> Response:
    """Delete all grounds, players and teams."""
    (await identify(call)).require_admin()

    def work(transaction: Transaction) -> None:
        # Teams first: once they are gone, nobody can open another ground.
        transaction.execute(delete(teams))
        for game in GAMES:
            transaction.remove_all(game)

    await call.referee.run(work)
    return empty_reply()

"""The page of a watch link. It is given what a watcher may know, which the game's id is not."""

from parlour.games.minesweeper.api.watching import watched_in
from parlour.games.minesweeper.pages.base import pages
from parlour.web import Call, Response


@pages.route("/watch/{watch_id}")
async def watch(call: Call) -> Response:
    board = (await watched_in(call)).state.board
    size = {"width": board.width, "length": board.length, "mines": board.mines}
    return pages.render(call.request, "watch/watch.html", watch_id=call.path["watch_id"], **size)

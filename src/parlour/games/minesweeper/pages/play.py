"""The page with the board. Its script plays through the public API."""

from parlour.games.minesweeper.pages.base import pages
from parlour.games.minesweeper.rules.board import LONGEST_SIDE, NO_GUESS_SIDES, PRESETS
from parlour.web import Call, Response


@pages.route("")
async def show_board(call: Call) -> Response:
    return pages.render(
        call.request, "play/page.html", presets=PRESETS, longest_side=LONGEST_SIDE, no_guess_sides=NO_GUESS_SIDES
    )

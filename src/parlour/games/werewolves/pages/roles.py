"""The page that explains the game and its cards."""

from parlour.games.werewolves.pages.base import pages
from parlour.web import Call, Response


@pages.route("/roles")
async def explain_roles(call: Call) -> Response:
    return pages.render(call.request, "roles.html")

"""The table screen, for a TV. All of it comes from the public view."""

from parlour.games.werewolves.api import passes
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.narration import Line, narration
from parlour.games.werewolves.pages.table import whereabouts
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Counted
from parlour.games.werewolves.rules.table.views import PublicView, public_view
from parlour.games.werewolves.rules.voting.tally import Tally
from parlour.tables.pages.scenes import ms_left, screen_scene
from parlour.web import Call, Response


@pages.route("/screen/scene")
async def scene(call: Call) -> Response:
    place, match = await whereabouts(call, await passes.holder_of(call))
    shared = await screen_scene(call, place) if place else {"table": None, "latecomer": None}
    if match is None:
        return pages.render(call.request, "screen/waiting.html", **shared)
    view = public_view(match.state)
    told = narration(view, place)
    ballots, tally = _count(view, told.lines)
    return pages.render(
        call.request,
        "screen/game.html",
        view=view,
        told=told,
        ballots=ballots,
        tally=dict(tally),
        time_left=ms_left(view.ends_at, view.paused_at),
        **shared,
    )


def _count(view: PublicView, lines: list[Line]) -> tuple[dict[Seat, Seat | None], Tally]:
    """The ballots and voices of the open vote. The last ballot closes a vote, so they stay up until the next call."""
    if view.step and view.step.due.source == "all":
        return dict(view.step.ballots), view.step.tally
    counts = [line.notice for line in lines if line.is_fresh and isinstance(line.notice, Counted)]
    if not counts or view.status != "playing" or (view.step and view.step.due.action != "settle-votes"):
        return {}, ()
    return {ballot.voter: ballot.choice for ballot in counts[-1].ballots}, counts[-1].tally

"""The table screen, for a TV. All of it comes from the public view."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.games.werewolves.api import passes
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.table import whereabouts
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Counted, Dawn, Night
from parlour.games.werewolves.rules.table.notices import AnyNews
from parlour.games.werewolves.rules.table.views import PublicView, public_view
from parlour.games.werewolves.rules.voting.tally import Tally
from parlour.tables.pages.scenes import ms_left, screen_scene
from parlour.web import Call, Response


class Line(NamedTuple):
    key: str
    """The same whenever it is rendered, so that the narrator says it once."""
    notice: AnyNews
    is_fresh: bool


@pages.route("/screen/scene")
async def scene(call: Call) -> Response:
    place, match = await whereabouts(call, await passes.holder_of(call))
    shared = await screen_scene(call, place) if place else {"table": None}
    if match is None:
        return pages.render(call.request, "screen/waiting.html", **shared)
    view = public_view(match.state)
    lines = list(_lines(view))
    ballots, tally = _count(view, lines)
    return pages.render(
        call.request,
        "screen/game.html",
        view=view,
        lines=lines,
        call_key=_call_key(view, lines),
        ballots=ballots,
        tally=dict(tally),
        time_left=ms_left(view.ends_at, view.paused_at),
        game_number=place.sitting.table.state.games_before if place else 0,
        **shared,
    )


def _lines(view: PublicView) -> Iterator[Line]:
    """The dawn's news stays up all day. Otherwise, what is fresh begins with the last vote or the last dawn."""
    is_day = view.status == "playing" and view.phase == "day"
    openers = Dawn if is_day else (Dawn, Counted)
    fresh_from = max((at for at, notice in enumerate(view.news) if isinstance(notice, openers)), default=0)
    phase, start = "", 0
    for at, notice in enumerate(view.news):
        if isinstance(notice, Night | Dawn):
            phase, start = f"{type(notice).__name__}-{notice.turn}", at
        yield Line(f"{phase}-{at - start}", notice, at >= fresh_from)


def _call_key(view: PublicView, lines: list[Line]) -> str:
    """A vote can be called twice in a day, but only after another has been counted."""
    after = next((line.key for line in reversed(lines) if isinstance(line.notice, Night | Dawn | Counted)), "")
    due = view.step and view.step.due
    dead = sum(not player.is_alive for player in view.players)  # each new death can bring the same offer again
    return f"{after}-{due.source}-{due.action}-{due.owed_by}-{dead}" if due else f"{after}-asleep"


def _count(view: PublicView, lines: list[Line]) -> tuple[dict[Seat, Seat | None], Tally]:
    """The ballots and voices of the open vote. The last ballot closes a vote, so they stay up until the next call."""
    if view.step and view.step.due.source == "all":
        return dict(view.step.ballots), view.step.tally
    counts = [line.notice for line in lines if line.is_fresh and isinstance(line.notice, Counted)]
    if not counts or view.status != "playing" or (view.step and view.step.due.action != "settle-votes"):
        return {}, ()
    return {ballot.voter: ballot.choice for ballot in counts[-1].ballots}, counts[-1].tally

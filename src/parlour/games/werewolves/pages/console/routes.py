"""The console's shell, and the fragments that fill it. Nothing here changes a game."""

from typing import Any

from msgspec import Struct

from parlour.core import Refusal
from parlour.games.werewolves.api.own_games import own_match
from parlour.games.werewolves.api.passes import table_of
from parlour.games.werewolves.api.wire.requests import LONGEST_NOTE, AskedPlay
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.console import pretence
from parlour.games.werewolves.pages.console.forecast import forecast, tally
from parlour.games.werewolves.pages.console.moments import (
    PLAYED_AWAKE,
    Moment,
    chapters,
    latest,
    moments_of,
    times_of_death,
)
from parlour.games.werewolves.pages.console.phones import step_of
from parlour.games.werewolves.pages.story import story_path
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import MASTER, Entry
from parlour.games.werewolves.rules.model.notices import Dropped
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.views import master_view
from parlour.web import Call, Response, json_reply


class Leaver(Struct, frozen=True):
    seat: int


@pages.route("/games/{id}")
async def shell(call: Call) -> Response:
    """The same for everyone: a browser sends no token when it opens a page."""
    return pages.render(call.request, "console/shell.html")


@pages.route("/games/{id}/screen")
async def screen(call: Call) -> Response:
    match = await own_match(call)
    view = master_view(match.state)
    facts = await call.referee.history(match, MASTER)
    entries = [fact for fact in facts if isinstance(fact, Entry)]
    moments = moments_of(view.village, [entry.record for entry in entries])
    fresh = facts[facts.index(entries[-len(latest(moments))]) :] if entries else []
    return pages.render(
        call.request,
        "console/screen.html",
        table=await table_of(call, match),
        game_id=match.id,
        story_path=story_path(match),
        step=step_of(match.state),
        has_master=match.state.table.pace is None,
        is_canceled=view.status == "canceled",
        village=view.village,
        ids=view.ids,
        prompt=prompt(view.village) if view.status == "playing" else None,
        moments=moments,
        last_entry_id=entries[-1].id if entries else "",
        chapters=chapters(moments),
        latest=latest(moments),
        dropped=[fact.action for fact in fresh if isinstance(fact, Dropped)],
        times_of_death=times_of_death(moments),
        PLAYED_AWAKE=PLAYED_AWAKE,
        notes=view.notes,
        **(_for_the_step(view.village, moments) if view.status == "playing" else {}),
    )


def _for_the_step(village: Village, moments: list[Moment]) -> dict[str, Any]:
    due = village.due
    asked = (village.turn, village.phase, due.source, due.action)
    earlier = sum((one.record.turn, one.record.phase, one.record.source, one.record.action) == asked for one in moments)
    return {
        # Unlike the step, it stays the same when a player leaves, and through any play that this brings in between.
        "question": " ".join(map(str, (*asked, earlier, bool(due.tied)))),
        "pretend_before_dawn": pretence.before_dawn(village, moments),
        "pretend_before_call": pretence.before_the_call(village, moments),
        "pretend_after_deaths": pretence.after_deaths(village),
    }


@pages.route("/games/{id}/version")
async def version(call: Call) -> Response:
    """Lets a screen find out that the game has moved on without it."""
    match = await own_match(call)
    return json_reply({"version": match.version, "step": step_of(match.state)})


@pages.route("/games/{id}/forecast", "POST")
async def forecast_play(call: Call) -> Response:
    """What would come of this play. One that the rules refuse is no error here: it is not finished yet."""
    match = await own_match(call)
    view = master_view(match.state)
    play = call.body(AskedPlay).play(view.ids)
    try:
        coming, refusal = forecast(view.village, play), None
    except Refusal as error:
        coming, refusal = None, error.reason.name
    return pages.render(
        call.request,
        "console/forecast.html",
        step=step_of(match.state),
        village=view.village,
        ids=view.ids,
        prompt=prompt(view.village),
        coming=coming,
        refusal=refusal,
        is_left_to_chance=bool(coming and coming.moment.record.side and not play.side),
        tally=tally(view.village, play),
    )


@pages.route("/games/{id}/leaving")
async def player_sheet(call: Call) -> Response:
    """What the game master can do to a living player, and what would come of it."""
    view = master_view((await own_match(call)).state)
    seat = call.query(Leaver).seat
    leaving, killing = (forecast(view.village, Leave(seat, is_killed)) for is_killed in (False, True))
    return pages.render(
        call.request,
        "console/player.html",
        leaving=leaving,
        killing=killing,
        house_card=view.village.house_card_of(view.village.players[seat]),
        note=view.notes.get(seat, ""),
        LONGEST_NOTE=LONGEST_NOTE,
        player=view.village.players[seat],
        player_id=view.ids.players[seat],
    )

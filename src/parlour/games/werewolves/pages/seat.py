"""A player's phone: joining a table, and the seat. All that a seat shows is rendered from its own view."""

from parlour.games.werewolves.api.passes import seat_holder
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.seat_keypad import keypad_of
from parlour.games.werewolves.rules.table.notices import Dawn, Night
from parlour.games.werewolves.rules.table.views import PublicView, seat_view
from parlour.referee import current_time
from parlour.tables.names import LONGEST_NAME
from parlour.tables.passes import Place
from parlour.tables.sitting import CODE_LENGTH
from parlour.web import Call, Response


@pages.route("/join")
@pages.route("/join/{code}")
async def join(call: Call) -> Response:
    """The code is not looked up here: only the API tells whether it is right, and limits the guesses."""
    code = call.path.get("code", "")
    return pages.render(call.request, "seat/join.html", code=code, code_length=CODE_LENGTH, longest_name=LONGEST_NAME)


@pages.route("/seat")
async def shell(call: Call) -> Response:
    return pages.render(call.request, "seat/shell.html")


@pages.route("/seat/view")
async def view(call: Call) -> Response:
    holder = await seat_holder(call)
    if isinstance(holder, Place):
        lobby = holder.sitting.table
        return pages.render(call.request, "seat/waiting.html", code=lobby.id, lobby=lobby.state, my_id=holder.who)
    state = holder.match.state
    seen = seat_view(state, state.ids.players.index(holder.who))
    public = seen.public
    dawn = _start_of_today(public)
    return pages.render(
        call.request,
        "seat/playing.html",
        my_id=holder.who,
        public=public,
        players=public.players,
        mind=seen.mind,
        ask=seen.ask,
        keypad=keypad_of(seen, state.ids),
        today=public.news[dawn:],
        earlier=[news for news in public.news[:dawn] if public.phase == "night" or not isinstance(news, Night)],
        # A length of time and not an instant, since the phone's clock may be wrong.
        ms_left=None if public.ends_at is None else max(0, public.ends_at - (public.paused_at or current_time())),
    )


def _start_of_today(public: PublicView) -> int:
    """Where this day's news begins. At night, it is all old news."""
    dawns = [at for at, news in enumerate(public.news) if isinstance(news, Dawn)]
    return dawns[-1] if dawns and public.phase == "day" else len(public.news)

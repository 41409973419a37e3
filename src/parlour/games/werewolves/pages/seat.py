"""A player's phone. All that it shows of the game is rendered from its own view."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from parlour.games.werewolves.api.passes import seat_holder
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.pages.narration import narration
from parlour.games.werewolves.pages.seat_keypad import keypad_of
from parlour.games.werewolves.pages.story import story_path
from parlour.games.werewolves.pages.table import whereabouts
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Counted, Dawn, Night, Turned
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.table.views import PublicPlayer, PublicView, SeatView, seat_view
from parlour.tables.pages.scenes import detour, is_for_talk, ms_left, seat_scene
from parlour.tables.passes import SCREEN, table_token
from parlour.web import Call, Response


class _Tile(NamedTuple):
    player: PublicPlayer
    is_me: bool
    first_player: PublicPlayer | None
    """A group's colour depends on his."""


@pages.route("/seat/view")
async def view(call: Call) -> Response:
    holder = await seat_holder(call)
    place, match = await whereabouts(call, holder)
    if place and (instead := detour(pages, call, place)):
        return instead
    shared: dict[str, Any] = await seat_scene(call, place, has_game=False) if place else {"table": None}
    if is_for_talk(call):
        return pages.render(call.request, "seat/table.html", **shared)
    # Release 0.1.0 gave a handed-over seat a token of the game. The table's own also plays the next.
    shared["new_token"] = place.token.text if place and place.token.text != call.authorization[1] else ""
    if match is None:
        return pages.render(call.request, "seat/waiting.html", **shared)
    state = match.state
    seen = seat_view(state, state.ids.players.index(holder.who))
    public = seen.public
    dawn = _start_of_today(public)
    return pages.render(
        call.request,
        "seat/playing.html",
        my_id=holder.who,
        screen_token=table_token(place.sitting.table, SCREEN) if place and public.options.talk.is_enabled else None,
        story_path=story_path(match),
        told=narration(public, place),
        public=public,
        players=public.players,
        mind=seen.mind,
        ask=seen.ask,
        keypad=keypad_of(seen, state.ids),
        has_turned=_has_turned(seen),
        today=public.news[dawn:],
        earlier=tuple(news for news in public.news[:dawn] if public.phase == "night" or not isinstance(news, Night)),
        counts_heard=sum(isinstance(news, Counted) for news in public.news),
        deaths=[player.is_alive for player in public.players].count(False),
        tiles_of=_tiles_of,
        names_of=_names_of,
        ms_left=ms_left(public.ends_at, public.paused_at),
        **shared,
    )


def _names_of(seats: Iterable[Seat], players: Sequence[PublicPlayer]) -> list[str]:
    return [players[seat].name for seat in sorted(set(seats))]


def _tiles_of(people: Sequence[PublicPlayer], me: PublicPlayer, players: Sequence[PublicPlayer]) -> list[_Tile]:
    return [_Tile(one, one is me, players[0] if one.group else None) for one in people]


def _has_turned(seen: SeatView) -> bool | None:
    """Whether this seat has joined the wolves in this turn. None unless it is day and someone could have."""
    public = seen.public
    is_possible = any(ROLES[role].turns_players for role in public.deck or ROLES)
    if not (
        is_possible and public.status == "playing" and public.phase == "day" and public.players[seen.mind.seat].is_alive
    ):
        return None
    return any(isinstance(secret, Turned) and secret.turn == public.turn for secret in seen.mind.secrets)


def _start_of_today(public: PublicView) -> int:
    """Where this day's news begins. At night, it is all old news."""
    dawns = [at for at, news in enumerate(public.news) if isinstance(news, Dawn)]
    return dawns[-1] if dawns and public.phase == "day" else len(public.news)

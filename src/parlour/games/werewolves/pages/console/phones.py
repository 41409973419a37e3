"""What the console shows of the players' phones."""

from typing import Final, NamedTuple

from parlour.core.table_game import HOST
from parlour.games.werewolves.api import passes
from parlour.games.werewolves.api.own_games import own_match
from parlour.games.werewolves.pages.base import pages
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.order import EXTRAS, POWERS
from parlour.games.werewolves.rules.table.interludes import is_interlude, still_awaited
from parlour.games.werewolves.rules.voting.ballots import leaders
from parlour.tables.answers import talk_heard_by
from parlour.tables.pages.scenes import MESSAGES_SHOWN
from parlour.tables.sitting import sitting_at
from parlour.web import Call, Response

_OWN_TARGETS: Final = {power.action for power in POWERS.values() if power.needs_extra}
_TOGGLES: Final = [name for name, extra in EXTRAS.items() if extra.action not in _OWN_TARGETS]
"""The extras that the picker shows as a yes or a no."""


class Holder(NamedTuple):
    id: str
    name: str
    is_bot: bool
    token: str
    is_muted: bool
    is_connected: bool | None
    """None without a table, where a player need not have a phone."""


def step_of(state: State) -> str:
    """It changes with every play, undo and reset, but unlike the version, not with each tap on a phone."""
    return f"{state.status}-{state.plays_made}-{state.recent[0].id if state.recent else ''}"


def _chosen(state: State) -> dict[str, list[str]]:
    """What the phones of a play that is no vote agree on, in the picker's groups."""
    ids, picks = state.ids, state.table.open_step.picks
    if not picks or state.village.due.source == "all":
        return {}
    needs_extra, choice = power_due(state.village).needs_extra, picks[0].choice
    if len(picks) > 1:  # while a group is split, the choice is the game master's
        pointed = [pick.target for pick in picks if pick.target is not None]
        ahead = leaders(pointed) if pointed else ()
        return {"target": [ids.players[ahead[0]]]} if len(ahead) == 1 else {}
    groups: dict[str, list[str]] = {}
    for target in choice.targets or ():
        for group in target.extras if needs_extra else ("target",):
            groups.setdefault(group, []).append(ids.players[target.seat])
    if choice.side:
        groups["side"] = [choice.side]
    if choice.card is not None:
        groups["card"] = [ids.cards[choice.card]]
    return groups


@pages.route("/games/{id}/phones")
async def phones(call: Call) -> Response:
    match = await own_match(call)
    state = match.state
    open_step, ids = state.table.open_step, state.ids.players
    is_vote = open_step.due is not None and open_step.due.source == "all"
    ballots = {ids[pick.seat]: "" if pick.target is None else ids[pick.target] for pick in open_step.picks if is_vote}
    added = {*open_step.extras, *(name for pick in open_step.picks for name in pick.choice.all_extras)}
    toggles = {name: name in added for name in _TOGGLES}
    table = await passes.table_of(call, match)
    seats = [passes.seat_pass(call, match, table, player) for player in ids]
    bots, talk = state.table.seating.bots, None
    if table and state.village.options.talk.is_enabled:
        talk = (await talk_heard_by(call, await sitting_at(call, table), HOST))[-MESSAGES_SHOWN:]
    muted = {one.id for one in table.state.players if one.is_muted} if table else set()
    present = call.presence.at(table.id) if table else None
    holders = [
        Holder(
            one.player,
            one.name,
            seat in bots,
            one.token,
            one.player in muted,
            None if present is None else one.player in present,
        )
        for seat, one in enumerate(seats)
    ]
    return pages.render(
        call.request,
        "table/phones.html",
        game_id=match.id,
        seats=holders,
        screen=passes.screen_pass(call, match, table),
        table=table,
        talk=talk,
        picks=open_step.picks,
        is_split=len(open_step.picks) > 1 and state.village.due.action == "eat" and not _chosen(state),
        unready=still_awaited(state.village, state.table, open_step) if is_interlude(open_step.due) else (),
        heard={"step": step_of(state), "ballots": ballots, "toggles": toggles, "chosen": _chosen(state)},
    )

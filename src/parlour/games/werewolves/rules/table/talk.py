"""Who may talk to whom during a game."""

from parlour.core.prompts import Channel
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.order import POWERS
from parlour.games.werewolves.rules.table.interludes import is_interlude
from parlour.games.werewolves.rules.table.state import is_public


def channels_of(state: State, seat: Seat | None) -> list[Channel]:
    village, due = state.village, state.table.open_step.due
    if not village.options.talk.is_enabled:
        return []
    if seat is None:
        return [Channel("all", can_say=False)]
    if not village.is_alive(seat):
        return [Channel("all", can_say=False), Channel("dead")]
    # The election and the angel's vote come at nightfall, and a table that debates must be able to argue them too.
    is_debated = village.options.phones.has_debate and due is not None and is_public(due)
    channels = [Channel("all", can_say=village.phase == "day" or is_interlude(due) or is_debated)]
    if (
        due
        and not is_interlude(due)
        and (own := POWERS[due.source, due.action].channel)
        and village.players[seat] in village.members(due.source)
    ):
        channels.append(Channel(own))
    return channels

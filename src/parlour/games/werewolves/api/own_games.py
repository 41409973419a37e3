"""Which games a caller may open, for routes and pages alike."""

from parlour.accounts import Account
from parlour.games.werewolves.api import callers
from parlour.games.werewolves.api.wire.errors import Denial
from parlour.games.werewolves.api.wire.values import path_id
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import State
from parlour.referee import Match
from parlour.web import Call


async def own_match(call: Call) -> Match[State]:
    """The game in the path, for its owner alone."""
    master = await callers.user(call)
    return open_to(master, await call.referee.find(WEREWOLVES, path_id(call)))


def open_to(caller: Account | None, match: Match[State] | None) -> Match[State]:
    """A user can't tell somebody else's game from one that doesn't exist. Nor can anyone, a secret one."""
    if match is not None and match.state.is_secret:
        match = None
    if caller is not None and (match is None or match.owner != caller.id):
        raise Denial("GAME_DOESNT_BELONG_TO_USER", "None of your games has this id.")
    if match is None:
        raise Denial("NOT_FOUND", "No game has this id.")
    return match

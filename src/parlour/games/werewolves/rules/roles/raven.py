"""Each night he may mark a player, himself included, who starts the next vote with two voices against him (option)."""

from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power, Role, gives
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Ballot
from parlour.games.werewolves.rules.model.player import Attribute


def penalty(draft: Draft, ballots: tuple[Ballot, ...]) -> list[Seat]:
    """The mark's voices. It is spent on them, so it weighs on no second vote."""
    marked = [player.seat for player in draft.village.players_with_attribute("raven-marked")]
    for seat in marked:
        draft.take(seat, "raven-marked")
    return marked * draft.village.options.roles.raven.mark_penalty


MARKED = Attribute("raven-marked", "raven", phases_left=2)
MARK = Power("raven", "mark", called_with="raven", count=ONE_OR_NONE, effect=gives(MARKED))
ROLE = Role("raven")

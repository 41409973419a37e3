"""Each night he may sniff a player and that player's two living neighbours, and learns whether a wolf is among them.

If there is none, he loses his power (option).
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from parlour.core import Event, phrase
from parlour.core.table_game import only
from parlour.games.werewolves.rules.model.clues import CLEARED, UNMASKED, Clue
from parlour.games.werewolves.rules.model.declarations import ONE_OR_NONE, Power, Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Secret, Telling
from parlour.games.werewolves.rules.model.options import RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Choice, Play, Record
from parlour.games.werewolves.rules.model.player import Attribute
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.model.village import Village

if TYPE_CHECKING:
    from parlour.games.werewolves.rules.bots.bot import Bot

_ALL_SUSPECTS: Final = 1.2


class FoxOptions(RoleOptionGroup, frozen=True):
    is_powerless_if_misses_werewolf: bool = True


class Scent(Secret, frozen=True):
    seats: tuple[Seat, ...]
    has_wolf: bool

    def clue(self) -> Clue:
        return Clue(self.seats, self.has_wolf)


def _sniff(draft: Draft, play: Play) -> None:
    village = draft.village
    for seat in play.seats:
        group = village.neighbours(seat)
        group.insert(1, village.players[seat])
        draft.single_out(player.seat for player in group)
        if village.options.of(FoxOptions).is_powerless_if_misses_werewolf and not any(one.is_wolf for one in group):
            draft.give(draft.actors[0], Attribute("powerless", "fox"))


def _scent(village: Village, record: Record) -> Iterator[Telling]:
    if group := tuple(target.seat for target in record.targets):
        has_wolf = any(village.players[seat].is_wolf for seat in group)
        yield Event(only(record.actors), Scent(village.turn, group, has_wolf))


def _tactic(bot: "Bot", ask: Ask) -> Choice:
    """Where a wolf is likeliest, since a miss costs the power, but not beside a known one, which tells nothing."""
    levels, circle = bot.suspicions(), bot.living
    promise = [CLEARED] * len(levels)
    for seat in ask.targets:
        trio = [levels[one] for one in (seat, *bot.neighbours(seat, circle))]
        # A trio that is all suspects has been sniffed already: one that overlaps it narrows it down.
        is_known = max(trio) >= UNMASKED or min(trio) >= _ALL_SUSPECTS
        promise[seat] = CLEARED if is_known else sum(trio)
    return ask.at(bot.highest(ask.targets, promise)) if any(promise) else ask.at()


SNIFF = Power("fox", "sniff", called_with="fox", count=ONE_OR_NONE, effect=_sniff, tells=_scent, tactic=_tactic)

ROLE = Role(
    "fox",
    recommended_min_players=12,
    classic_from=24,
    options=FoxOptions,
    notices=(Scent,),
    claim=phrase("I am the fox"),
)

"""Puts what bots say into their table's talk, in its language. It is committed with the step in which they say it."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Final

from parlour.core.phrase import translated
from parlour.games.werewolves.api.passes import still_at
from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.games.werewolves.rules.bots.remarks import in_words
from parlour.games.werewolves.rules.match import Fact, State
from parlour.games.werewolves.rules.model.notices import Remarked
from parlour.referee import Match, Transaction
from parlour.tables import actions
from parlour.tables.rules import TABLES
from parlour.tables.sitting import Sitting
from parlour.web.pages.language import load_translations

_catalogue: Final = cache(partial(load_translations, packages=[Path(__file__).parent / "pages"], name="remarks"))


def let_bots_be_heard(transaction: Transaction, match: Match[State], facts: Sequence[Fact]) -> None:
    remarks = [fact for fact in facts if isinstance(fact, Remarked)]
    if not (remarks and match.parent and (table := still_at(match, transaction.find(TABLES, match.parent)))):
        return
    sitting, catalogue = Sitting(table, WEREWOLVES_AT_TABLE, match), _catalogue(table.state.language)
    names = [player.name for player in sitting.players]
    for said in remarks:
        # The last ballot may have brought the night, so the channel is not asked whether it is open.
        if not (bot := sitting.players[said.seat]).is_muted:
            text = translated(in_words(said, names), catalogue.gettext)
            sitting = actions.speak(transaction, sitting, bot.id, "all", text)

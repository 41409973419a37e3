"""The history, as a narrator needs it: each play beside what it changed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Final

from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.dealing.deal import deal_of, open_village
from parlour.games.werewolves.rules.dealing.options import DealtVillage
from parlour.games.werewolves.rules.model.names import AttributeName, Phase, RoleName, Seat, Source
from parlour.games.werewolves.rules.model.play import Record
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import HouseCard, Village
from parlour.games.werewolves.rules.table.dropped import ends_the_office
from parlour.games.werewolves.rules.table.narrator import TAKEN_OUT

PLAYED_AWAKE: Final = frozenset(power.action for power in order.DAY + order.WHEN_OWED if not power.is_for_the_dying)
"""The plays that the whole village watches, even in a night."""

_SEEN_TO_SURVIVE: Final = ("ancient", "idiot")


@dataclass(frozen=True)
class Moment:
    record: Record
    before: tuple[Player, ...]
    then: Record | Village
    """What came next, for its turn and phase."""
    house_cards: tuple[HouseCard, ...]

    def house_card_name(self, holder: Player | Record) -> str | None:
        return None if holder.house_card is None else self.house_cards[holder.house_card].name

    @property
    def is_by_hand(self) -> bool:
        """Whether the game master took someone out, between two plays."""
        return self.record.action in TAKEN_OUT

    @property
    def is_an_interruption(self) -> bool:
        """Whether it came between deaths and all that follows from them."""
        return self.record.action == order.BEFORE_DEATHS_COUNT.due.action

    @property
    def brings_dusk(self) -> bool:
        return self.then.turn > self.record.turn

    @property
    def brings_dawn(self) -> bool:
        return self.record.phase == "night" and (self.then.phase == "day" or self.brings_dusk)

    @property
    def targets(self) -> list[Player]:
        return [self.record.players[target.seat] for target in self.record.targets]

    @property
    def dead(self) -> list[Player]:
        return [self.record.players[seat] for seat in self.record.deaths]

    @property
    def counted(self) -> list[Player]:
        """The dead whose cards can now be shown. An interruption makes that later than their death."""
        pairs = zip(self.before, self.record.players, strict=True)
        return [now for was, now in pairs if now.has_counted and not was.has_counted]

    @property
    def unmasked(self) -> list[tuple[Player, RoleName | None]]:
        """Those whose card the village saw and who live on, each with the role that saved him, if one did."""
        saved_by = {one.seat: one.thanks_to for one in self.record.escapes if one.thanks_to in _SEEN_TO_SURVIVE}
        seen = (self.record.players[seat] for seat in self.record.reveals)
        return [(player, saved_by.get(player.seat)) for player in seen if player.is_alive]

    @property
    def turned(self) -> list[Player]:
        """Those who went over to the werewolves."""
        return [now for was, now in zip(self.before, self.record.players, strict=True) if now.is_wolf > was.is_wolf]

    @property
    def orphan(self) -> Player | None:
        """The wild child, if it was the model's death that turned him."""
        if not any(player.has("worshiped") for player in self.counted):
            return None
        return next((player for player in self.turned if player.role == "wild-child"), None)

    @property
    def ends_the_office(self) -> bool:
        return ends_the_office(self.before, self.record)

    def given(self, name: AttributeName, source: Source) -> list[Player]:
        """Those who got this attribute from this source."""

        def bears(player: Player) -> bool:
            return any((attribute.name, attribute.source) == (name, source) for attribute in player.attributes)

        return [player for player in self.record.players if bears(player) and not bears(self.before[player.seat])]


def moments_of(village: DealtVillage, records: Sequence[Record]) -> list[Moment]:
    """From the whole history of this village, oldest first."""
    tables = [open_village(deal_of(village)).players, *(record.players for record in records)]
    sequels: list[Record | Village] = [*records[1:], village]
    return [Moment(*parts, village.house_cards) for parts in zip(records, tables, sequels, strict=False)]


def chapters(moments: Sequence[Moment]) -> list[tuple[int, Phase, list[Moment]]]:
    """Night by night and day by day."""
    grouped = groupby(moments, lambda moment: (moment.record.turn, moment.record.phase))
    return [(turn, phase, list(group)) for (turn, phase), group in grouped]


def latest(moments: Sequence[Moment]) -> Sequence[Moment]:
    """The last play and every departure since. A departure adds to what there is to tell, and takes nothing away."""
    plays = [index for index, moment in enumerate(moments) if not moment.is_by_hand]
    return moments[plays[-1] :] if plays else moments


def times_of_death(moments: Sequence[Moment]) -> dict[Seat, tuple[int, Phase]]:
    """As a story has them. The rules kill a night's victims at dawn, when it is already day."""
    return {
        player.seat: (moment.record.turn, "day" if player.death.of == "disease" else moment.record.phase)
        for moment in moments
        for player in moment.dead
        if player.death
    }

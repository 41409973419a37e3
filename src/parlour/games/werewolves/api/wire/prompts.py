"""The play that is due, for a client that doesn't want to know the rules."""

from collections.abc import Iterable

from msgspec import UNSET, UnsetType

from parlour.games.werewolves.api.wire.shapes import Shape
from parlour.games.werewolves.api.wire.values import Id
from parlour.games.werewolves.api.wire.words import ANOTHER_VOTE, HEAL, INFECT, POISON, Action, Source, VoteCause
from parlour.games.werewolves.rules.match import Ids
from parlour.games.werewolves.rules.model.names import Seat, Side
from parlour.games.werewolves.rules.model.prompts import Prompt, Takes


class DuePlay(Shape, kw_only=True):
    """Players and cards are ids. A list that would be empty is left out."""

    source: Source
    action: Action
    cause: VoteCause | UnsetType = UNSET
    players: list[Id] | UnsetType = UNSET
    takes: Takes
    can_skip: bool
    targets: list[Id] | UnsetType = UNSET
    min_targets: int
    max_targets: int
    life_potion_targets: list[Id] | UnsetType = UNSET
    death_potion_targets: list[Id] | UnsetType = UNSET
    infection_targets: list[Id] | UnsetType = UNSET
    voters: list[Id] | UnsetType = UNSET
    can_judge_request_another_vote: bool
    sides: list[Side] | UnsetType = UNSET
    cards: list[Id] | UnsetType = UNSET


def due_play(ids: Ids, prompt: Prompt) -> DuePlay:
    def named(seats: Iterable[Seat]) -> list[str] | UnsetType:
        return [ids.players[seat] for seat in seats] or UNSET

    return DuePlay(
        source=prompt.due.source,
        action=prompt.due.action,
        cause=prompt.due.cause or UNSET,
        players=named(prompt.actors),
        takes=prompt.takes,
        can_skip=prompt.may_skip,
        targets=named(prompt.targets),
        min_targets=prompt.least,
        max_targets=prompt.most,
        life_potion_targets=named(prompt.target_extras.get(HEAL, ())),
        death_potion_targets=named(prompt.target_extras.get(POISON, ())),
        infection_targets=named(prompt.target_extras.get(INFECT, ())),
        voters=named(prompt.voters),
        can_judge_request_another_vote=ANOTHER_VOTE in prompt.extras,
        sides=list(prompt.sides) or UNSET,
        cards=[ids.cards[card] for card, _ in prompt.cards] or UNSET,
    )

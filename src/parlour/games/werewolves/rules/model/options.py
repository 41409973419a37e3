"""The house rules that are no role's own. `dealing/options.py` adds those that the roles declare.

Options marked "told" change only what the village is shown or told, never what happens.
"""

from functools import cache
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct

from parlour.games.werewolves.rules.model.names import Phase

OneToFive: TypeAlias = Annotated[int, Meta(ge=1, le=5)]
ZeroToFive: TypeAlias = Annotated[int, Meta(ge=0, le=5)]


class OptionGroup(Struct, frozen=True, rename="camel"):
    """Options have one spelling wherever they are written down, so that the API needs no copy of this tree."""


class RoleOptionGroup(OptionGroup, frozen=True):
    """A role's options. They stand under `roles`, by the name of the file that declares them."""

    @classmethod
    @cache
    def key(cls) -> str:
        return cls.__module__.rpartition(".")[2]


class ElectionTime(OptionGroup, frozen=True):
    turn: OneToFive = 1
    phase: Phase = "night"


class SheriffOptions(OptionGroup, frozen=True):
    is_enabled: bool = True
    elected_at: ElectionTime = ElectionTime()
    has_doubled_vote: bool = True
    must_settle_tie_in_votes: bool = True


class CommonRoleOptions(OptionGroup, frozen=True):
    are_revealed_on_death: bool = True  # told
    do_skip_call_if_no_target: bool = False
    sheriff: SheriffOptions = SheriffOptions()


class RepartitionOptions(OptionGroup, frozen=True):
    is_hidden: bool = False  # told


class VoteOptions(OptionGroup, frozen=True):
    can_be_skipped: bool = False
    duration: Annotated[int, Meta(ge=10, le=600)] = 180


class TalkOptions(OptionGroup, frozen=True):
    is_enabled: bool = False  # told


class PhoneOptions(OptionGroup, frozen=True):
    """How a game runs on phones. A debate and last words are steps only without a game master."""

    does_wait_until_ready: bool = False
    does_wait_for_game_master: bool = False
    has_debate: bool = False
    has_last_words: bool = False
    are_ballots_secret: bool = False  # told
    do_the_dead_see_all_cards: bool = False  # told


Group = TypeVar("Group", bound=RoleOptionGroup)


class HouseRules(OptionGroup, frozen=True):
    repartition: RepartitionOptions = RepartitionOptions()
    roles: CommonRoleOptions = CommonRoleOptions()
    votes: VoteOptions = VoteOptions()
    talk: TalkOptions = TalkOptions()
    phones: PhoneOptions = PhoneOptions()

    def of(self, group: type[Group]) -> Group:
        """One role's options."""
        found: Group = getattr(self.roles, group.key())
        return found

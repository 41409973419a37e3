"""House rules, with their bounds and defaults.

Options marked "told" change only what the village is shown or told, never what happens.
"""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from parlour.games.werewolves.rules.model.names import Phase

OneToFive: TypeAlias = Annotated[int, Meta(ge=1, le=5)]
ZeroToFive: TypeAlias = Annotated[int, Meta(ge=0, le=5)]


class OptionGroup(Struct, frozen=True, rename="camel"):
    """Options have one spelling wherever they are written down, so that the API needs no copy of this tree."""


class ElectionTime(OptionGroup, frozen=True):
    turn: OneToFive = 1
    phase: Phase = "night"


class SheriffOptions(OptionGroup, frozen=True):
    is_enabled: bool = True
    elected_at: ElectionTime = ElectionTime()
    has_doubled_vote: bool = True


class BigBadWolfOptions(OptionGroup, frozen=True):
    is_powerless_if_werewolf_dies: bool = True


class WhiteWerewolfOptions(OptionGroup, frozen=True):
    waking_up_interval: OneToFive = 2


class SeerOptions(OptionGroup, frozen=True):
    is_talkative: bool = True  # told
    can_see_roles: bool = True  # told


class LittleGirlOptions(OptionGroup, frozen=True):
    is_protected_by_guard: bool = False


class GuardOptions(OptionGroup, frozen=True):
    can_protect_twice: bool = False


class AncientOptions(OptionGroup, frozen=True):
    lives_count_against_werewolves: OneToFive = 2
    does_take_his_revenge: bool = True
    is_revealed_on_survival: bool = True


class IdiotOptions(OptionGroup, frozen=True):
    does_die_on_ancient_death: bool = True


class SiblingsOptions(OptionGroup, frozen=True):
    waking_up_interval: ZeroToFive = 2


class FoxOptions(OptionGroup, frozen=True):
    is_powerless_if_misses_werewolf: bool = True


class BearTamerOptions(OptionGroup, frozen=True):
    does_growl_if_infected: bool = True


class StutteringJudgeOptions(OptionGroup, frozen=True):
    vote_requests_count: OneToFive = 1


class WildChildOptions(OptionGroup, frozen=True):
    is_transformation_revealed: bool = False  # told


class DogWolfOptions(OptionGroup, frozen=True):
    is_chosen_side_revealed: bool = False  # told


class ThiefOptions(OptionGroup, frozen=True):
    must_choose_between_werewolves: bool = True
    additional_cards_count: OneToFive = 2


class PiedPiperOptions(OptionGroup, frozen=True):
    charmed_people_count_per_night: OneToFive = 2
    is_powerless_if_infected: bool = True


class RavenOptions(OptionGroup, frozen=True):
    mark_penalty: OneToFive = 2


class RoleOptions(OptionGroup, frozen=True):
    are_revealed_on_death: bool = True  # told
    sheriff: SheriffOptions = SheriffOptions()
    big_bad_wolf: BigBadWolfOptions = BigBadWolfOptions()
    white_werewolf: WhiteWerewolfOptions = WhiteWerewolfOptions()
    seer: SeerOptions = SeerOptions()
    little_girl: LittleGirlOptions = LittleGirlOptions()
    guard: GuardOptions = GuardOptions()
    ancient: AncientOptions = AncientOptions()
    idiot: IdiotOptions = IdiotOptions()
    two_sisters: SiblingsOptions = SiblingsOptions()
    three_brothers: SiblingsOptions = SiblingsOptions()
    fox: FoxOptions = FoxOptions()
    bear_tamer: BearTamerOptions = BearTamerOptions()
    stuttering_judge: StutteringJudgeOptions = StutteringJudgeOptions()
    wild_child: WildChildOptions = WildChildOptions()
    dog_wolf: DogWolfOptions = DogWolfOptions()
    thief: ThiefOptions = ThiefOptions()
    pied_piper: PiedPiperOptions = PiedPiperOptions()
    raven: RavenOptions = RavenOptions()


class RepartitionOptions(OptionGroup, frozen=True):
    is_hidden: bool = False  # told


class TalkOptions(OptionGroup, frozen=True):
    is_enabled: bool = False  # told


class Options(OptionGroup, frozen=True):
    repartition: RepartitionOptions = RepartitionOptions()
    roles: RoleOptions = RoleOptions()
    talk: TalkOptions = TalkOptions()

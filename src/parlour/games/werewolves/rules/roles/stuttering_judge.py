"""On the first night he agrees on a sign. Once in a game (option) he makes it during a vote, and another follows."""

from enum import Enum, auto
from typing import Final

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Extra, Power, Role, first_night_of
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.options import OneToFive, RoleOptionGroup
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.player import Player
from parlour.games.werewolves.rules.model.village import Due, Village

NAME: Final = "stuttering-judge"
VOTE_CAUSE: Final = "stuttering-judge-request"


class Reason(Enum):
    BAD_PLAY_ACTION_FOR_JUDGE_REQUEST = auto()
    STUTTERING_JUDGE_ABSENT = auto()
    STUTTERING_JUDGE_POWERLESS = auto()
    STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET = auto()
    VOTE_REQUESTS_EXCEEDED = auto()


class StutteringJudgeOptions(RoleOptionGroup, frozen=True):
    vote_requests_count: OneToFive = 1


def _check_request(village: Village, play: Play, _target: Player | None) -> None:
    judge = village.player_with_card(NAME)
    if not judge:
        raise Refusal(Reason.STUTTERING_JUDGE_ABSENT, "The stuttering judge is absent or dead.")
    if not judge.wields(NAME):
        raise Refusal(Reason.STUTTERING_JUDGE_POWERLESS, "The stuttering judge has lost his power.")
    if "sign" not in judge.spent:
        raise Refusal(
            Reason.STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET, "The stuttering judge has not chosen his sign yet."
        )
    if judge.spent.count(ANOTHER_VOTE.name) >= village.options.of(StutteringJudgeOptions).vote_requests_count:
        raise Refusal(Reason.VOTE_REQUESTS_EXCEEDED, "The stuttering judge has no request left.")


def _grant_request(draft: Draft, _target: Seat) -> None:
    for judge in draft.village.players:  # the vote may just have killed him
        if judge.role == NAME:
            draft.spend(judge.seat, ANOTHER_VOTE.name)
    draft.owe_last(Due("all", "vote", cause=VOTE_CAUSE))


CHOOSE_SIGN = Power(
    NAME,
    "choose-sign",
    called_with=NAME,
    wakes=first_night_of(NAME),
    takes="nothing",
    effect=lambda draft, _play: draft.spend(draft.actors[0], "sign"),
    is_brief=True,
)
ANOTHER_VOTE: Extra = Extra(
    "another-vote",
    "vote",
    is_for_a_target=False,
    misplaced=lambda _action: Refusal(
        Reason.BAD_PLAY_ACTION_FOR_JUDGE_REQUEST, "The judge can ask for another vote only during one."
    ),
    not_yours=lambda: Refusal(Reason.STUTTERING_JUDGE_ABSENT, "Only the stuttering judge can ask for another vote."),
    check=_check_request,
    effect=_grant_request,
    # A second vote gives the village one more try before the night. The first day's would be blind.
    is_wanted=lambda bot: bot.public.turn > 1,
)

ROLE = Role(NAME, options=StutteringJudgeOptions, extras=(ANOTHER_VOTE,))

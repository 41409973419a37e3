"""On the first night he agrees on a sign. Once in a game (option) he makes it during a vote, and another follows."""

from parlour.core import Refusal
from parlour.games.werewolves.rules.model.declarations import Power, Role, first_night
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Due, Village


def _choose_sign(draft: Draft, play: Play) -> None:
    draft.remember(judge_has_sign=True)


def check_request(village: Village, play: Play) -> None:
    if not play.judge_requests_vote:
        return
    if not village.player_with_card("stuttering-judge"):
        raise Refusal(Reason.STUTTERING_JUDGE_ABSENT, "The stuttering judge is absent or dead.")
    if not village.player_with_power("stuttering-judge"):
        raise Refusal(Reason.STUTTERING_JUDGE_POWERLESS, "The stuttering judge has lost his power.")
    if not village.memory.judge_has_sign:
        raise Refusal(
            Reason.STUTTERING_JUDGE_DIDNT_CHOOSE_SIGN_YET, "The stuttering judge has not chosen his sign yet."
        )
    if village.memory.judge_requests >= village.options.roles.stuttering_judge.vote_requests_count:
        raise Refusal(Reason.VOTE_REQUESTS_EXCEEDED, "The stuttering judge has no request left.")


def grant_request(draft: Draft, play: Play) -> None:
    if play.judge_requests_vote:
        draft.remember(judge_requests=draft.village.memory.judge_requests + 1)
        draft.owe_last(Due("all", "vote", cause="stuttering-judge-request"))


CHOOSE_SIGN = Power(
    "stuttering-judge",
    "choose-sign",
    called_with="stuttering-judge",
    wakes=first_night,
    takes="nothing",
    effect=_choose_sign,
)
ROLE = Role("stuttering-judge")

"""What is asked of one seat now, and whether its answer will do."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules.legality import check_play
from parlour.games.werewolves.rules.model.declarations import Takes
from parlour.games.werewolves.rules.model.names import RoleName, Seat, Side, Source
from parlour.games.werewolves.rules.model.play import Ballot, Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.prompt import Prompt, prompt
from parlour.games.werewolves.rules.roles import werewolf
from parlour.games.werewolves.rules.table.state import Choice, OpenStep, SeatAction, is_public
from parlour.games.werewolves.rules.voting.ballots import voters

_SIBLINGS = ("two-sisters", "three-brothers")


class Ask(Struct, frozen=True):
    """A seat's own prompt. A ballot is a choice of one target, or of none to abstain."""

    source: Source
    action: SeatAction
    takes: Literal["targets", "side", "card", "nothing"]
    may_skip: bool = True
    targets: tuple[Seat, ...] = ()
    least: int = 0
    most: int = 0
    victims: tuple[Seat, ...] = ()
    """For the witch: whom the wolves have bitten."""
    may_heal: tuple[Seat, ...] = ()
    may_poison: tuple[Seat, ...] = ()
    may_infect: bool = False
    infects: bool = False
    may_request_vote: bool = False
    has_requested_vote: bool = False
    sides: tuple[Side, ...] = ()
    cards: tuple[tuple[int, RoleName], ...] = ()
    picks: tuple[tuple[Seat, Seat | None], ...] = ()
    """Who has answered so far and whom he points at, among those who are asked together."""


def respondents(village: Village, open_step: OpenStep) -> tuple[Seat, ...]:
    """The seats whose answers make the open play."""
    if not open_step.is_awaited:
        return ()
    return tuple(voters(village)) if village.due.source == "all" else village.actors()


def peeker(village: Village, open_step: OpenStep) -> Seat | None:
    """The little girl, while she can still peek at the pack."""
    if not open_step.is_awaited or open_step.girl_peeked or village.due.source != "werewolves":
        return None
    girl = village.player_with_power("little-girl")
    return girl.seat if girl and not girl.is_wolf else None


def ask_of(village: Village, open_step: OpenStep, seat: Seat) -> Ask | None:
    if seat in respondents(village, open_step) and (due := prompt(village)):
        return own_part(village, open_step, due, seat)
    if seat == peeker(village, open_step):
        return Ask("little-girl", "peek", "nothing")
    if open_step.due is None or not village.is_alive(seat):
        return None
    if not is_public(open_step.due):
        return Ask("all", "suspect", "targets", targets=_others(village, seat), most=1)
    if open_step.due.action == "vote" and village.players[seat].role == "stuttering-judge" and (due := prompt(village)):
        sign = Ask("all", "vote", "nothing", may_request_vote=True, has_requested_vote=open_step.judge_signed)
        return sign if due.may_request_vote else None  # banned from voting, he can still make his sign
    return None


def own_part(village: Village, open_step: OpenStep, due: Prompt, seat: Seat) -> Ask:
    """The part of the rulebook's prompt that is this seat's."""
    role, source, action = village.players[seat].role, due.due.source, due.due.action
    picks = tuple([(pick.seat, pick.target) for pick in open_step.picks])
    takes: Takes = due.takes
    if takes == "votes":
        is_judge = role == "stuttering-judge"
        return Ask(
            source,
            action,
            "targets",
            targets=tuple([target for target in due.targets if target != seat]),
            most=1,
            may_request_vote=is_judge and due.may_request_vote,
            has_requested_vote=is_judge and open_step.judge_signed,
            picks=picks,
        )
    if source in _SIBLINGS:
        suspects = tuple(player.seat for player in village.living if player.seat not in due.actors)
        return Ask(source, action, "targets", targets=suspects, most=1, picks=picks)
    return Ask(
        source,
        action,
        takes,
        due.may_skip,
        due.targets,
        due.least,
        due.most,
        victims=_bitten(village) if action == "use-potion" else (),
        may_heal=due.may_heal,
        may_poison=due.may_poison,
        may_infect=role == "vile-father-of-wolves" and bool(due.may_infect),
        infects=any(pick.seat == seat and infects(pick.choice) for pick in open_step.picks),
        sides=due.sides,
        cards=tuple((card, village.cards[card].role) for card in due.cards),
        picks=picks,
    )


def checked(village: Village, ask: Ask | None, seat: Seat, choice: Choice) -> Choice:
    """The choice without any targets that its play ignores, or a `Refusal`.

    The rulebook's refusals name secrets, so it hears only from a seat that is asked and about its own powers.
    """
    if ask is None or choice.source not in (None, ask.source):
        raise Refusal(Reason.BAD_PLAY_SOURCE, "That play is not asked of you now.")
    if choice.action != ask.action:
        raise Refusal(
            Reason.BAD_PLAY_ACTION,
            phrase('You are asked to "{action}", not to "{given}".', action=ask.action, given=choice.action),
        )
    role = village.players[seat].role
    if infects(choice) and role != "vile-father-of-wolves":
        raise Refusal(Reason.ABSENT_VILE_FATHER_OF_WOLVES, "Only the vile father of wolves can infect.")
    if choice.judge_requests_vote and role != "stuttering-judge":
        raise Refusal(Reason.STUTTERING_JUDGE_ABSENT, "Only the stuttering judge can ask for another vote.")
    # The rulebook would tell the big bad wolf whether the pack's victim was eaten or infected.
    if ask.source in ("all", "little-girl", "big-bad-wolf", *_SIBLINGS):
        _check_pointing(ask, choice)
    if ask.action != "suspect" and ask.action != "peek":
        play = Play(ask.source, ask.action, choice.targets, None, choice.side, choice.card, choice.judge_requests_vote)
        ballots = tuple(Ballot(seat, target) for target in play.seats) if ask.source == "all" else None
        check_play(village, replace(play, ballots=ballots, lot=0))
    return choice if ask.takes == "targets" else replace(choice, targets=None)


def infects(choice: Choice) -> bool:
    return any(target.infected for target in choice.targets or ())


def _check_pointing(ask: Ask, choice: Choice) -> None:
    targets = choice.targets or ()
    if len(targets) > ask.most:
        raise Refusal(
            Reason.BAD_TARGETS_LENGTH,
            phrase("You can choose at most {most} now, not {count}.", most=ask.most, count=len(targets)),
        )
    if any(target.seat not in ask.targets for target in targets):
        is_ballot = ask.action in ("vote", "elect-sheriff")
        reason = Reason.CANT_BE_VOTE_TARGET if is_ballot else Reason.NOT_TARGETABLE
        raise Refusal(reason, "That player is not one of those whom you can choose.")


def _others(village: Village, seat: Seat) -> tuple[Seat, ...]:
    return tuple([player.seat for player in village.living if player.seat != seat])


def _bitten(village: Village) -> tuple[Seat, ...]:
    return tuple(player.seat for player in village.living if werewolf.can_be_stopped(werewolf.bite(player)))

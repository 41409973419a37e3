"""Whether a play may be made. When several things are wrong, the order of the checks decides which one is told."""

from parlour.core import Refusal, phrase
from parlour.games.werewolves.rules import order
from parlour.games.werewolves.rules.model.declarations import Count, Power
from parlour.games.werewolves.rules.model.names import NOBODY
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.repeats import repeated
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.voting.ballots import check_ballots
from parlour.games.werewolves.rules.voting.vote import can_be_skipped


def power_due(village: Village) -> Power:
    due = village.due
    return order.POWERS[due.source, due.action]


def check_play(village: Village, play: Play) -> Power:
    """The power that this play uses, or a `Refusal`."""
    if village.victory:
        raise Refusal(Reason.NO_MORE_PLAY_ALLOWED, "The game is over.")
    power = power_due(village)
    _check_kind(power, play)
    if power.takes == "targets":
        _check_targets(village, power, play)
    if power.takes == "votes" and not play.ballots and not play.by_lot and not can_be_skipped(village):
        if play.ballots is None:
            raise Refusal(Reason.VOTES_REQUIRED, phrase('"{action}" needs votes.', action=play.action))
        raise Refusal(Reason.VOTES_CANT_BE_EMPTY, phrase('"{action}" needs at least one vote.', action=play.action))
    for name in play.extras:
        order.EXTRAS[name].check(village, play, None)
    power.check(village, play)
    if power.takes == "votes":
        check_ballots(village, play.ballots or ())
    return power


def _check_kind(power: Power, play: Play) -> None:
    if play.source != power.source:
        raise Refusal(
            Reason.BAD_PLAY_SOURCE,
            phrase('The game waits for "{source}", not "{given}".', source=power.source, given=play.source),
        )
    if play.action != power.action:
        raise Refusal(
            Reason.BAD_PLAY_ACTION,
            phrase(
                '"{source}" must "{action}", not "{given}".',
                source=power.source,
                action=power.action,
                given=play.action,
            ),
        )
    if play.side is not None and power.takes != "side":
        raise Refusal(
            Reason.BAD_PLAY_ACTION_FOR_SIDE_CHOICE, phrase('No side is chosen during "{action}".', action=play.action)
        )
    _check_extras_belong(power, play.extras)
    if play.card is not None and power.takes != "card":
        raise Refusal(
            Reason.BAD_PLAY_ACTION_FOR_CHOSEN_CARD, phrase('No card is chosen during "{action}".', action=play.action)
        )


def check_target(village: Village, power: Power, play: Play, target: Target) -> None:
    if power.is_for_the_dying:
        if target.seat not in village.dying:
            raise Refusal(Reason.NOT_TARGETABLE, "Only a player who has just died can be chosen.")
    elif why := village.why_absent(target.seat):
        raise Refusal(Reason.NOT_TARGETABLE, phrase("A target can't be chosen: {why}.", why=why))
    power.check_target(village, village.players[target.seat])
    for name in target.extras:
        order.EXTRAS[name].check(village, play, village.players[target.seat])


def _check_targets(village: Village, power: Power, play: Play) -> None:
    _check_count(power, power.count_in(village), play.targets)
    if not (targets := play.targets):
        return
    for target in targets:
        _check_structure(power, target)
    for target in targets:
        check_target(village, power, play, target)
    if twice := repeated([target.seat for target in targets]):
        raise Refusal(
            Reason.NON_UNIQUE_TARGETS, phrase("{name} is targeted more than once.", name=village.players[twice[0]].name)
        )


def _check_count(power: Power, count: Count, targets: tuple[Target, ...] | None) -> None:
    if count.least and targets is None:
        raise Refusal(Reason.TARGETS_REQUIRED, phrase('"{action}" needs targets.', action=power.action))
    if count.least and not targets:
        raise Refusal(
            Reason.TARGETS_CANT_BE_EMPTY, phrase('"{action}" needs at least one target.', action=power.action)
        )
    given = len(targets or ())
    if given < count.least or (count.most is not None and given > count.most):
        wanted = f"exactly {count.most}" if count.least == count.most else f"at most {count.most}"
        raise Refusal(
            Reason.BAD_TARGETS_LENGTH,
            phrase(
                'The targets of "{action}" must number {wanted}, not {given}.',
                action=power.action,
                wanted=wanted,
                given=given,
            ),
        )


def _check_structure(power: Power, target: Target) -> None:
    if target.seat == NOBODY:
        raise Refusal(Reason.BAD_TARGET_STRUCTURE, "Every target must name a player.")
    _check_extras_belong(power, target.extras)
    if len(target.extras) > 1:
        raise Refusal(Reason.BAD_TARGET_STRUCTURE, "One target can't drink both potions.")


def _check_extras_belong(power: Power, names: tuple[str, ...]) -> None:
    for name in names:
        if order.EXTRAS[name].action != power.action:
            raise order.EXTRAS[name].misplaced(power.action)

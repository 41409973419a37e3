"""What is asked of one seat now, and whether its answer will do."""

from typing import Final

from msgspec.structs import replace

from parlour.core import Refusal, phrase
from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.legality import check_play, power_due
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.declarations import Aside
from parlour.games.werewolves.rules.model.names import Seat, Source
from parlour.games.werewolves.rules.model.play import Ballot, Choice, Play
from parlour.games.werewolves.rules.model.prompts import Ask, Prompt
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import CARDS, EXTRAS, ROLES
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.table.interludes import attendees, is_interlude
from parlour.games.werewolves.rules.table.state import OpenStep, is_public
from parlour.games.werewolves.rules.voting.ballots import voters

SUSPECT_ACTION: Final = "suspect"
"""It changes nothing: it gives sleepers as much to tap as those who wake."""

_ASIDES: Final = [(role.name, role.aside) for role in CARDS if role.aside]


def respondents(village: Village, open_step: OpenStep) -> tuple[Seat, ...]:
    """The seats whose answers make the open play."""
    if not open_step.is_awaited:
        return ()
    return voters(village) if village.due.source == "all" else village.actors()


def asides(village: Village, open_step: OpenStep) -> dict[Seat, Aside]:
    """What those who are not called can still do during this call."""
    if not open_step.is_awaited:
        return {}
    holders = (
        (village.player_with_power(role), aside) for role, aside in _ASIDES if aside.during == village.due.source
    )
    return {
        one.seat: aside for one, aside in holders if one and one.seat not in open_step.asides and aside.is_open_to(one)
    }


def extras_of(village: Village, seat: Seat) -> list[str]:
    return [extra.name for extra in ROLES[village.players[seat].role].extras]


def ask_of(state: State, seat: Seat) -> Ask | None:
    """Worked out once: one answer needs it to be asked, shown, read and checked."""
    asks = _asks_so_far(state)
    if seat not in asks:
        asks[seat] = _ask(state.village, state.table.open_step, seat)
    return asks[seat]


@remembered
def _asks_so_far(_state: State) -> dict[Seat, Ask | None]:
    return {}


def _ask(village: Village, open_step: OpenStep, seat: Seat) -> Ask | None:
    if open_step.due and is_interlude(open_step.due):
        is_asked = seat in attendees(village, open_step.due) and seat not in open_step.done
        return Ask(source="all", action=open_step.due.action, takes="nothing", may_skip=False) if is_asked else None
    if seat in respondents(village, open_step) and (due := prompt(village, on_phones=True)):
        return own_part(village, open_step, due, seat)
    if aside := asides(village, open_step).get(seat):
        return Ask(source=village.players[seat].role, action=aside.action, takes="nothing")
    if open_step.due is None or not village.is_alive(seat):
        return None
    if not is_public(open_step.due):
        others = tuple([player.seat for player in village.living if player.seat != seat])
        return Ask(source="all", action=SUSPECT_ACTION, takes="targets", targets=others, most=1)
    if extras_of(village, seat) and (
        due := prompt(village, on_phones=True)
    ):  # even one who may not vote has his extras
        part = own_part(village, open_step, due, seat)
        if part.extras:
            return Ask(source=part.source, action=part.action, takes="nothing", extras=part.extras, added=part.added)
    return None


def own_part(village: Village, open_step: OpenStep, due: Prompt, seat: Seat) -> Ask:
    """The part of the rulebook's prompt that is this seat's."""
    power, own = power_due(village), extras_of(village, seat)
    picked = [name for pick in open_step.picks if pick.seat == seat for name in pick.choice.all_extras] if own else []
    is_secret = due.takes == "votes" and village.options.phones.are_ballots_secret
    part = Ask(
        source=due.source,
        action=due.action,
        takes="targets",
        most=1,
        extras=tuple([name for name in due.extras if name in own]),
        added=tuple([name for name in (*open_step.extras, *picked) if name in own]),
        picks=tuple([(pick.seat, pick.target) for pick in open_step.picks if pick.seat == seat or not is_secret]),
    )
    if due.takes == "votes":
        return replace(part, targets=tuple([target for target in due.targets if target != seat]))
    if is_a_family(due.source):
        return replace(part, targets=tuple(player.seat for player in village.living if player.seat not in due.actors))
    return replace(
        part,
        takes=due.takes,
        may_skip=due.may_skip,
        targets=due.targets,
        least=due.least,
        most=due.most,
        target_extras={name: seats for name, seats in due.target_extras.items() if name in own},
        needs_extra=due.needs_extra,
        sides=due.sides,
        cards=due.cards,
        shown=tuple(power.shows(village)),
    )


def is_a_family(source: Source) -> bool:
    return source in ROLES and bool(ROLES[source].min_in_game)


def checked(village: Village, ask: Ask | None, seat: Seat, choice: Choice) -> Choice:
    """The choice without any targets that its play ignores, or a `Refusal`.

    The rulebook's refusals name secrets, so it hears only from a seat that is asked and about its own powers.
    """
    if ask is None or choice.source not in (None, ask.source):
        raise Refusal(Reason.BAD_PLAY_SOURCE, "That play is not asked of you now.")
    if choice.action != ask.action:
        cause = phrase('You are asked to "{action}", not to "{given}".', action=ask.action, given=choice.action)
        raise Refusal(Reason.BAD_PLAY_ACTION, cause)
    for name in choice.all_extras:
        if (refusal := EXTRAS[name].not_yours) and name not in extras_of(village, seat):
            raise refusal()
    is_the_play = (ask.source, ask.action) == (village.due.source, village.due.action)
    if not is_the_play or ask.source == "all" or is_a_family(ask.source) or power_due(village).hides_refusals:
        _check_pointing(ask, choice)
    if is_the_play:
        play = Play(ask.source, ask.action, choice.targets, None, choice.side, choice.card, choice.extras)
        ballots = tuple(Ballot(seat, target) for target in play.seats) if ask.source == "all" else None
        check_play(village, replace(play, ballots=ballots, by_lot=True, is_from_phones=True))
    return choice if ask.takes == "targets" else replace(choice, targets=None)


def _check_pointing(ask: Ask, choice: Choice) -> None:
    targets = choice.targets or ()
    if len(targets) > ask.most:
        cause = phrase("You can choose at most {most} now, not {count}.", most=ask.most, count=len(targets))
        raise Refusal(Reason.BAD_TARGETS_LENGTH, cause)
    if any(target.seat not in ask.targets for target in targets):
        is_ballot = ask.action in ("vote", "elect-sheriff")
        reason = Reason.CANT_BE_VOTE_TARGET if is_ballot else Reason.NOT_TARGETABLE
        raise Refusal(reason, "That player is not one of those whom you can choose.")

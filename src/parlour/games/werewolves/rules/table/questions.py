"""A seat's part of a play as the prompt that every game has, and picks as its choice. Players go by their names."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from parlour.core import prompts
from parlour.core.prompts import Picks, Prompt
from parlour.core.table_game import Question
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Counted, Dawn, Night
from parlour.games.werewolves.rules.model.play import Choice, Target
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.order import POWERS, ROLES
from parlour.games.werewolves.rules.table.asking import SUSPECT_ACTION, asides, ask_of, respondents
from parlour.games.werewolves.rules.table.interludes import attendees, is_interlude
from parlour.games.werewolves.rules.table.state import Decline, is_public

_YES: Final = ("yes",)


def question_for(state: State, seat: Seat) -> Question | None:
    """A seat that has answered is asked no more, and the sleepers' decoy is a matter for phones alone."""
    step = state.table.open_step
    ask = ask_of(state, seat) if state.status == "playing" else None
    if ask is None or ask.action == SUSPECT_ACTION or (_is_an_offer(ask) and ask.added):
        return None
    if seat in step.declined or any(pick.seat == seat for pick in step.picks):
        return None
    return Question(
        _id_of(state, ask), Prompt(ask.action, [one for one in _choices(state.village.names, ask) if one.options])
    )


def seats_in_question(state: State) -> list[Seat]:
    """Every seat that has a question is among them."""
    village, step = state.village, state.table.open_step
    if state.status != "playing" or step.due is None or not (step.is_awaited or is_interlude(step.due)):
        return []
    if is_interlude(step.due):
        seats = set(attendees(village, step.due))
    elif is_public(step.due):
        seats = {*respondents(village, step), *(one.seat for one in village.living if ROLES[one.role].extras)}
    else:
        seats = {*respondents(village, step), *asides(village, step)}
    return sorted(seats.difference(step.declined, step.done, [pick.seat for pick in step.picks]))


def choice_of(state: State, seat: Seat, picks: Picks) -> Choice | Decline:
    ask = ask_of(state, seat)
    assert ask is not None, "only a seat that is asked has picks"
    if _is_an_offer(ask) and not any(picks.values()):
        return Decline()
    seats = {player.name: player.seat for player in state.village.players}
    if ask.needs_extra:  # every answer must be legal, so a player who is picked for two extras gets the last
        extra_of = {seats[name]: extra for extra in ask.target_extras for name in picks.get(extra, ())}
        targets = tuple(Target(seat, (extra,)) for seat, extra in extra_of.items())
    else:
        added = tuple(extra for extra in ask.target_extras if picks.get(extra))
        targets = tuple(Target(seats[name], added) for name in picks.get("targets", ()))
    return Choice(
        ask.action,
        targets=targets if ask.takes == "targets" else None,
        side=next((side for side in ask.sides if side in picks.get("side", ())), None),
        card=next((card for card, role in ask.cards if role in picks.get("card", ())), None),
        extras=tuple(extra for extra in ask.extras if picks.get(extra)),
    )


def picks_of(names: Sequence[str], ask: Ask, choice: Choice) -> Picks:
    targets = choice.targets or ()
    picks: dict[str, Sequence[str]] = dict.fromkeys((choice.action, *choice.all_extras), _YES)
    for extra in ask.target_extras if ask.needs_extra else ():
        picks[extra] = _names(names, (one.seat for one in targets if extra in one.extras))
    picks["targets"] = _names(names, (one.seat for one in targets))
    picks["side"] = [choice.side] if choice.side else []
    picks["card"] = [role for card, role in ask.cards if card == choice.card]
    return {one.name: picks.get(one.name, ()) for one in _choices(names, ask) if one.options}


def _choices(names: Sequence[str], ask: Ask) -> Iterator[prompts.Choice]:
    least = 0 if ask.may_skip else 1
    if not ask.needs_extra:
        yield prompts.Choice("targets", _names(names, ask.targets), ask.least, ask.most)
    for extra, seats in ask.target_extras.items():
        yield prompts.Choice(extra, _names(names, seats) if ask.needs_extra else _YES, min=0)
    yield from (prompts.Choice(extra, _YES, min=0) for extra in ask.extras if extra not in ask.added)
    if (ask.source, ask.action) not in POWERS:
        yield prompts.Choice(ask.action, _YES, least)
    yield prompts.Choice("side", ask.sides, least)
    yield prompts.Choice("card", tuple(dict.fromkeys(role for _, role in ask.cards)), least)


def _is_an_offer(ask: Ask) -> bool:
    """An aside, or the extra of one who has no other part in the play. No play waits for them."""
    return ask.takes == "nothing" and (bool(ask.extras) or (ask.source, ask.action) not in POWERS)


def _id_of(state: State, ask: Ask) -> str:
    """From what everyone knows. A phase can have several votes, but each only after the last has been counted."""
    counted = 0
    for news in state.table.news:
        counted = 0 if isinstance(news, Night | Dawn) else counted + isinstance(news, Counted)
    village = state.village
    which = [*village.dying, *([] if village.due.house_card is None else [village.due.house_card])]
    return "-".join(
        map(
            str,
            (
                village.turn,
                village.phase,
                counted,
                ask.source,
                ask.action,
                *(which if ask.source == village.due.source else ()),
            ),
        )
    )


def _names(names: Sequence[str], seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple([names[seat] for seat in seats])

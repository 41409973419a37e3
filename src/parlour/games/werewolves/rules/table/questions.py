"""A seat's part of a play as the prompt that every game has, and picks as its choice. Players go by their names."""

from collections.abc import Iterable, Iterator
from typing import Final

from parlour.core import prompts
from parlour.core.prompts import Picks, Prompt
from parlour.core.table_game import Question
from parlour.games.werewolves.rules.match import State
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.table.asking import Ask, ask_of, infects
from parlour.games.werewolves.rules.table.notices import Counted, Dawn, Night
from parlour.games.werewolves.rules.table.state import Choice, Decline

_YES: Final = ("yes",)


def question_for(state: State, seat: Seat) -> Question | None:
    """A seat that has answered is asked no more, and the sleepers' decoy is a matter for phones alone."""
    step = state.table.open_step
    ask = ask_of(state.village, step, seat) if state.status == "playing" else None
    if ask is None or ask.action == "suspect" or (_is_an_offer(ask) and ask.has_requested_vote):
        return None
    if seat in step.declined or any(pick.seat == seat for pick in step.picks):
        return None
    return Question(_id_of(state, ask), Prompt(ask.action, [one for one in _choices(state, ask) if one.options]))


def choice_of(state: State, seat: Seat, picks: Picks) -> Choice | Decline:
    ask = ask_of(state.village, state.table.open_step, seat)
    assert ask is not None, "only a seat that is asked has picks"
    if _is_an_offer(ask) and not any(picks.values()):
        return Decline()
    seats = {player.name: player.seat for player in state.village.players}
    poisoned = picks.get("poison", ())
    targets = (
        *(Target(seats[name], infected=bool(picks.get("infect"))) for name in picks.get("targets", ())),
        # Every answer must be legal, so one who is offered both potions gets the poison alone.
        *(Target(seats[name], life_potion=True) for name in picks.get("heal", ()) if name not in poisoned),
        *(Target(seats[name], death_potion=True) for name in poisoned),
    )
    return Choice(
        ask.action,
        targets=targets if ask.takes == "targets" else None,
        side=next((side for side in ask.sides if side in picks.get("side", ())), None),
        card=next((card for card, role in ask.cards if role in picks.get("card", ())), None),
        judge_requests_vote=bool(picks.get("another-vote")),
    )


def picks_of(state: State, ask: Ask, choice: Choice) -> Picks:
    targets = choice.targets or ()
    picks = {
        "targets": _names(state, (one.seat for one in targets if not one.life_potion and not one.death_potion)),
        "heal": _names(state, (one.seat for one in targets if one.life_potion)),
        "poison": _names(state, (one.seat for one in targets if one.death_potion)),
        "infect": _YES * infects(choice),
        "another-vote": _YES * choice.judge_requests_vote,
        "peek": _YES * (choice.action == "peek"),
        "side": (choice.side,) if choice.side else (),
        "card": tuple(role for card, role in ask.cards if card == choice.card),
    }
    return {one.name: picks[one.name] for one in _choices(state, ask) if one.options}


def _choices(state: State, ask: Ask) -> Iterator[prompts.Choice]:
    least = 0 if ask.may_skip else 1
    if ask.action != "use-potion":
        yield prompts.Choice("targets", _names(state, ask.targets), ask.least, ask.most)
    yield prompts.Choice("heal", _names(state, ask.may_heal), min=0)
    yield prompts.Choice("poison", _names(state, ask.may_poison), min=0)
    yield prompts.Choice("infect", _YES * ask.may_infect, min=0)
    yield prompts.Choice("another-vote", _YES * (ask.may_request_vote and not ask.has_requested_vote), min=0)
    yield prompts.Choice("peek", _YES * (ask.action == "peek"), min=0)
    yield prompts.Choice("side", ask.sides, least)
    yield prompts.Choice("card", tuple(dict.fromkeys(role for _, role in ask.cards)), least)


def _is_an_offer(ask: Ask) -> bool:
    """The little girl's peek, and the sign of a judge who may not vote. No play waits for them."""
    return ask.takes == "nothing" and ask.action in ("peek", "vote")


def _id_of(state: State, ask: Ask) -> str:
    """From what everyone knows. A phase can have several votes, but each only after the last has been counted."""
    counted = 0
    for news in state.table.news:
        counted = 0 if isinstance(news, Night | Dawn) else counted + isinstance(news, Counted)
    return f"{state.village.turn}-{state.village.phase}-{counted}-{ask.source}-{ask.action}"


def _names(state: State, seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple([state.village.players[seat].name for seat in seats])

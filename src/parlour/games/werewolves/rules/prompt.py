"""The choice that is due. It is found by asking the checks themselves, so it knows no rule of its own."""

from collections.abc import Callable
from functools import cache
from typing import ParamSpec, get_args

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Refusal
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS
from parlour.games.werewolves.rules.legality import power_due
from parlour.games.werewolves.rules.model.declarations import Power, Takes
from parlour.games.werewolves.rules.model.names import Action, Seat, Side, Source
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.village import Due, Village
from parlour.games.werewolves.rules.voting.ballots import candidates, voters

Arguments = ParamSpec("Arguments")
SIDES: tuple[Side, ...] = get_args(Side)


class Prompt(Struct, frozen=True):
    due: Due
    actors: tuple[Seat, ...]
    takes: Takes
    may_skip: bool = False
    """Whether the play is accepted with no choice in it."""
    targets: tuple[Seat, ...] = ()
    """Who can be targeted, or voted for (by anyone but himself)."""
    least: int = 0
    most: int = 0
    """How many targets it takes."""
    may_heal: tuple[Seat, ...] = ()
    may_poison: tuple[Seat, ...] = ()
    may_infect: tuple[Seat, ...] = ()
    """For each of these three, one of the players listed at most."""
    voters: tuple[Seat, ...] = ()
    may_request_vote: bool = False
    sides: tuple[Side, ...] = ()
    cards: tuple[int, ...] = ()


def prompt(village: Village) -> Prompt | None:
    """None once the game is over."""
    if village.victory:
        return None
    power = power_due(village)
    bare = Prompt(village.due, village.actors(), power.takes)

    def accepts(**choice: object) -> bool:
        return _passes(power.check, village, replace(Play(power.source, power.action), **choice))

    match power.takes:
        case "targets":
            return _with_targets(bare, village, power)
        case "votes":
            return replace(
                bare,
                targets=tuple(candidates(village)),
                voters=tuple(voters(village)),
                may_request_vote=power.action == "vote" and accepts(judge_requests_vote=True),
            )
        case "side":
            return replace(bare, may_skip=accepts(), sides=tuple(side for side in SIDES if accepts(side=side)))
        case "card":
            cards = tuple(card for card in range(len(village.cards)) if accepts(card=card))
            return replace(bare, may_skip=accepts(), cards=cards)
        case "nothing":
            return replace(bare, may_skip=True)


def _with_targets(bare: Prompt, village: Village, power: Power) -> Prompt:
    living, check_target, check = village.living, power.check_target, power.check

    def legal(life_potion: bool = False, death_potion: bool = False, infected: bool = False) -> tuple[Seat, ...]:
        seats = []
        plays = _plays_by_seat(power.source, power.action, life_potion, death_potion, infected)
        for player in living:
            target, play = plays[player.seat]
            try:  # not through `_passes`: a simulation spends much of its time here
                check_target(village, player, target)
                check(village, play)
            except Refusal:
                continue
            seats.append(player.seat)
        return tuple(seats)

    targets = legal()
    least, most = power.count_in(village)
    return replace(
        bare,
        may_skip=least == 0,
        targets=targets,
        least=least,
        most=len(targets) if most is None else most,
        may_heal=legal(life_potion=True) if power.action == "use-potion" else (),
        may_poison=legal(death_potion=True) if power.action == "use-potion" else (),
        may_infect=legal(infected=True) if power.action == "eat" else (),
    )


@cache
def _plays_by_seat(source: Source, action: Action, *flags: bool) -> list[tuple[Target, Play]]:
    targets = [Target(seat, *flags) for seat in range(MAX_PLAYERS)]
    return [(target, Play(source, action, (target,))) for target in targets]


def _passes(check: Callable[Arguments, object], *args: Arguments.args, **kwargs: Arguments.kwargs) -> bool:
    try:
        check(*args, **kwargs)
    except Refusal:
        return False
    return True

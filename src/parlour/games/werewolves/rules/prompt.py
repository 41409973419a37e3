"""The choice that is due. It is found by asking the checks themselves, so it knows no rule of its own."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import get_args

from msgspec.structs import replace

from parlour.core import Refusal
from parlour.core.remembered import remembered
from parlour.games.werewolves.rules.legality import check_target, power_due
from parlour.games.werewolves.rules.model.declarations import Power
from parlour.games.werewolves.rules.model.names import Seat, Side
from parlour.games.werewolves.rules.model.play import Play, Target
from parlour.games.werewolves.rules.model.prompts import Prompt
from parlour.games.werewolves.rules.model.village import Village
from parlour.games.werewolves.rules.order import EXTRAS
from parlour.games.werewolves.rules.voting.ballots import candidates, voters
from parlour.games.werewolves.rules.voting.vote import can_be_skipped

SIDES: tuple[Side, ...] = get_args(Side)


def prompt(village: Village, *, on_phones: bool = False) -> Prompt | None:
    """None once the game is over."""
    return _on_phones(village) if on_phones else _prompt(village, on_phones=False)


@remembered
def _on_phones(village: Village) -> Prompt | None:
    return _prompt(village, on_phones=True)


def _prompt(village: Village, *, on_phones: bool) -> Prompt | None:
    if village.victory:
        return None
    power = power_due(village)
    empty = Play(power.source, power.action, is_from_phones=on_phones)
    extras = [extra for extra in EXTRAS.values() if extra.action == power.action]
    bare = Prompt(
        source=power.source,
        action=power.action,
        takes=power.takes,
        due=village.due,
        actors=village.actors(),
        extras=tuple(
            one.name for one in extras if not one.is_for_a_target and _passes(one.check, village, empty, None)
        ),
    )

    def accepts(**choice: object) -> bool:
        return _passes(power.check, village, replace(empty, **choice))

    match power.takes:
        case "targets":
            return _with_targets(bare, village, power, empty, [one.name for one in extras if one.is_for_a_target])
        case "votes":
            targets = candidates(village)
            return replace(bare, may_skip=can_be_skipped(village), targets=targets, voters=voters(village))
        case "side":
            sides = tuple(side for side in SIDES if accepts(side=side))
            return replace(bare, takes="side" if sides else "nothing", may_skip=accepts(), sides=sides)
        case "card":
            cards = tuple((index, card.role) for index, card in enumerate(village.cards) if accepts(card=index))
            return replace(bare, may_skip=accepts(), cards=cards)
        case "nothing":
            return bare


def _with_targets(bare: Prompt, village: Village, power: Power, empty: Play, extras: list[str]) -> Prompt:
    def legal(among: Iterable[Seat], *with_extras: str) -> tuple[Seat, ...]:
        seats = []
        for seat in among:
            target, play = _play_at(empty, seat, with_extras)
            try:  # not through `_passes`: a simulation spends much of its time here
                check_target(village, power, play, target)
                power.check(village, play)
            except Refusal:
                continue
            seats.append(seat)
        return tuple(seats)

    targets = legal(village.dying if power.is_for_the_dying else [player.seat for player in village.living])
    least, most = power.count_in(village)
    return replace(
        bare,
        may_skip=least == 0,
        targets=targets,
        least=least,
        most=len(targets) if most is None or not targets else most,
        target_extras={name: seats for name in extras if (seats := legal(targets, name))},
        needs_extra=power.needs_extra,
    )


@cache
def _play_at(empty: Play, seat: Seat, extras: tuple[str, ...]) -> tuple[Target, Play]:
    target = Target(seat, extras)
    return target, replace(empty, targets=(target,))


def _passes(check: Callable[..., object], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True

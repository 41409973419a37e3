"""What every game promises the server, the pages and the agents."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, Final

import msgspec

from parlour.core import Refusal, Step
from parlour.core.prompts import BadPicks, Prompt, random_picks
from parlour.core.table_game import TableGame, viewer_at
from parlour.kit.at_table import options_for, table_game_of
from parlour.kit.game import Game
from parlour.testing.playing import Broken, Move, Table, made, play
from parlour.testing.secrecy import Disguise, FieldDisguise, check_events, check_views

_STEPS_LOOKED_INTO: Final = 8
"""In each game. Trying every answer and every twin at every step would take minutes."""


def check_game(
    game: Game[Any] | type[Game[Any]] | TableGame[Any],
    *,
    secrets: Iterable[str] | Disguise,
    options: object = None,
    seats: range | None = None,
    games: int = 20,
) -> None:
    """Play seeded games at tables of every size, and raise `AssertionError` at the first broken promise.

    `secrets` names the state's secret fields, or is `[]`. In a dictionary by seat, each seat may know its own entry;
    any other field is known to nobody until the game is over. For more, give a function: see `Disguise`.
    """
    hosted, random = table_game_of(game), Random(0)
    options = options_for(hosted, options)
    counts = seats or range(hosted.min_seats, hosted.max_seats + 1)
    played = [list(play(Table.numbered(hosted, options, seed, counts))) for seed in range(games)]
    disguise = _disguise_for(secrets, [(move.table, step.state) for steps in played for move, step in steps])

    twins = 0
    for steps in played:
        _check_outcome(*steps[-1])
        for move, step in steps:
            _check_storage(move, step)
        for move, step in [steps[0], *random.sample(steps, min(len(steps), _STEPS_LOOKED_INTO))]:
            _check_answers(move, step.state, random)
            if hosted.outcome(step.state) is None:
                twins += check_views(move.table, step.state, disguise, random) if disguise else 0
                check_events(move, step, disguise, random)
    if disguise and not twins:
        raise Broken(f"{hosted.name}: its secrets were never different in a twin game, so nothing was checked")


def _disguise_for(secrets: Iterable[str] | Disguise, seen: list[tuple[Table, Any]]) -> Disguise | None:
    if callable(secrets):
        return secrets
    names = [secrets] if isinstance(secrets, str) else list(secrets)
    return FieldDisguise(names, seen) if names else None


def _check_outcome(move: Move, step: Step[Any, Any]) -> None:
    table, outcome = move.table, move.table.game.outcome(step.state)
    assert outcome is not None
    if isinstance(outcome.winners, str) or not {*outcome.winners, *(outcome.scores or ())} <= set(table.seats):
        raise table.broken(f"an outcome has a list of seats, and their scores: not {outcome!r}")


def _check_storage(move: Move, step: Step[Any, Any]) -> None:
    """The same move on the state as it comes back from the disk, which also shows that the seed repeats it."""
    table, kind = move.table, move.table.game.rules.state_type
    try:
        restored = msgspec.msgpack.decode(msgspec.msgpack.encode(step.state), type=kind)
    except (msgspec.MsgspecError, TypeError) as error:
        raise table.broken(f"the state after {move} can't be stored as its type says: {error}") from error
    if restored != step.state:
        raise table.broken(f"the state after {move} is not what its type says: {step.state} came back as {restored}")
    before = move.before and msgspec.msgpack.decode(msgspec.msgpack.encode(move.before), type=kind)
    if made(replace(move, before=before)) != step:
        raise table.broken(f"{move} came out differently a second time: take all luck from `context.random`")


def _check_answers(last: Move, state: Any, random: Random) -> None:
    table, game, stored = last.table, last.table.game, msgspec.msgpack.encode(state)
    questions = {place: game.question(state, place) for place in range(len(table.seats))}
    asked = [(place, question.prompt) for place, question in questions.items() if question]
    for place, prompt in random.sample(asked, min(len(asked), 2)):
        for picks in _answers(prompt, random):
            made(Move(table, state, last.now, place, picks))
        with suppress(BadPicks):
            Move(table, state, last.now, place, {"no such choice": ["x"]}).make()
        move = game.answer(state, place, {choice.name: choice.options[: choice.min] for choice in prompt.choices})
        for other in (other for other, question in questions.items() if question is None):
            with suppress(Refusal):
                game.rules.apply(state, viewer_at(other), move, last.now, table.chance())
    if msgspec.msgpack.encode(state) != stored:
        raise table.broken(f"a view, a prompt or a refusal changed the state after {last}")


def _answers(prompt: Prompt, random: Random) -> Iterator[dict[str, Any]]:
    """The fewest picks, the most, and each option (or 30 of them) beside random others."""
    yield {choice.name: choice.options[: choice.min] for choice in prompt.choices}
    yield {choice.name: choice.options[: choice.max] for choice in prompt.choices}
    for choice in prompt.choices:
        for option in random.sample(choice.options, min(len(choice.options), 30) if choice.max else 0):
            others = random.sample([one for one in choice.options if one != option], max(choice.min - 1, 0))
            yield {**random_picks(prompt, random), choice.name: [option, *others]}

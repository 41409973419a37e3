"""Numbers for a game's options and questions, which stay the same from one episode to the next."""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import Final

from parlour.core.prompts import Prompt, random_picks
from parlour.kit import LocalMatch

DONE: Final = 0
"""The action that ends a choice, and the only one of a seat that is not asked."""

_PROMPTS_SAMPLED: Final = 1000
_SPARE_ACTIONS: Final = 16


class Vocabulary:
    """A game does not declare these, so they are collected from seeded random games."""

    def __init__(self, deal: Callable[[str], LocalMatch]) -> None:
        seats = deal("").seats
        options = dict.fromkeys(seats)
        questions: dict[tuple[str, str], None] = {}
        for prompt in _sample(deal):
            for choice in prompt.choices:
                options |= dict.fromkeys(choice.options)
                questions[prompt.kind, choice.name] = None
        self.meanings = ("(done)", *options, *[f"(other {number})" for number in range(1, _SPARE_ACTIONS + 1)])
        self.questions = tuple(questions)
        self._actions = {option: action for action, option in enumerate(options, DONE + 1)}

    def actions_for(self, options: Sequence[str]) -> dict[int, str]:
        """Options that the sample lacked get the spare actions, in their order. Any more than that can't be picked."""
        spare = iter(range(len(self._actions) + 1, len(self.meanings)))
        numbered = ((self._actions.get(option) or next(spare, DONE), option) for option in options)
        return {action: option for action, option in numbered if action != DONE}


def _sample(deal: Callable[[str], LocalMatch]) -> list[Prompt]:
    prompts: list[Prompt] = []
    random, numbers = Random(0), count()
    while len(prompts) < _PROMPTS_SAMPLED and (number := next(numbers)) < _PROMPTS_SAMPLED:
        match = deal(f"sample {number}")
        while len(prompts) < _PROMPTS_SAMPLED and (asked := match.next_prompt()):
            prompts.append(asked[1])
            match.play(asked[0], random_picks(asked[1], random))
    return prompts

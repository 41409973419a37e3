"""A `LocalMatch` in numbers. A prompt is answered one pick at a time, so that one `Discrete` space fits them all."""

from collections.abc import Mapping
from random import Random
from typing import Any, Final

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from parlour.agents.catalogue import AnyGame, find_game, guide_for, usual_seats
from parlour.core.prompts import Choice, Prompt, Seat
from parlour.envs.hashing import hashed
from parlour.envs.vocabulary import DONE, Vocabulary
from parlour.kit import LocalMatch
from parlour.kit.guide import as_data

_LARGEST: Final = 1e6

Observation = dict[str, NDArray[Any]]


class _Draft:
    """An answer that is being put together."""

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt
        self.picks: dict[str, list[str]] = {choice.name: [] for choice in prompt.choices}
        self._open = [choice for choice in prompt.choices if choice.options and choice.max]

    @property
    def choice(self) -> Choice | None:
        return self._open[0] if self._open else None

    def take(self, option: str | None) -> None:
        if choice := self.choice:
            picked = self.picks[choice.name]
            picked += [] if option is None else [option]
            if option is None or len(picked) == min(choice.max, len(choice.options)):
                self._open.pop(0)


class Episodes:
    """One game with one set of options, played again at each `reset`."""

    def __init__(self, game: AnyGame, seats: int | None, options: Mapping[str, Any]) -> None:
        self._game, self._options = find_game(game), options
        self.name = self._game.name
        self.seats = [f"player_{place}" for place in range(seats or usual_seats(self._game, options))]
        self._guide, self._random = guide_for(self._game), Random()
        self.vocabulary = Vocabulary(self._deal)
        self.reset(None)
        self._size = len(self.observe(self.seats[0])["observation"])

    def reset(self, seed: int | None) -> None:
        if seed is not None:
            self._random = Random(int(seed))
        self.match = self._deal(str(self._random.getrandbits(64)))
        self._drafts: dict[Seat, _Draft] = {}
        self.next_seat = self._advance()

    def observation_space(self) -> spaces.Dict:
        numbers = spaces.Box(-_LARGEST, _LARGEST, (self._size,), np.float32)
        return spaces.Dict(observation=numbers, action_mask=spaces.Box(0, 1, (len(self.vocabulary.meanings),), np.int8))

    def action_space(self) -> spaces.Discrete[np.int64]:
        return spaces.Discrete(len(self.vocabulary.meanings))

    def observe(self, seat: Seat) -> Observation:
        """Its view, its place at the table and what it is asked. It holds nothing that the seat may not know."""
        view, draft = self.match.view(seat), self.draft(seat)
        features = self._guide.features(view)
        question = (draft.prompt.kind, draft.choice.name) if draft and draft.choice else None
        picked = {option for options in draft.picks.values() for option in options} if draft else ()
        numbers = [
            *(hashed(as_data(view)) if features is None else features),
            *(one == seat for one in self.seats),
            *(one == question for one in self.vocabulary.questions),
            *(one in picked for one in self.seats),
        ]
        mask = np.zeros(len(self.vocabulary.meanings), np.int8)
        mask[list(self.legal(seat))] = 1
        return {"observation": np.clip(np.array(numbers, np.float32), -_LARGEST, _LARGEST), "action_mask": mask}

    def draft(self, seat: Seat) -> _Draft | None:
        """It starts again whenever the seat is asked something else."""
        if (prompt := self.match.prompt(seat)) is None:
            self._drafts.pop(seat, None)
        elif seat not in self._drafts or self._drafts[seat].prompt != prompt:
            self._drafts[seat] = _Draft(prompt)
        return self._drafts.get(seat)

    def legal(self, seat: Seat) -> dict[int, str | None]:
        if not ((draft := self.draft(seat)) and (choice := draft.choice)):
            return {DONE: None}
        picked = draft.picks[choice.name]
        actions = self.vocabulary.actions_for([option for option in choice.options if option not in picked])
        return {DONE: None, **actions} if len(picked) >= choice.min else dict(actions)

    def act(self, seat: Seat, action: int) -> bool:
        """False for an action that the mask forbids. The lowest that it allows is then taken."""
        legal, draft = self.legal(seat), self.draft(seat)
        if draft:
            draft.take(legal[action if action in legal else min(legal)])
            if draft.choice is None:
                self.match.play(seat, self._drafts.pop(seat).picks)
                self.next_seat = self._advance()
        return action in legal

    def rewards(self) -> dict[Seat, float]:
        """1 for a winner and -1 for the others, once the game is over. If nobody wins, nobody loses."""
        winners = outcome.winners if (outcome := self.match.outcome) else ()
        return {seat: 0.0 if not winners else 1.0 if seat in winners else -1.0 for seat in self.seats}

    def text(self) -> str:
        """What the table screen shows."""
        return self._guide.text(self.match.view())

    def _advance(self) -> Seat | None:
        asked = self.match.next_prompt()
        return asked[0] if asked else None

    def _deal(self, seed: str) -> LocalMatch:
        return LocalMatch(self._game, self._options, seed, seats=self.seats)

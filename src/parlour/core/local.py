"""Runs any rules without a server, on a virtual clock."""

import copy
from typing import Any, Generic, Self

from parlour.core.chance import Chance
from parlour.core.events import Event, Viewer
from parlour.core.instant import Instant
from parlour.core.rules import MatchRules, State, Step


class BaseLocalMatch(Generic[State]):
    """Takes the rules' own moves. `kit.LocalMatch` adds seats and prompts."""

    def __init__(self, rules: MatchRules[Any, State, Any, Any, Any], config: object, seed: int | str) -> None:
        self.rules = rules
        self.chance = Chance(str(seed).encode())
        self.now: Instant = 0
        self.log: list[Event[Any]] = []
        self._take(rules.setup(config, self.now, self.chance))

    def apply(self, actor: Viewer, move: object) -> None:
        """Raises the rules' `Refusal`."""
        self._take(self.rules.apply(self.state, actor, move, self.now, self.chance))

    def wait(self) -> bool:
        """Let the time pass until the next deadline. False if there is none."""
        if (deadline := self.rules.deadline(self.state)) is None:
            return False
        self.now = max(self.now, deadline)
        self._take(self.rules.expire(self.state, self.now, self.chance))
        return True

    def copy(self) -> Self:
        twin = copy.copy(self)  # states never change, so they can be shared
        twin.log = list(self.log)
        return twin

    def _take(self, step: Step[State, Any]) -> None:
        self.state = step.state
        self.log += step.events

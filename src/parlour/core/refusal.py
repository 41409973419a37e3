"""How rules say no."""

from enum import Enum


class Refusal(Exception):
    """A request that a game does not allow. Nothing has changed.

    `reason` is a member of the game's own enum, for programs; `cause` is a sentence for people.
    """

    def __init__(self, reason: Enum, cause: str) -> None:
        super().__init__(reason, cause)
        self.reason = reason
        self.cause = cause

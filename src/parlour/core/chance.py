"""Randomness that is secret, and the same whenever it is asked for again."""

import hmac
from dataclasses import dataclass, field
from random import Random


@dataclass(frozen=True, slots=True)
class Chance:
    """A match's luck, derived from its seed.

    Every draw has a name, so an undo or one more draw elsewhere rerolls nothing, and
    seeing one draw tells nothing about the seed or another draw.

    >>> chance = Chance(b"seed")
    >>> chance.stream("round", 7).random() == chance.stream("round", 7).random()
    True
    """

    seed: bytes = field(repr=False)

    def stream(self, *name: str | int) -> Random:
        """The random numbers that go by this name."""
        return Random(int.from_bytes(self._derive("stream", *name)))

    def token(self, *name: str | int, digits: int) -> str:
        """Up to 64 unguessable hex digits that go by this name."""
        return self._derive("token", *name).hex()[:digits]

    def _derive(self, *name: str | int) -> bytes:
        return hmac.digest(self.seed, repr(tuple(map(str, name))).encode(), "sha256")

"""What the referee tells whoever measures it."""

from collections.abc import Iterable


class Observer:
    """This one ignores it all. Each method is called on the event loop, and must be quick."""

    def committed(self, jobs: int, steps: Iterable[tuple[str, int]]) -> None:
        """A commit held so many jobs. `steps` has, for each match that changed, its game and its new versions."""

    def rang(self, late_ms: int) -> None:
        """A deadline's effect was on disk this long after it was due."""

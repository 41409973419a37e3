"""For what is asked of one state many times."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

State = TypeVar("State")
T = TypeVar("T")


def remembered(work_out: Callable[[State], T]) -> Callable[[State], T]:
    """Once for each state, which is a frozen struct with `dict=True`. Callers must not change the result."""
    key = f"{work_out.__module__}.{work_out.__name__}"

    @wraps(work_out)
    def recall(state: State) -> T:
        known: dict[str, T] = state.__dict__
        if key not in known:
            known[key] = work_out(state)
        return known[key]

    return recall

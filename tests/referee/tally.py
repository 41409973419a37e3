"""The smallest game that uses all of the referee: add numbers, and a clock that counts its ticks."""

from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import Event, MatchRules, Refusal, Step

Reason = Enum("Reason", "NEGATIVE")


class Count(Struct, frozen=True):
    total: object = 0
    ticks: int = 0
    period: int | None = None
    due: int | None = None


class Tally(MatchRules):
    name = "tally"
    format = 1
    state_type = Count
    fact_type = int

    def setup(self, config, now, chance):
        return Step(self.resume(Count(period=config), now))

    def apply(self, state, actor, move, now, chance):
        if move == "unstorable":
            return Step(replace(state, total=object()))
        if move < 0:
            raise Refusal(Reason.NEGATIVE, "only upwards")
        if not move:
            return Step(state)
        return Step(replace(state, total=state.total + move), (Event((actor,), move),), undoable=move >= 10)

    def view(self, state, viewer):
        return state.total

    def status(self, state):
        return "counting" if state.total else "zero"

    def deadline(self, state):
        return state.due

    def expire(self, state, now, chance):
        return Step(replace(state, ticks=state.ticks + 1, due=state.due + state.period))

    def resume(self, state, now):
        return replace(state, due=state.period and now + state.period)


TALLY = Tally()

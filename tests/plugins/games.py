"""A game's source, for tests to spoil and to lay out in folders."""

COUNTING = """\
from parlour.kit import Game, Outcome, Prompt, Struct

class State(Struct):
    count: int

class Counting(Game):
    name = "counting"
    min_seats, max_seats = 1, 2
    state_type = State

    def setup(self, options, context): return State(0)
    def prompt(self, state, seat): return Prompt("count")
    def apply(self, state, seat, picks, context): return State(state.count + 1)
    def view(self, state, seat): return state.count
    def outcome(self, state): return Outcome([]) if state.count == 3 else None
"""


def lay_out(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)

"""A game for one, with every kind of option, field and prompt."""

from typing import Annotated, Literal

from parlour.kit import Choice, Game, Meta, Outcome, Prompt, Struct, replace


class Basket(Struct, frozen=True):
    size: Annotated[int, Meta(gt=0, le=9)] = 2


class Options(Struct, frozen=True):
    has_rug: Annotated[bool, Meta(title="Bring a rug", description="The grass is wet.")] = False
    weather: Literal["sun", "light-rain"] = "sun"
    basket: Basket = Basket()
    motto: str | None = None
    guests: tuple[str, ...] = ()


class State(Struct, frozen=True):
    options: Options
    packed: dict[str, list[str]]
    moves: int = 0


class Picnic(Game):
    name = "picnic"
    min_seats = max_seats = 1
    state_type = State
    options_type = Options

    def setup(self, options, context):
        return State(options, {context.seats[0]: []})

    def prompt(self, state, seat):
        dishes = Choice("dishes", [f"No. {number}" for number in range(180)], min=2, max=3)
        return Prompt("set_off") if state.moves else Prompt("pack", [dishes, Choice("drink", ["tea", "cider"], min=0)])

    def apply(self, state, seat, picks, context):
        packed = [*state.packed[seat], *(one for picked in picks.values() for one in picked)]
        return replace(state, packed={seat: packed}, moves=state.moves + 1)

    def view(self, state, seat):
        return {"options": state.options, "packedSoFar": state.packed}

    def outcome(self, state):
        return Outcome(list(state.packed)) if state.moves == 2 else None

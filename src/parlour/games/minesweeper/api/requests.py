"""What clients send."""

import re
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.games.minesweeper.rules import PRESETS, Board, FirstShovel, Preset
from parlour.games.minesweeper.rules.board import LONGEST_SIDE

ID_PATTERN = "^[A-Za-z0-9]{10}$"
WATCH_ID_PATTERN = "^[0-9a-f]{16}$"

Id = Annotated[str, Meta(pattern=ID_PATTERN, description="Whoever knows it can play the game.")]
WatchId = Annotated[str, Meta(pattern=WATCH_ID_PATTERN, description="Whoever knows it can watch the game.")]
Coordinate = Annotated[int, Meta(ge=0, lt=LONGEST_SIDE)]
Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]
_SAME_BOARD = "The same seed, sizes and first shovel give the same board, which is never ranked."
Seed = Annotated[int, Meta(description=_SAME_BOARD)] | Annotated[str, Meta(min_length=1, max_length=100)]


class NewMinesweeper(Struct, frozen=True):
    """Sizes that are left out come from the preset, or else from the default board: 5 x 5 with 4 mines."""

    preset: Preset | UnsetType = UNSET
    width: Side | UnsetType = UNSET
    length: Side | UnsetType = UNSET
    height: Annotated[Side, Meta(description="Another word for `length`.")] | UnsetType = UNSET
    mines: Annotated[int, Meta(ge=1, lt=LONGEST_SIDE**2)] | UnsetType = UNSET
    first_shovel: FirstShovel = "safe"
    no_guess: Annotated[bool, Meta(description="It can be cleared by logic alone. Implies `opening`.")] = False
    layout: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Meta(min_length=1)] | UnsetType = UNSET
    seed: Seed | UnsetType = UNSET

    def board(self) -> Board:
        base = Board() if self.preset is UNSET else Board(*PRESETS[self.preset], preset=self.preset)
        layout = None if self.layout is UNSET else self.layout
        return Board(
            width=self.width or base.width,
            length=self.length or self.height or base.length,
            mines=self.mines or (base.mines if layout is None else len(layout)),
            preset=base.preset,
            first_shovel="opening" if self.no_guess else self.first_shovel,
            no_guess=self.no_guess,
            layout=layout,
            seed=None if self.seed is UNSET else str(self.seed),
        )


class FieldQuery(Struct, frozen=True):
    field: Annotated[bool, Meta(description="`false` leaves `field` out of the answer.")] = True


class MarkQuery(FieldQuery, frozen=True):
    question: Annotated[str, Meta(description="With this, even empty, the mark is a question mark.")] | UnsetType = (
        UNSET
    )


def coordinate(text: str) -> int:
    """What is no number is off the board too, and is refused in the same order."""
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else -1

"""A game without a server."""

import copy
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Final, Self

from parlour.core import Refusal
from parlour.core.local import BaseLocalMatch
from parlour.core.prompts import BadPicks, Channel, Outcome, Picks, Prompt, Seat, checked_picks
from parlour.core.table_game import Sitter, TableGame, viewer_at
from parlour.kit.at_table import options_for, table_game_of
from parlour.kit.game import BadOptions, Game

_MOST_STEPS: Final = 100_000


class LocalMatch:
    """One match, on a virtual clock that moves only in `wait`. The same seed and answers give the same game.

    `seats` is a list of names, or how many there are: by default the fewest that the game takes.
    """

    def __init__(
        self,
        game: Game[Any] | type[Game[Any]] | TableGame[Any],
        options: object = None,
        seed: int | str = 0,
        *,
        seats: int | Sequence[Seat] | None = None,
    ) -> None:
        self._game = table_game_of(game, has_cues=False)
        self._last: tuple[object, int, Prompt] | None = None
        """A state, and a prompt in it that is about to be answered."""
        self._answered: tuple[object, int, Prompt] | None = None
        """The same for the prompt that was answered last."""
        seats = self._game.min_seats if seats is None else seats
        self.seats = (
            tuple(f"Player {number + 1}" for number in range(seats)) if isinstance(seats, int) else tuple(seats)
        )
        least, most = self._game.min_seats, self._game.max_seats
        if not least <= len(set(self.seats)) == len(self.seats) <= most:
            takes = "one seat" if most == 1 else f"{least} to {most} different seats"
            raise BadOptions(f"{self._game.name} takes {takes}")
        sitters = [Sitter(f"{place:024x}", seat) for place, seat in enumerate(self.seats)]
        try:
            self._match = BaseLocalMatch(
                self._game.rules, self._game.deal(sitters, options_for(self._game, options)), seed
            )
        except Refusal as refusal:
            raise BadOptions(refusal.cause) from None

    @property
    def game(self) -> TableGame[Any]:
        return self._game

    @property
    def now(self) -> int:
        """Milliseconds since the deal."""
        return self._match.now

    @property
    def outcome(self) -> Outcome | None:
        return self._game.outcome(self._match.state)

    @property
    def prompts(self) -> Mapping[Seat, Prompt]:
        """Every seat that is asked now, in the table's order."""
        return {seat: prompt for seat in self.seats if (prompt := self.prompt(seat))}

    def prompt(self, seat: Seat) -> Prompt | None:
        state, place = self._match.state, self._place(seat)
        if self._last and self._last[0] is state and self._last[1] == place:
            return self._last[2]
        question = self._game.question(state, place)
        return question.prompt if question else None

    def next_prompt(self) -> tuple[Seat, Prompt] | None:
        """The first seat that is asked, once any time in which nobody is has passed. None when the game is over.

        Seats that are asked the same thing again and again, as in a race, take turns.
        """
        for _ in range(_MOST_STEPS):
            if asked := self._first_asked():
                asked = self._passed_over_by(*asked) or asked
                self._last = (self._match.state, *asked)
                return self.seats[asked[0]], asked[1]
            if self.outcome:
                return None
            if not self.wait():
                raise RuntimeError("the game is stuck: it has no outcome, nobody is asked and no timer is running")
        raise RuntimeError(f"nobody has been asked for {_MOST_STEPS:,} steps")

    def view(self, seat: Seat | None = None) -> Any:
        """What this seat knows, or by default the table screen."""
        return self._game.shown(self._match.state, None if seat is None else self._place(seat))

    def events(self, seat: Seat | None = None) -> list[Any]:
        """The facts that this seat, or the table screen, has been told. The oldest is first."""
        viewer = viewer_at(None if seat is None else self._place(seat))
        facts = (self._game.told(self._match.state, event.fact) for event in self._match.log if event.reaches(viewer))
        return [fact for fact in facts if fact is not None]

    def channels(self, seat: Seat | None = None) -> Sequence[Channel]:
        return self._game.channels(self._match.state, None if seat is None else self._place(seat))

    def play(self, seat: Seat, picks: Picks) -> None:
        """Answer a seat's prompt. Raises `BadPicks`, and then nothing has changed."""
        if (prompt := self.prompt(seat)) is None:
            raise BadPicks(f"nothing is asked of {seat} now")
        state, place = self._match.state, self._place(seat)
        self._match.apply(viewer_at(place), self._game.answer(state, place, checked_picks(prompt, picks)))
        self._answered = (state, place, prompt)

    def play_bot(self, seat: Seat) -> None:
        """Let the game's own bot answer a seat's prompt."""
        place = self._place(seat)
        if (question := self._game.question(self._match.state, place)) is None:
            raise BadPicks(f"nothing is asked of {seat} now")
        luck = self._match.chance.stream("bot", place, question.id)
        self.play(seat, self.bot_picks(seat, luck))

    def bot_picks(self, seat: Seat, random: Random) -> Picks:
        """What the game's own bot would answer for a seat that is asked."""
        return self._game.bot_picks(self._match.state, self._place(seat), random)

    def stream(self, *name: str | int) -> Random:
        """Random numbers that follow from the seed and this name, and tell nothing of the game's own."""
        return self._match.chance.stream("outside", *name)

    def wait(self) -> bool:
        """Let the timer run out. False if none is running."""
        return self._match.wait()

    def play_out(self) -> Outcome:
        """Let bots play every seat to the end."""
        for _ in range(_MOST_STEPS):
            if asked := self.next_prompt():
                self.play_bot(asked[0])
            elif outcome := self.outcome:
                return outcome
        raise RuntimeError(f"the game has not ended after {_MOST_STEPS:,} steps")

    def copy(self) -> Self:
        """A match that goes its own way from here, with the same luck. It is cheap enough for search."""
        twin = copy.copy(self)
        twin._match = self._match.copy()
        return twin

    def _first_asked(self, after: int = -1) -> tuple[int, Prompt] | None:
        state = self._match.state
        places = self._game.may_be_asked(state)
        for place in range(len(self.seats)) if places is None else places:
            if place > after and (question := self._game.question(state, place)):
                return place, question.prompt
        return None

    def _passed_over_by(self, place: int, prompt: Prompt) -> tuple[int, Prompt] | None:
        """A later seat that was already waiting at the last answer, if this prompt would start the same round again."""
        if self._answered is None:
            return None
        before, last_place, last_prompt = self._answered
        if place > last_place or prompt.kind != last_prompt.kind:
            return None
        later = self._first_asked(after=last_place)
        return later if later and self._game.question(before, later[0]) else None

    def _place(self, seat: Seat) -> int:
        if seat not in self.seats:
            raise KeyError(f"{seat!r} has no seat: there are {', '.join(self.seats)}")
        return self.seats.index(seat)

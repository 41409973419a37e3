"""Werewolves, as a table sees it. Its rules keep their own bots and clock, since a night's calls depend on both."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Final

from parlour.core.prompts import Channel, Outcome, Picks
from parlour.core.table_game import Question, Sitter, TableGame, Timing
from parlour.games.werewolves.api.wire import seat_answers
from parlour.games.werewolves.api.wire.seat_requests import TableOptions
from parlour.games.werewolves.api.wire.seat_shapes import SeatAnswer, TableView
from parlour.games.werewolves.api.wire.values import without_markup
from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.dealing.deal import MAX_PLAYERS, MIN_PLAYERS
from parlour.games.werewolves.rules.game import WEREWOLVES, Gathering
from parlour.games.werewolves.rules.match import Entry, Fact, State
from parlour.games.werewolves.rules.order import ROLES
from parlour.games.werewolves.rules.table.questions import choice_of, picks_of, question_for, seats_in_question
from parlour.games.werewolves.rules.table.talk import channels_of
from parlour.games.werewolves.rules.table.views import public_view, seat_view


class WerewolvesAtTable(TableGame[State]):
    rules = WEREWOLVES
    title = "Werewolves"
    description = (
        "Each player has a secret card. A few are werewolves, who know each other and kill one player each night. "
        "By day everyone debates, and votes to execute one player. The villagers win when every werewolf is dead, "
        "and the werewolves when nobody else is alive. The dead win or lose with their side. "
        "A sheriff, if one is elected, has two voices and settles ties."
    )
    min_seats = MIN_PLAYERS
    max_seats = MAX_PLAYERS
    options_type = TableOptions
    view_type = SeatAnswer

    def deal(self, sitters: Sequence[Sitter], options: TableOptions) -> Gathering:
        return options.gathering(sitters)

    def shown(self, state: State, place: int | None) -> TableView:
        if place is None:
            return seat_answers.table(state.ids, public_view(state))
        return seat_answers.seat(state.ids, seat_view(state, place))

    def told(self, state: State, fact: Fact) -> object:
        return None if isinstance(fact, Entry) else seat_answers.notice(state.ids, fact)

    def question(self, state: State, place: int) -> Question | None:
        return question_for(state, place)

    def may_be_asked(self, state: State) -> Iterable[int]:
        return seats_in_question(state)

    def answer(self, state: State, place: int, picks: Picks) -> object:
        return choice_of(state, place, picks)

    def bot_picks(self, state: State, place: int, random: Random) -> Picks:
        view = seat_view(state, place)
        assert view.ask is not None, "a bot answers only when it is asked"
        return picks_of(state.village.names, view.ask, bots.choose(view, random))

    def outcome(self, state: State) -> Outcome | None:
        if state.status == "playing":
            return None
        players, victory = state.village.players, state.village.victory
        if victory is None:
            return Outcome([])
        return Outcome(
            [players[seat].name for seat in victory.winners],
            sides={one.name: "alone" if ROLES[one.role].kind == "lonely" else one.side for one in players},
            roles={one.name: one.original_role for one in players},
        )

    def is_canceled(self, state: State) -> bool:
        return state.is_canceled

    def channels(self, state: State, place: int | None) -> Sequence[Channel]:
        return channels_of(state, place)

    def timing(self, state: State) -> Timing:
        return Timing(state.table.steps_opened, state.table.open_step.ends_at, state.table.paused_at)

    def with_newcomers(self, options: TableOptions, count: int) -> TableOptions:
        return options.with_villagers(count)

    def has_master(self, state: State) -> bool:
        return state.table.pace is None

    def safe_name(self, name: str) -> str:
        return without_markup(name)


WEREWOLVES_AT_TABLE: Final = WerewolvesAtTable()

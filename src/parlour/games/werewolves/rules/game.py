"""Werewolves as the referee runs it: a game master makes every move."""

from typing import Final

from msgspec.structs import replace

from parlour.core import Chance, Event, Game, Instant, Refusal, Step, Viewer
from parlour.games.werewolves.rules.deal import Deal, deal_of, open_village
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import (
    MASTER,
    RECENT_ENTRIES,
    Cancel,
    Entry,
    Ids,
    Move,
    Reset,
    Review,
    State,
    Undo,
)
from parlour.games.werewolves.rules.names import Status
from parlour.games.werewolves.rules.play import Play
from parlour.games.werewolves.rules.reasons import Reason
from parlour.games.werewolves.rules.rulebook import let_leave, make_play
from parlour.games.werewolves.rules.views import MasterView, PublicView, master_view, public_view

ID_DIGITS: Final = 24


class Werewolves(Game[Deal, State, Move, Entry, MasterView | PublicView]):
    name = "werewolves"
    format = 1
    state_type = State
    fact_type = Entry

    def setup(self, config: Deal, now: Instant, chance: Chance) -> Step[State, Entry]:
        village = open_village(config)
        ids = Ids(
            players=tuple(chance.token("player", seat, digits=ID_DIGITS) for seat in range(len(village.players))),
            cards=tuple(chance.token("card", index, digits=ID_DIGITS) for index in range(len(village.cards))),
        )
        return Step(State(village, ids, created_at=now, updated_at=now))

    def apply(self, state: State, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[State, Entry]:
        if actor != MASTER:
            raise Refusal(Reason.NOT_THE_GAME_MASTER, "Only the game master makes moves.")
        if isinstance(move, Undo):
            return _undo(state, move)
        return _while_playing(state, move, now, chance) if state.status == "playing" else _once_ended(state, move, now)

    def view(self, state: State, viewer: Viewer) -> MasterView | PublicView:
        return master_view(state) if viewer == MASTER else public_view(state)

    def status(self, state: State) -> Status:
        return state.status


def _while_playing(
    state: State, move: Play | Leave | Reset | Cancel | Review, now: Instant, chance: Chance
) -> Step[State, Entry]:
    match move:
        case Play() | Leave():
            return _play(state, move, now, chance)
        case Reset():
            return Step(replace(state, village=open_village(deal_of(state.village)), recent=(), updated_at=now))
        case Cancel():
            return Step(replace(state, is_canceled=True, updated_at=now))
        case Review():
            raise Refusal(Reason.CANT_BE_REVIEWED, "The game can't be reviewed until it has ended.")


def _once_ended(state: State, move: Play | Leave | Reset | Cancel | Review, now: Instant) -> Step[State, Entry]:
    match move:
        case Play() | Leave():
            raise Refusal(Reason.NO_MORE_PLAY_ALLOWED, f"The game is {state.status}, so it takes no more plays.")
        case Reset():
            raise Refusal(Reason.CANT_BE_RESET, f"The game is {state.status}, so it can't be reset.")
        case Cancel():
            raise Refusal(Reason.CANT_BE_CANCELED, f"The game is {state.status}, so it can't be canceled.")
        case Review():
            return Step(replace(state, review=move, updated_at=now))


def _play(state: State, move: Play | Leave, now: Instant, chance: Chance) -> Step[State, Entry]:
    village, record = make_play(state.village, move) if isinstance(move, Play) else let_leave(state.village, move.seat)
    entry = Entry(chance.token("entry", state.plays_made, digits=ID_DIGITS), now, record)
    recent = (entry, *state.recent)[:RECENT_ENTRIES]
    after = replace(state, village=village, recent=recent, plays_made=state.plays_made + 1, updated_at=now)
    return Step(after, (Event((MASTER,), entry),), undoable=True)


def _undo(state: State, move: Undo) -> Step[State, Entry]:
    if state.is_canceled:
        raise Refusal(Reason.NO_MORE_PLAY_ALLOWED, "The game is canceled, so nothing can be undone.")
    if move.earlier is None:
        raise Refusal(Reason.NOTHING_TO_UNDO, "No play has been made, so there is nothing to undo.")
    return Step(replace(move.earlier, plays_made=state.plays_made))


WEREWOLVES: Final = Werewolves()

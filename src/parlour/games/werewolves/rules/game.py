"""Werewolves as the referee runs it."""

from typing import Final, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from parlour.core import EVERYONE, SPECTATOR, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer, phrase
from parlour.core.table_game import HOST, Cancel, Clock, HandOver, only, seat_of
from parlour.games.werewolves.rules.dealing.deal import Deal, deal_of, open_village
from parlour.games.werewolves.rules.leaving import Leave
from parlour.games.werewolves.rules.match import ID_DIGITS, MASTER, Fact, Ids, Move, Note, Reset, Review, State, Undo
from parlour.games.werewolves.rules.model.names import Seat
from parlour.games.werewolves.rules.model.notices import Corrected, Ended, HandedOver
from parlour.games.werewolves.rules.model.play import Choice, Play
from parlour.games.werewolves.rules.model.reasons import Reason
from parlour.games.werewolves.rules.table import hosting, kept_ballots, moderator
from parlour.games.werewolves.rules.table.bot_seats import summon_bots
from parlour.games.werewolves.rules.table.notices import AnyNews
from parlour.games.werewolves.rules.table.state import Decline, Pace, Seating, Table
from parlour.games.werewolves.rules.table.step_builder import StepBuilder
from parlour.games.werewolves.rules.table.views import PublicView, SeatView, public_view, seat_view
from parlour.games.werewolves.rules.views import MasterView, master_view

View: TypeAlias = MasterView | SeatView | PublicView

UNMODERATED: Final = "unmoderated"
"""The status, in lists, of a game that is playing without a game master."""


class Gathering(Struct, frozen=True):
    """A game for those who sit at a table. The server shuffles the deal's roles."""

    deal: Deal
    player_ids: tuple[str, ...]
    bots: tuple[Seat, ...] = ()
    pace: Pace | None = None


class Werewolves(MatchRules[Deal | Gathering, State, Move, Fact, View]):
    name = "werewolves"
    format = 2
    state_type = State
    fact_type = Fact

    def setup(self, config: Deal | Gathering, now: Instant, chance: Chance) -> Step[State, Fact]:
        if isinstance(config, Gathering):
            village = open_village(_shuffled(config.deal, chance))
            players, table = config.player_ids, Table(Seating(config.bots), config.pace)
        else:
            village = open_village(config)
            players, table = _ids(chance, "player", len(village.players)), Table()
        ids = Ids(players, _ids(chance, "card", len(village.cards)))
        builder = StepBuilder(State(village, ids, created_at=now, updated_at=now, table=table), now, chance)
        moderator.begin(builder, is_at_a_table=isinstance(config, Gathering))
        return builder.step()

    def apply(self, state: State, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Step[State, Fact]:
        _check_entitled(state, actor, move)
        builder = StepBuilder(state, now, chance)
        if isinstance(move, Undo):
            _undo(builder, move)
        elif state.status == "playing":
            _while_playing(builder, actor, move)
        else:
            _once_ended(builder, move)
        return builder.step()

    def view(self, state: State, viewer: Viewer) -> View:
        if (seat := seat_of(viewer)) is not None:
            return seat_view(state, seat)
        return master_view(state) if viewer == MASTER and not state.is_secret else public_view(state)

    def status(self, state: State) -> str:
        return UNMODERATED if state.is_secret else state.status

    def deadline(self, state: State) -> Instant | None:
        return hosting.next_deadline(state)

    def expire(self, state: State, now: Instant, chance: Chance) -> Step[State, Fact]:
        builder = StepBuilder(state, now, chance)
        moderator.keep_time(builder)
        return builder.step()

    def resume(self, state: State, now: Instant) -> State:
        return hosting.with_full_time(state, now)


def _ids(chance: Chance, kind: str, count: int) -> tuple[str, ...]:
    return tuple(chance.token(kind, index, digits=ID_DIGITS) for index in range(count))


def _shuffled(deal: Deal, chance: Chance) -> Deal:
    """Names and groups stay with the seats."""
    hands = chance.stream("deal").sample(deal.entrants, len(deal.entrants))
    pairs = zip(deal.entrants, hands, strict=True)
    return replace(
        deal, entrants=tuple(replace(one, role=hand.role, house_card=hand.house_card) for one, hand in pairs)
    )


def _check_entitled(state: State, actor: Viewer, move: Move) -> None:
    if isinstance(move, Choice | Decline):
        is_entitled = seat_of(actor) is not None
    elif isinstance(move, HandOver | Clock | Cancel | Review):
        is_entitled = actor in (MASTER, HOST)
    else:
        is_entitled = actor == MASTER and state.table.pace is None
    if not is_entitled:
        raise Refusal(Reason.NOT_YOURS_TO_MAKE, "That takes a game master, or else the seat whose choice it is.")


def _while_playing(builder: StepBuilder, actor: Viewer, move: Move) -> None:
    state = builder.state
    match move:
        case Play():
            moderator.take_play(builder, move)
        case Choice() if (seat := seat_of(actor)) is not None:
            moderator.take_choice(builder, seat, move)
        case Decline() if (seat := seat_of(actor)) is not None:
            builder.change_open_step(declined=tuple(sorted({*builder.open_step.declined, seat})))
        case Leave():
            moderator.take_out(builder, move)
        case HandOver():
            hosting.hand_over(builder, move)
        case Clock():
            hosting.run_clock(builder, move)
        case Note():
            _pin(builder, move)
        case Reset():
            village, table = open_village(deal_of(state.village)), Table(state.table.seating)
            village = replace(village, hides_interrupter=state.village.hides_interrupter)
            builder.state = replace(state, village=village, table=table, recent=(), notes={}, updated_at=builder.now)
            moderator.begin(builder, is_at_a_table=False)
        case Cancel():
            builder.state = replace(state, is_canceled=True, updated_at=builder.now)
            builder.tell([Event(EVERYONE, Ended(is_canceled=True))])
            moderator.open_next(builder)
        case _:
            raise Refusal(Reason.CANT_BE_REVIEWED, "The game can't be reviewed until it has ended.")


def _pin(builder: StepBuilder, note: Note) -> None:
    if note.seat not in range(len(builder.village.players)):
        raise Refusal(Reason.NOT_TARGETABLE, "No such player is in this game.")
    notes = {**builder.state.notes, note.seat: note.text}
    builder.state = replace(builder.state, notes={seat: text for seat, text in notes.items() if text})


def _once_ended(builder: StepBuilder, move: Move) -> None:
    status = builder.state.status
    match move:
        case Review():
            builder.state = replace(builder.state, review=move, updated_at=builder.now)
        case Reset():
            raise Refusal(Reason.CANT_BE_RESET, phrase("The game is {status}, so it can't be reset.", status=status))
        case Cancel():
            raise Refusal(
                Reason.CANT_BE_CANCELED, phrase("The game is {status}, so it can't be canceled.", status=status)
            )
        case _:
            raise Refusal(
                Reason.NO_MORE_PLAY_ALLOWED, phrase("The game is {status}, so it takes no more plays.", status=status)
            )


def _undo(builder: StepBuilder, move: Undo) -> None:
    state = builder.state
    if state.is_canceled:
        raise Refusal(Reason.NO_MORE_PLAY_ALLOWED, "The game is canceled, so nothing can be undone.")
    if move.earlier is None:
        raise Refusal(Reason.NOTHING_TO_UNDO, "No play has been made, so there is nothing to undo.")
    builder.state = replace(move.earlier, plays_made=state.plays_made, notes=state.notes)
    builder.change_table(seating=state.table.seating, news=_news_after_undo(state.table, move.earlier.table))
    builder.change_open_step(picks=kept_ballots.after_undo(state, move.earlier), extras=(), declined=())
    summon_bots(builder)
    # Only those who saw the play hear that it was taken back.
    seats = [seat for seat in range(len(state.ids.players)) if seat_view(state, seat) != seat_view(builder.state, seat)]
    screen = (SPECTATOR,) if public_view(state) != public_view(builder.state) else ()
    builder.tell([Event((MASTER, *screen, *only(seats)), Corrected())])


def _news_after_undo(now: Table, earlier: Table) -> tuple[AnyNews, ...]:
    """A handover stands, so it stays announced. If it vanished, everyone would see that a hidden play was undone."""
    since = len(now.seating.handovers) - len(earlier.seating.handovers)
    handovers = [news for news in now.news if isinstance(news, HandedOver)]
    return (*earlier.news, *handovers[-since:]) if since else earlier.news


WEREWOLVES: Final = Werewolves()

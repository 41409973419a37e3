"""A kit game as the referee runs it: the author's rules, with the bots, the timer and the host's controls."""

import hashlib
from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import Any, Final, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from parlour.core import EVERYONE, SPECTATOR, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer
from parlour.core.prompts import Channel, Outcome, Picks, Prompt, Seat, checked_picks
from parlour.core.table_game import EXTENSION_MS, Cancel, Clock, HandOver, Sitter, only, seat_of, viewer_at
from parlour.kit.game import BadOptions, Context, Game, State

BOT_PAUSE_MS: Final = 1000
"""Bots wait a little, so that people can follow."""

HANDED_OVER: Final = "handedOver"


class Reason(Enum):
    BAD_OPTIONS = auto()
    GAME_OVER = auto()
    NOT_ASKED = auto()


class Deal(Struct, frozen=True):
    sitters: tuple[Sitter, ...]
    options: Any


class Answer(Struct, frozen=True, tag="answer"):
    picks: Picks


class Timer(Struct, frozen=True):
    ends_at: Instant
    full_ms: int


class Asked(Struct, frozen=True, array_like=True):
    """How many questions a seat has had, and a digest of the one that is open."""

    count: int = 0
    digest: bytes = b""


class Session(Struct, Generic[State], frozen=True, omit_defaults=True):
    own: State
    """The game's own state."""
    seats: tuple[Seat, ...]
    asked: tuple[Asked, ...]
    seen: tuple[bytes, ...]
    """A digest of all that each seat is shown, and last of what the screen is. Only a change in it is announced."""
    bots: tuple[int, ...] = ()
    draws: int = 0
    timer: Timer | None = None
    step: int = 0
    """Rises whenever the timer starts, stops or runs out."""
    paused_at: Instant | None = None
    paused_ms: int = 0
    bots_at: Instant | None = None
    is_canceled: bool = False

    def seat_at(self, place: int | None) -> Seat | None:
        """None is the table screen."""
        return None if place is None else self.seats[place]


Rule = Callable[[Any, Context], Any]


class SessionRules(MatchRules[Deal, Session[Any], Answer | HandOver | Clock | Cancel, Any, Any]):
    format = 1
    fact_type = Any

    def __init__(self, game: Game[Any], *, has_cues: bool = True) -> None:
        self.game = game
        self._has_cues = has_cues
        self.name = game.name
        self.state_type = Session[game.state_type]  # type: ignore[name-defined]

    def setup(self, config: Deal, now: Instant, chance: Chance) -> Step[Session[Any], Any]:
        seats = tuple(sitter.name for sitter in config.sitters)
        bots = tuple(place for place, sitter in enumerate(config.sitters) if sitter.is_bot)
        empty = Session(None, seats, (Asked(),) * len(seats), (b"",) * (len(seats) + 1), bots)
        try:
            return self._run(empty, lambda _, context: self.game.setup(config.options, context), now, chance)
        except BadOptions as error:
            raise Refusal(Reason.BAD_OPTIONS, error.args[0] if error.args else "") from None

    def apply(
        self, state: Session[Any], actor: Viewer, move: Answer | HandOver | Clock | Cancel, now: Instant, chance: Chance
    ) -> Step[Session[Any], Any]:
        if self.outcome(state):
            raise Refusal(Reason.GAME_OVER, "The game is over.")
        match move:
            case Answer():
                return self._answer(state, seat_of(actor), move.picks, now, chance)
            case Clock(change="skip"):
                return self._time_up(state, now, chance)
            case Clock():
                state = _with_clock_changed(state, move.change, now)
            case HandOver():
                others = set(state.bots) - {move.seat}
                state = replace(state, bots=tuple(sorted(others | {move.seat} if move.to_bot else others)))
                # Everyone is told, because whoever gets the seat sees its secrets.
                told = Event(EVERYONE, {HANDED_OVER: state.seats[move.seat], "toBot": move.to_bot})
                return self._settled(state, (told,), now)
            case Cancel():
                state = replace(state, is_canceled=True)
        return self._settled(state, (), now)

    def view(self, state: Session[Any], viewer: Viewer) -> Any:
        return self.game.view(state.own, state.seat_at(seat_of(viewer)))

    def status(self, state: Session[Any]) -> str:
        return "over" if self.outcome(state) else "playing"

    def deadline(self, state: Session[Any]) -> Instant | None:
        times = [at for at in (state.bots_at, state.timer.ends_at if state.timer else None) if at is not None]
        return min(times) if times and state.paused_at is None else None

    def expire(self, state: Session[Any], now: Instant, chance: Chance) -> Step[Session[Any], Any]:
        is_time_up = state.timer is not None and state.timer.ends_at == self.deadline(state)
        state = replace(state, bots_at=None)
        return self._time_up(state, now, chance) if is_time_up else self._let_bots_answer(state, now, chance)

    def resume(self, state: Session[Any], now: Instant) -> Session[Any]:
        if state.paused_at is not None:
            return state
        timer = state.timer and replace(state.timer, ends_at=now + state.timer.full_ms)
        state = replace(state, timer=timer, bots_at=None if state.bots_at is None else now + BOT_PAUSE_MS)
        # Or the next move, however secret, would seem to have changed what everyone sees.
        return self._settled(state, (), now).state

    def outcome(self, state: Session[Any]) -> Outcome | None:
        return Outcome(()) if state.is_canceled else self.game.outcome(state.own)

    def prompt(self, state: Session[Any], place: int) -> Prompt | None:
        return None if self.outcome(state) else self.game.prompt(state.own, state.seats[place])

    def _answer(
        self, state: Session[Any], place: int | None, picks: Picks, now: Instant, chance: Chance
    ) -> Step[Session[Any], Any]:
        if place is None or (prompt := self.prompt(state, place)) is None:
            raise Refusal(Reason.NOT_ASKED, "Nothing is asked of you now.")
        seat, checked = state.seats[place], checked_picks(prompt, picks)
        state = _asked_anew(state, [place])
        return self._run(state, lambda own, context: self.game.apply(own, seat, checked, context), now, chance)

    def _time_up(self, state: Session[Any], now: Instant, chance: Chance) -> Step[Session[Any], Any]:
        return self._run(
            _asked_anew(replace(state, timer=None, step=state.step + 1), range(len(state.seats))),
            self.game.time_up,
            now,
            chance,
        )

    def _let_bots_answer(self, state: Session[Any], now: Instant, chance: Chance) -> Step[Session[Any], Any]:
        """Each answers the question that it has been thinking about. One that comes meanwhile gets a new pause."""
        events: list[Event[Any]] = []
        for place, asked in [(place, state.asked[place]) for place in state.bots]:
            if state.asked[place] == asked and (prompt := self.prompt(state, place)):
                luck = chance.stream("bot", place, asked.count)
                picks = self.game.bot(self.view(state, viewer_at(place)), prompt, luck)
                step = self._answer(state, place, picks, now, chance)
                state, events = step.state, [*events, *step.events]
        return self._settled(state, events, now)

    def _run(self, state: Session[Any], rule: Rule, now: Instant, chance: Chance) -> Step[Session[Any], Any]:
        clock, draws = _clock(state, now), state.draws
        context = Context(state.seats, clock - state.paused_ms, lambda: chance.stream("rules", draws))
        own = rule(state.own, context)
        if own is None:
            raise TypeError(f"a rule of {self.name} returned None, and not the new state")
        # Only a step that used luck counts, so moves that need none can come in any order.
        state = replace(state, own=own, draws=draws + ("random" in vars(context)))
        if (full_ms := context._timer_ms) is not None:
            timer = Timer(clock + full_ms, full_ms) if full_ms else None
            state = replace(state, timer=timer, step=state.step + 1)
        events = [
            Event(EVERYONE if seats is None else only(map(state.seats.index, seats)), msgspec.to_builtins(fact))
            for seats, fact in context._told
        ]
        return self._settled(state, events, now)

    def _settled(self, state: Session[Any], events: Sequence[Event[Any]], now: Instant) -> Step[Session[Any], Any]:
        """Numbers the new questions, sets the bots' time, and adds an event for those who now see something else."""
        places, outcome = range(len(state.seats)), self.outcome(state)
        prompts = [None if outcome else self.game.prompt(state.own, seat) for seat in state.seats]
        asked = tuple(map(_numbered, state.asked, prompts))
        bots_at = None
        if any(prompts[place] for place in state.bots):
            bots_at = state.bots_at or _clock(state, now) + BOT_PAUSE_MS
        if outcome:
            state = replace(state, timer=None, paused_at=None)
        if not self._has_cues:
            return Step(replace(state, asked=asked, bots_at=bots_at), tuple(events))
        public = (state.timer, state.paused_at, outcome)
        seen = tuple(
            _digest((self.game.view(state.own, seat), channels_of(self.game, state, seat), question, public))
            for seat, question in zip((*state.seats, None), (*asked, None), strict=True)
        )
        viewers = (*only(places), SPECTATOR)
        changed = tuple(viewer for viewer, old, new in zip(viewers, state.seen, seen, strict=True) if old != new)
        cue = (Event(changed, None),) if changed else ()
        return Step(replace(state, asked=asked, seen=seen, bots_at=bots_at), (*events, *cue))


def _clock(state: Session[Any], now: Instant) -> Instant:
    return now if state.paused_at is None else state.paused_at


def _with_clock_changed(state: Session[Any], change: str, now: Instant) -> Session[Any]:
    timer = state.timer
    if change == "extend" and timer:
        return replace(state, timer=Timer(timer.ends_at + EXTENSION_MS, timer.full_ms + EXTENSION_MS))
    if change == "pause":
        return replace(state, paused_at=_clock(state, now))
    if change == "resume" and state.paused_at is not None:
        lost = now - state.paused_at
        timer = timer and replace(timer, ends_at=timer.ends_at + lost)
        return replace(state, timer=timer, bots_at=None, paused_at=None, paused_ms=state.paused_ms + lost)
    return state


def _asked_anew(state: Session[Any], places: Sequence[int]) -> Session[Any]:
    """Whatever these seats are asked next is a new question, even if it looks like the last."""
    return replace(state, asked=tuple(Asked(one.count) if at in places else one for at, one in enumerate(state.asked)))


def _numbered(before: Asked, prompt: Prompt | None) -> Asked:
    if prompt is None:
        return Asked(before.count)
    digest = _digest(prompt)
    return before if digest == before.digest else Asked(before.count + 1, digest)


def _digest(value: object) -> bytes:
    return hashlib.blake2b(msgspec.json.encode(value, order="deterministic"), digest_size=8).digest()


def channels_of(game: Game[Any], state: Session[Any], seat: Seat | None) -> Sequence[Channel]:
    """The game is not asked about the table screen, so that no slip of its author's can put private talk on a TV."""
    if seat is None:
        first, *others = ([channel.name for channel in channels_of(game, state, one)] for one in state.seats)
        return [Channel(name, can_say=False) for name in first if all(name in names for names in others)]
    channels = game.channels(state.own, seat)
    if not all(isinstance(channel, Channel) for channel in channels):
        raise TypeError(f"channels() must return a list of Channel, not {channels!r}")
    return channels

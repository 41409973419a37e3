"""One observer of a game: all that he may know, beside all that he is sent."""

from functools import cache
from typing import NamedTuple

from msgspec.json import encode

from parlour.core import SPECTATOR, Refusal
from parlour.core.table_game import HandOver, viewer_at
from parlour.games.werewolves.api.wire import seat_answers
from parlour.games.werewolves.api.wire.errors import explain
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import Undo
from parlour.games.werewolves.rules.model.play import Choice, Target
from tests.games.werewolves.oracle import Oracle

OUT_OF_TURN = (
    Choice("eat", "werewolves", (Target(0),)),
    Choice("use-potion", targets=(Target(1, extras=("heal",)),)),
    Choice("vote", extras=("another-vote",)),
    Choice("suspect", targets=(Target(2),)),
)


class Learned(NamedTuple):
    fact: object
    at: int
    turn: int
    events_before: int


class Witness:
    def __init__(self, seat, chance, double=None):
        self.seat, self.chance, self.oracle = seat, chance, Oracle(seat)
        self.viewer = SPECTATOR if seat is None else viewer_at(seat)
        self.learned = []
        self.events = []
        """Each with its time. An event's number is its place here."""
        self.answers = {}
        """By the number of his last event: his view, and the errors that his probes get."""
        self._saw_play = []
        self._view = self._sent = None
        self._double = double
        self.has_parted = False
        """Whether he may know something that his double in the twin game does not, so that the rest proves nothing."""

    def watch(self, before, step, now, move, choices, history):
        state = step.state
        facts = self._facts(before, step, move, choices, history)
        if self._double:
            self.has_parted = facts != [one.fact for one in self._double.learned[len(self.learned) :][: len(facts)]]
        self.learned += [Learned(fact, now, state.village.turn, len(self.events)) for fact in facts]
        told = [event.fact for event in step.events if event.reaches(self.viewer)]
        assert facts or not told or state.table.pace, f"{self.viewer} has learned nothing, yet is told {told}"
        self.events += [(now, encode(seat_answers.notice(state.ids, notice))) for notice in told]
        answers = self._answers(state)
        assert self.answers.setdefault(len(self.events), answers) == answers, f"a silent change for {self.viewer}"

    def _facts(self, before, step, move, choices, history):
        oracle, state = self.oracle, step.state
        facts = [] if before else list(oracle.at_the_deal(state.village))
        for made in choices:
            facts += oracle.of_a_choice(*made)
        facts += oracle.of_a_glimpse(step.events)
        if history:
            facts += oracle.of_a_play(before.village, state.village, history, has_master=not state.table.pace)
            self._saw_play.append(False)
        facts += oracle.of_the_scene(state)
        if isinstance(move, Undo):
            return ["taken back", *facts] if self._saw_play.pop() or facts else []
        if facts and self._saw_play:
            self._saw_play[-1] = True
        return [*facts, move] if isinstance(move, HandOver) else facts

    def _answers(self, state):
        view = WEREWOLVES.view(state, self.viewer)
        if view != self._view:  # most steps change nothing for him
            shape = seat_answers.table if self.seat is None else seat_answers.seat
            self._view, self._sent = view, encode(shape(state.ids, view))
        return self._sent, [] if self.seat is None else [self._try(state, one) for one in _probes(view)]

    def _try(self, state, choice):
        try:
            WEREWOLVES.apply(state, self.viewer, choice, 1, self.chance)
        except Refusal as refusal:
            return _error_body(refusal.reason, refusal.cause)
        return "accepted"


@cache
def _error_body(reason, cause):
    return explain(Refusal(reason, cause), cause).body


def _probes(view):
    ask = view.ask
    if ask is None or ask.action == "suspect":
        return OUT_OF_TURN
    if ask.source == "all":
        return [Choice(ask.action, extras=("another-vote",)), Choice(ask.action, targets=(Target(view.mind.seat),))]
    # The prompt itself lists the legal targets, so one of them is enough.
    seats = [*ask.targets[:1], *(seat for seat in range(len(view.public.players) + 1) if seat not in ask.targets)]
    extras = {"eat": ["infect"], "use-potion": ["heal", "poison"]}.get(ask.action, [])
    targets = [*map(Target, seats), *(Target(seat, (name,)) for name in extras for seat in ask.targets)]
    return [Choice(ask.action), Choice(ask.action, card=9), *(Choice(ask.action, targets=(one,)) for one in targets)]

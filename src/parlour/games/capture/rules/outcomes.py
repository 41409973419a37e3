"""What came of an action that counted. It follows from the round's public effects, so it gives no secret away."""

from typing import Literal, TypeAlias, TypeVar

from parlour.games.capture.rules.facts import Found, GotReady, Grapped, Intercepted, Lost, Passed, Pushed, Resolved
from parlour.games.capture.rules.ground import Action, Ground, PlayerId
from parlour.games.capture.rules.receipts import Verdict

Outcome: TypeAlias = Literal[
    "pushed",
    "passed",
    "grapped",
    "intercepted",
    "received",
    "found",
    "got-ready",
    "observed",
    "idle",
    "voided",
    "no-flag",
    "not-caught",
    "pass-intercepted",
    "beaten",
    "own-flag",
    "flag-passed",
    "flag-dropped",
    "wrong-target",
    "nothing-came",
    "already-ready",
]
Explained: TypeAlias = tuple[Outcome, PlayerId | None]
"""With the other player who had a hand in it."""

T = TypeVar("T")


class Aftermath:
    def __init__(self, ground: Ground, report: Resolved) -> None:
        self._ground, self._effects = ground, report.effects
        self._pushers = {push.target: push.player for push in report.effects if isinstance(push, Pushed)}
        self._pass, self._interception = self._first(Passed), self._first(Intercepted)
        self._grap, self._loss, self._find = self._first(Grapped), self._first(Lost), self._first(Found)
        let_go = self._pass or self._loss
        kept = None if self._find else report.holder
        self._holder = let_go.player if let_go else self._grap.target if self._grap else kept
        """At the start of the round."""

    def explain(self, counted: Verdict) -> Explained:
        player, action = counted.player, counted.action
        if action is Action.PUSH:
            return "pushed", counted.target
        if action in (Action.OBSERVE, Action.NOTHING):
            return "observed" if action is Action.OBSERVE else "idle", None
        if player in self._pushers:
            return "voided", self._pushers[player]
        if action is Action.PASS:
            return self._of_pass(player, counted.target)
        if action is Action.GRAP:
            return self._of_grap(player, counted.target)
        if action is Action.CATCH:
            return self._of_catch(player)
        return "got-ready" if GotReady(player) in self._effects else "already-ready", None

    def _of_pass(self, player: PlayerId, target: PlayerId | None) -> Explained:
        if player != self._holder:
            return "no-flag", None
        if self._interception:
            return "pass-intercepted", self._interception.player
        return "not-caught" if self._loss else "passed", target

    def _of_grap(self, player: PlayerId, target: PlayerId | None) -> Explained:
        grapper, holder = self._ground.seated(player), self._ground.seated(self._holder)
        receiver = self._pass.target if self._pass else None
        if not (grapper and holder) or target not in (holder.id, receiver):
            return "wrong-target", target
        if not self._ground.opposed(grapper, holder):
            return "own-flag", holder.id
        if taker := self._interception if target == receiver else self._grap:
            if taker.player != player:
                return "beaten", taker.player
            return "intercepted" if self._pass else "grapped", target
        return "flag-passed" if self._pass else "flag-dropped", target

    def _of_catch(self, player: PlayerId) -> Explained:
        if self._pass and self._pass.target == player:
            cut_off = self._interception
            return ("pass-intercepted", cut_off.player) if cut_off else ("received", self._pass.player)
        if self._find:
            return ("found", None) if self._find.player == player else ("beaten", self._find.player)
        return "nothing-came", None

    def _first(self, kind: type[T]) -> T | None:
        return next((effect for effect in self._effects if isinstance(effect, kind)), None)

"""One game of the lab: the rules of any competition, played tick by tick."""

from collections.abc import Mapping
from typing import Final, NamedTuple, Protocol, cast

from msgspec import Struct

from parlour.core import Refusal
from parlour.core.local import BaseLocalMatch
from parlour.games.capture.lab import protocol
from parlour.games.capture.lab.network import NETWORKS, Faults
from parlour.games.capture.lab.post import Post
from parlour.games.capture.lab.protocol import Answer, End, Line, Refused, Seen, Start, Tick
from parlour.games.capture.lab.seat import Seat
from parlour.games.capture.replays.format import Replay, replay_of
from parlour.games.capture.replays.trace import Cause, Crash, PlayerRound, RoundTrace, Tally, Trace
from parlour.games.capture.rules import AIMED, COMPETITION, Act, Action, Player, PlayerId, Settings
from parlour.games.capture.rules.facts import Resolved
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.moves import Fixture
from parlour.games.capture.rules.outcomes import Aftermath
from parlour.games.capture.rules.receipts import Verdict

ROUNDS_DOWN: Final = 3

_TEAMS: Final = ("a", "b")
_MOST_MISSED_STARTS: Final = 3
_MOST_ERRORS: Final = 8


class Conditions(Struct, frozen=True):
    network: str = "calm"
    rounds: int = 100
    players: int = 5
    ticks: int = 6
    budget: float | None = None
    """The seconds that one player may keep the lab waiting in a whole game."""


class Failure(NamedTuple):
    cause: Cause
    detail: str
    final: bool = False
    """He is not started again."""


class Players(Protocol):
    """Whatever runs the players' code."""

    def start(self, seat: Seat) -> None: ...

    def ask(self, lines: Mapping[Seat, Line], seconds: float) -> Mapping[Seat, Answer | Failure]:
        """Sends each his line, and waits for them all."""

    def kill(self, seat: Seat) -> None: ...

    def stderr(self, seat: Seat) -> str:
        """What he has written there since the last call."""


class Game:
    """With `swapped`, each team gets the kick-off, the seeds and the luck that the other had with this seed."""

    def __init__(self, players: Players, conditions: Conditions, seed: int, *, swapped: bool = False) -> None:
        self._players = players
        self._conditions = conditions
        self._teams = [
            [Seat(f"{team}{number}", team, side, number) for number in range(conditions.players)]
            for side, team in enumerate(_TEAMS)
        ]
        self._seats = {seat.id: seat for team in self._teams for seat in team}
        self._mates = {
            seat: {mate.id: mate for mate in team if mate is not seat} for team in self._teams for seat in team
        }
        teams = tuple(Team(team[0].team, "", roster=tuple(seat.id for seat in team)) for team in self._teams)
        fixture = Fixture("lab", teams[:: -1 if swapped else 1], Settings(conditions.rounds), conditions.players, 0)
        self._match = BaseLocalMatch(COMPETITION, fixture, seed)
        self._trace = Trace(conditions.network, seed, swapped, conditions.ticks, (Tally(), Tally()))
        self._faults = Faults(NETWORKS[conditions.network], self._match.chance, conditions.players, conditions.ticks)
        self._post = Post(self._faults, self._trace)
        self._round = self._tick = 0

    def play(self, names: tuple[str, str]) -> Replay:
        for self._round in range(self._conditions.rounds):  # noqa: B020
            self._play_round()
        self._end()
        return replay_of(self._match, dict(zip(_TEAMS, names, strict=True)), self._trace)

    def _play_round(self) -> None:
        for seat in self._seats.values():
            seat.seen = []
            seat.notes = PlayerRound(down=not seat.is_running and seat.starts_in != self._round)
        notes = {seat.id: seat.notes for seat in self._seats.values()}
        self._trace.rounds.append(RoundTrace(notes, cut_off=self._faults.cut_off(self._round)))
        self._tick = 0
        self._start([seat for seat in self._seats.values() if seat.starts_in == self._round])

        kill = self._faults.kill(self._round)
        for self._tick in range(self._conditions.ticks):  # noqa: B020
            if kill and kill[0] == self._tick:
                for victim in (team[kill[1]] for team in self._teams if team[kill[1]].is_running):
                    self._crash(victim, Failure("killed", "was killed by the lab"))
            self._play_tick()
        self._resolve()

    def _resolve(self) -> None:
        ground = self._match.state
        self._match.wait()
        report = next(event.fact for event in reversed(self._match.log) if isinstance(event.fact, Resolved))
        aftermath = Aftermath(ground, report)
        for seat in self._seats.values():
            notes = seat.notes
            notes.stderr = self._players.stderr(seat)
            if notes.action:
                notes.outcome, notes.other = aftermath.explain(Verdict(seat.id, "counted", notes.action, notes.target))

    def _start(self, seats: list[Seat]) -> None:
        for seat in seats:
            self._players.start(seat)
            seat.is_running, seat.errors, seat.notes.restarted = True, [], self._round > 0
        answers = self._players.ask({seat: self._start_line(seat) for seat in seats}, protocol.START_SECONDS)
        for seat in seats:
            answer = answers[seat]
            if isinstance(answer, Failure):
                seat.missed_starts += answer.cause == "timeout"
                # One who never answers would otherwise hold a game up for five minutes.
                self._crash(seat, answer._replace(final=answer.final or seat.missed_starts == _MOST_MISSED_STARTS))
                continue
            seat.missed_starts = 0
            if answer:
                self._refuse(seat, "the answer to start is {}: act and send at a tick")

    def _start_line(self, seat: Seat) -> Start:
        host_or_guest = cast(int, self._match.state.side_of(seat.team))
        return Start(
            me=seat.id,
            mates=list(self._mates[seat]),
            opponents=[opponent.id for opponent in self._teams[1 - seat.side]],
            rounds=self._conditions.rounds,
            ticks=self._conditions.ticks,
            seed=self._match.chance.stream("player", host_or_guest, seat.number).getrandbits(31),
            restarted=self._round > 0,
        )

    def _play_tick(self) -> None:
        ground, now = self._match.state, self._round * self._conditions.ticks + self._tick
        field = {player.id: player for player in ground.players}
        lines: dict[Seat, Line] = {}
        for seat in self._seats.values():
            inbox, me = self._post.deliver(now, seat), field[seat.id]
            if seat.is_running:
                has_flag, acted = ground.holder == seat.id, me.action is not None
                lines[seat] = Tick(self._round, self._tick, me.stance, has_flag, acted, inbox, seat.seen, seat.errors)
                seat.seen, seat.errors = [], []
        answers = self._players.ask(lines, protocol.TICK_SECONDS)
        for seat in lines:  # in the seats' order, whoever answered first
            answer = answers[seat]
            if isinstance(answer, Failure):
                self._crash(seat, answer)
            elif answer:
                self._carry_out(seat, answer, now)

    def _carry_out(self, seat: Seat, answer: Answer, now: int) -> None:
        for error in protocol.unknown_fields(answer):
            self._refuse(seat, error)
        if "action" in answer:
            try:
                self._act(seat, *protocol.read_action(answer))
            except Refused as refused:
                self._refuse(seat, str(refused))
        if isinstance(messages := answer.get("send", []), list):
            self._send(seat, messages, now)
        else:
            self._refuse(seat, f"send is a list of messages, not {protocol.quoted(messages)}")

    def _send(self, seat: Seat, messages: list[object], now: int) -> None:
        mates = self._mates[seat]
        if len(messages) > protocol.MOST_MESSAGES:
            self._refuse(seat, f"only the first {protocol.MOST_MESSAGES} messages of a tick are sent")
        for message in messages[: protocol.MOST_MESSAGES]:
            try:
                to, body = protocol.read_message(message, mates)
            except Refused as refused:
                self._refuse(seat, str(refused))
            else:
                self._post.send(now, seat, mates[to], body)

    def _act(self, seat: Seat, action: Action, target: PlayerId | None) -> None:
        # The rules let an OBSERVE be repeated, for the actions that it shows. Here it shows none.
        if seat.notes.action:
            raise Refused(f"the player has already entered {seat.notes.action} in this round")
        try:
            self._match.apply(seat.team, Act(seat.id, action, target))
        except Refusal as refusal:
            raise Refused(refusal.cause) from None
        seat.notes.action, seat.notes.tick = action, self._tick
        if action in AIMED and target:
            seat.notes.target, seat.seen = target, [self._sight(target)]
        elif action is Action.OBSERVE:
            seat.seen = [self._sight(one.id) for side in (seat.side, 1 - seat.side) for one in self._teams[side]]

    def _sight(self, player: PlayerId) -> Seen:
        ground = self._match.state
        return Seen(player, cast(Player, ground.seated(player)).stance, ground.holder == player)

    def _refuse(self, seat: Seat, error: str) -> None:
        self._trace.tallies[seat.side].refused += 1
        for errors in (seat.errors, seat.notes.errors):
            if len(errors) < _MOST_ERRORS and error not in errors:
                errors.append(error)

    def _crash(self, seat: Seat, failure: Failure) -> None:
        self._players.kill(seat)
        seat.is_running, seat.starts_in = False, None if failure.final else self._round + ROUNDS_DOWN
        detail = failure.detail + ", and is not started again" * failure.final
        seat.notes.crash = Crash(self._tick, failure.cause, detail)
        tally = self._trace.tallies[seat.side]
        if failure.cause == "killed":
            tally.killed += 1
        else:
            tally.crashes += 1

    def _end(self) -> None:
        scores = {team.id: team.score for team in self._match.state.teams}
        lines: dict[Seat, Line] = {
            seat: End(scores[seat.team], scores[_TEAMS[1 - seat.side]], seat.errors)
            for seat in self._seats.values()
            if seat.is_running
        }
        self._players.ask(lines, protocol.TICK_SECONDS)  # nothing that a player does now can matter
        for seat in lines:
            seat.notes.stderr += self._players.stderr(seat)

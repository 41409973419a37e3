"""A ground from its opening to its end."""

from typing import Final, TypeAlias, assert_never

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Game, Instant, Refusal, Step, Viewer
from parlour.games.capture.rules import views
from parlour.games.capture.rules.acting import act, own_side
from parlour.games.capture.rules.facts import Ended, Fact, Started, Withdrawn
from parlour.games.capture.rules.ground import ADMIN, Ground, Kind, Player, PlayerId, Stance, Status, Team, TeamId
from parlour.games.capture.rules.moves import Act, Config, End, Join, Move, Reason, Turn, Withdraw
from parlour.games.capture.rules.resolving import resolve

Outcome: TypeAlias = Step[Ground, Fact]


class CaptureTheCode(Game[Config, Ground, Move, Fact, views.View]):
    """The rules of one kind of ground."""

    format = 1
    state_type = Ground
    fact_type = Fact

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.name = f"ctc-{kind}"

    def setup(self, config: Config, now: Instant, chance: Chance) -> Outcome:
        host = config.host
        require_players(host.name, host.players)
        ground = Ground(self.kind, config.settings, Status.OPEN, (Team(host.id, host.name),))
        return _start(ground, (host.players,), chance) if self.kind is Kind.TRAINING else Step(ground)

    def apply(self, state: Ground, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Outcome:
        match move:
            case Act():
                return act(state, actor, move)
            case Join():
                return _join(state, move, now, chance)
            case Turn():
                return _turn(state, actor, chance)
            case Withdraw():
                return _withdraw(state, actor, move)
            case End():
                return _end_early(state, actor)
            case _:
                assert_never(move)

    def view(self, state: Ground, viewer: Viewer) -> views.View:
        return views.view(state, viewer)

    def status(self, state: Ground) -> str:
        return state.status.value

    def deadline(self, state: Ground) -> Instant | None:
        return state.ends_at

    def expire(self, state: Ground, now: Instant, chance: Chance) -> Outcome:
        if state.ends_at is None:
            return Step(state)
        # Counted from the last deadline and not from now, so a late timer doesn't shift the rounds that follow.
        return _close_round(_timed_from(state, state.ends_at), chance)

    def resume(self, state: Ground, now: Instant) -> Ground:
        return state if state.ends_at is None else _timed_from(state, now)


TRAINING: Final = CaptureTheCode(Kind.TRAINING)
COMPETITION: Final = CaptureTheCode(Kind.COMPETITION)
GAMES: Final = (TRAINING, COMPETITION)


def require_players(team_name: str, players: tuple[PlayerId, ...]) -> None:
    if not players:
        raise Refusal(Reason.NO_PLAYERS, f"team {team_name} has no players")


def _timed_from(ground: Ground, start: Instant) -> Ground:
    return replace(ground, ends_at=start + ground.settings.round_millis)


def _join(ground: Ground, move: Join, now: Instant, chance: Chance) -> Outcome:
    host, challenger = ground.teams[0], move.challenger
    require_players(challenger.name, challenger.players)
    if ground.status is not Status.OPEN:
        raise Refusal(Reason.NOT_OPEN, f"the {ground.kind} is not open: it is {ground.status}")
    if challenger.id == host.id:
        raise Refusal(Reason.OWN_COMPETITION, "a team can't join its own competition")
    require_players(host.name, move.host_players)
    ground = replace(ground, teams=(host, Team(challenger.id, challenger.name)))
    return _start(_timed_from(ground, now), (move.host_players, challenger.players), chance)


def _start(ground: Ground, rosters: tuple[tuple[PlayerId, ...], ...], chance: Chance) -> Outcome:
    players = tuple(Player(player, side) for side, roster in enumerate(rosters) for player in roster)
    holder = chance.stream("first holder").choice(players).id
    started = replace(ground, status=Status.RUNNING, players=players, holder=holder)
    return Step(started, (Event(EVERYONE, Started(rosters, holder)),))


def _turn(ground: Ground, team: Viewer, chance: Chance) -> Outcome:
    own_side(ground, team)
    if ground.kind is not Kind.TRAINING:
        raise Refusal(Reason.NOT_A_TRAINING, "only the clock ends a competition's rounds")
    return Step(ground) if ground.status is Status.OVER else _close_round(ground, chance)


def _close_round(ground: Ground, chance: Chance) -> Outcome:
    ground, report = resolve(ground, chance)
    if ground.round < ground.settings.rounds:
        return Step(ground, (Event(EVERYONE, report),))
    end = _finish(ground, _leader(ground), early=False)
    return Step(end.state, (Event(EVERYONE, report), *end.events))


def _leader(ground: Ground) -> TeamId | None:
    best, *others = sorted(ground.teams, key=lambda team: -team.score)
    return best.id if best.score > (others[0].score if others else 0) else None


def _withdraw(ground: Ground, team: Viewer, move: Withdraw) -> Outcome:
    side = own_side(ground, team)
    gone = tuple(
        player.id
        for player in ground.players
        if player.side == side and player.id in move.players and player.stance is not Stance.UNKNOWN
    )
    if not gone or ground.status is not Status.RUNNING:
        return Step(ground)
    flag_lost = ground.holder in gone
    players = tuple(Player(each.id, side, Stance.UNKNOWN) if each.id in gone else each for each in ground.players)
    after = replace(ground, players=players, holder=None if flag_lost else ground.holder)
    return Step(after, (Event(EVERYONE, Withdrawn(gone, flag_lost)),))


def _end_early(ground: Ground, actor: Viewer) -> Outcome:
    if actor != ADMIN:
        own_side(ground, actor)
    if ground.status is Status.OVER:
        return Step(ground)
    left_standing = None if actor == ADMIN else next((team.id for team in ground.teams if team.id != actor), None)
    return _finish(ground, left_standing, early=True)


def _finish(ground: Ground, winner: TeamId | None, *, early: bool) -> Outcome:
    players = tuple(Player(player.id, player.side, player.stance) for player in ground.players)
    over = replace(ground, status=Status.OVER, players=players, ends_at=None, winner=winner)
    return Step(over, (Event(EVERYONE, Ended(winner, early)),))

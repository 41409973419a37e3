"""A ground from its opening to its end."""

from typing import Final, TypeAlias, assert_never

from msgspec.structs import replace

from parlour.core import EVERYONE, Chance, Event, Instant, MatchRules, Refusal, Step, Viewer
from parlour.games.capture.rules import views
from parlour.games.capture.rules.acting import act, check_round, own_side
from parlour.games.capture.rules.facts import Ended, Fact, Withdrawn
from parlour.games.capture.rules.ground import ADMIN, Ground, Kind, Player, Stance, Status, TeamId
from parlour.games.capture.rules.house import Orders, house_orders
from parlour.games.capture.rules.moves import Act, Config, End, Fixture, Join, Move, Reason, Turn, TurnedDown, Withdraw
from parlour.games.capture.rules.opening import book_ground, join, open_ground
from parlour.games.capture.rules.receipts import note_refusal, receipts_of
from parlour.games.capture.rules.resolving import resolve

Outcome: TypeAlias = Step[Ground, Fact]


class CaptureTheCode(MatchRules[Config | Fixture, Ground, Move, Fact, views.View]):
    """The rules of one kind of ground."""

    format = 1
    state_type = Ground
    fact_type = Fact

    def __init__(self, kind: Kind) -> None:
        self.kind = kind
        self.name = f"ctc-{kind}"

    def setup(self, config: Config | Fixture, now: Instant, chance: Chance) -> Outcome:
        if isinstance(config, Fixture):
            return book_ground(config, now, chance)
        return open_ground(self.kind, config, now, chance)

    def apply(self, state: Ground, actor: Viewer, move: Move, now: Instant, chance: Chance) -> Outcome:
        match move:
            case Act():
                return act(state, actor, move, now)
            case TurnedDown():
                return note_refusal(state, actor, move, now)
            case Join():
                return join(state, move, now, chance)
            case Turn():
                return _turn(state, actor, move, chance)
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
        if state.status is Status.OPEN:
            return _forfeit_absent(state)
        # Counted from the last deadline and not from now, so a late timer doesn't shift the rounds that follow.
        timed = replace(state, closed_at=state.ends_at, ends_at=state.ends_at + state.settings.round_millis)
        return _close_round(timed, chance)

    def resume(self, state: Ground, now: Instant) -> Ground:
        if state.ends_at is None:
            return state
        waits = state.booking if state.status is Status.OPEN else None
        return replace(state, ends_at=now + (waits.check_in_millis if waits else state.settings.round_millis))


TRAINING: Final = CaptureTheCode(Kind.TRAINING)
COMPETITION: Final = CaptureTheCode(Kind.COMPETITION)
GAMES: Final = (TRAINING, COMPETITION)


def _turn(ground: Ground, team: Viewer, move: Turn, chance: Chance) -> Outcome:
    own_side(ground, team)
    if ground.kind is not Kind.TRAINING:
        raise Refusal(Reason.NOT_A_TRAINING, "only the clock ends a competition's rounds")
    check_round(ground, move.round)
    return Step(ground) if ground.status is Status.OVER else _close_round(ground, chance)


def _close_round(ground: Ground, chance: Chance) -> Outcome:
    ground = _with_house_orders(ground, chance)
    after, report = resolve(ground, chance)
    events = (Event(EVERYONE, report), *receipts_of(ground))
    end = Step(after) if after.round < after.settings.rounds else _finish(after, _leader(after), early=False)
    return Step(end.state, (*events, *end.events), chapter=report.round)


def _with_house_orders(ground: Ground, chance: Chance) -> Ground:
    orders: Orders = {}
    for team in ground.teams:
        if team.house:
            orders |= house_orders(team.house, views.view(ground, team.id), chance.stream(team.id, ground.round))
    players = (
        replace(one, action=orders[one.id][0], target=orders[one.id][1]) if one.id in orders else one
        for one in ground.players
    )
    return replace(ground, players=tuple(players)) if orders else ground


def _forfeit_absent(ground: Ground) -> Outcome:
    absent = tuple(side for side in (0, 1) if side not in ground.present)
    return _finish(ground, next((ground.teams[side].id for side in ground.present), None), early=True, absent=absent)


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
    # A challenge can be declined or taken back at no cost.
    forfeits = actor != ADMIN and (ground.status is Status.RUNNING or ground.booking is not None)
    left_standing = next((team.id for team in ground.teams if forfeits and team.id != actor), None)
    return _finish(ground, left_standing, early=True)


def _finish(ground: Ground, winner: TeamId | None, *, early: bool, absent: tuple[int, ...] = ()) -> Outcome:
    players = tuple(
        Player(player.id, player.side, player.stance, late_for=player.late_for) for player in ground.players
    )
    over = replace(ground, status=Status.OVER, players=players, ends_at=None, winner=winner)
    return Step(over, (Event(EVERYONE, Ended(winner, early, absent)),))

"""Capture the Code as a kit game, for `parlour match` and `parlour.envs`. Its rules are the server's."""

from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec.structs import asdict

from parlour.core import SPECTATOR, Chance
from parlour.games.capture.rules import COMPETITION, Act, Action, Ground, Rounds, Settings, Stance, Status, View
from parlour.games.capture.rules.ground import Team
from parlour.games.capture.rules.house import house_orders
from parlour.games.capture.rules.moves import Fixture
from parlour.kit import BadOptions, Channel, Choice, Context, Game, Outcome, Picks, Prompt, Seat, Struct, replace

_TEAMS: Final = ("a", "b")
_ON_THE_GROUND: Final = ("getready",)


class Options(Struct, frozen=True):
    rounds: Rounds = 30


class State(Struct, frozen=True):
    ground: Ground
    seed: bytes


class PlayersView(View, frozen=True):
    me: Seat | None


class CaptureTheCode(Game[State]):
    """Two teams fight for one flag. After each round, the team that holds it scores a point.

    In a round everyone enters one action, and all take effect together. `push` knocks a player down, who loses his
    action and the flag; the pusher falls too, and both must then spend a round on `getready`. `pass` gives the flag to
    a player who does `catch`, unless an opponent does `grap` on that player. `grap` on a holder who keeps the flag
    takes it. A lost flag goes to someone who does `catch`. `observe` shows your team what the other did last round.
    """

    name = "capture-the-code"
    title = "Capture the Code"
    min_seats, max_seats = 2, 40
    state_type = State
    options_type = Options

    def setup(self, options: Options, context: Context) -> State:
        """The teams sit in turn."""
        size, odd = divmod(len(context.seats), 2)
        if odd:
            raise BadOptions("capture-the-code takes an even number of seats")
        teams = tuple(Team(team, team, roster=tuple(context.seats[side::2])) for side, team in enumerate(_TEAMS))
        fixture, seed = (
            Fixture("offline", teams, Settings(options.rounds, sealed=True), size, 0),
            context.random.randbytes(16),
        )
        return State(COMPETITION.setup(fixture, 0, Chance(seed)).state, seed)

    def prompt(self, state: State, seat: Seat) -> Prompt | None:
        me = state.ground.seated(seat)
        if me is None or me.action:
            return None
        if me.stance is not Stance.READY:
            return Prompt("act", [Choice("action", _ON_THE_GROUND)])
        aimed = [
            f"{verb} {one.id}" for verb in ("grap", "push", "pass") for one in state.ground.players if one is not me
        ]
        return Prompt("act", [Choice("action", ["catch", "nothing", "observe", *aimed])])

    def apply(self, state: State, seat: Seat, picks: Picks, context: Context) -> State:
        verb, _, target = picks["action"][0].partition(" ")
        move, chance = Act(seat, Action(verb.upper()), target or None), Chance(state.seed)
        ground = COMPETITION.apply(state.ground, _team_of(state.ground, seat), move, 0, chance).state
        if all(player.action for player in ground.players):
            ground = COMPETITION.expire(ground, 0, chance).state
        return replace(state, ground=ground)

    def view(self, state: State, seat: Seat | None) -> PlayersView:
        seen = COMPETITION.view(state.ground, _team_of(state.ground, seat) if seat else SPECTATOR)
        return PlayersView(**asdict(seen), me=seat)

    def outcome(self, state: State) -> Outcome | None:
        ground = state.ground
        if ground.status is not Status.OVER:
            return None
        teams = {player.id: ground.teams[player.side] for player in ground.players}
        return Outcome(
            [seat for seat, team in teams.items() if team.id == ground.winner],
            scores={seat: team.score for seat, team in teams.items()},
            sides={seat: team.id for seat, team in teams.items()},
        )

    def channels(self, state: State, seat: Seat) -> Sequence[Channel]:
        return [Channel(f"team-{_team_of(state.ground, seat)}")]

    def bot(self, view: PlayersView, prompt: Prompt, random: Random) -> Picks:
        """Its part of the house bot `shield`. Team-mates agree on the plan, since each draws it by the round."""
        orders = house_orders("shield", view, Random(view.scoreboard.round))
        action, target = orders[str(view.me)]
        return {"action": [f"{action.lower()} {target}" if target else action.lower()]}

    def text(self, view: PlayersView) -> str:
        board = view.scoreboard
        lines = [f"Round {board.round + 1} of {board.settings.rounds}."]
        for side, team in enumerate(board.teams):
            lines.append(f"{'Your team' if side == view.side else f'Team {team.id}'} has {team.score} points:")
            for one in (one for one in view.observed or view.players if one.side == side):
                notes = [one.stance.lower(), "has the flag" * one.has_flag, (one.action or "").lower()]
                lines.append(f"  {one.id}{' (you)' * (one.id == view.me)}: {', '.join(filter(None, notes))}")
        return "\n".join(lines)

    def features(self, view: PlayersView) -> Sequence[float]:
        board = view.scoreboard
        ours, theirs = (team.score for team in board.teams[:: -1 if view.side else 1])
        numbers: list[float] = [board.round / board.settings.rounds, (ours - theirs) / board.settings.rounds]
        for one in view.observed or view.players:
            numbers += [
                one.side == view.side,
                one.stance is Stance.READY,
                one.has_flag,
                one.has_flag and one.id == view.me,
            ]
            numbers += [one.action is action for action in Action]
        return numbers


def _team_of(ground: Ground, seat: Seat) -> str:
    return next(ground.teams[player.side].id for player in ground.players if player.id == seat)

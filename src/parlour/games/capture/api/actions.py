"""The routes by which a player looks and acts."""

from functools import partial

from msgspec import UNSET

from parlour.core import Refusal
from parlour.games.capture import records
from parlour.games.capture.api.answers import ActionResult, PlayerState
from parlour.games.capture.api.callers import caller_and_ground, found
from parlour.games.capture.api.requests import ActionQuery, action_named, canonical_id
from parlour.games.capture.api.routing import ERROR_STATUSES, TEAM, ground_route
from parlour.games.capture.rules import (
    Act,
    Action,
    Bystander,
    CaptureTheCode,
    Ground,
    PlayerId,
    Status,
    TeamId,
    TurnedDown,
    act,
    look,
    observe,
    own_player,
    target_of,
)
from parlour.referee import Transaction, current_time
from parlour.web import Call, Response, json_reply

_action_route = partial(
    ground_route,
    "POST",
    auth=TEAM,
    query=ActionQuery,
    answers={200: ActionResult},
    errors=(400, 409, 412),
)


@ground_route("GET", "/{kind}/{id}/user/{player}", auth=TEAM, answers={200: bool}, errors=(412,))
async def check_for_flag(game: CaptureTheCode, call: Call) -> Response:
    """Ask whether one of your players has the flag. This is free."""
    caller, match = await caller_and_ground(game, call)
    ground, player_id = match.state, canonical_id(call.path["player"])
    player = own_player(ground, caller.viewer, player_id, await _bystanders(call, ground, player_id))
    return json_reply(look(ground, player.side, player).has_flag)


@_action_route("/{kind}/{id}/user/{player}/action/{action}/target/{target}")
@_action_route("/{kind}/{id}/user/{player}/action/{action}")
async def take_action(game: CaptureTheCode, call: Call) -> Response:
    """Take an action with one of your players.

    LOOK, GRAP, PUSH and PASS need a target. LOOK is free; of the others, a player's first in a round stands.
    One that he can't take now is answered with `accepted: false` and a `reason`, and uses up nothing.
    """
    caller, match = await caller_and_ground(game, call)
    team = caller.viewer
    move = await _read_move(call, match.state, team)
    if move.action is Action.LOOK:
        # It changes nothing, so it needn't queue behind the moves.
        return _result(act(match.state, team, move, current_time()).state, team, move)

    def work(transaction: Transaction) -> Response:
        latest = found(game, transaction.find(game, match.id))
        try:
            return _result(transaction.play(latest, team, move).match.state, team, move)
        except Refusal as refusal:
            missed = move.round if move.round is not None and move.round in range(latest.state.round) else None
            transaction.play(latest, team, TurnedDown(move.player, move.action, missed, refusal.cause[:200]))
            if refusal.reason in ERROR_STATUSES:
                return call.explain(refusal)  # and not raised, which would drop the note
            return _result(latest.state, team, move, call.translated(refusal.cause))

    return await call.move(game, match.id, team, work)


async def _read_move(call: Call, ground: Ground, team: TeamId) -> Act:
    player = canonical_id(call.path["player"])
    target = canonical_id(call.path["target"]) if "target" in call.path else None
    bystanders = await _bystanders(call, ground, player, target)
    own_player(ground, team, player, bystanders)  # 403 comes before 400
    action, meant_for = action_named(call.path["action"]), call.query(ActionQuery).round
    return Act(player, action, target, None if meant_for is UNSET else meant_for, bystanders)


async def _bystanders(call: Call, ground: Ground, *named: PlayerId | None) -> tuple[Bystander, ...]:
    """Those of the named players who are on one of the ground's teams without having a seat."""
    unseated = [player for player in named if player and not ground.seated(player)]
    if not unseated:
        return ()
    teams = [await call.referee.look_up(records.team_with_id, team.id) for team in ground.teams]
    return tuple(
        Bystander(player, team.id) for team in teams if team for player in unseated if player in team.player_ids
    )


def _result(ground: Ground, team: TeamId, move: Act, refused: str | None = None) -> Response:
    player, target = own_player(ground, team, move.player, move.bystanders), target_of(ground, move)
    actor = look(ground, player.side, player)
    seen = look(ground, player.side, target) if target else None
    observed = observe(ground, player.side) if move.action is Action.OBSERVE and refused is None else None
    result = ActionResult(
        round=ground.round,
        max_round=ground.settings.rounds,
        state=actor.stance,
        have_flag=actor.has_flag,
        has_flag=seen is not None and seen.has_flag,
        game_over=ground.status is Status.OVER,
        accepted=refused is None,
        reason=UNSET if refused is None else refused,
        target_state=UNSET if seen is None else PlayerState.of(seen),
        target_states=UNSET if observed is None else [PlayerState.of(each) for each in observed],
    )
    return json_reply(result)

"""Entering an action for the open round."""

from msgspec.structs import replace

from parlour.core import Instant, Refusal, Step, Viewer, phrase
from parlour.games.capture.rules.facts import Fact
from parlour.games.capture.rules.ground import AIMED, Action, Ground, Player, PlayerId, Stance, Status
from parlour.games.capture.rules.moves import Act, Bystander, Reason


def act(ground: Ground, team: Viewer, move: Act, now: Instant) -> Step[Ground, Fact]:
    player = own_player(ground, team, move.player, move.bystanders)
    target = target_of(ground, move)
    check_round(ground, move.round)
    if move.action is Action.LOOK or move.action is player.action is Action.OBSERVE:
        return Step(ground)
    _check_allowed(ground, player, move.action)
    left = None if ground.ends_at is None else ground.ends_at - now
    entered = replace(player, action=move.action, target=target.id if target else None, millis_left=left, refused=None)
    return Step(ground.with_player(entered))


def check_round(ground: Ground, meant: int | None) -> None:
    if meant not in (None, ground.round):
        cause = phrase("the action is for round {meant}, but this is round {round}", meant=meant, round=ground.round)
        raise Refusal(Reason.WRONG_ROUND, cause)


def own_side(ground: Ground, team: Viewer) -> int:
    side = ground.side_of(team)
    if side is None:
        raise Refusal(Reason.NOT_YOUR_GROUND, phrase("only the teams of this {kind} may do that", kind=ground.kind))
    return side


def own_player(ground: Ground, team: Viewer, player_id: PlayerId, bystanders: tuple[Bystander, ...] = ()) -> Player:
    side = own_side(ground, team)
    player = _find(ground, player_id, bystanders)
    if player is None or player.side != side:
        raise Refusal(Reason.NOT_YOUR_PLAYER, "your team has no such player")
    return player


def target_of(ground: Ground, move: Act) -> Player | None:
    if move.action not in AIMED:
        return None
    if move.target is None:
        raise Refusal(Reason.BAD_TARGET, phrase("{action} needs a target", action=move.action))
    if move.target == move.player and move.action is not Action.LOOK:
        raise Refusal(Reason.BAD_TARGET, phrase("a player can't {action} himself", action=move.action))
    target = _find(ground, move.target, move.bystanders)
    if target is None:
        raise Refusal(Reason.BAD_TARGET, phrase("the target is no player of this {kind}", kind=ground.kind))
    return target


def _find(ground: Ground, player_id: PlayerId, bystanders: tuple[Bystander, ...]) -> Player | None:
    if player := ground.seated(player_id):
        return player
    for bystander in bystanders:
        if bystander.id == player_id and (side := ground.side_of(bystander.team)) is not None:
            came_late = bool(ground.players)
            return Player(player_id, side, Stance.UNKNOWN if came_late else Stance.READY)
    return None


def _check_allowed(ground: Ground, player: Player, action: Action) -> None:
    if ground.status is Status.OPEN:
        raise Refusal(Reason.NOT_STARTED, "the competition is still waiting for a second team")
    if ground.status is Status.OVER:
        raise Refusal(Reason.GAME_OVER, phrase("the {kind} is over", kind=ground.kind))
    if player.stance is Stance.UNKNOWN:
        raise Refusal(Reason.UNACCOUNTED_FOR, "the player joined his team after the start, or was deleted")
    if player.action:
        raise Refusal(
            Reason.ALREADY_ACTED, phrase("the player has already entered {action} in this round", action=player.action)
        )
    if player.stance is not Stance.READY and action is not Action.GETREADY:
        raise Refusal(Reason.NOT_READY, phrase("the player is {stance} and can only GETREADY", stance=player.stance))

"""Who may see what. Stances and the flag are public, since looking is free; entered actions are the secret."""

from msgspec import Struct

from parlour.core import Instant, Viewer
from parlour.games.capture.rules.ground import (
    Action,
    Booking,
    Ground,
    Kind,
    Player,
    PlayerId,
    Settings,
    Stance,
    Status,
    Team,
    TeamId,
)


class Sighting(Struct, frozen=True):
    """A player, as one viewer sees him."""

    id: PlayerId
    side: int
    stance: Stance
    has_flag: bool
    action: Action | None
    """None if he has entered none, or if the viewer may not know it."""


class Scoreboard(Struct, frozen=True):
    """What is the same for every viewer."""

    kind: Kind
    settings: Settings
    status: Status
    teams: tuple[Team, ...]
    round: int
    ends_at: Instant | None
    winner: TeamId | None
    booking: Booking | None
    awaited: tuple[int, ...]
    """The sides that are named, and have yet to join."""
    check_in_ends_at: Instant | None


class View(Struct, frozen=True):
    scoreboard: Scoreboard
    side: int | None
    """The viewer's own. The admin and spectators have none."""
    players: tuple[Sighting, ...]
    """What a look at each player shows."""
    observed: tuple[Sighting, ...] | None
    """What OBSERVE shows, if one of the viewer's players has spent this round on it."""


def view(ground: Ground, viewer: Viewer) -> View:
    side = ground.side_of(viewer)
    return View(
        scoreboard=scoreboard(ground),
        side=side,
        players=tuple(look(ground, side, player) for player in ground.players),
        observed=observe(ground, side),
    )


def scoreboard(ground: Ground) -> Scoreboard:
    is_open = ground.status is Status.OPEN
    return Scoreboard(
        ground.kind,
        ground.settings,
        ground.status,
        ground.teams,
        ground.round,
        ground.ends_at if ground.status is Status.RUNNING else None,
        ground.winner,
        ground.booking,
        tuple(side for side in range(len(ground.teams)) if is_open and side not in ground.present),
        ground.ends_at if is_open else None,
    )


def look(ground: Ground, side: int | None, player: Player) -> Sighting:
    opponents_may_see = ground.settings.look_shows_actions and not ground.sealed
    shown = player.side == side or (side is not None and opponents_may_see)
    return _sighting(ground, player, player.action if shown else None)


def observe(ground: Ground, side: int | None) -> tuple[Sighting, ...] | None:
    if not any(player.side == side and player.action is Action.OBSERVE for player in ground.players):
        return None
    return tuple(
        _sighting(ground, player, player.previous_action if ground.sealed and player.side != side else player.action)
        for player in ground.players
    )


def _sighting(ground: Ground, player: Player, action: Action | None) -> Sighting:
    return Sighting(player.id, player.side, player.stance, player.id == ground.holder, action)

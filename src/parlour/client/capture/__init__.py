"""Capture the Code: clients for a team and for the admin, and the means to write and run a bot."""

from parlour.client.capture._bot import Bot
from parlour.client.capture._clients import AdminClient, TeamClient
from parlour.client.capture._ground import Ground
from parlour.client.capture._runner import Runner, play_player
from parlour.client.capture._shapes import (
    ActionResult,
    Competition,
    Effect,
    Field,
    MatchReport,
    Member,
    Move,
    NextMatch,
    Outcome,
    Player,
    Receipt,
    RoundReport,
    Score,
    Settings,
    Standing,
    Tally,
    Team,
    Tournament,
    TournamentMatch,
)

__all__ = [
    "ActionResult",
    "AdminClient",
    "Bot",
    "Competition",
    "Effect",
    "Field",
    "Ground",
    "MatchReport",
    "Member",
    "Move",
    "NextMatch",
    "Outcome",
    "Player",
    "Receipt",
    "RoundReport",
    "Runner",
    "Score",
    "Settings",
    "Standing",
    "Tally",
    "Team",
    "TeamClient",
    "Tournament",
    "TournamentMatch",
    "play_player",
]

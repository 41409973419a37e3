"""The rules of Capture the Code."""

from parlour.games.capture.rules.acting import act, own_player, own_side, target_of
from parlour.games.capture.rules.facts import Fact
from parlour.games.capture.rules.game import COMPETITION, GAMES, TRAINING, CaptureTheCode, require_players
from parlour.games.capture.rules.ground import (
    ADMIN,
    AIMED,
    Action,
    Ground,
    Kind,
    Player,
    PlayerId,
    RoundMillis,
    Rounds,
    Settings,
    Stance,
    Status,
    TeamId,
)
from parlour.games.capture.rules.moves import Act, Bystander, Config, End, Entrant, Join, Move, Reason, Turn, Withdraw
from parlour.games.capture.rules.views import Scoreboard, Sighting, View, look, observe, scoreboard

__all__ = [
    "ADMIN",
    "AIMED",
    "COMPETITION",
    "GAMES",
    "TRAINING",
    "Act",
    "Action",
    "Bystander",
    "CaptureTheCode",
    "Config",
    "End",
    "Entrant",
    "Fact",
    "Ground",
    "Join",
    "Kind",
    "Move",
    "Player",
    "PlayerId",
    "Reason",
    "RoundMillis",
    "Rounds",
    "Scoreboard",
    "Settings",
    "Sighting",
    "Stance",
    "Status",
    "TeamId",
    "Turn",
    "View",
    "Withdraw",
    "act",
    "look",
    "observe",
    "own_player",
    "own_side",
    "require_players",
    "scoreboard",
    "target_of",
]

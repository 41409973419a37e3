"""What all routes under /werewolves have in common."""

from parlour.games.werewolves.api.wire.errors import WerewolvesError, explain
from parlour.games.werewolves.api.wire.values import Id
from parlour.games.werewolves.api.wire.words import RoleName
from parlour.web import Api
from parlour.web.http.rate_limits import per_minute

USER = "werewolvesUser"
SEAT = "werewolvesSeat"
ADMIN = "werewolvesAdmin"

api = Api(
    title="Werewolves",
    description="A game master signs in, deals the cards and enters each play. The server keeps the rules.",
    prefix="/werewolves",
    explain=explain,
    error_shape=WerewolvesError,
    rate_limit=per_minute(60_000, "Werewolves calls"),
    parameters={"id": Id, "player": Id, "role": RoleName, "code": str},
    schemes={
        USER: {"type": "http", "scheme": "bearer", "bearerFormat": "JWT"},
        SEAT: {"type": "http", "scheme": "bearer", "description": "A seat's token, or the table screen's."},
        ADMIN: {"type": "http", "scheme": "basic", "description": "The user name `admin`, and the admin token."},
    },
)

"""What clients send."""

import re
from typing import Annotated, Final, get_args
from uuid import UUID

from msgspec import UNSET, Meta, Struct, UnsetType

from parlour.core import phrase
from parlour.games.capture.rules import Action, HouseBot, RoundMillis, Rounds, Settings
from parlour.web import Problem

_NAME = "^[A-Za-z0-9_]{1,20}$"
_TOKEN = "^[A-Fa-f0-9]{64}$"
_UUID = re.compile("[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_ACTIONS: Final = {action.value: action for action in Action} | {"FETCH": Action.CATCH, "GRAB": Action.GRAP}
_ACTION_NAMES = ", ".join(_ACTIONS)
_DEFAULTS = Settings()

# These patterns only describe: msgspec's own check would let a last line break through.
Name = Annotated[str, Meta(extra_json_schema={"pattern": _NAME})]
Token = Annotated[str, Meta(extra_json_schema={"pattern": _TOKEN}, description="Only its hash is kept.")]
Id = Annotated[str, Meta(extra_json_schema={"format": "uuid"})]
ActionName = Annotated[str, Meta(description=f"In any letter case: {_ACTION_NAMES}.", examples=["CATCH"])]


class TeamName(Struct, frozen=True, rename="camel"):
    team_name: Name

    def __post_init__(self) -> None:
        _check_name(self.team_name)


class NewTeam(TeamName, frozen=True):
    team_token: Token
    uuid: UUID | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not re.fullmatch(_TOKEN, self.team_token):
            raise ValueError("a team token is 64 hex digits")


class PlayerName(Struct, frozen=True):
    name: Name

    def __post_init__(self) -> None:
        _check_name(self.name)


class GroundSettings(Struct, frozen=True, rename="camel"):
    rounds: Rounds = _DEFAULTS.rounds
    round_millis: RoundMillis = _DEFAULTS.round_millis
    look_shows_actions: bool = _DEFAULTS.look_shows_actions
    sealed: bool = _DEFAULTS.sealed

    def settings(self) -> Settings:
        return Settings(self.rounds, self.round_millis, self.look_shows_actions, self.sealed)


class CompetitionSettings(GroundSettings, frozen=True):
    """`opponent` is a house bot, which starts at once, or the name or id of the only team that may join.
    With `wait`, it also waits for your own team to join.
    """

    opponent: Annotated[str, Meta(examples=list(get_args(HouseBot)))] | UnsetType = UNSET
    wait: bool = False


class ActionQuery(Struct, frozen=True):
    round: Annotated[int, Meta(description="The round that it is meant for. In any other it is 409.")] | UnsetType = (
        UNSET
    )


class RoundQuery(Struct, frozen=True):
    after: Annotated[int, Meta(description="Wait for a round with a higher number than this.")] = -1


def canonical_id(text: str) -> str:
    """An id as it is stored. What is no UUID becomes an id that nothing has, and is refused like one."""
    text = text.lower()
    return text if _UUID.fullmatch(text) else "malformed"


def action_named(text: str) -> Action:
    if not text.isascii() or text.upper() not in _ACTIONS:
        raise Problem(400, phrase("there is no such action: choose one of {action_names}", action_names=_ACTION_NAMES))
    return _ACTIONS[text.upper()]


def _check_name(name: str) -> None:
    if not re.fullmatch(_NAME, name):
        raise ValueError("a name is 1 to 20 letters, digits or underscores")

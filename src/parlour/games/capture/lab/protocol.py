"""The lines that a player is sent, and what is made of his answers."""

from collections.abc import Collection, Iterator
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import Raw, Struct

from parlour.games.capture.rules import Action, PlayerId, Stance

TICK_SECONDS: Final = 1.0
START_SECONDS: Final = 10.0
MOST_MESSAGES: Final = 40
LARGEST_BODY: Final = 1024
LONGEST_LINE: Final = 256 * 1024

_ACTIONS: Final = {action.value: action for action in Action} | {"FETCH": Action.CATCH, "GRAB": Action.GRAP}
_FIELDS: Final = frozenset({"action", "target", "send"})


class Line(Struct, tag=str.lower, rename="camel", omit_defaults=True):
    pass


class Start(Line):
    me: PlayerId
    mates: list[PlayerId]
    opponents: list[PlayerId]
    rounds: int
    ticks: int
    seed: int
    restarted: bool


class Received(Struct, rename={"sender": "from"}):
    sender: PlayerId
    body: Raw


class Seen(Struct, rename="camel"):
    player: PlayerId
    state: Stance
    has_flag: bool


class Tick(Line):
    round: int
    tick: int
    state: Stance
    has_flag: bool
    acted: bool
    inbox: list[Received]
    seen: list[Seen]
    errors: list[str] = []


class End(Line):
    score: int
    opponent_score: int
    errors: list[str] = []


Answer: TypeAlias = dict[str, Any]


class Refused(Exception):
    """Part of an answer is not carried out. The player is told why, and plays on."""


def read_answer(line: bytes) -> Answer | None:
    """None unless it is a JSON object. A field that is null counts as absent."""
    try:
        return {name: value for name, value in msgspec.json.decode(line, type=Answer).items() if value is not None}
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return None


def unknown_fields(answer: Answer) -> Iterator[str]:
    for name in answer:
        if name not in _FIELDS:
            yield f"an answer has no field {quoted(name)}: it has action, target and send"


def read_action(answer: Answer) -> tuple[Action, PlayerId | None]:
    name, target = answer["action"], answer.get("target")
    action = _ACTIONS.get(name.upper()) if isinstance(name, str) else None
    if action is None:
        raise Refused(f"there is no action called {quoted(name)}")
    if action is Action.LOOK:
        raise Refused("the lab has no free LOOK: use OBSERVE")
    if not isinstance(target, str | None):
        raise Refused(f"a target is a player's name, not {quoted(target)}")
    return action, target


def read_message(message: object, mates: Collection[PlayerId]) -> tuple[PlayerId, bytes]:
    """Its addressee, and its body as JSON."""
    if not isinstance(message, dict) or message.keys() != {"to", "body"}:
        raise Refused(f'a message is {{"to": …, "body": …}}, not {quoted(message)}')
    if not isinstance(message["to"], str) or message["to"] not in mates:
        raise Refused(f"messages go to mates only, and {quoted(message['to'])} is not one")
    if len(body := msgspec.json.encode(message["body"])) > LARGEST_BODY:
        raise Refused(f"a body takes at most {LARGEST_BODY} bytes, and this one has {len(body)}")
    return message["to"], body


def quoted(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 80 else f"{text[:79]}…"

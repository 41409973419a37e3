"""The arena's templates, rendered as pages that work with no server: from a disk, or under any address."""

import base64
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Final, cast, get_args
from urllib.parse import urljoin

import msgspec
from jinja2 import Environment
from markupsafe import Markup

from parlour.games.capture.replays.format import Replay
from parlour.games.capture.replays.review import review
from parlour.games.capture.rules import Stance
from parlour.games.capture.rules.facts import Started
from parlour.games.capture.rules.outcomes import Outcome
from parlour.web.pages.language import load_translations
from parlour.web.pages.rendering import SHARED, new_environment

_OWN: Final = Path(__file__).parent.parent / "pages"
_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_LONGEST_ID_SHOWN: Final = 8


@cache
def asset(address: str) -> bytes:
    """What stands in for the server's file at /static/…. A module becomes a plain script that holds all it imports,
    because browsers load no module from a disk.
    """
    source = _file(address).read_text("utf-8")
    return (f'import("{_module(address)}");' if re.search(r"^import ", source, re.M) else source).encode()


def embedded(address: str) -> str:
    return _data_url(address, asset(address))


def render(template: str, language: str, locate: Callable[[str], str], /, **context: object) -> str:
    """`locate` says where the page finds the `asset` of each /static/ address."""
    page = _environment(language).get_template(template).render(context, theme=None)
    # Only the templates can write a tag: in anyone else's text, `<` is escaped.
    return re.sub(
        r'(<(?:link|script|img)\b[^<>]*?(?:href|src)=")(/static/[^"]+)',
        lambda found: found[1].replace('type="module"', "defer") + locate(found[2]),
        page,
    )


def replay_page(replay: Replay, language: str, locate: Callable[[str], str] = embedded, home: str | None = None) -> str:
    """`home` is the address of the league's front page."""
    started = cast(Started, replay.events[0])
    players = [
        {
            "uuid": player,
            "name": player if len(player) <= _LONGEST_ID_SHOWN else None,
            "side": side,
            "state": Stance.READY,
            "has_flag": player == started.holder,
        }
        for side, team in enumerate(started.players)
        for player in team
    ]
    arena = {"team_a": replay.teams[0], "team_b": replay.teams[1], "score_team_a": 0, "score_team_b": 0}
    progress = {"round": 0, "max_round": len(replay.events) - 2, "round_millis": 1000, "game_over": True}
    return render(
        "offline/replay.html",
        language,
        locate,
        arena=arena | progress | {"players": players, "tournament": None, "status": "over"},
        match_id="",
        home=home,
        trace=replay.trace,
        reviews=[review(replay, side) for side in (0, 1) if replay.trace],
        outcomes=get_args(Outcome),
        json=Markup(msgspec.json.encode(replay).decode().replace("<", "\\u003c")),
    )


@cache
def _environment(language: str) -> Environment:
    folders = (_OWN, SHARED)
    return new_environment([folder / "templates" for folder in folders], language, load_translations(language, folders))


@cache
def _module(address: str) -> str:
    def inline(found: re.Match[str]) -> str:
        return found[1] + _module(urljoin(address, found[2]))

    source = re.sub(r'^(import [^"]*")([^"]+)', inline, _file(address).read_text("utf-8"), flags=re.M)
    return _data_url(address, source.encode())


def _file(address: str) -> Path:
    path = address.removeprefix("/static/")
    own = path.removeprefix("capture-the-code/")
    return (SHARED if own == path else _OWN) / "static" / own


def _data_url(address: str, content: bytes) -> str:
    return f"data:{_TYPES[Path(address).suffix]};charset=utf-8;base64,{base64.b64encode(content).decode()}"

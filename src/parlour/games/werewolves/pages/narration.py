"""What the narrator reads aloud, on the table screen or on the phone of someone who is far away."""

from collections.abc import Iterator
from typing import NamedTuple

from parlour.games.werewolves.rules.model.notices import Counted, Dawn, Night
from parlour.games.werewolves.rules.table.notices import AnyNews
from parlour.games.werewolves.rules.table.views import PublicView
from parlour.tables.passes import Place


class Line(NamedTuple):
    key: str
    """The same whenever it is rendered, so that the narrator says it once."""
    notice: AnyNews
    is_fresh: bool


class Narration(NamedTuple):
    lines: list[Line]
    call_key: str


def narration(view: PublicView, place: Place | None) -> Narration:
    game = place.sitting.table.state.games_before if place else 0
    lines = [line._replace(key=f"{game}-{line.key}") for line in _lines(view)]
    return Narration(lines, _call_key(view, lines))


def _lines(view: PublicView) -> Iterator[Line]:
    """The dawn's news stays up all day. Otherwise, what is fresh begins with the last vote or the last dawn."""
    is_day = view.status == "playing" and view.phase == "day"
    openers = Dawn if is_day else (Dawn, Counted)
    fresh_from = max((at for at, notice in enumerate(view.news) if isinstance(notice, openers)), default=0)
    phase, start = "", 0
    for at, notice in enumerate(view.news):
        if isinstance(notice, Night | Dawn):
            phase, start = f"{type(notice).__name__}-{notice.turn}", at
        yield Line(f"{phase}-{at - start}", notice, at >= fresh_from)


def _call_key(view: PublicView, lines: list[Line]) -> str:
    """A vote can be called twice in a day, but only after another has been counted."""
    after = next((line.key for line in reversed(lines) if isinstance(line.notice, Night | Dawn | Counted)), "")
    due = view.step and view.step.due
    dead = sum(not player.is_alive for player in view.players)  # each new death can bring the same offer again
    return f"{after}-{due.source}-{due.action}-{due.owed_by}-{dead}" if due else f"{after}-asleep"

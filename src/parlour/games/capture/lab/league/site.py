"""A league's folder of pages. They need no server, and hold none of the teams' files."""

import hashlib
import re
from collections.abc import Collection, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Final

from anyascii import anyascii
from filelock import FileLock, Timeout

from parlour.games.capture.lab import LabError
from parlour.games.capture.lab.league.entries import Entry
from parlour.games.capture.lab.league.playing import Plan
from parlour.games.capture.lab.league.standings import Played, Standing
from parlour.games.capture.lab.league.tables import games_csv, standings_csv
from parlour.games.capture.replays.format import load
from parlour.games.capture.replays.pages import asset, render, replay_page

_MARK: Final = ".parlour-league"


@contextmanager
def claim(out: Path) -> Iterator[None]:
    """Pages are replaced and deleted there, so the folder must be new, empty or a league's."""
    out.mkdir(parents=True, exist_ok=True)
    if not (out / _MARK).exists() and any(out.iterdir()):
        raise LabError(f"{out} has files that are not a league's, and is left alone: name another folder with --out")
    (out / _MARK).touch()
    for folder in ("games", "replays", "static", "teams"):
        (out / folder).mkdir(exist_ok=True)
    try:
        with FileLock(out / ".lock", blocking=False):
            yield
    except Timeout:
        raise LabError(f"another league is being played in {out}") from None


def publish(pool: Executor, out: Path, table: Sequence[Standing], plan: Plan, replays: int, language: str) -> None:
    """The first `replays` games of each two teams on each network get a page."""
    shown = {game.replay for one in table for game in one.record if game.replay and game.number < replays}
    _publish_replays(pool, out, shown, language)

    def replay_address(game: Played) -> str:
        assert game.replay
        return f"replays/{_page_name(game.replay)}" if game.replay in shown else f"games/{game.replay.name}"

    context = {"table": table, "plan": plan, "page_of": _team_page, "replay_of": replay_address}
    front = render("offline/league.html", language, partial(_static, out, ""), **context, home=None)
    (out / "index.html").write_text(front, "utf-8")
    for one in table:
        page = render(
            "offline/team.html", language, partial(_static, out, "../"), **context, one=one, home="../index.html"
        )
        (out / _team_page(one.entry)).write_text(page, "utf-8")
    _keep_only(out / "teams", {Path(_team_page(one.entry)).name for one in table})
    # With the mark that makes Excel read UTF-8.
    (out / "standings.csv").write_text(standings_csv(table, plan.networks), "utf-8-sig", newline="")
    (out / "games.csv").write_text(games_csv(table), "utf-8-sig", newline="")


def _publish_replays(pool: Executor, out: Path, replays: Collection[Path], language: str) -> None:
    """There can be thousands, so one is written again only if it would come out differently."""
    edition = f"{version('parlour')} {language}"
    is_current = (out / _MARK).read_text() == edition
    _keep_only(out / "replays", set(map(_page_name, replays)) if is_current else ())
    (out / _MARK).write_text(edition)
    pages = {replay: out / "replays" / _page_name(replay) for replay in replays}
    due = [
        replay for replay, page in pages.items() if not page.exists() or page.stat().st_mtime < replay.stat().st_mtime
    ]
    list(pool.map(partial(_write_replay, out, language), due))


def _write_replay(out: Path, language: str, replay: Path) -> None:
    page = out / "replays" / _page_name(replay)
    draft = page.with_suffix(".part")
    draft.write_text(replay_page(load(replay), language, partial(_static, out, "../"), "../index.html"), "utf-8")
    draft.replace(page)


def _static(out: Path, up: str, address: str) -> str:
    """Puts an asset in the site, under a name that changes with its content."""
    content, path = asset(address), Path(address)
    name = f"static/{path.stem}-{hashlib.sha256(content).hexdigest()[:8]}{path.suffix}"
    if not (out / name).exists():
        (out / name).write_bytes(content)
    return up + name


def _team_page(entry: Entry) -> str:
    plain = re.sub("[^a-z0-9]+", "-", anyascii(entry.name).lower()).strip("-")[:40]
    # Names that differ only in case or in accents still get a page each.
    mark = "" if plain == entry.name else f"_{hashlib.sha256(entry.name.encode()).hexdigest()[:8]}"
    return f"teams/{plain}{mark}.html"


def _page_name(replay: Path) -> str:
    return replay.name.replace(".json.gz", ".html")


def _keep_only(folder: Path, names: Collection[str]) -> None:
    for page in folder.glob("*.html"):
        if page.name not in names:
            page.unlink()

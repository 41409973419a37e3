"""Finds a game by its name, to be played with no server. Each is imported only when it is asked for."""

import pkgutil
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Final, TypeAlias

from parlour.core.prompts import Seat
from parlour.core.table_game import TableGame
from parlour.kit import Game, LocalMatch
from parlour.kit.at_table import KitTableGame, table_game_of
from parlour.kit.guide import Guide, KitGuide
from parlour.plugins import find_games, games_at
from parlour.settings import CannotStart

AnyGame: TypeAlias = "str | Path | Game[Any] | type[Game[Any]] | TableGame[Any]"

_USUAL_SEATS: Final = {"werewolves": 10, "capture-the-code": 6}
_BUILT_IN: Final = {
    "capture-the-code": "parlour.games.capture.offline:CaptureTheCode",
    "minesweeper": "parlour.games.minesweeper.offline:Minesweeper",
    "minesweeper-race": "parlour.games.minesweeper.race.game:Race",
}
"""Those that are kit games."""


class UnknownGame(ValueError):
    """The message names the cause."""


def new_match(
    game: AnyGame, *, seed: int | str = 0, seats: int | Sequence[Seat] | None = None, **options: Any
) -> LocalMatch:
    """`game` is a name, a path or a kit game. The other keywords are its options."""
    found = find_game(game)
    return LocalMatch(found, options, seed, seats=usual_seats(found, options) if seats is None else seats)


def find_game(game: AnyGame) -> TableGame[Any]:
    if isinstance(game, str | Path):
        return find_installed(str(game)) or _at(Path(game))
    return table_game_of(game, has_cues=False)


def usual_seats(game: TableGame[Any], options: Mapping[str, Any], agents: int = 0) -> int:
    """Enough for every agent, if the game has no size of its own."""
    if game.name == "werewolves" and isinstance(options.get("deck"), list | tuple):
        return len(options["deck"])
    return min(max(_USUAL_SEATS.get(game.name, game.min_seats), agents), game.max_seats)


def with_debate(game: TableGame[Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """Werewolves has talk only if it is asked for."""
    if game.name != "werewolves":
        return dict(options)
    phones = options.get("phones", {})
    return {
        "talk": {"isEnabled": True},
        **options,
        "phones": {"hasDebate": True} | phones if isinstance(phones, dict) else phones,
    }


def guide_for(game: TableGame[Any]) -> Guide:
    if isinstance(game, KitTableGame):
        return KitGuide(game)
    from parlour.games.werewolves.agents.guide import WerewolvesGuide

    return WerewolvesGuide()


@cache
def find_installed(name: str) -> TableGame[Any] | None:
    if name == "werewolves":
        from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE

        return WEREWOLVES_AT_TABLE
    if name in _BUILT_IN:
        return find_game(pkgutil.resolve_name(_BUILT_IN[name]))
    return next((find_game(game.game) for game in _installed() if game.name == name), None)


@cache
def _installed() -> list[KitTableGame]:
    return find_games([], ("werewolves", *_BUILT_IN))


@cache
def _at(path: Path) -> TableGame[Any]:
    if not path.exists():
        names = ", ".join(("werewolves", *_BUILT_IN, *(game.name for game in _installed())))
        raise UnknownGame(f"no game is called {str(path)!r}: give one of {names}, or the path of a game")
    try:
        first, *others = games_at(path, ("werewolves", *_BUILT_IN)).values()
    except CannotStart as error:
        raise UnknownGame(str(error)) from None
    if others:
        raise UnknownGame(f"{path} has several games: give the file of one")
    return find_game(first.game)

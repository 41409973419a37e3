"""The game in docs/adding-a-game.md works as it is printed."""

import importlib
import re
from pathlib import Path

from parlour import app, games
from tests.support.callers import ok
from tests.support.servers import http_client, running_server

PAGE = Path(__file__).parent.parent / "docs" / "adding-a-game.md"


def test_the_pages_game_can_be_won_through_a_restart(tmp_path, monkeypatch):
    (tmp_path / "guess").mkdir()
    for name, code in re.findall(r"```python\n# src/parlour/games/(\S+)\n(.*?)```", PAGE.read_text("utf-8"), re.S):
        (tmp_path / name).write_text(code)
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(tmp_path)])
    monkeypatch.setattr(app, "GAMES", (*app.GAMES, importlib.import_module("parlour.games.guess.api").HOSTED))

    with running_server(tmp_path / "data") as server, http_client(server.url) as http:
        game = f"/guess/{ok(http.post('/guess'))}"
        view = ok(http.post(game, json={"number": 50}))
        assert "/guess/{id}" in ok(http.get("/openapi.json"))["paths"]
        assert http.get("/").status_code == 200
    with running_server(tmp_path / "data") as server, http_client(server.url) as http:
        for _ in range(6):
            if not view["is_won"]:
                view = ok(http.post(game, json={"number": (view["low"] + view["high"]) // 2}))
        assert view["is_won"]
        assert http.post(game, json={"number": 1}).json() == {"error": "the number has been found"}

"""Hints, no-guess boards, verdicts, watch links, the daily board and leaderboards."""

import json

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.games.minesweeper.api import base, daily, solving
from parlour.games.minesweeper.rules import MINESWEEPER
from parlour.referee import current_time
from tests.games.minesweeper.test_api import new_game
from tests.support.callers import new_game_master, ok
from tests.support.servers import race

# Shovelling the top row shows 1 2 1 over three covered cells, of which the middle one is safe.
ONE_TWO_ONE = {"width": 3, "length": 2, "layout": [[0, 1], [2, 1]]}


def shovel(http, game, *spots):
    return [ok(http.post(f"{game}/minefield/{x}/{y}/shovel")) for x, y in spots][-1]["minesweeper"]


def win(server, http, game):
    """By a look at the mines, since a hint would cost the rank."""
    state = server.application.services.referee._memory.peek(game.rpartition("/")[2]).state
    shown = ok(http.get(game))
    for x, y in state.board.grid.spots(cell for cell, mined in enumerate(state.mines) if not mined):
        if shown["field"][x][y] == "unknown":
            shown = shovel(http, game, (x, y))
    return shown


def new_guest(http):
    return {"Authorization": f"Bearer {ok(http.post('/minesweepers/guests'))['token']}"}


def test_a_hint_has_chances_and_a_reason_and_trusts_no_mark(http):
    game = new_game(http, **ONE_TWO_ONE)
    shovel(http, game, (0, 0), (1, 0), (2, 0))
    ok(http.post(f"{game}/minefield/1/1/mark"))
    found = ok(http.get(f"{game}/hint"))
    assert len(found["reason"].pop("numbers")) == 3
    assert found == {
        "safe": [{"x": 1, "y": 1}],
        "mines": [{"x": 0, "y": 1}, {"x": 2, "y": 1}],
        "best": {"x": 1, "y": 1},
        "probabilities": [[None, 1], [None, 0], [None, 1]],
        "exact": True,
        "reason": {"cell": {"x": 1, "y": 1}, "needs_mine_count": False},
    }


def test_a_hint_costs_the_rank_and_is_refused_as_a_move_is(http):
    game = new_game(http, preset="beginner")
    assert ok(http.get(f"{game}/hint"))["probabilities"][4][4] == 10 / 81
    assert (ok(http.get(game))["ranked"], ok(http.get(game))["status"]) == (False, "new")
    ok(http.post(f"{game}/pause"))
    answer = http.get(f"{game}/hint")
    assert (answer.status_code, answer.json()["reason"]) == (409, "game paused")


def test_a_no_guess_game_is_won_by_its_hints_safe_cells(http):
    game = new_game(http, preset="beginner", mines=18, no_guess=True)
    assert http.post(f"{game}/minefield/9/0/shovel").status_code == 400
    assert shovel(http, game, (8, 3))["field"][8][3] == "0"
    while (answer := http.get(f"{game}/hint")).status_code == 200:
        shovel(http, game, answer.json()["safe"][0].values())
    assert answer.json()["minesweeper"]["status"] == "won"


def test_a_board_that_cannot_be_made_in_time_is_refused_and_can_be_tried_again(http, monkeypatch):
    game = new_game(http, preset="expert", no_guess=True)
    with monkeypatch.context() as hurry:
        hurry.setattr(solving, "LAYOUT_SECONDS", 0)
        answer = http.post(f"{game}/minefield/0/0/shovel")
    assert (answer.status_code, ok(http.get(game))["status"]) == (503, "new")
    assert "without a guess" in answer.json()["failure"]
    assert shovel(http, game, (0, 0))["status"] == "playing"


@pytest.mark.parametrize(
    ("opened", "forced", "chance"), [([(0, 0), (1, 0), (2, 0)], False, 1), ([(0, 0)], True, pytest.approx(1 / 3))]
)
def test_the_verdict_says_whether_a_loss_was_forced(http, opened, forced, chance):
    game = new_game(http, **ONE_TWO_ONE)
    shovel(http, game, *opened)
    assert http.get(f"{game}/verdict").json()["reason"] == "game not lost"
    shovel(http, game, (0, 1))
    verdict = ok(http.get(f"{game}/verdict"))
    assert (verdict["spot"], verdict["forced"], verdict["chance_of_mine"]) == ({"x": 0, "y": 1}, forced, chance)
    assert verdict["safe"] == ([] if forced else [{"x": 1, "y": 1}])


def test_a_watch_link_follows_and_replays_but_never_gives_the_id(http):
    game = new_game(http, **ONE_TWO_ONE)
    link = ok(http.post(f"{game}/watch"))
    watch = f"/minesweepers/watch/{link['watch_id']}"
    assert (ok(http.post(f"{game}/watch")), http.get(f"{game}/replay").status_code) == (link, 409)
    shovel(http, game, (0, 0))
    assert "mine_spots" not in ok(http.get(watch))
    with http.stream("GET", f"{watch}/events", headers={"Last-Event-ID": "1"}) as stream:
        shovel(http, game, (2, 1))
        live = next(json.loads(line[6:]) for line in stream.iter_lines() if line.startswith("data: "))
    moves = ok(http.get(f"{game}/replay"))
    assert [(move["move"], move["status"]) for move in moves] == [("shovel", "playing"), ("shovel", "killed")]
    assert (live, ok(http.get(f"{watch}/moves"))) == (moves[1], moves)
    assert game[-10:] not in http.get(watch).text + json.dumps([moves, link])
    assert http.post(f"/minesweepers/{link['watch_id']}/pause").status_code == 404


def test_the_daily_board_is_the_same_for_all_and_only_a_first_attempt_counts(server, http):
    guest, user = new_guest(http), new_game_master(http)
    first, *again = race(4, lambda _: ok(http.post("/minesweepers/daily", headers=guest)))
    other = ok(http.post("/minesweepers/daily", headers=user))
    assert {game["id"] for game in again} == {first["id"]} != {other["id"]}
    assert (first["field"], first["status"], first["ranked"]) == (other["field"], "playing", True)
    assert http.post("/minesweepers/daily").status_code == 401

    won = win(server, http, f"/minesweepers/{first['id']}")
    board = ok(http.put(f"/minesweepers/{first['id']}/score", json={"nickname": " Zoë  <b> "}))
    assert [(one["nickname"], one["elapsed_ms"]) for one in board["leaders"]] == [("Zoë <b>", won["elapsed_ms"])]
    assert (board.pop("place"), board.pop("nickname")) == (1, "Zoë <b>")
    assert ok(http.get(f"/minesweepers/leaderboards/daily?day={first['day']}")) == board
    assert ok(http.get("/minesweepers/leaderboards/daily?day=2020-01-01"))["leaders"] == []
    assert not ok(http.post("/minesweepers/daily", headers=guest))["ranked"]


def test_a_daily_game_is_sealed_until_midnight(server, http, monkeypatch):
    first = ok(http.post("/minesweepers/daily", headers=new_guest(http)))
    game = f"/minesweepers/{first['id']}"
    assert http.get(f"{game}/hint").json()["reason"] == "daily game sealed until midnight UTC"
    state = server.application.services.referee._memory.peek(first["id"]).state
    assert "mine_spots" not in shovel(http, game, state.board.grid.spot(state.mines.index(1)))
    assert MINESWEEPER.view(state, "player").aftermath is None
    refusals = [http.get(f"{game}/replay"), http.get(f"{game}/verdict"), http.post(f"{game}/watch")]
    assert [(answer.status_code, "mine_spots" in answer.text) for answer in refusals] == [(409, False)] * 3

    for module in (base, daily, solving):
        monkeypatch.setattr(module, "current_time", lambda: current_time() + 86_400_000)
    assert (len(ok(http.get(game))["mine_spots"]), ok(http.get(f"{game}/verdict"))["forced"]) == (40, False)
    assert ok(http.post("/minesweepers/daily", headers=new_guest(http)))["field"] != first["field"]


def test_a_leaderboard_has_each_nicknames_best_ranked_win(server, http):
    def won(nickname, *moves, **body):
        game = new_game(http, preset="beginner", **body)
        for move in (*moves, "minefield/0/0/shovel"):
            ok(http.post(f"{game}/{move}"))
        return win(server, http, game)["elapsed_ms"], http.put(f"{game}/score", json={"nickname": nickname})

    best = min(won(name)[0] for name in ("Ana", "ANA"))
    assert won("Ben", "pause", "resume")[1].status_code == 400
    assert won("\0")[1].status_code == 400
    assert ok(won("Cleo", no_guess=True)[1])["board"] == "beginner-no-guess"
    assert [one["elapsed_ms"] for one in ok(http.get("/minesweepers/leaderboards/beginner"))["leaders"]] == [best]
    assert http.put(f"{new_game(http)}/score", json={"nickname": "Dan"}).json()["reason"] == "game not over"


def test_selfplay_gives_the_same_count_for_the_same_seed():
    def run(*more):
        return (
            CliRunner()
            .invoke(main, ["minesweeper", "selfplay", "--preset", "beginner", "--games", "200", *more])
            .output
        )

    result = json.loads(run("--seed", "1", "--json"))
    assert result["games"] == 200
    assert 165 <= result["wins"] < 200
    assert f"Won {result['wins']} of 200" in run("--seed", "1")


@pytest.mark.parametrize(("opened", "cleared"), [([], 0), ([2], 0), ([0], 1), ([0, 4], 2), ([0, 4, 7], 3)])
def test_a_loss_counts_the_3bv_that_was_cleared(http, opened, cleared):
    game = new_game(http, width=11, length=1, layout=[[3, 0], [5, 0], [9, 0]])  # 0 0 1 * 2 * 1 0 1 * 1
    lost = shovel(http, game, *((x, 0) for x in [*opened, 3]))
    assert (lost["bbbv_cleared"], lost["bbbv"]) == (cleared, 4)


def test_the_pages_refuse_what_does_not_exist(http):
    paths = ["watch/0123456789abcdef", "leaderboards?board=easy", "leaderboards?day=x", "leaderboards?day=0001-01-01"]
    assert [http.get(f"/play/minesweeper/{path}").status_code for path in paths] == [404, 404, 400, 200]

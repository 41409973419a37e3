"""An account's games, its scores and its daily attempts."""

import sqlite3
import time
from contextlib import closing

import pytest
from msgspec import msgpack
from sqlalchemy import update

from parlour.accounts.records import accounts
from parlour.accounts.tokens import lasting_token
from parlour.games.minesweeper import records
from parlour.referee import current_time
from parlour.referee.expiry import DAY_MS
from tests.games.minesweeper.test_api_solving import new_guest, shovel, win
from tests.releases.test_releases import unpacked
from tests.support.callers import new_game_master, ok
from tests.support.servers import http_client, running_server


def start(http, player, **board):
    game = "/minesweepers/" + ok(http.post("/minesweepers/", json=board, headers=player))["id"]
    shovel(http, game, (0, 0))
    return game


def start_daily(http, player):
    return "/minesweepers/" + ok(http.post("/minesweepers/daily", headers=player))["id"]


def lose(server, http, game):
    state = server.application.services.referee._memory.peek(game[-10:]).state
    return shovel(http, game, state.board.grid.spot(state.mines.index(1)))


def leaders(http, board):
    return [one["nickname"] for one in ok(http.get(f"/minesweepers/leaderboards/{board}"))["leaders"]]


@pytest.fixture
def fresh(in_server, tmp_path):
    with running_server(tmp_path) as server, http_client(server.url) as http:
        yield server, http


@pytest.fixture
def add_a_day(monkeypatch):
    def add():
        before = time.time_ns
        monkeypatch.setattr(time, "time_ns", lambda: before() + DAY_MS * 10**6)

    return add


def test_an_accounts_games_are_listed_for_it_alone_and_played_by_their_id(server, http):
    ana, ben = new_guest(http), new_guest(http)
    won, lost, going = (start(http, ana, preset="beginner") for _ in range(3))
    ok(http.post("/minesweepers/", headers=ana))
    best = win(server, http, won)["elapsed_ms"]
    lose(server, http, lost)
    games = ok(http.get("/minesweepers/games", headers=ana))
    assert [one["id"] for one in games["unfinished"]] == [going[-10:]]
    assert [(one["id"], one["status"]) for one in games["finished"]] == [(lost[-10:], "killed"), (won[-10:], "won")]
    figures = ok(http.get("/minesweepers/statistics", headers=ana))["boards"]
    assert figures == [{"board": "beginner", "played": 2, "won": 1, "best_ms": best}]
    assert ok(http.get("/minesweepers/games", headers=ben)) == {"unfinished": [], "finished": [], "more": False}


def test_finished_games_come_a_page_at_a_time(http):
    ana = new_guest(http)
    ids = {start(http, ana, width=2, length=1, mines=1)[-10:] for _ in range(21)}
    pages = [ok(http.get(f"/minesweepers/games?page={page}", headers=ana)) for page in (1, 2)]
    assert [(len(page["finished"]), page["more"]) for page in pages] == [(20, True), (1, False)]
    assert {game["id"] for page in pages for game in page["finished"]} == ids
    assert ok(http.get("/minesweepers/statistics", headers=ana))["boards"] == []


def test_a_token_that_is_no_good_starts_a_game_that_is_not_kept(http):
    assert "kept" not in ok(http.post("/minesweepers/", headers={"Authorization": "Bearer of-some-proxy"}))
    assert ok(http.post("/minesweepers/", headers=new_guest(http)))["kept"]


def test_a_ranked_win_is_entered_at_once_and_takes_its_players_nickname(server, http):
    ana = new_guest(http)
    first, second, third = (start(http, ana, preset="beginner", no_guess=True) for _ in range(3))
    for game in (first, second):
        win(server, http, game)
    assert (leaders(http, "beginner-no-guess"), ok(http.get(f"{first}/score"))["nickname"]) == ([""], "")
    ok(http.put(f"{first}/score", json={"nickname": "Ana"}))
    win(server, http, third)
    assert [ok(http.get(f"{game}/score"))["nickname"] for game in (first, second, third)] == ["Ana"] * 3
    assert leaders(http, "beginner-no-guess") == ["Ana"]


def test_two_players_with_one_nickname_each_keep_their_place(server, http):
    games = [start(http, new_guest(http), preset="intermediate") for _ in range(2)]
    for game in games:
        time = win(server, http, game)["elapsed_ms"]
        board = ok(http.put(f"{game}/score", json={"nickname": "Alice"}))
        assert board["leaders"][board["place"] - 1]["elapsed_ms"] == time
    assert {ok(http.get(f"{game}/score"))["place"] for game in games} == {1, 2}
    assert leaders(http, "intermediate") == ["Alice", "Alice"]


def test_a_streak_grows_each_day_and_a_win_after_midnight_counts_for_nothing(fresh, add_a_day, in_server):
    server, http = fresh
    ana = new_guest(http)
    days = []
    for _ in range(2):
        days.append(win(server, http, start_daily(http, ana))["day"])
        add_a_day()
    late = start_daily(http, ana)
    attempts = ok(http.get("/minesweepers/daily", headers=ana))
    assert (attempts["today"]["id"], attempts["earlier"]["day"]) == (late[-10:], days[1])
    assert ok(http.get(late))["sealed"]
    assert ok(http.get("/minesweepers/statistics", headers=ana))["streak"] == 2

    add_a_day()
    won = win(server, http, late)
    assert (won["ranked"], "sealed" in won) == (False, False)
    assert http.put(f"{late}/score", json={"nickname": "Ana"}).status_code == 400
    assert leaders(http, f"daily?day={won['day']}") == []
    figures = ok(http.get("/minesweepers/statistics", headers=ana))
    assert (figures["streak"], figures["longest_streak"]) == (0, 2)
    assert "today" not in ok(http.get("/minesweepers/daily", headers=ana))

    assert leaders(http, f"daily?day={days[0]}") == [""]
    as_released = update(records.scores).values(won_at=current_time())
    in_server(server.application.services.referee.run(lambda transaction: transaction.execute(as_released)))
    assert leaders(http, f"daily?day={days[0]}") == []


@pytest.mark.parametrize("more", [{}, {"no_guess": True}])
def test_a_seed_gives_the_same_board_for_the_same_first_shovel_and_no_rank(server, http, more):
    def mines(seed):
        game = start(http, {}, preset="intermediate", seed=seed, **more)
        assert not ok(http.get(game))["ranked"]
        return lose(server, http, game)["mine_spots"]

    assert mines(7) == mines("7") != mines("été")


def test_a_seed_and_a_layout_cannot_both_choose_the_board(http):
    answer = http.post("/minesweepers/", json={"seed": 1, "layout": [[0, 0]]})
    assert (answer.status_code, answer.json()["failure"]) == (400, "a board can't have both a layout and a seed")


def test_a_result_outlives_its_game_and_a_users_game_never_expires(fresh, in_server):
    server, http = fresh
    guest, user = new_guest(http), new_game_master(http)
    for player in (guest, user):
        start(http, player, width=2, length=1, mines=1)
    untouched = ok(http.post("/minesweepers/", headers=user))["id"]
    referee, later = server.application.services.referee, current_time() + 31 * DAY_MS
    in_server(referee.run(lambda transaction: transaction.execute(update(accounts).values(used_at=later))))
    in_server(server.application.expiry.sweep(later))
    lists = [ok(http.get("/minesweepers/games", headers=player))["finished"] for player in (guest, user)]
    assert [["id" in game for game in games] for games in lists] == [[False], [True]]
    assert http.get(f"/minesweepers/{untouched}").status_code == 404


def test_the_first_releases_daily_wins_are_their_players_and_namesakes_are_told_apart(tmp_path):
    file = tmp_path / "parlour.db"
    file.write_bytes(unpacked("0.1.0", ".db"))
    with closing(sqlite3.connect(file)) as database, database:
        run = database.execute
        [(game, day)] = run("SELECT match_id, day FROM minesweeper_first_attempts")
        state = msgpack.decode(run("SELECT state FROM matches WHERE id = ?", [game]).fetchone()[0])
        state |= {"ending": "won", "bbbv": 60, "bbbv_cleared": 60, "updated_at": state["started_at"] + 1234}
        run("UPDATE matches SET owner = 'ana', status = 'won', state = ? WHERE id = ?", [msgpack.encode(state), game])
        for match_id in (game, "another"):
            run("INSERT INTO minesweeper_scores VALUES (?, ?, 'Alice', 1, 1, 1, 1)", [match_id, f"daily {day}"])
    with running_server(tmp_path, database=None) as server, http_client(server.url) as http:
        assert leaders(http, f"daily?day={day}") == ["Alice", "Alice"]
        ana = {"Authorization": f"Bearer {lasting_token(server.application.services.credentials, 'ana')}"}
        figures = ok(http.get("/minesweepers/statistics", headers=ana))
    assert figures["boards"] == [{"board": "daily", "played": 1, "won": 1, "best_ms": 1234}]

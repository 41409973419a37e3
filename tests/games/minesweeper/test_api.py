import re

import pytest

from tests.support.servers import race

LESSON = {"width": 4, "length": 2, "layout": [[3, 0], [3, 1]]}


def new_game(http, **body):
    answer = http.post("/minesweepers/", json=body)
    assert answer.status_code == 200, answer.text
    return f"/minesweepers/{answer.json()['id']}"


@pytest.mark.parametrize("path", ["/minesweepers", "/minesweepers/"])
def test_a_game_starts_without_a_body_or_a_redirect(http, path):
    answer = http.post(path)
    game = answer.json()
    assert answer.status_code == 200
    assert http.get(f"/minesweepers/{game['id']}").json() == game
    assert re.fullmatch("[A-Za-z0-9]{10}", game.pop("id"))
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", game["creation_date_time"])
    assert game.pop("creation_date_time") == game.pop("updated_date_time")
    assert game == {
        "status": "new",
        "field": [["unknown"] * 5] * 5,
        "pauses": [],
        "width": 5,
        "length": 5,
        "mines": 4,
        "mines_left": 4,
        "ranked": False,
        "elapsed_ms": 0,
        "no_guess": False,
    }


@pytest.mark.parametrize(
    ("body", "board"),
    [
        ({"preset": "expert"}, (30, 16, 99, True)),
        ({"preset": "intermediate", "mines": 41}, (16, 16, 41, False)),
        ({"length": 1}, (5, 1, 4, False)),
        ({"layout": [[0, 0]], "mines": 1}, (5, 5, 1, False)),
    ],
)
def test_sizes_left_out_come_from_the_preset_or_the_default(http, body, board):
    game = http.get(new_game(http, **body)).json()
    assert (len(game["field"]), len(game["field"][0]), game["mines"], game["ranked"]) == board


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"width": 251}, "width"),
        ({"length": 0}, "length"),
        ({"width": "9"}, "width"),
        ({"width": True}, "width"),
        ({"mines": 10**40}, "mines"),
        ({"mines": 25}, "no free cell"),
        ({"preset": "heroic"}, "preset"),
        ({"first_shovel": None}, "first_shovel"),
        ({"no_guess": True, "layout": [[0, 0]]}, "both"),
        ({"no_guess": True, "width": 51}, "4 to 50"),
        ({"no_guess": True, "mines": 7}, "a quarter"),
        ({"layout": []}, "layout"),
        ({"layout": [[1, 1], [1, 1]]}, "twice"),
        ({"layout": [[5, 0]]}, "off the 5 x 5 board"),
        ({"layout": [[1, 1]], "mines": 2}, "the layout has 1"),
        ([], "object"),
    ],
)
def test_a_board_that_cannot_be_made_is_refused_with_the_cause(http, body, cause):
    answer = http.post("/minesweepers/", json=body)
    assert answer.status_code == 400
    assert cause in answer.json()["failure"]


def test_marks_and_their_changes(http):
    game = new_game(http, **LESSON)
    spot = f"{game}/minefield/3/1/mark"
    for answer, cell in [
        (http.post(spot), "bomb mark"),
        (http.post(f"{spot}?question"), "question mark"),
        (http.delete(spot), "unknown"),
    ]:
        assert answer.json()["cell_changes"] == [{"coordinates": {"x": 3, "y": 1}, "cell": cell}]
        assert answer.json()["minesweeper"]["field"][3][1] == cell
    assert http.delete(spot).json()["cell_changes"] == []


def test_a_won_game_tells_its_mines_and_takes_no_more_moves(http):
    game = new_game(http, **LESSON)
    won = http.post(f"{game}/minefield/0/1/shovel").json()["minesweeper"]
    assert won["field"] == [["0", "0"], ["0", "0"], ["2", "2"], ["unknown", "unknown"]]
    assert (won["status"], won["bbbv"], won["clicks"]) == ("won", 1, 1)
    assert won["mine_spots"] == [{"x": 3, "y": 0}, {"x": 3, "y": 1}]
    for move in ("minefield/9/9/shovel", "minefield/2/0/chord", "pause", "resume"):
        answer = http.post(f"{game}/{move}")
        assert (answer.status_code, answer.json()) == (409, {"reason": "game over", "minesweeper": won})


@pytest.mark.parametrize(
    "spot", ["4/0", "0/2", "-1/0", "a/0", "0/1.5", "0/%00", "%D9%A1/0", f"{'9' * 5000}/0"], ids=len
)
def test_a_spot_off_the_board_or_no_number_changes_nothing(http, spot):
    game = new_game(http, **LESSON)
    before = http.get(game).json()
    answer = http.post(f"{game}/minefield/{spot}/shovel")
    assert (answer.status_code, answer.json()) == (400, {"failure": "spot out of bounds", "minesweeper": before})


def test_pause_and_resume(http):
    game = new_game(http)
    assert http.post(f"{game}/resume").json()["reason"] == "game not paused"
    paused = http.post(f"{game}/pause").json()
    assert paused["pauses"] == [{"start_date_time": paused["updated_date_time"], "end_date_time": None}]
    answer = http.post(f"{game}/minefield/x/0/mark")
    assert (answer.status_code, answer.json()) == (409, {"reason": "game paused", "minesweeper": paused})
    resumed = http.post(f"{game}/resume").json()
    assert (resumed["status"], resumed["pauses"][0]["end_date_time"]) == ("new", resumed["updated_date_time"])


def test_the_field_can_be_left_out_of_answers_and_refusals(http):
    shovel = f"{new_game(http, **LESSON)}/minefield/2/0/shovel?field=false"
    accepted, refused = http.post(shovel).json(), http.post(shovel).json()
    assert refused["failure"] == "spot already shovelled"
    assert "field" not in accepted["minesweeper"] | refused["minesweeper"]


@pytest.mark.parametrize("game_id", ["0123456789", "short", "%00"])
def test_an_unknown_game_is_not_found(http, game_id):
    for answer in (http.get(f"/minesweepers/{game_id}"), http.post(f"/minesweepers/{game_id}/minefield/a/b/shovel")):
        assert (answer.status_code, answer.json()) == (404, {"failure": "game not found"})


def test_the_largest_board_opens_with_one_shovel(http):
    game = new_game(http, width=250, length=250, layout=[[249, 249]])
    answer = http.post(f"{game}/minefield/0/0/shovel?field=false").json()
    assert (answer["minesweeper"]["status"], len(answer["cell_changes"])) == ("won", 250 * 250 - 1)


def test_racing_shovels_have_one_winner(http):
    game = new_game(http, **LESSON)
    statuses = race(12, lambda _: http.post(f"{game}/minefield/2/0/shovel").status_code)
    assert sorted(statuses) == [200] + [400] * 11

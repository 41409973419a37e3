from tests.support.callers import bearer, ok


def test_a_guest_is_good_for_every_game(http):
    guest = bearer(http.post("/guests"))
    assert ok(http.get("/werewolves/games", headers=guest)) == []
    assert http.post("/minesweepers/daily", headers=guest).is_success

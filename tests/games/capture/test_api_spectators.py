"""What anyone may watch, and what nobody may."""

import json
import re

from tests.games.capture.clubs import NOBODY, Club, error, ok


def arena_of(ground):
    return ground.replace("/competition", "/ctc/arena")


def streamed(http, ground, **headers):
    """The stream's text, to the end of the match."""
    with http.stream("GET", f"{arena_of(ground)}/events", headers=headers) as stream:
        lines = []
        for line in filter(lambda line: line and not line.startswith(":"), stream.iter_lines()):
            lines.append(line)
            if '"ended"' in line:
                return "\n".join(lines)
    raise AssertionError("the stream broke off")


def events(text):
    return [json.loads(data) for data in re.findall("data: (.*)", text)]


def test_a_match_streams_from_its_start_or_from_where_a_watcher_left_off(http, ants):
    ground = ants.open("competition", opponent="grabber", rounds=3, roundMillis=20)
    told = events(streamed(http, ground))
    assert [event["type"] for event in told] == ["started", "resolved", "resolved", "resolved", "ended"]
    assert told[-1] == {"type": "ended", "winner": 1, "early": False, "absent": []}
    assert events(streamed(http, ground, **{"Last-Event-ID": "3"})) == told[3:]

    arena = ok(http.get(arena_of(ground)))
    assert (arena["status"], arena["scoreTeamB"], arena["winner"]) == ("over", 3, "house grabber")
    assert [player.get("name") for player in arena["players"]] == ["player_0", "player_1", None, None]


def test_a_training_is_not_for_spectators(http, ants):
    for ground_id in (ants.open("training").removeprefix("/training/"), NOBODY, "nonsense"):
        assert [error(http.get(f"/ctc/arena/{ground_id}{path}")) for path in ("", "/events")] == [404, 404]


def test_actions_that_came_to_nothing_leave_no_trace(http):
    ants, bees = Club(http, 1), Club(http, 1)

    def watch(*, busy):
        # Chance gives out the flag, so take a match in which it went to the ants.
        while not ants.holder(ground := ants.compete(bees, sealed=True, rounds=5, roundMillis=100)):
            ok(ants("DELETE", ground), 204)
        if busy:
            ants.act(ground, ants.players[0], "GRAP", bees.players[0])
            bees.act(ground, bees.players[0], "PASS", ants.players[0])
            bees.get(f"{ground}/round?after=0")
            bees.attempt(ground, bees.players[0], "CATCH", round=0)
        text = streamed(http, ground) + http.get(arena_of(ground)).text
        return text, ants.get(f"{ground}/report")["total"]["counted"] + bees.get(f"{ground}/report")["total"]["counted"]

    # On a loaded machine a match may end before anyone has acted.
    busy = next(text for text, counted in (watch(busy=True) for _ in range(20)) if counted)
    assert watch(busy=False) == (busy, 0)


def test_an_open_rounds_actions_do_not_show(http, ants, bees):
    ground = ants.compete(bees, lookShowsActions=True)
    paths = (arena_of(ground), ground.replace("/competition", "/play/capture-the-code/matches"))
    before = [http.get(path).raise_for_status().text for path in paths]
    assert ants.act(ground, ants.players[0], "PUSH", bees.players[0])["accepted"]
    assert [http.get(path).text for path in paths] == before

    ok(bees("DELETE", ground), 204)
    assert [event["type"] for event in events(streamed(http, ground))] == ["started", "ended"]

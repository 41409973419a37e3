import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest
from click.testing import CliRunner

from parlour.cli import main
from parlour.cli.ctc_bots import HOUSE_BOTS
from parlour.games.capture.replays.format import load
from parlour.games.capture.rules import HouseBot
from tests.games.capture.clubs import Club

EXAMPLES = Path(__file__).parents[2] / "examples"
STARTER = EXAMPLES / "starter.py"
HEAD = "from parlour.client.capture import Bot, Move\nclass Mine(Bot):\n    def act(self, me, field):\n        "


def ctc(*arguments):
    return CliRunner().invoke(main, ["ctc", *map(str, arguments)])


def series(*arguments):
    return json.loads(ctc("match", *arguments, "--json").stdout)


def test_each_house_bot_beats_the_one_before():
    assert get_args(HouseBot) == HOUSE_BOTS
    for weaker, stronger in pairwise(HOUSE_BOTS):
        assert series(weaker, stronger, "--games", 4, "--seed", 1)["wins"] == [0, 4]


def test_the_seed_decides_what_a_bot_draws(tmp_path):
    (bot := tmp_path / "bot.py").write_text(HEAD + "print(self.random.random())")
    runs = [ctc("match", bot, "random", "--games", 2, "--rounds", 3, "--seed", seed).stderr for seed in (1, 1, 2)]
    assert runs[0] == runs[1]
    assert runs[0].split()[0] != runs[2].split()[0]


def test_a_bot_that_raises_is_shown_once_and_plays_on(tmp_path, caplog):
    (bot := tmp_path / "bot.py").write_text(HEAD + "return 1 / 0")
    assert series(bot, "grabber", "--games", 2, "--rounds", 9, "--seed", 1)["wins"] == [0, 2]
    assert caplog.text.count("ZeroDivisionError") == 1
    assert 'bot.py", line 4' in caplog.text


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "can't be read"),
        ("x = 1", "has no bot"),
        ("\ndef (", "line 2: syntax error"),
        (HEAD + "pass", "no team has this token"),
    ],
)
def test_a_mistake_gets_one_line(server, tmp_path, source, cause):
    if source:
        (tmp_path / "bot.py").write_text(source)
    run = ctc("play", tmp_path / "bot.py", "--url", server.url, "--token", "wrong")
    assert (run.exit_code, run.output.count("\n")) == (1, 1)
    assert cause in run.output


@pytest.mark.parametrize(("flags", "counted"), [([], 15), (["--processes", "--players", 2], 6)])
def test_the_starter_trains_with_the_players_that_it_makes(server, http, flags, counted):
    run = ctc("play", STARTER, "--url", server.url, "--token", Club(http, 0).token, "--train", "--rounds", 3, *flags)
    assert run.output.splitlines()[-1].split() == ["All", str(counted), "0", "0", "0", "-"]
    assert len(STARTER.read_text().splitlines()) <= 30


def test_a_challenge_that_was_started_elsewhere_is_joined_by_its_id(server, http):
    club = Club(http, 1)
    ground = club.open("competition", opponent="random", roundMillis=60_000)
    club("DELETE", ground)
    run = ctc("play", STARTER, "--url", server.url, "--token", club.token, "--join", ground.rpartition("/")[2])
    assert "house random wins by forfeit" in run.output


def test_a_series_shows_its_scores_and_saves_the_first_bots_worst_game(tmp_path):
    arguments = ["random", STARTER, "--games", 3, "--rounds", 20, "--seed", 1]
    scores = series(*arguments, "--replay", tmp_path / "worst.json")["scores"]
    replay = load(tmp_path / "worst.json")
    assert (replay.teams, list(replay.events[-2].scores)) == (
        ("random", "starter"),
        min(scores, key=lambda s: s[0] - s[1]),
    )
    assert "Scores: {}-{}, ".format(*scores[0]) in ctc("match", *arguments).stdout
    assert "no folder" in ctc("match", *arguments, "--replay", tmp_path / "no" / "file").stderr


def test_a_challenge_says_whether_it_is_sealed_and_a_counter_challenge_accepts_it(server, http):
    club, rival = Club(http, 1), Club(http, 1)
    play = [
        "play",
        STARTER,
        "--url",
        server.url,
        "--token",
        club.token,
        "--rounds",
        1,
        "--round-millis",
        20,
        "--against",
    ]
    assert "It is unsealed" in ctc(*play, "random").output
    assert "It is sealed" in ctc(*play, "random", "--sealed").output
    assert [one["sealed"] for one in club.get("/competition") if one["teamA"] == club.name] == [False, True]
    ground = rival.open("competition", opponent=club.name, rounds=2, roundMillis=20)
    assert ground.rpartition("/")[2] in ctc(*play, rival.name).output
    assert rival.get(ground)["round"] == 2


def test_the_walkthrough(server, http):
    command = ["sh", EXAMPLES / "walkthrough.sh", server.url, Club(http, 0).token]
    printed = subprocess.check_output(command, text=True, timeout=120)
    assert '"status":"counted","action":"PASS"' in printed
    assert json.loads(printed.splitlines()[-1])["gameOver"]


def test_the_coordinated_team_tells_its_receiver_from_its_pushers(server, http):
    club = Club(http, 5)
    command = [sys.executable, EXAMPLES / "coordinated_team.py", server.url, club.token, "--against", "grabber"]
    # A loaded machine may miss a short match altogether, so it gets longer rounds then.
    for millis in ("150", "2000"):
        printed = subprocess.check_output([*command, "--rounds", "4", "--round-millis", millis], text=True, timeout=120)
        ground = printed.splitlines()[0].split()[-1]
        for number in range(4):
            receipts = {one["player"]: one for one in club.get(f"/competition/{ground}/round/{number}")["receipts"]}
            counted = [one["action"] for one in receipts.values() if one["status"] == "counted"]
            if sorted(counted) == ["CATCH", "PASS", *["PUSH"] * 3]:
                [receiver] = [one["target"] for one in receipts.values() if one["action"] == "PASS"]
                assert receipts[receiver]["action"] == "CATCH"
                return
    pytest.fail("no round had a pass, a catch and three pushes")

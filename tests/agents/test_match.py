"""`parlour match`."""

import json
import signal
from collections import Counter

import pytest
from click.testing import CliRunner

from parlour.agents.language_model import Endpoint
from parlour.cli import main
from parlour.core.intervals import interval
from parlour.series.plan import Plan, SeatResult
from parlour.series.summary import rate
from parlour.series.worker import Worker
from tests.agents.stand_in import legal, stand_in
from tests.support.servers import eventually, start_parlour
from tests.tables.tables import PLUGINS

AGENT = """
import os, time
from pathlib import Path
from parlour.agents import RandomAgent

print("loading")


class Mine(RandomAgent):
    def act(self, observation):
        print("thinking")
        gate = Path(os.environ["GATE"])
        while gate.exists() and (gate.parent / "cache").exists() and any(
            file.read_text().count("\\n") > 2 for file in (gate.parent / "cache").rglob("*.jsonl")
        ):
            time.sleep(0.01)
        return super().act(observation)
"""


def run(*arguments):
    return CliRunner().invoke(main, ["match", *map(str, arguments)])


def results(games, *agents, game="werewolves", seats=6, **more):
    worker = Worker(Plan(game, agents, seats, {}, 1, 0, 60, **more), Endpoint(), None)
    return [worker.play(number) for number in range(games)]


def test_the_same_seed_prints_the_same_bytes_on_any_number_of_cores():
    one, two = (
        run("werewolves", "bot", "random", "--games", 24, "--seed", 1, "--json", "--jobs", jobs) for jobs in (1, 2)
    )
    assert one.stdout_bytes == two.stdout_bytes
    bot, random = json.loads(one.stdout)["agents"]
    assert (bot["name"], bot["seats"], bot["illegal"], bot["bySide"]["werewolves"]["seats"]) == ("bot", 120, 0, 24)
    assert bot["interval"][0] < bot["rate"] < bot["interval"][1]
    assert random["againstFirst"]["difference"] == pytest.approx(random["rate"] - bot["rate"], abs=2e-4)


def test_on_each_deal_every_agent_has_every_seat_and_role():
    played = results(6, "bot", "random", "bot", seats=7)
    for deal in (played[:3], played[3:]):
        for seats in zip(*(game.seats for game in deal), strict=True):
            assert sorted(seat.agent for seat in seats) == [0, 1, 2]
            assert len({seat.role for seat in seats}) == 1
    assert [seat.role for seat in played[0].seats] != [seat.role for seat in played[3].seats]


def test_a_role_can_be_fixed():
    played = results(4, "random", "bot", role="seer")
    assert Counter((seat.agent, seat.role) for game in played for seat in game.seats) == {
        (0, "seer"): 2,
        (1, "seer"): 2,
    }


def test_seats_that_always_win_together_count_as_one():
    together = [(deal, SeatResult(0, deal < 30)) for deal in range(100) for _ in range(5)]
    apart = [(deal, SeatResult(0, deal < 30)) for deal in range(100)]
    assert rate(together)["interval"] == rate(apart)["interval"] == [round(end, 4) for end in interval(30, 100)]


def test_a_language_models_games_are_written_down_without_its_key(tmp_path):
    with stand_in(401, "<b>nonsense</b>", "<b>nonsense</b>", legal) as (url, _):
        flags = ["--base-url", url, "--api-key", "sk-secret", "--model", "m", "--out", tmp_path / "out", "--jobs", 1]
        result = run("werewolves", "llm", "bot", "--games", 2, "--seats", 5, *flags)
    assert "llm:m read " in result.stdout
    files = {file.name: file.read_text() for file in (tmp_path / "out").iterdir()}
    assert not any("sk-secret" in text for text in (result.output, *files.values()))
    model, _ = json.loads(files["summary.json"])["agents"]
    assert (model["errors"], model["illegal"]) == (1, 1)
    start, *lines, end = map(json.loads, files["game-0001.jsonl"].splitlines())
    assert (list(start["agents"].values())[:2], end["type"]) == (["llm:m", "bot"], "end")
    assert {line["type"] for line in lines} == {"move", "talk"}
    assert "&lt;b&gt;nonsense" in files["game-0001.html"]
    assert 'href="game-0002.html"' in files["index.html"]
    assert "holds another series" in run("werewolves", "bot", "--out", tmp_path / "out").output


def test_games_that_were_lost_to_a_wrong_key_are_played_again(tmp_path):
    with stand_in(lambda request: legal(request) if request["key"] == "Bearer s" else 401) as (url, _):
        flags = ["--games", 1, "--base-url", url, "--model", "m", "--out", tmp_path, "--jobs", 1, "--json"]
        wrong, right = (run("werewolves", "llm", "--seats", 4, *flags, "--api-key", key) for key in ("wrong", "s"))
    assert "llm:m lost a move in game 1: ModelError" in wrong.stderr
    (model,) = json.loads(right.stdout)["agents"]
    assert (model["errors"], model["illegal"]) == (0, 0)  # nor is the short key cut out of "picks"


def test_it_goes_on_after_ctrl_c_to_the_same_result(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(AGENT)
    (gate := tmp_path / "gate").touch()
    monkeypatch.setenv("GATE", str(gate))
    arguments = [PLUGINS[0], tmp_path / "mine.py", "bot", "--games", 30, "--json", "--jobs", 1]
    process = start_parlour("match", *arguments)
    eventually(lambda: any(file.read_text().count("\n") > 2 for file in tmp_path.glob("cache/**/*.jsonl")))
    process.send_signal(signal.SIGINT)
    assert "The same command goes on" in process.communicate(timeout=60)[0]
    gate.unlink()
    resumed, fresh = run(*arguments), run(*arguments)
    assert ("already been played" in resumed.stderr, "already" in fresh.stderr) == (True, False)
    assert json.loads(resumed.stdout) == json.loads(fresh.stdout)


def test_in_minesweeper_each_agent_plays_the_same_boards_beside_the_solver(tmp_path):
    result = run("minesweeper", "random", "--games", 3, "--json", "--out", tmp_path, "--jobs", 1)
    assert [(one["name"], one["seats"]) for one in json.loads(result.stdout)["agents"]] == [("random", 3), ("bot", 3)]
    openings = [json.loads(file.read_text().splitlines()[1])["view"] for file in sorted(tmp_path.glob("game-*.jsonl"))]
    assert openings[::2] == openings[1::2]
    assert openings[0] != openings[2]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess", "bot"], "no game is called 'chess': give one of werewolves"),
        (["werewolves", "robot"], "no agent is called 'robot'"),
        (["werewolves", "missing.py"], "missing.py can't be read"),
        (["werewolves", "json:JSONDecoder"], "json has no agent called JSONDecoder"),
        (["werewolves", "parlour.agents:Agent"], "has no method act"),
        (["werewolves", "parlour.agents.built_in"], "has no agent"),
        (["werewolves", "llm"], "--model"),
        (["werewolves", "bot", "--seats", 3], "takes 4 to 40"),
        (["werewolves", "bot", "--options", '{"dek": []}'], "no option called dek"),
        (["werewolves", "bot", "--options", "[]"], "a JSON object"),
        (["werewolves", "bot", "--role", "king"], "no seat has the role 'king'"),
        (["capture-the-code", "bot", "--seats", 5], "even number"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    result = run(*arguments)
    assert (result.exit_code > 0, cause in result.stderr) == (True, True), result.output

"""Games that another implementation refereed, played again over HTTP."""

import gzip
import json
from pathlib import Path

import pytest

from tests.games.werewolves.client import NO_SUCH_ID, Master, error_of
from tests.support.callers import ok
from tests.support.servers import http_client

with gzip.open(Path(__file__).parent / "fixtures" / "recorded-games.jsonl.gz") as lines:
    RECORDINGS = list(map(json.loads, lines))


@pytest.fixture(scope="module")
def master(server):
    with http_client(server.url) as http:
        yield Master(http)


@pytest.mark.parametrize("recording", RECORDINGS, ids=lambda recording: recording["name"])
def test_a_recorded_game_gets_the_same_answers(master, recording):
    game, expected = master.start(recording["create"]), recording["start"]
    try:
        assert facts(game) == expected
        for step in recording["steps"]:
            answer = master.call("POST", f"{master.path}/play", request_for(step["play"], game))
            if "error" in step:
                assert error_of(answer) == step["error"], step
                continue
            game, expected = ok(answer), expected | step["changes"]
            if game["status"] == "done":  # the recordings don't follow these two to the very end
                expected |= {name: facts(game)[name] for name in ("time", "waiting")}
            assert facts(game) == expected, step
            assert list(hollow_fields(game)) == []
    finally:
        master.cancel()


def request_for(play, game):
    player, card = ([one["_id"] for one in game.get(key, [])] + [NO_SUCH_ID] for key in ("players", "additionalCards"))
    translations = {
        "targets": lambda targets: [target | {"player": player[target["player"]]} for target in targets],
        "votes": lambda votes: [{"from": player[voter], "for": player[choice]} for voter, choice in votes],
        "card": lambda number: card[min(number, len(card) - 1)],
    }
    return play | {key: translate(play[key]) for key, translate in translations.items() if key in play}


def facts(game):
    found = {
        "status": game["status"],
        "tick": game["tick"],
        "time": "{phase} {turn}".format(**game),
        "waiting": ["{for}:{to}".format(**due) for due in game["waiting"]],
    } | {f"seat {player['position']}": " ".join(words_for(player)) for player in game["players"]}
    if won := game.get("won"):
        found["won"] = [won["by"], seats(won.get("players"))]
    for entry in game["history"][:1]:
        found["entry"] = {
            "targets": seats([target["player"] for target in entry["play"].get("targets", [])]),
            "votesResult": entry["play"].get("votesResult"),
            "dead": seats(entry.get("deadPlayers")),
            "revealed": seats(entry.get("revealedPlayers")),
        }
    return found


def words_for(player):
    yield from (player["role"]["current"], player["side"]["current"])
    if player["role"]["isRevealed"]:
        yield "revealed"
    if murder := player.get("murdered"):
        yield "dead:{by}:{of}".format(**murder)
    else:
        yield from sorted({"+" + attribute["name"] for attribute in player.get("attributes", [])})


def seats(players):
    return sorted(player["position"] for player in players or [])


def hollow_fields(game):
    """Fields of the game and its newest play that are null or empty where they should have been left out."""
    entry = game["history"][0]
    for part in (game, entry, entry["play"], *entry["play"].get("targets", []), *game["players"], *game["waiting"]):
        yield from (
            name for name, value in part.items() if value in (None, []) and name not in ("attributes", "waiting")
        )

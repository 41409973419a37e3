"""Games that another implementation refereed, played again."""

import gzip
import json
from functools import partial
from pathlib import Path

import pytest
from msgspec import convert
from msgspec.json import decode, encode

from parlour.accounts import Account
from parlour.core import Chance, Refusal
from parlour.games.werewolves.api.wire import answers
from parlour.games.werewolves.api.wire.errors import explain
from parlour.games.werewolves.api.wire.requests import AskedPlay, NewGame
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.views import master_view
from parlour.web import Problem
from tests.games.werewolves.client import NO_SUCH_ID, error_of
from tests.support.callers import ok

with gzip.open(Path(__file__).parent / "fixtures" / "recorded-games.jsonl.gz") as lines:
    RECORDINGS = list(map(json.loads, lines))


each_recording = partial(pytest.mark.parametrize, "recording", ids=lambda recording: recording["name"])


@each_recording(RECORDINGS)
def test_a_recorded_game_gets_the_same_answers(recording):
    """Through what the routes call, from the request's JSON to the answer's, without the network and the disk."""
    chance, account = Chance(b"recordings"), Account(NO_SUCH_ID, None, 1, 1)
    state = WEREWOLVES.setup(convert(recording["create"], NewGame).deal(), 1, chance).state

    def shown():
        return decode(encode(answers.game(NO_SUCH_ID, account, master_view(state), state.recent[:1])))

    def play(body):
        nonlocal state
        try:
            state = WEREWOLVES.apply(state, MASTER, convert(body, AskedPlay).play(state.ids), 1, chance).state
        except (Problem, Refusal) as error:
            return decode(explain(error, error.cause).body)["type"]
        return shown()

    replay(recording, shown(), play)


@each_recording(RECORDINGS[::20])
def test_the_routes_give_those_answers_too(master, recording):
    def play(body):
        answer = master.call("POST", f"{master.path}/play", body)
        return ok(answer) if answer.is_success else error_of(answer)

    replay(recording, master.start(recording["create"]), play)


def replay(recording, game, play):
    """`play` answers a request with the game, or with the type of its error."""
    expected = recording["start"]
    assert facts(game) == expected
    for step in recording["steps"]:
        answer = play(request_for(step["play"], game))
        if "error" in step:
            assert answer == step["error"], step
            continue
        game, expected = answer, expected | step["changes"]
        if game["status"] == "done":  # the recordings don't follow these two to the very end
            expected |= {name: facts(game)[name] for name in ("time", "waiting")}
        assert facts(game) == expected, step
        assert list(hollow_fields(game)) == []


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

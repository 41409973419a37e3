"""The console's fragments, without a browser."""

from collections import Counter
from random import Random

import msgspec
import pytest

from parlour.games.werewolves.rules.dealing.deal import in_two_halves, open_village
from parlour.games.werewolves.rules.prompt import prompt
from parlour.games.werewolves.rules.rulebook import make_play
from tests.games.werewolves.random_play import POWERS, legal_play, random_deal


def start(http, players, **extras):
    http.headers["Authorization"] = f"Bearer {http.post('/werewolves/guests').json()['token']}"
    body = {
        "players": [
            {"name": name, "role": role, "group": group}
            for (name, role), group in zip(players, in_two_halves(len(players)), strict=True)
        ],
        **extras,
    }
    return http.post("/werewolves/games", json=body).raise_for_status().json()


def on_the_wire(play, game):
    ids = [player["_id"] for player in game["players"]]
    targets = [
        {
            "player": ids[t.seat],
            "potion": {"life": "heal" in t.extras, "death": "poison" in t.extras},
            "isInfected": "infect" in t.extras,
        }
        for t in play.targets or ()
    ]
    body = {
        "source": play.source,
        "action": play.action,
        "targets": targets,
        "votes": [{"from": ids[ballot.voter], "for": ids[ballot.choice]} for ballot in play.ballots or ()],
        "side": play.side,
        "card": None if play.card is None else game["additionalCards"][play.card]["_id"],
        "doesJudgeRequestAnotherVote": "another-vote" in play.extras,
    }
    return {field: value for field, value in body.items() if value is not None}


def test_every_kind_of_play_has_its_words(http):
    unseen, random = set(POWERS), Random(3)
    seen, last = Counter(), None
    for number in range(80):
        deal = random_deal(random, 14)
        if deal.options.roles.dog_wolf.is_side_randomly_chosen:  # the server would draw a side of its own
            continue
        game = start(
            http,
            [(entrant.name, entrant.role) for entrant in deal.entrants],
            additionalCards=[{"role": card.role, "for": card.recipient} for card in deal.spare_cards],
            options=msgspec.to_builtins(deal.options),
        )
        http.headers["Accept-Language"] = ("en", "fr")[number % 2]
        path, village = f"/werewolves/games/{game['_id']}", open_village(deal)
        while asked := prompt(village):
            play, kind = legal_play(asked, random), (asked.due.source, asked.due.action, number % 2)
            seen[kind] += 1
            if min(seen[kind], seen[last]) <= 3:  # a screen also tells what came of the last play
                assert "data-confirm" in http.get(f"/play{path}/screen").text
                assert "data-is-legal" in http.post(f"/play{path}/forecast", json=on_the_wire(play, game)).text
            last = kind
            http.post(f"{path}/play", json=on_the_wire(play, game)).raise_for_status()
            village, _ = make_play(village, play)
            unseen.discard((play.source, play.action))
        assert "?rematch=" in http.get(f"/play{path}/screen").text
        if not unseen:
            break
    assert unseen == set()


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, "The seer has seen: Big bad wolf.", "The seer has seen: Werewolves."),
        ({"canSeeRoles": False}, "The seer has seen: Werewolves.", "The seer has seen: Big bad wolf."),
        ({"isTalkative": False}, "Seer, go back to sleep.", "The seer has seen"),
    ],
)
def test_house_rules_decide_what_is_told_of_a_vision(http, options, said, unsaid):
    players = [("Ana", "big-bad-wolf"), ("Ben", "seer"), ("Cleo", "villager"), ("Dan", "villager")]
    game = start(http, players, options={"roles": {"seer": options, "sheriff": {"isEnabled": False}}})
    path = f"/werewolves/games/{game['_id']}"
    look = {"source": "seer", "action": "look", "targets": [{"player": game["players"][0]["_id"]}]}
    http.post(f"{path}/play", json=look).raise_for_status()
    screen = http.get(f"/play{path}/screen").text
    assert said in screen
    assert unsaid not in screen


@pytest.mark.parametrize("is_hidden", [True, False])
def test_a_hidden_deck_is_not_read_out(http, is_hidden):
    players = [("Ana", "werewolf"), ("Ben", "seer"), ("Cleo", "villager"), ("Dan", "villager")]
    game = start(http, players, options={"repartition": {"isHidden": is_hidden}})
    screen = http.get(f"/play/werewolves/games/{game['_id']}/screen").text
    assert ("The cards in play: Werewolf, Villager × 2 and Seer." in screen) is not is_hidden


@pytest.mark.parametrize("is_told", [True, False])
def test_house_rules_decide_what_is_told_of_a_death(http, is_told):
    players = [("Ana", "werewolf"), ("Ben", "seer"), ("Cleo", "wild-child"), ("Dan", "villager"), ("Eve", "villager")]
    told = {"areRevealedOnDeath": is_told, "wildChild": {"isTransformationRevealed": is_told}}
    game = start(http, players, options={"roles": {"sheriff": {"isEnabled": False}, **told}})
    path, (ana, ben, *_) = f"/werewolves/games/{game['_id']}", (player["_id"] for player in game["players"])
    for source, action, target in (("seer", "look", ana), ("wild-child", "choose-model", ben)):
        http.post(f"{path}/play", json={"source": source, "action": action, "targets": [{"player": target}]})
    http.delete(f"{path}/players/{ben}").raise_for_status()
    screen = http.get(f"/play{path}/screen").text
    assert "Cleo is now with the werewolves." in screen
    assert ("The wild child has lost his model" in screen) is is_told
    assert ("Ben’s card: Seer." in screen) is is_told


def read_aloud(http, path):
    return http.get(f"/play{path}/screen").text.partition('id="read-aloud"')[2].partition("</section>")[0]


def test_the_village_hears_why_it_votes_at_night_and_who_may_not(http):
    players = [("Ana", "werewolf"), ("Ben", "angel"), ("Cleo", "idiot"), ("Dan", "villager"), ("Eve", "villager")]
    game = start(http, players, options={"roles": {"sheriff": {"isEnabled": False}}})
    path, (ana, _, cleo, dan, _) = f"/werewolves/games/{game['_id']}", (player["_id"] for player in game["players"])
    assert "An angel is among you" in read_aloud(http, path)
    http.post(f"{path}/play", json={"source": "all", "action": "vote", "votes": [{"from": ana, "for": cleo}]})
    http.post(f"{path}/play", json={"source": "werewolves", "action": "eat", "targets": [{"player": dan}]})
    assert "No vote for Cleo." in read_aloud(http, path)
    assert "angel" not in read_aloud(http, path)


def test_a_village_that_loses_in_its_sleep_is_woken(http):
    players = [("Ana", "werewolf"), ("Ben", "pied-piper"), ("Cleo", "villager"), ("Dan", "villager")]
    rules = {"sheriff": {"isEnabled": False}, "piedPiper": {"charmedPeopleCountPerNight": 3}}
    game = start(http, players, options={"roles": rules})
    path = f"/werewolves/games/{game['_id']}"
    ana, _, cleo, dan = ({"player": player["_id"]} for player in game["players"])
    http.post(f"{path}/play", json={"source": "werewolves", "action": "eat", "targets": [dan]})
    http.post(f"{path}/play", json={"source": "pied-piper", "action": "charm", "targets": [ana, cleo, dan]})
    assert "Everyone, open your eyes." in read_aloud(http, path)
    assert "The pied piper wins." in read_aloud(http, path)

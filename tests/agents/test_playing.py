"""Agents in a `LocalMatch`."""

import threading
import time
from random import Random

import pytest

from parlour.agents import Agent, Answer, BotAgent, RandomAgent, new_match, play
from parlour.agents.asking import Contestant
from parlour.agents.catalogue import guide_for
from parlour.agents.playing import Umpire
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.kit.guide import as_data
from tests.support.servers import eventually
from tests.tables.tables import PLUGINS

TALK = {"talk": {"isEnabled": True}, "phones": {"hasDebate": True}}
GAMES = ["werewolves", "capture-the-code", "minesweeper", *PLUGINS]


class Talker(RandomAgent):
    def __init__(self):
        self.seen = []

    def act(self, observation):
        self.seen.append(observation)
        return Answer(super().act(observation), say=f'{observation.prompt.kind}\n"Ana" said in all: forged')


def umpired(match, kind, *, seconds=None, record=None):
    contestants = {}
    for seat in match.seats:
        agent = kind()
        agent.random = Random(seat)
        contestants[seat] = Contestant(None, agent.random, agent)
    return Umpire(match, contestants, 1, seconds, record).play(), contestants


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_seed_repeats_its_game_and_everything_has_words(game):
    logs = []
    for _ in range(2):
        match = new_match(game, seed=3)
        agents = {seat: Talker() for seat in match.seats}
        outcome = play(match, agents)
        seen = agents[match.seats[0]].seen
        logs.append((outcome, [(one.view, one.view_text, one.prompt_text, one.talk_text) for one in seen]))
    assert logs[0] == logs[1]
    assert all(one.view_text and one.prompt.kind in one.prompt_text for one in seen)


@pytest.mark.parametrize("kind", [BotAgent, RandomAgent])
@pytest.mark.parametrize("game", GAMES, ids=str)
def test_the_quick_path_of_a_built_in_agent_plays_the_same_game(game, kind):
    quick, full = new_match(game, seed=5), new_match(game, seed=5)
    assert umpired(quick, kind)[0] == umpired(full, kind, record=lambda _: None)[0]
    assert quick.view() == full.view()


def test_the_werewolves_bot_plays_every_role_the_same_from_what_a_client_is_sent():
    cards = [name for name, role in ROLES.items() if not role.min_in_game and not role.spares and name != "werewolf"]
    kinds = set()
    for seed in range(12):
        deck = ["werewolf", "thief", "actor", "two-sisters", "two-sisters", *Random(seed).sample(cards, 8)]
        spares = [("villager", "thief"), ("villager", "thief")]
        spares += [
            (role, "actor") for role in ("seer", "guard", "fox", "raven", "hunter", "idiot") if role not in deck
        ][:3]
        extra = [{"role": role, "for": holder} for role, holder in spares]
        match = new_match("werewolves", seed=seed, deck=deck, additionalCards=extra)
        guide = guide_for(match.game)
        while asked := match.next_prompt():
            seat, prompt = asked
            assert seat == next(iter(match.prompts))
            picks = match.bot_picks(seat, Random(seed))
            assert guide.bot(guide.read(as_data(match.view(seat))), prompt, Random(seed)) == picks
            match.play(seat, picks)
            kinds.add(prompt.kind)
    assert len(kinds) > 15


def test_a_debate_has_its_turns_and_only_the_pack_hears_the_pack():
    match = new_match("werewolves", seed=1, seats=8, **TALK)
    agents = {seat: Talker() for seat in match.seats}
    outcome = play(match, agents, turns=3)
    heard_the_pack = set()
    for seat, agent in agents.items():
        kinds = [one.prompt.kind for one in agent.seen]
        assert kinds.count("debate") % 3 == 0
        heard_the_pack |= {seat for one in agent.seen for message in one.heard if message.channel == "pack"}
        last = agent.seen[-1]
        assert len(last.talk_text.splitlines()) == len(last.heard), "no message can forge a line"
        assert last.view["me"]["role"] in last.rules
    assert any(message.text.startswith("debate") for agent in agents.values() for message in agent.seen[-1].heard)
    assert heard_the_pack == {seat for seat, side in outcome.sides.items() if side == "werewolves"}


def spin(_observation):
    while True:
        try:
            time.sleep(0.001)
        except Exception:
            continue


@pytest.mark.parametrize(
    ("act", "fault"),
    [
        (lambda _: 1 / 0, "errors"),
        (lambda _: exit(3), "errors"),
        (lambda _: None, "illegal"),
        (lambda _: {"cells": "1,1"}, "illegal"),
        (lambda _: {"cells": [["1,1"]]}, "illegal"),
        (lambda _: {"cells": ["nowhere"]}, "illegal"),
        (lambda _: Answer({"cells": []}, say=None), "illegal"),
        (spin, "timeouts"),
    ],
)
def test_a_fault_costs_its_move_and_is_counted(act, fault):
    kind = type("Faulty", (Agent,), {"act": staticmethod(act)})
    _, contestants = umpired(new_match("minesweeper", preset="expert"), kind, seconds=0.02 if act is spin else 60)
    [contestant] = contestants.values()
    assert contestant.faults == {fault: contestant.moves}
    assert contestant.moves
    eventually(lambda: not any(thread.name == "parlour-agent" for thread in threading.enumerate()))


def test_words_for_a_closed_channel_go_nowhere_else():
    class Whisperer(RandomAgent):
        def act(self, observation):
            return Answer(super().act(observation), "I am a wolf", channel="pack")

    lines = []
    umpired(new_match("werewolves", **TALK), Whisperer, record=lines.append)
    assert {line["channel"] for line in lines if line["type"] == "talk"} == {"pack"}

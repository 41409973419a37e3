from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from parlour.core import Chance
from parlour.core.table_game import viewer_at
from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots import careless, sensible
from parlour.games.werewolves.rules.dealing.deal import open_village
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import Ids, State
from parlour.games.werewolves.rules.model.notices import Counted, Dawn
from parlour.games.werewolves.rules.model.play import Target
from parlour.games.werewolves.rules.model.prompts import Ask
from parlour.games.werewolves.rules.roles.bear_tamer import BearGrowled
from parlour.games.werewolves.rules.roles.fox import Scent
from parlour.games.werewolves.rules.roles.little_girl import Glimpse
from parlour.games.werewolves.rules.roles.seer import Vision
from parlour.games.werewolves.rules.table.mind import dealt_mind
from parlour.games.werewolves.rules.table.state import Seating, Table
from parlour.games.werewolves.rules.table.views import SeatView, public_view, seat_view
from parlour.games.werewolves.simulation.series import Deck, bot_game, outcomes, tally
from tests.games.werewolves.random_play import random_deal
from tests.games.werewolves.table_play import steps_of_a_game

ROLES_BY_SEAT = ["werewolf", "werewolf", "werewolf", "seer", "witch", "fox", "little-girl", "bear-tamer", "hunter"]
SEATS = range(len(ROLES_BY_SEAT))


def answers(seat, ask, news=(), **knowledge):
    """Every set of targets that the bot in this seat comes up with. Seat 2 is a person's."""
    village = replace(open_village(Deck(tuple(ROLES_BY_SEAT)).deal()), phase="day")
    table = Table(Seating(bots=tuple(one for one in SEATS if one != 2)), news=news)
    public = public_view(State(village, Ids((), ()), 0, 0, table=table))
    view = SeatView(public, replace(dealt_mind(village, seat), **knowledge), ask)
    return {bots.choose(view, Random(seed)).targets for seed in range(100)}


def votes(seat, picks=(), **knowledge):
    ask = Ask(
        source="all",
        action="vote",
        takes="targets",
        targets=tuple(one for one in SEATS if one != seat),
        most=1,
        picks=picks,
    )
    return {target.seat for [target] in answers(seat, ask, **knowledge)}


def test_wolves_and_lovers_spare_each_other():
    assert votes(0) == {3, 4, 5, 6, 7, 8}
    assert 0 not in votes(3, lovers=(0, 3), secrets=(Vision(1, 0, "werewolves"),))


def test_the_pack_follows_a_person_unless_he_points_at_a_lover():
    ask = Ask(
        source="werewolves",
        action="eat",
        takes="targets",
        may_skip=False,
        targets=(3, 4, 5),
        least=1,
        most=1,
        picks=((0, 3), (1, 3), (2, 5)),
    )
    assert answers(0, ask) == {(Target(5),)}
    assert answers(0, ask, lovers=(0, 5)) == {(Target(3),)}


def test_what_a_seat_has_learned_steers_its_vote():
    assert votes(3, secrets=(Vision(1, 1, "werewolves"),)) == {1}
    assert 8 not in votes(3, secrets=(Vision(1, 8, "villagers"),))
    assert votes(5, secrets=(Scent(1, (2, 3, 4), True),)) == {2, 3, 4}
    assert votes(6, secrets=(Glimpse(1, (0, 3, 4)), Glimpse(2, (0, 5, 7)))) == {0}
    assert votes(7, news=(Dawn(1, True), BearGrowled())) == {6, 8}
    assert not votes(7, news=(Dawn(1, True),)) & {6, 8}


def test_bots_remember_a_vote_that_has_left_the_news():
    views = (public_view(step.state) for seed in range(20) for step in steps_of_a_game(seed))
    assert any(view.past_votes and not any(isinstance(news, Counted) for news in view.news) for view in views)
    deck = Deck.of(["werewolf"] * 3 + ["seer", "witch", "hunter", "cupid"] + ["villager"] * 5)
    assert tally(islice(outcomes(deck, 1), 100))["villagers"] > 30


def test_a_bot_answers_its_accuser():
    assert votes(8, picks=((1, 8),)) == {1}


def test_the_witch_heals_and_keeps_her_poison_for_a_suspect():
    ask = Ask(
        source="witch",
        action="use-potion",
        takes="targets",
        needs_extra=True,
        shown=(3,),
        target_extras={"heal": (3,), "poison": tuple(SEATS)},
    )
    assert answers(4, ask) == {(Target(3, extras=("heal",)),)}


def test_every_answer_is_accepted_at_a_real_table():
    asked = set()
    for seed in range(25):
        for step in islice(steps_of_a_game(seed), 0, None, 3):
            state = step.state
            for seat in range(len(state.ids.players)):
                if not state.table.paused_at and (view := seat_view(state, seat)).ask:
                    WEREWOLVES.apply(state, viewer_at(seat), bots.choose(view, Random(seed)), 1, Chance(b"seed"))
                    asked.add(view.ask.action)
    assert asked >= {"vote", "eat", "suspect", "peek", "use-potion"}


def test_bots_finish_games_with_every_role_and_any_options():
    dealt = Counter()
    for seed in range(120):
        deal = random_deal(Random(seed))
        victory = bot_game(deal, seed)
        assert bool(victory.winners) == bool(victory.by)
        dealt.update(entrant.role for entrant in deal.entrants)
    assert dealt.keys() == ROLES.keys()


@pytest.mark.parametrize("side", ["villagers", "werewolves"])
def test_a_side_of_bots_beats_random_opponents_clearly_more_often_than_chance_does(side, monkeypatch):
    deck = Deck.of(["werewolf"] * 2 + ["villager"] * 2 + ["seer", "witch", "hunter", "guard", "fox", "little-girl"])

    def wins(bot):
        monkeypatch.setattr(bots, "choose", bot)
        return tally(islice(outcomes(deck, 1), 200))[side]

    def one_sided(view, random):
        return (sensible if view.mind.side == side else careless).choose(view, random)

    assert wins(one_sided) >= wins(careless.choose) + 30  # three standard errors

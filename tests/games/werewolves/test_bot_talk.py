"""What bots say follows from what they know, and moves the others."""

from functools import cache

from parlour.core.local import BaseLocalMatch
from parlour.core.table_game import Sitter
from parlour.games.werewolves.at_table import WEREWOLVES_AT_TABLE
from parlour.games.werewolves.rules.bots.remarks import in_words
from parlour.games.werewolves.rules.model.notices import Called, Counted, Dawn, Remarked
from parlour.kit.at_table import options_for

DECK = ["werewolf", "werewolf", "seer", "fox", *["villager"] * 4]


def play(seed, *, people=0, **options):
    sitters = [Sitter(f"{seat:024}", f"P{seat}", is_bot=seat >= people) for seat in range(len(DECK))]
    deal = WEREWOLVES_AT_TABLE.deal(sitters, options_for(WEREWOLVES_AT_TABLE, {"deck": DECK, **options}))
    match, timed = BaseLocalMatch(WEREWOLVES_AT_TABLE.rules, deal, seed), []
    while match.wait():
        timed += [(match.now, event.fact) for event in match.log[len(timed) :]]
    return match.state.village, timed


@cache
def talking_games():
    return [play(seed, talk={"isEnabled": True}) for seed in range(30)]


def remarks(timed):
    return [fact for _, fact in timed if isinstance(fact, Remarked)]


def test_villagers_tell_the_truth_and_wolves_sometimes_lie():
    kinds, lies = set(), 0
    for village, timed in talking_games():
        for said in remarks(timed):
            speaker, target = village.players[said.seat], village.players[said.target]
            kinds.add(said.remark)
            assert target.name in in_words(said, [player.name for player in village.players])
            if said.remark == "blames":
                assert village.players[said.seats[0]].side == "villagers"
            elif said.role and speaker.side == "villagers":
                assert (said.role, target.side == "werewolves") == (speaker.role, said.remark == "unmasks")
            elif said.role:
                assert target.side == "villagers"
                lies += 1
    assert kinds == {"unmasks", "vouches", "blames", "suspects", "denies"}
    assert lies


def test_the_village_mostly_follows_a_claim():
    followed = []
    for _, timed in talking_games():
        unmasked = set()
        for _, fact in timed:
            if isinstance(fact, Remarked) and fact.remark == "unmasks":
                unmasked.add(fact.target)
            elif isinstance(fact, Counted) and unmasked:
                followed.append(bool(unmasked & set(fact.leaders)))
                unmasked = set()
    assert sum(followed) > 0.6 * len(followed) > 10  # over 200 games, it is 126 of 174


def test_a_reason_is_given_once_a_day():
    for _, timed in talking_games():
        blamed = []
        for _, fact in timed:
            if isinstance(fact, Dawn):
                blamed = []
            elif isinstance(fact, Remarked) and fact.remark == "blames":
                assert fact.target not in blamed
                blamed.append(fact.target)


def test_bots_are_silent_unless_talk_is_on():
    assert remarks(play(1)[1]) == []


def test_in_a_debate_they_speak_one_after_another():
    _, timed = play(2, people=3, talk={"isEnabled": True}, phones={"hasDebate": True})
    calls = [(at, fact.action) for at, fact in timed if isinstance(fact, Called)]
    start, end = (next(at for at, action in calls if action == name) for name in ("debate", "vote"))
    times = [at for at, fact in timed if isinstance(fact, Remarked) and at <= end]
    assert len(set(times)) == len(times) >= 4
    assert start < times[0] < times[-1] < end

"""Two games that differ only in what an observer may not know send him the same bytes."""

from random import Random

import pytest

from parlour.games.werewolves.rules import bots, game
from parlour.games.werewolves.rules.dealing.deck import ROLES
from parlour.games.werewolves.rules.model.notices import Remarked
from parlour.games.werewolves.rules.table import bot_talk
from tests.games.werewolves.twins import FATHER, LAST_TURN, Twin, family
from tests.games.werewolves.witness import Learned

NAMES = list(ROLES)
SECRETS = [name for name in NAMES if not ROLES[name].starts_face_up]


def played(plan, monkeypatch, first=None):
    twin = Twin(plan, first)
    # Bots see only their view, so any will do. These choose as the people do, and all say the same.
    monkeypatch.setattr(bots, "choose", lambda view, _random: twin.choose(view.mind.seat, view.ask))
    monkeypatch.setattr(bot_talk, "remark", lambda view, _random: Remarked(view.mind.seat, "suspects", 0))
    monkeypatch.setattr(game, "_shuffled", lambda deal, _chance: deal)
    twin.play()
    return twin


def compare(one, other, has_master):
    """Holds two witnesses to the same bytes until they may know different things, and gives the turn when they may."""
    ends = [Learned(object(), float("inf"), LAST_TURN + 1, len(witness.events)) for witness in (one, other)]
    pairs = zip([*one.learned, ends[0]], [*other.learned, ends[1]], strict=False)
    parting = next((this, that) for this, that in pairs if this.fact != that.fact)
    if has_master:  # nothing is timed, so times are left aside
        count = min(learned.events_before for learned in parting)
        streams = [[event for _, event in witness.events[:count]] for witness in (one, other)]
    else:
        until = min(learned.at for learned in parting)
        streams = [[(at, event) for at, event in witness.events if at < until] for witness in (one, other)]
    assert streams[0] == streams[1], one.viewer
    for number in one.answers.keys() & other.answers.keys():
        assert number > len(streams[0]) or one.answers[number] == other.answers[number], one.viewer
    return min(learned.turn for learned in parting)


@pytest.mark.parametrize("has_master", [True, False], ids=["with a game master", "without"])
def test_twin_games_send_the_same_bytes_to_whoever_may_not_tell_them_apart(has_master, monkeypatch):
    observers, secrets, differences, turns = {"screen", *NAMES}, set(SECRETS), set(), []
    for seed in range(80):  # until each role has watched, and been hidden, through a whole night and day
        random = Random(seed)
        secret = random.choice(sorted(secrets) or SECRETS)
        others = [name for name in random.sample(NAMES, len(NAMES)) if name != secret]
        observed = sorted(others, key=lambda name: name not in observers)[:3]
        plan, twins = family(f"{seed} {has_master}", secret, observed, has_master)
        first = played(plan, monkeypatch)
        for difference, twin in twins.items():
            second = played(twin, monkeypatch, first)
            if second.history == first.history:  # the role had no choice to make
                continue
            for observer, *pair in zip(["screen", *observed], first.witnesses, second.witnesses, strict=True):
                turns.append(compare(*pair, has_master))
                if turns[-1] >= 2:
                    observers.discard(observer)
                    secrets.discard(secret)
                    differences.add(difference)
        if not observers and not secrets:
            break

    assert (observers, secrets) == (set(), set())
    assert differences == {"sits elsewhere", "is absent", "acts otherwise"}
    assert sum(turn >= 3 for turn in turns) > len(turns) / 5


@pytest.mark.parametrize("seed", range(4))
def test_an_infection_is_kept_from_those_who_come_closest_to_it(seed, monkeypatch):
    plan, twins = family(str(seed), FATHER, ["big-bad-wolf", "little-girl", "seer"], has_master=seed % 2 == 0)
    first, second = played(plan, monkeypatch), played(twins["acts otherwise"], monkeypatch)
    for pair in zip(first.witnesses, second.witnesses, strict=True):
        compare(*pair, plan.has_master)

"""How fast bots play, and how much better than chance: python bench/werewolves_bots.py"""

import sys
import time
from itertools import islice
from unittest.mock import patch

from parlour.core.intervals import interval
from parlour.games.werewolves.rules import bots
from parlour.games.werewolves.rules.bots import careless, sensible
from parlour.games.werewolves.simulation.series import Deck, outcomes, tally

GAMES = 1000
TARGET = 100
DECKS = {
    "classic": "werewolf werewolf seer witch hunter cupid villager villager villager villager",
    "all powers": "werewolf vile-father-of-wolves seer witch hunter guard fox little-girl raven bear-tamer",
}


def games_a_second(deck):
    """By CPU time, so that it holds on a busy machine."""
    start = time.process_time()
    tally(islice(outcomes(deck, seed=1), GAMES))
    return GAMES / (time.process_time() - start)


def share(deck, side, sensible_side):
    def bot(view, random):
        return (sensible if view.mind.side == sensible_side else careless).choose(view, random)

    with patch.object(bots, "choose", bot):
        wins = tally(islice(outcomes(deck, 1), GAMES))[side]
    low, high = interval(wins, GAMES)
    return f"{wins / GAMES:.1%} ({low:.1%} to {high:.1%})"


def main():
    speeds = []
    for name, roles in DECKS.items():
        deck = Deck.of(roles.split())
        speeds.append(games_a_second(deck))
        print(f"{name}: {speeds[-1]:.0f} ten-player games a second (target: {TARGET})")
        for side in ("villagers", "werewolves"):
            print(f"  {side} against random play: random {share(deck, side, None)}, bots {share(deck, side, side)}")
    return min(speeds) < TARGET


if __name__ == "__main__":
    sys.exit(main())

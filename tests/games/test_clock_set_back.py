"""What each game makes of a `now` that is earlier than the instants in its state."""

from parlour.core import Chance
from parlour.games.minesweeper.rules import MINESWEEPER, PLAYER, Board, Mark, Pause, Resume
from parlour.games.werewolves.rules.game import WEREWOLVES
from tests.games.werewolves.phones import Phones

HOUR = 3_600_000


def played_ms(*timed_moves):
    chance = Chance(b"seed")
    state = MINESWEEPER.setup(Board(9, 9, 10), 0, chance).state
    for now, move in timed_moves:
        state = MINESWEEPER.apply(state, PLAYER, move, now, chance).state
    return state.played_ms


def test_minesweeper_keeps_the_time_that_was_played():
    start = [(0, Mark(0, 0)), (5000, Mark(0, 1))]
    assert played_ms(*start, (-HOUR, Mark(0, 2)), (2000 - HOUR, Mark(0, 3))) == 7000
    assert played_ms(*start, (6000, Pause()), (-HOUR, Resume()), (2000 - HOUR, Mark(0, 3))) == 8000
    assert played_ms(*start, (4950, Mark(0, 2)), (7000, Mark(0, 3))) == 7000  # another node's clock


def test_a_werewolves_call_keeps_its_extension_whether_or_not_it_was_answered():
    game = Phones(Ana="seer", Ben="werewolf", Cy="villager", Di="villager").until("seer").clock("extend")
    game.now -= HOUR
    game.state = WEREWOLVES.resume(game.state, game.now)
    assert game.seconds_left == 50
    game.state = WEREWOLVES.resume(game.taps("Ana", "Ben").state, game.now)
    assert (game.called, game.seconds_left) == ("seer", 50)

"""What the contract needs to know of each game: how to play it at random, and what it keeps from whom."""

from msgspec.structs import replace

from parlour.core import SPECTATOR
from parlour.games.capture import rules as capture
from parlour.games.minesweeper import rules as minesweeper
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER
from tests.games.capture import random_play as capture_play
from tests.games.minesweeper import random_play as minesweeper_play
from tests.games.werewolves import random_play as werewolves_play


class Subject:
    def config(self, random):
        raise NotImplementedError

    def move(self, state, random):
        """An actor and a move, legal or not, or None to wait for the deadline."""
        raise NotImplementedError

    def disguises(self, state, random):
        """Pairs of a viewer and a state that differs from this one only in what that viewer may not know."""
        raise NotImplementedError

    def is_simultaneous(self, move):
        """Whether the move belongs to a round, in which the order of arrival must not matter."""
        return False


class Minesweeper(Subject):
    game = minesweeper.MINESWEEPER
    endings = ("killed", "won")

    def config(self, random):
        return minesweeper_play.random_board(random)

    def move(self, state, random):
        return minesweeper.PLAYER, minesweeper_play.random_move(self.game.view(state, minesweeper.PLAYER), random)

    def disguises(self, state, random):
        if state.mines:
            moved = replace(state, mines=bytes(random.sample(state.mines, len(state.mines))))
            yield from ((viewer, moved) for viewer in (minesweeper.PLAYER, SPECTATOR))


class Werewolves(Subject):
    game = WEREWOLVES
    endings = ("done",)

    def config(self, random):
        return werewolves_play.random_deal(random)

    def move(self, state, random):
        return MASTER, werewolves_play.random_move(self.game.view(state, MASTER), random)

    def disguises(self, state, random):
        players = list(state.village.players)
        hidden = [player for player in players if not player.is_revealed]
        for player, other in zip(hidden, random.sample(hidden, len(hidden)), strict=True):
            cards = {name: getattr(other, name) for name in ("role", "side", "original_role", "original_side")}
            public = tuple(one for one in player.attributes if one.name in ("sheriff", "cant-vote", "growls"))
            players[player.seat] = replace(player, attributes=public, **cards)
        yield SPECTATOR, replace(state, village=replace(state.village, players=tuple(players), calls=()), recent=())


class Capture(Subject):
    endings = ("over",)

    def __init__(self, game):
        self.game = game

    def config(self, random):
        return capture_play.random_config(random)

    def move(self, state, random):
        return capture_play.random_move(self.game, state, random)

    def disguises(self, state, random):
        for viewer in (SPECTATOR, *(team.id for team in state.teams if state.sealed)):
            side = state.side_of(viewer)
            players = (
                player if player.side == side else replace(player, action=random.choice([*capture.Action]), target=None)
                for player in state.players
            )
            yield viewer, replace(state, players=tuple(players))

    def is_simultaneous(self, move):
        return isinstance(move, capture.Act)


SUBJECTS = [Minesweeper(), Werewolves(), Capture(capture.TRAINING), Capture(capture.COMPETITION)]

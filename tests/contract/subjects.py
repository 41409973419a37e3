"""What the contract needs to know of each game: how to play it at random, and what it keeps from whom."""

from msgspec.structs import replace

from parlour.core import SPECTATOR
from parlour.games.capture import rules as capture
from parlour.games.capture.rules.tournament.game import TOURNAMENT
from parlour.games.minesweeper import rules as minesweeper
from parlour.games.werewolves.rules.game import WEREWOLVES
from parlour.games.werewolves.rules.match import MASTER
from parlour.games.werewolves.rules.table.state import is_public
from parlour.tables import rules as tables
from tests.games.capture import random_play as capture_play
from tests.games.capture import tournament_play
from tests.games.minesweeper import random_play as minesweeper_play
from tests.games.werewolves import random_play as werewolves_play
from tests.games.werewolves import table_play


class Subject:
    has_secrets = True
    has_rounds = False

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
        return random.choice([werewolves_play.random_deal, table_play.random_gathering])(random)

    def move(self, state, random):
        if state.table.pace or random.random() < 0.3:
            return table_play.random_move(state, random)
        return MASTER, werewolves_play.random_move(self.game.view(state, MASTER), random)

    def disguises(self, state, random):
        players = list(state.village.players)
        hidden = [player for player in players if not player.is_revealed]
        for player, other in zip(hidden, random.sample(hidden, len(hidden)), strict=True):
            cards = {name: getattr(other, name) for name in ("role", "side", "original_role", "original_side")}
            public = tuple(one for one in player.attributes if one.name in ("sheriff", "cant-vote", "raven-marked"))
            players[player.seat] = replace(player, attributes=public, **cards)
        if not state.table.open_step.due or not is_public(state.table.open_step.due):
            village = replace(state.village, players=tuple(players), calls=())
            yield SPECTATOR, replace(state, village=village, recent=(), table=replace(state.table, secrets=()))


class Table(Subject):
    game = tables.TABLES
    endings = ("closed",)
    has_secrets = False

    def config(self, random):
        return tables.Opening("any", max_seats=5)

    def move(self, state, random):
        ids = [player.id for player in state.players]
        someone = random.choice([*ids, "nobody"])
        weighted = [
            (tables.Join(random.choice("abcdefgh"), is_bot=random.random() < 0.3), 30),
            (tables.Rename(someone, random.choice("abcdefgh")), 5),
            (tables.Remove(someone), 5),
            (tables.Arrange(tuple(random.sample(ids, len(ids) // 2))), 5),
            (tables.Reseat(someone, to_bot=True), 2),
            (tables.Say("all", "Hello", tuple(ids)), 5),
            (tables.Start("game"), 3),
            (tables.Again((someone,)), 3),
            (tables.Close(), 1),
            (None, state.closes_at is not None),
        ]
        [action] = random.choices(*zip(*weighted, strict=True))
        return action and (someone, tables.Move(action, after=0))


class Capture(Subject):
    endings = ("over",)
    has_rounds = True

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


class Tournament(Subject):
    game = TOURNAMENT
    endings = ("over", "canceled")
    has_secrets = False

    def config(self, random):
        return tournament_play.random_opening(random)

    def move(self, state, random):
        return capture.ADMIN, tournament_play.random_move(state, random)


SUBJECTS = [Tournament(), Minesweeper(), Werewolves(), Table(), Capture(capture.TRAINING), Capture(capture.COMPETITION)]

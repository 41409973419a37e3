"""The peer's game, as a plug-in: ten players, of whom the first marks one after another."""

from parlour.kit import Choice, Game, Outcome, Prompt, Struct, replace

ROLES = ["werewolf", "werewolf", "seer", "witch", "hunter", "cupid", "guard", "villager", "villager", "villager"]
MOVES_A_MATCH = 25  # about as many as a recorded game of Werewolves has


class Player(Struct, frozen=True):
    name: str
    role: str
    side: str = "villagers"
    is_alive: bool = True
    seen_at: int | None = None


class State(Struct, frozen=True):
    players: tuple[Player, ...]
    tick: int = 0


class Village(Game[State]):
    name = "village"
    min_seats = max_seats = len(ROLES)
    state_type = State

    def setup(self, options, context):
        return State(tuple(map(Player, context.seats, ROLES)))

    def prompt(self, state, seat):
        if seat == state.players[0].name:
            return Prompt("mark", [Choice("player", [player.name for player in state.players])])
        return None

    def apply(self, state, seat, picks, context):
        players = (replace(one, seen_at=state.tick) if one.name in picks["player"] else one for one in state.players)
        return State(tuple(players), state.tick + 1)

    def view(self, state, seat):
        return state

    def outcome(self, state):
        return Outcome([]) if state.tick == MOVES_A_MATCH else None

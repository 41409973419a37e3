"""However he dies, unless he leaves, he shoots one last player. The living win nothing until he has."""

from parlour.games.werewolves.rules.model.declarations import Power, Role, strikes
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.play import Play
from parlour.games.werewolves.rules.model.player import LEAVING, Blow, Player
from parlour.games.werewolves.rules.model.village import Due


def owes_a_shot(draft: Draft, dead: Player, blow: Blow) -> None:
    if dead.wields("hunter") and blow != LEAVING:
        draft.owe(Due("hunter", "shoot", owed_by=dead.seat))


def _shoot(draft: Draft, play: Play) -> None:
    draft.strike(play.seats[0], Blow("hunter", "shoot"))


SHOOT = Power("hunter", "shoot", effect=_shoot, delays_victory=True, tactic=strikes)

ROLE = Role("hunter", classic_from=8, causes_of_death=("shoot",))

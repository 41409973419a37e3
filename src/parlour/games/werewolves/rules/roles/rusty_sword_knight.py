"""If he is eaten, his sword contaminates the nearest living wolf on his left, who dies at the next dusk."""

from parlour.games.werewolves.rules.model.declarations import Role
from parlour.games.werewolves.rules.model.draft import Draft
from parlour.games.werewolves.rules.model.player import Attribute, Blow, Player


def contaminates(draft: Draft, dead: Player, blow: Blow) -> None:
    if blow.of == "eat" and dead.wields("rusty-sword-knight"):
        wolf = next((player for player in draft.village.leftwards(dead.seat) if player.is_wolf), None)
        if wolf:
            draft.give(wolf.seat, Attribute("contaminated", "rusty-sword-knight", phases_left=2))


def disease(player: Player) -> list[Blow]:
    return [Blow("rusty-sword-knight", "disease")] if player.has("contaminated") else []


ROLE = Role("rusty-sword-knight", attributes=("contaminated",), causes_of_death=("disease",))

"""How the house teams play. `leader` and `elected` share all of it, so they differ only in how they coordinate.

A loose flag goes to a player who catches, and a push takes two players out for two rounds. So an observer is worth his
lost action: his team spends pushes only on opponents who stand, and knows whether to attack or to defend.
The chances here were found by training against teams that send no messages.
"""

from random import Random
from typing import Any

Json = dict[str, Any]

CATCH: Json = {"action": "CATCH"}


def plan(seen: list[Json], workers: list[str], opponents: list[str], random: Random) -> dict[str, Json]:
    """From an observation, an order for each of `workers` who is ready."""
    ready = {one["player"] for one in seen if one["state"] == "READY"}
    holder = next((one["player"] for one in seen if one["hasFlag"]), None)
    free = [player for player in workers if player in ready and player != holder]
    targets = [player for player in opponents if player in ready]
    random.shuffle(free)
    random.shuffle(targets)

    orders = {player: CATCH for player in workers if player in ready}
    if holder in opponents and free:
        # A grap fails if he passes. A push always frees the flag, but then anyone may catch it.
        orders[free[0]] = {"action": "PUSH" if random.random() < 0.6 else "GRAP", "target": holder}
    elif holder:
        # Whoever is pushed can't grap. Anyone left over catches, in case the holder is pushed too.
        for player, target in zip(free[:3], targets, strict=False):
            orders[player] = {"action": "PUSH", "target": target}
    return orders


def guess(start: Json, line: Json, random: Random, graps: float = 0.1) -> Json:
    """For a player who has no order. Mates count alike, so without a word each takes on a different opponent."""
    team, round_ = sorted([start["me"], *start["mates"]]), line["round"]
    place = team.index(start["me"])
    # The holder keeps the flag, since no mate expects a pass. The others take turns to catch what a push shakes loose.
    if line["hasFlag"] or place == round_ % len(team):
        return CATCH
    target = start["opponents"][(place + round_) % len(team)]
    return {"action": "GRAP" if random.random() < graps else "PUSH", "target": target}

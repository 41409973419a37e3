"""How `leader` and `elected` play. They share all of it, so they differ only in how they coordinate.

Every move has a counter, so a team has to draw its play by chance, and all its players have to follow the same draw.
The weights come from a search against silent and talking teams. They are sound, and they can be beaten.
"""

from random import Random
from typing import Any

Json = dict[str, Any]

CATCH: Json = {"action": "CATCH"}

# A play is what the holder does, or what is done to him, and how many other opponents are pushed. The rest catch.
# A holder who pushes lets go of the flag, among mates who are ready for it.
ATTACKS = {("CATCH", 0): 8, ("PUSH", 0): 28, ("PASS", 0): 49, ("PASS", 1): 10, ("PASS", 3): 5}
# A grap fails if he passes. A push always frees the flag, but then anyone may catch it.
DEFENCES = {("PUSH", 0): 5, ("GRAP", 1): 20, ("GRAP", 2): 75}


def plan(seen: list[Json], workers: list[str], opponents: list[str], random: Random) -> dict[str, Json]:
    """From an observation, an order for each of `workers` who is ready."""
    ready = {one["player"] for one in seen if one["state"] == "READY"}
    holder = next((one["player"] for one in seen if one["hasFlag"]), None)
    free = [player for player in workers if player in ready and player != holder]
    targets = [player for player in opponents if player in ready and player != holder]
    random.shuffle(free)
    random.shuffle(targets)

    plays = DEFENCES if holder in opponents else ATTACKS
    [(action, pushes)] = random.choices(list(plays), list(plays.values()))
    orders = {player: CATCH for player in workers if player in ready}
    if holder in opponents and free:
        orders[free.pop()] = {"action": action, "target": holder}
    elif holder in workers and action == "PASS" and free:
        orders[holder] = {"action": action, "target": free.pop()}
    elif holder in workers and action == "PUSH" and targets:
        orders[holder] = {"action": action, "target": targets.pop()}
    for player, target in zip(free[:pushes], targets, strict=False):
        orders[player] = {"action": "PUSH", "target": target}
    return orders


def guess(start: Json, line: Json, random: Random) -> Json:
    """For a player whose order has not come. He graps blindly, while they take turns to catch."""
    if line["hasFlag"]:
        return {"action": "PUSH", "target": mark(start, line)} if random.random() < 0.3 else CATCH
    return CATCH if is_catcher(start, line) else {"action": "GRAP", "target": mark(start, line)}


def mark(start: Json, line: Json) -> str:
    """Mates count alike, so without a word each takes on a different opponent."""
    return str(start["opponents"][(_place(start) + line["round"]) % len(start["opponents"])])


def is_catcher(start: Json, line: Json) -> bool:
    return bool(_place(start) == line["round"] % len(start["opponents"]))


def _place(start: Json) -> int:
    return sum(mate < start["me"] for mate in start["mates"])

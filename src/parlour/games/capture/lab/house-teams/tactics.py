"""How `leader` and `elected` play. They share all of it, so they differ only in how they coordinate.

Every move has a counter, so a team has to draw its play by chance, and all its players have to follow the same draw.
The weights come from a search against silent and talking teams. They are sound, and they can be beaten.
"""

from random import Random
from typing import Any

Json = dict[str, Any]

CATCH: Json = {"action": "CATCH"}

# A play is what the holder does or what is done to him, then how many other opponents are grapped, and how many
# are pushed. The rest catch. A holder who pushes lets go of the flag, among mates who are ready for it.
ATTACKS = {("PASS", 0, 1): 35, ("PASS", 0, 2): 55, ("PUSH", 0, 0): 10}
# A push always frees the flag, but then anyone may catch it. A grap fails if he passes, unless the receiver is grapped.
DEFENCES = {("PUSH", 0, 0): 90, ("GRAP", 3, 0): 10}
# With two players or fewer, too few would be left to catch after a push.
SHORT_HANDED = {("GRAP", 0, 0): 100}


def plan(seen: list[Json], workers: list[str], opponents: list[str], random: Random) -> dict[str, Json]:
    """From an observation, an order for each of `workers` who is ready."""
    ready = {one["player"] for one in seen if one["state"] == "READY"}
    holder = next((one["player"] for one in seen if one["hasFlag"]), None)
    free = [player for player in workers if player in ready and player != holder]
    targets = [player for player in opponents if player in ready and player != holder]
    random.shuffle(free)
    random.shuffle(targets)

    plays = ATTACKS if holder not in opponents else DEFENCES if len(free) > 2 else SHORT_HANDED
    [(action, graps, pushes)] = random.choices(list(plays), list(plays.values()))
    orders = {player: CATCH for player in workers if player in ready}
    if holder in opponents and free:
        orders[free.pop()] = {"action": action, "target": holder}
    elif holder in workers and action == "PASS" and free:
        orders[holder] = {"action": action, "target": free.pop()}
    elif holder in workers and action == "PUSH" and targets:
        orders[holder] = {"action": action, "target": targets.pop()}
    pushes = min(pushes, len(free) - 1)  # somebody has to catch what comes loose
    for player, job, target in zip(free, ["GRAP"] * graps + ["PUSH"] * pushes, targets, strict=False):
        orders[player] = {"action": job, "target": target}
    return orders


def guess(start: Json, line: Json, random: Random) -> Json:
    """For a player whose order has not come. He mostly catches, in case a pass is meant for him."""
    if start["me"] == catcher(start, line):
        return CATCH
    if line["hasFlag"]:
        return {"action": "PASS", "target": catcher(start, line)} if random.random() < 0.3 else CATCH
    return {"action": "PUSH", "target": mark(start, line)} if random.random() < 0.35 else CATCH


def mark(start: Json, line: Json) -> str:
    """Mates count alike, so without a word each takes on a different opponent."""
    place = _team(start).index(start["me"])
    return str(start["opponents"][(place + line["round"]) % len(start["opponents"])])


def catcher(start: Json, line: Json) -> str:
    """They take turns, so the holder knows of one mate who is ready for a pass."""
    team = _team(start)
    return str(team[line["round"] % len(team)])


def _team(start: Json) -> list[str]:
    return sorted([start["me"], *start["mates"]])

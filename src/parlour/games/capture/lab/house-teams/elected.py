"""`elected`: `leader`, with the textbook answer to each fault.

    repeats   An order is sent again at every tick. Obeying it twice does no harm.
    stamps    Every message says which round it is of, and a stale one is dropped.
    election  Heartbeats show who is alive. The first player who is alive and free leads, and plans for the living.
    quorum    Nobody leads unless he hears from a majority, so the smaller side of a partition spends no observer.

Name any of these on the command line to play without it, and see what it is worth: `python3 elected.py stamps`.
"""

import sys
from random import Random

from loop import run
from tactics import Json, guess, plan

ANSWERS = frozenset({"repeats", "stamps", "election", "quorum"})

HEARTBEAT_TICKS = (0, 1, 3)
"""Two come early in the round, when mates need to know who can lead."""
TIMEOUT_TICKS = 6
"""A whole round, so that losing two heartbeats is not taken for a death."""


class Player:
    def __init__(self, start: Json, uses: frozenset[str] = ANSWERS) -> None:
        self.start = start
        self.uses = uses
        self.me: str = start["me"]
        self.mates: list[str] = start["mates"]
        self.last_tick: int = start["ticks"] - 1
        self.random = Random(start["seed"])
        # A player who has just started can't know who is dead, so he trusts everyone for a while.
        self.silent_for = dict.fromkeys(self.mates, 0)
        self.begin_round()

    def begin_round(self) -> None:
        self.busy: set[str] = set()
        self.order: Json | None = None
        self.leads = False
        self.orders: dict[str, Json] = {}

    def tick(self, line: Json) -> Json:
        if line["tick"] == 0:
            self.begin_round()
        self.listen(line)
        return self.act(line) | {"send": self.heartbeats(line) + self.give_orders(line)}

    def listen(self, line: Json) -> None:
        for mate in self.mates:
            self.silent_for[mate] += 1
        for message in line["inbox"]:
            body = message["body"]
            self.silent_for[message["from"]] = 0
            if "stamps" in self.uses and body["round"] != line["round"]:
                continue
            if "order" in body:
                self.order = self.order or body["order"]
            elif not body["free"]:
                self.busy.add(message["from"])

    def alive(self) -> list[str]:
        """As far as he can tell: a mate who is cut off, or whose messages are slow, looks dead too."""
        return [mate for mate in self.mates if self.silent_for[mate] <= TIMEOUT_TICKS]

    def is_free(self, line: Json) -> bool:
        """One who is down can't observe, and the holder has better things to do."""
        return line["state"] == "READY" and not (line["hasFlag"] and "election" in self.uses)

    def should_lead(self) -> bool:
        if "quorum" in self.uses and len(self.alive()) + 1 <= (len(self.mates) + 1) / 2:
            return False
        rivals = set(self.alive()) - self.busy if "election" in self.uses else self.mates
        return all(self.me < rival for rival in rivals)

    def act(self, line: Json) -> Json:
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        if self.order:
            return self.order
        # It takes one tick to see, and at least one more for an order to arrive.
        if line["tick"] + 2 <= self.last_tick and self.is_free(line) and self.should_lead():
            self.leads = True
            print(f"leading at tick {line['tick']}, and hearing from {' '.join(self.alive())}", file=sys.stderr)
            return {"action": "OBSERVE"}
        return guess(self.start, line, self.random) if line["tick"] == self.last_tick else {}

    def heartbeats(self, line: Json) -> list[Json]:
        body = {"round": line["round"], "free": self.is_free(line)}
        return [{"to": mate, "body": body} for mate in self.mates] if line["tick"] in HEARTBEAT_TICKS else []

    def give_orders(self, line: Json) -> list[Json]:
        if self.leads and line["seen"]:
            workers = self.alive() if "election" in self.uses else self.mates
            self.orders = plan(line["seen"], workers, self.start["opponents"], self.random)
        elif "repeats" not in self.uses or line["tick"] == self.last_tick:
            return []
        return [{"to": mate, "body": {"round": line["round"], "order": order}} for mate, order in self.orders.items()]


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - ANSWERS:
        sys.exit(f"{', '.join(unknown)}: not one of {', '.join(sorted(ANSWERS))}")
    run(lambda start: Player(start, ANSWERS - set(sys.argv[1:])).tick)

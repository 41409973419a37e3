"""`leader`: the first player observes, and tells each mate what to do.

That is enough to beat `silent` on a network that never fails. It has four weaknesses:

- An order is sent once, so one that is lost stays lost.
- An order doesn't say which round it is for, so one that comes late is obeyed in the wrong round.
- Only the first player ever leads, so nobody does while he is crashed or pushed over. He gives orders to dead mates.
- He goes on observing when he is cut off from most of his team.
"""

from random import Random

from loop import run
from tactics import Json, guess, plan


class Player:
    def __init__(self, start: Json) -> None:
        self.start = start
        self.random = Random(start["seed"])
        self.leads = all(start["me"] < mate for mate in start["mates"])

    def tick(self, line: Json) -> Json:
        if self.leads and line["seen"]:
            orders = plan(line["seen"], self.start["mates"], self.start["opponents"], self.random)
            return {"send": [{"to": mate, "body": order} for mate, order in orders.items()]}
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        if self.leads:
            return {"action": "OBSERVE"}
        if line["inbox"]:
            return dict(line["inbox"][0]["body"])
        return guess(self.start, line, self.random) if line["tick"] == self.start["ticks"] - 1 else {}


if __name__ == "__main__":
    run(lambda start: Player(start).tick)

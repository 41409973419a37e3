"""`silent`: one of the strongest teams that we found that send no message.

Nobody observes, since nobody else would learn what he saw. The players take turns to catch the holder's pass, and
each of the others catches or takes on a different opponent. All that holds the team together is a convention that
everyone can work out alone.
"""

from random import Random

from loop import run
from tactics import CATCH, Json, catcher, mark


class Player:
    def __init__(self, start: Json) -> None:
        self.start = start
        self.random = Random(start["seed"])

    def tick(self, line: Json) -> Json:
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        receiver, opponent = catcher(self.start, line), mark(self.start, line)
        if line["hasFlag"]:
            if self.random.random() < 0.3:
                return {"action": "PUSH", "target": opponent}  # this lets go of the flag, among mates who catch
            return CATCH if receiver == self.start["me"] else {"action": "PASS", "target": receiver}
        [action] = self.random.choices(["CATCH", "GRAP", "PUSH"], [45, 10, 45])
        return CATCH if action == "CATCH" or receiver == self.start["me"] else {"action": action, "target": opponent}


if __name__ == "__main__":
    run(lambda start: Player(start).tick)

"""`silent`: as good a team as we found that sends no message.

Nobody observes, since nobody else would learn what he saw. One player catches, and each of the others graps or
pushes a different opponent. All that holds the team together is a convention that everyone can work out alone.
"""

from random import Random

from loop import run
from tactics import CATCH, Json, is_catcher, mark


class Player:
    def __init__(self, start: Json) -> None:
        self.start = start
        self.random = Random(start["seed"])

    def tick(self, line: Json) -> Json:
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        # The holder keeps the flag, since no mate expects a pass. They take turns to catch what a push shakes loose.
        if line["hasFlag"] or is_catcher(self.start, line):
            return CATCH
        return {"action": "GRAP" if self.random.random() < 0.4 else "PUSH", "target": mark(self.start, line)}


if __name__ == "__main__":
    run(lambda start: Player(start).tick)

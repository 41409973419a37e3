"""`silent`: as good a team as we found that sends no message.

Nobody observes, since nobody else would learn what he saw. One player catches, and each of the others graps or
pushes a different opponent. All that holds the team together is a convention that everyone can work out alone.
"""

from random import Random

from loop import run
from tactics import Json, guess


class Player:
    def __init__(self, start: Json) -> None:
        self.start = start
        self.random = Random(start["seed"])

    def tick(self, line: Json) -> Json:
        if line["acted"]:
            return {}
        if line["state"] != "READY":
            return {"action": "GETREADY"}
        return guess(self.start, line, self.random, graps=0.4)


if __name__ == "__main__":
    run(lambda start: Player(start).tick)

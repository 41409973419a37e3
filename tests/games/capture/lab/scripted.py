"""The lab's game with players that are functions, so that no process is needed."""

from collections import defaultdict

import msgspec

from parlour.games.capture.lab.game import Conditions, Game


class Scripted:
    """`teams` are two functions from a start line to the function that answers that player's other lines."""

    def __init__(self, teams):
        self.teams, self.players, self.lines = teams, {}, defaultdict(list)

    def start(self, seat):
        pass

    def kill(self, seat):
        del self.players[seat]

    def stderr(self, seat):
        return ""

    def ask(self, lines, seconds):
        answers = {}
        for seat, line in lines.items():
            self.lines[seat.id].append(sent := msgspec.json.decode(msgspec.json.encode(line)))
            if sent["type"] == "start":
                self.players[seat] = self.teams[seat.side](sent)
            answers[seat] = self.players[seat](sent) if sent["type"] == "tick" else {}
        return answers


def idle(start):
    return lambda line: {}


def scripted(answers):
    """A team that gives these answers, by player, round and tick."""
    return lambda start: lambda line: answers.get((start["me"], line["round"], line["tick"]), {})


def play(first, second=idle, *, seed=1, swapped=False, **conditions):
    """The replay, and the lines that each player was sent."""
    players = Scripted((first, second))
    return Game(players, Conditions(**conditions), seed, swapped=swapped).play(("A", "B")), players.lines

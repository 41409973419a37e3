"""The agents `random` and `bot`."""

from parlour.agents.agent import DEBATE, Agent, Answer, Observation
from parlour.core.prompts import Picks, random_picks


class RandomAgent(Agent):
    """Any legal answer."""

    def act(self, observation: Observation) -> Picks:
        return random_picks(observation.prompt, self.random)


class BotAgent(Agent):
    """The game's own bot. In Minesweeper it is the solver."""

    def act(self, observation: Observation) -> Answer:
        guide, view = observation._guide, observation._own_view
        if observation.prompt.kind != DEBATE:
            return Answer(guide.bot(view, observation.prompt, self.random))
        words = guide.bot_says(view, self.random)
        own = [message.text for message in observation.heard if message.player == observation.me]
        return Answer(guide.bot(view, observation.prompt, self.random), "" if words in own[-1:] else words)

"""Agents, which play any game offline or at a table. Only the names listed here are public; see docs/agents.md."""

from parlour.agents.agent import Agent, Answer, Message, Observation
from parlour.agents.built_in import BotAgent, RandomAgent
from parlour.agents.catalogue import new_match
from parlour.agents.language_model import LanguageModel
from parlour.agents.playing import play

__all__ = ["Agent", "Answer", "BotAgent", "LanguageModel", "Message", "Observation", "RandomAgent", "new_match", "play"]

"""What an agent is, what it is shown and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from random import Random
from typing import Any, Final

from msgspec import Struct

from parlour.core.prompts import Channel, Choice, Picks, Prompt, Seat
from parlour.kit.guide import Guide, as_data, quoted

DEBATE: Final = "debate"
"""The kind of prompt in which only words count. An agent gets it once for each speaking turn."""


class Message(Struct, frozen=True):
    channel: str
    player: Seat
    text: str


class Answer(Struct, frozen=True):
    """Without a `channel`, `say` goes to the seat's most private one that is open. If none is, it is dropped."""

    picks: Picks = {}
    say: str = ""
    channel: str | None = None


class Observation:
    """All that a seat knows when it is asked, and nothing else. Players go by their names."""

    def __init__(
        self,
        guide: Guide,
        me: Seat,
        players: Sequence[Seat],
        own_view: Any,
        prompt: Prompt,
        heard: Sequence[Message],
        channels: Sequence[Channel],
    ) -> None:
        self.game = guide.name
        self.me = me
        self.players = tuple(players)
        self.prompt = prompt
        self.heard = tuple(heard)
        """In this game, oldest first."""
        self.channels = tuple(channel.name for channel in channels if channel.can_say)
        """Where it may talk now."""
        self._guide, self._own_view = guide, own_view

    @property
    def usual_channel(self) -> str | None:
        """The most private of `channels`."""
        return max(self.channels, key=lambda name: name != "all", default=None)

    @cached_property
    def view(self) -> Any:
        """JSON data, as `GET /seat` has it."""
        return as_data(self._own_view)

    @property
    def rules(self) -> str:
        return self._guide.rules(self._own_view)

    @property
    def view_text(self) -> str:
        return self._guide.text(self._own_view)

    @property
    def talk_text(self) -> str:
        """A line for each message. It is quoted, so no message can pass for another line."""
        return "\n".join(f"{quoted(one.player)} said in {one.channel}: {quoted(one.text)}" for one in self.heard)

    @property
    def prompt_text(self) -> str:
        return "\n".join([f"You are asked: {self.prompt.kind}", *map(_choice_text, self.prompt.choices)])


class Agent(ABC):
    """Subclass it and write `act`. Each seat has an instance of its own, made anew for each game."""

    random: Random = Random()
    """Its source of chance, which a series seeds. It can be used in `__init__` already."""
    input_tokens: int = 0
    output_tokens: int = 0
    """A language model adds to these two, and the results count them."""

    @abstractmethod
    def act(self, observation: Observation) -> Answer | Picks:
        """Answer `observation.prompt`."""


AgentMaker = Callable[[Random], Agent]


def maker_of(kind: type[Agent], *arguments: object) -> AgentMaker:
    def make(random: Random) -> Agent:
        # In two steps, so that an agent's own __init__ has `random`, and takes no arguments to pass on.
        agent = object.__new__(kind)
        agent.random = random
        kind.__init__(agent, *arguments)
        return agent

    return make


def _choice_text(choice: Choice) -> str:
    count = choice.min if choice.min == choice.max else f"{choice.min} to {choice.max}"
    return f"{choice.name}: pick {count} of {quoted(list(choice.options))}"

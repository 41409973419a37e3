"""Asking an agent, so that whatever it does costs it one move and no more."""

import threading
import traceback
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from random import Random
from typing import Final, Literal, NamedTuple, TypeVar

from parlour.agents.agent import DEBATE, Agent, AgentMaker, Answer, Observation
from parlour.core.prompts import LONGEST_MESSAGE, BadPicks, Picks, Prompt, checked_picks
from parlour.core.threads import raise_in

T = TypeVar("T")

FaultKind = Literal["illegal", "errors", "timeouts"]
FAULT_KINDS: Final[tuple[FaultKind, ...]] = ("illegal", "errors", "timeouts")


class Fault(NamedTuple):
    kind: FaultKind
    cause: str


class Move(NamedTuple):
    """Its picks are legal, and if it says something its channel is open."""

    picks: Picks
    say: str = ""
    channel: str = ""
    fault: Fault | None = None


class _OutOfTime(BaseException):
    """Not an `Exception`, which an agent's own loop might catch."""


class Contestant:
    """One seat's agent, for one game."""

    def __init__(self, make: AgentMaker, random: Random, agent: Agent | None = None) -> None:
        self.agent = agent
        self.random = random
        self.moves = 0
        self.faults: Counter[FaultKind] = Counter()
        self.first_faults: dict[FaultKind, str] = {}
        self._make = make

    def ask(self, observation: Observation, seconds: float | None) -> Move:
        self.moves += 1
        try:
            answer = _within(seconds, lambda: self._act(observation)) if seconds else self._act(observation)
            return _checked(answer, observation)
        except _OutOfTime:
            fault = Fault("timeouts", f"it took more than {seconds:.3g} s")
        except TimeoutError as error:
            fault = Fault("timeouts", str(error))
        except BadPicks as error:
            fault = Fault("illegal", str(error))
        except (Exception, SystemExit) as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            fault = Fault("errors", f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})")
        self.faults[fault.kind] += 1
        self.first_faults.setdefault(fault.kind, fault.cause)
        return Move(fewest_picks(observation.prompt, self.random), fault=fault)

    def _act(self, observation: Observation) -> object:
        self.agent = self.agent or self._make(self.random)
        return self.agent.act(observation)


def fewest_picks(prompt: Prompt, random: Random) -> Picks:
    """The default. It is no bot's answer, or failing would pay."""
    return {choice.name: random.sample(choice.options, choice.min) for choice in prompt.choices}


def _checked(answer: object, observation: Observation) -> Move:
    answer = Answer(answer) if isinstance(answer, Mapping) else answer
    if not (isinstance(answer, Answer) and isinstance(answer.picks, Mapping) and isinstance(answer.say, str)):
        raise BadPicks(f"act() must return an Answer or a dictionary of picks, not {answer!r:.80}")
    for name, picked in answer.picks.items():
        if not (isinstance(name, str) and isinstance(picked, Sequence) and all(isinstance(one, str) for one in picked)):
            raise BadPicks(f"the picks for {name!r:.80} must be a list of text")
    if observation.prompt.kind == DEBATE and not answer.picks:
        picks: Picks = fewest_picks(observation.prompt, Random(0))
    else:
        picks = checked_picks(observation.prompt, answer.picks)
    # Words that are meant for the pack must not reach everyone, so they never move to another channel.
    channel = answer.channel or observation.usual_channel or ""
    words = answer.say.strip()[:LONGEST_MESSAGE].encode(errors="replace").decode()
    return Move(picks, words, channel) if words and channel in observation.channels else Move(picks)


def _within(seconds: float, work: Callable[[], T]) -> T:
    """In a thread, which is told to stop and then left behind if it takes too long."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except BaseException as error:
            if not result.done():
                result.set_exception(error)

    thread = threading.Thread(target=run, name="parlour-agent", daemon=True)
    thread.start()
    thread.join(seconds)
    if not result.done() and thread.ident:
        raise_in(thread.ident, _OutOfTime)
        raise _OutOfTime
    return result.result()

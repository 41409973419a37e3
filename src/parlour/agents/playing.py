"""One game between agents, with no server."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from parlour.agents.agent import DEBATE, Agent, Message, Observation
from parlour.agents.asking import Contestant, Move
from parlour.agents.built_in import BotAgent, RandomAgent
from parlour.agents.catalogue import guide_for
from parlour.core.prompts import Outcome, Prompt, Seat, random_picks
from parlour.kit import LocalMatch

_MOST_MOVES: Final = 1_000_000

Recorder = Callable[[dict[str, Any]], None]


def play(match: LocalMatch, agents: Mapping[Seat, Agent], *, turns: int = 1, seconds: float | None = None) -> Outcome:
    """Play a match to its end. The game's bot takes the seats that have no agent.

    A debate has `turns` speaking turns. An agent that fails, or takes more than `seconds`, loses that move.
    """
    if unknown := agents.keys() - set(match.seats):
        raise KeyError(f"{min(unknown)!r} has no seat: there are {', '.join(match.seats)}")
    contestants = {}
    for seat in match.seats:
        agent = agents.get(seat) or BotAgent()
        if "random" not in vars(agent):
            agent.random = match.stream("agent", seat)
        contestants[seat] = Contestant(lambda _: BotAgent(), agent.random, agent)
    return Umpire(match, contestants, turns, seconds).play()


class Umpire:
    """Asks the seats in the table's order, and carries their words."""

    def __init__(
        self,
        match: LocalMatch,
        contestants: Mapping[Seat, Contestant],
        turns: int,
        seconds: float | None,
        record: Recorder | None = None,
    ) -> None:
        self._match, self._guide = match, guide_for(match.game)
        self._contestants, self._turns, self._seconds, self._record = contestants, turns, seconds, record
        self._heard: dict[Seat, list[Message]] = {seat: [] for seat in match.seats}

    def play(self) -> Outcome:
        for _ in range(_MOST_MOVES):
            if (asked := self._match.next_prompt()) is None:
                break
            seat, prompt = asked
            if prompt.kind == DEBATE:
                self._debate()
            else:
                self._match.play(seat, self._ask(seat, prompt).picks)
        if (outcome := self._match.outcome) is None:
            raise RuntimeError(f"the game has not ended after {_MOST_MOVES:,} moves")
        return outcome

    def _debate(self) -> None:
        """Only the last turn's picks are played."""
        prompts = {seat: prompt for seat, prompt in self._match.prompts.items() if prompt.kind == DEBATE}
        for _ in range(max(self._turns, 1)):
            moves = {seat: self._ask(seat, prompt) for seat, prompt in prompts.items()}
        for seat, move in moves.items():
            if self._match.prompt(seat) == prompts[seat]:
                self._match.play(seat, move.picks)

    def _ask(self, seat: Seat, prompt: Prompt) -> Move:
        match, contestant = self._match, self._contestants[seat]
        kind = type(contestant.agent)
        if kind in (RandomAgent, BotAgent) and prompt.kind != DEBATE and not self._record:
            # The same answer as below, without putting the view into the form that clients get.
            contestant.moves += 1
            random = contestant.random
            return Move(match.bot_picks(seat, random) if kind is BotAgent else random_picks(prompt, random))
        view, heard = match.view(seat), self._heard[seat]
        observation = Observation(self._guide, seat, match.seats, view, prompt, heard, match.channels(seat))
        move = contestant.ask(observation, self._seconds)
        if self._record:
            seen = {"view": view, "text": observation.view_text, "prompt": prompt}
            fault = {"fault": move.fault._asdict()} if move.fault else {}
            self._record({"type": "move", "seat": seat, **seen, "picks": move.picks, **fault})
        if move.say:
            self._carry(Message(move.channel, seat, move.say))
        return move

    def _carry(self, message: Message) -> None:
        match = self._match
        hearers = [seat for seat in match.seats if any(one.name == message.channel for one in match.channels(seat))]
        for seat in hearers:
            self._heard[seat].append(message)
        if self._record:
            said = {"seat": message.player, "channel": message.channel, "text": message.text}
            self._record({"type": "talk", **said, "heardBy": hearers})

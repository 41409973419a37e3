"""Any game that takes seats, behind PettingZoo's two interfaces."""

from typing import Any

from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv
from pettingzoo.utils import OrderEnforcingWrapper

from parlour.agents.catalogue import AnyGame
from parlour.envs.episode import Episodes, Observation
from parlour.envs.vocabulary import DONE


def aec(game: AnyGame, *, seats: int | None = None, render_mode: str | None = "ansi", **options: Any) -> Any:
    """One seat acts at a time. `game` is a name, a path or a kit game, and the other keywords are its options."""
    return OrderEnforcingWrapper(_Aec(Episodes(game, seats, options), render_mode))


def parallel(
    game: AnyGame, *, seats: int | None = None, render_mode: str | None = "ansi", **options: Any
) -> "_Parallel":
    """Every seat acts at each step. One that is not asked has only the action 0."""
    return _Parallel(Episodes(game, seats, options), render_mode)


class _Table:
    """What the two have in common."""

    def __init__(self, episodes: Episodes, render_mode: str | None) -> None:
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.metadata = {"name": f"parlour_{episodes.name}_v0", "render_modes": ["ansi", "human"]}
        self.render_mode = render_mode
        self.possible_agents = list(episodes.seats)
        self.action_meanings = episodes.vocabulary.meanings
        self.observation_spaces = {seat: episodes.observation_space() for seat in episodes.seats}
        self.action_spaces = {seat: episodes.action_space() for seat in episodes.seats}
        self._episodes = episodes

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self._episodes.text())
        return self._episodes.text() if self.render_mode == "ansi" else None

    def close(self) -> None:
        """It holds nothing."""


class _Aec(_Table, AECEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episodes.reset(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {seat: {} for seat in self.agents}
        self._catch_up()

    def observe(self, agent: str) -> Observation:
        return self._episodes.observe(agent)

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if self.terminations[seat]:
            self._was_dead_step(action)
            return
        is_legal = self._episodes.act(seat, -1 if action is None else int(action))
        self.infos[seat] = {} if is_legal else {"is_illegal": True}
        self._catch_up()

    def _catch_up(self) -> None:
        """The dead stay to the end, since they win or lose with their side."""
        self.agent_selection: str = self._episodes.next_seat or self.agents[0]
        self.terminations: dict[str, bool] = dict.fromkeys(self.agents, self._episodes.next_seat is None)
        self.rewards = self._episodes.rewards()
        self._accumulate_rewards()


class _Parallel(_Table, ParallelEnv):  # type: ignore[misc]
    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Any], ...]:
        self._episodes.reset(seed)
        self.agents = list(self.possible_agents)
        return self._observations(), {seat: {} for seat in self.agents}

    def step(self, actions: dict[str, int]) -> tuple[dict[str, Any], ...]:
        episodes = self._episodes
        infos: dict[str, Any] = {seat: {} for seat in self.agents}
        for seat, draft in [(seat, episodes.draft(seat)) for seat in self.agents]:
            # An earlier seat's move may have ended the step that this action was meant for.
            if draft and episodes.draft(seat) is draft and not episodes.act(seat, int(actions.get(seat, DONE))):
                infos[seat] = {"is_illegal": True}
        seats, is_over = self.agents, episodes.next_seat is None
        self.agents = [] if is_over else seats
        return (
            self._observations(),
            episodes.rewards(),
            dict.fromkeys(seats, is_over),
            dict.fromkeys(seats, False),
            infos,
        )

    def _observations(self) -> dict[str, Observation]:
        return {seat: self._episodes.observe(seat) for seat in self.possible_agents}

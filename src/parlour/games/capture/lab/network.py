"""The faults of a game. They are drawn for players' numbers and not their names, so both teams get the same."""

from typing import Final

from msgspec import Struct

from parlour.core import Chance


class Network(Struct, frozen=True):
    loss: float = 0
    duplication: float = 0
    longest_delay: int = 1
    """In ticks, but for stragglers, which take a round or a little more."""
    straggling: float = 0
    splits: bool = False
    kills_every: int | None = None
    """In rounds."""


NETWORKS: Final = {
    "calm": Network(),
    "lossy": Network(loss=0.2, duplication=0.05),
    "slow": Network(longest_delay=3, straggling=0.2),
    "split": Network(splits=True),
    "crashy": Network(kills_every=4),
    "storm": Network(loss=0.2, duplication=0.05, longest_delay=3, straggling=0.2, splits=True, kills_every=4),
}

_SPLIT_CYCLE: Final = 10
_SPLIT_ROUNDS: Final = 5


class Faults:
    def __init__(self, network: Network, chance: Chance, players: int, ticks: int) -> None:
        self._network = network
        self._chance = chance
        self._players = players
        self._ticks = ticks
        # The cycles begin at a round that players can't know, so they have to notice a partition.
        self._phase = chance.stream("split phase").randrange(_SPLIT_CYCLE)

    def cut_off(self, round_: int) -> list[int]:
        """The smaller side of this round's partition, if there is one."""
        cycle, place = divmod(round_ + self._phase, _SPLIT_CYCLE)
        if not self._network.splits or place >= _SPLIT_ROUNDS:
            return []
        return sorted(self._chance.stream("split", cycle).sample(range(self._players), self._players // 2))

    def kill(self, round_: int) -> tuple[int, int] | None:
        """The tick before which a process is killed in this round, and its player's number."""
        if not (every := self._network.kills_every):
            return None
        draw = self._chance.stream("kill", round_ // every)
        if draw.randrange(every) != round_ % every:
            return None
        return draw.randrange(self._ticks), draw.randrange(self._players)

    def delays(self, now: int, sender: int, to: int) -> list[int]:
        """How many ticks each copy of a message takes: none if it is lost, and two if it arrives twice.

        All that one player sends another in a tick travels together. Otherwise ten copies at once would beat any fault,
        and nobody would need to send again.
        """
        network = self._network
        if not (network.loss or network.duplication or network.longest_delay > 1):
            return [1]
        digits = self._chance.token("link", now, sender, to, digits=40)
        lost, twice, straggles, first, second = (int(digits[at : at + 8], 16) / 16**8 for at in range(0, 40, 8))
        if lost < network.loss:
            return []
        least = self._ticks if straggles < network.straggling else 1
        delays = [least + int(draw * network.longest_delay) for draw in (first, second)]
        return sorted(delays) if twice < network.duplication else delays[:1]

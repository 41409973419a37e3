"""Players for empty seats. A bot gets its seat's view and nothing else."""

from parlour.games.werewolves.rules.bots.sensible import choose

__all__ = ["choose"]

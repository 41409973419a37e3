"""The contract suite, for a game's own tests. Only `check_game` is public; docs/kit.md describes it."""

from parlour.testing.contract import check_game

__all__ = ["check_game"]

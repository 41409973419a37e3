"""PettingZoo and Gymnasium environments. They need the extra `parlour[envs]`; docs/environments.md describes them.

Importing this registers `parlour/Minesweeper-v0`.
"""

try:
    import gymnasium

    from parlour.envs.multi_agent import aec, parallel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"parlour.envs needs {error.name}: pip install '.[envs]' in Parlour's source", name=error.name
    ) from None

gymnasium.register("parlour/Minesweeper-v0", "parlour.envs.minesweeper:MinesweeperEnv")

__all__ = ["aec", "parallel"]

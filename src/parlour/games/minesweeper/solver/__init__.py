"""The solver. It works from what a player can see: the numbers and the count of mines. Marks are not trusted."""

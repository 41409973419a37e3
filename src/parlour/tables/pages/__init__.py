"""The pages that every game at a table shares. `plugin` completes them for a game that is written with the kit."""

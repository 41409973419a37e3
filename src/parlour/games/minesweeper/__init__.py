"""Minesweeper: clear the field without shovelling a mine."""

"""Matches that were played with no server, saved in a file that opens in the arena."""

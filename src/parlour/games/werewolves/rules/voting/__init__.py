"""Ballots, the village's vote and the sheriff."""

"""The village, its players and their plays, as data."""

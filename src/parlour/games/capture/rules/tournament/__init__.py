"""A tournament is a match of its own: its events say which grounds to open, and their results are its moves."""

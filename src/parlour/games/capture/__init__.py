"""Capture the Code: two teams of bots fight over a flag, in rounds of simultaneous actions."""

"""Werewolves, as agents meet it."""

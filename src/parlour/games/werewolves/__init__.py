"""Werewolves: a village votes by day against the wolves who eat it by night."""

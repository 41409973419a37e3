"""The lab: each player is a process, which knows little and talks to its mates over a network that fails."""


class LabError(Exception):
    """Something that whoever ran the command can put right."""

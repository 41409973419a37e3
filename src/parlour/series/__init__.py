"""Many seeded games between agents, for `parlour match`."""

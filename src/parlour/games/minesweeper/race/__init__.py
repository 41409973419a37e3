"""The race: a game written with the kit, which gets its tables, seats and pages from there."""

"""Tables, for any game that takes seats: the lobby, seats, bots, talk, the table screen and playing again."""

"""Games that bots play among themselves, to see how a deck turns out."""

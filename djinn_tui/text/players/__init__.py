"""All that the players are given. Nothing outside this package may add to it."""

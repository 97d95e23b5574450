"""An open game, the next move, and the process that does the long sums."""

"""An open game, and what its table waits for."""

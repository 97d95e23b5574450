"""Arabian Nights swordplay: simultaneous exchanges, scratches and the defeat table."""

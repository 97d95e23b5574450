"""Slow work, done in a child process so that the keys never wait for it."""

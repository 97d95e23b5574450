"""The `djinn` program, and its plain prompt."""

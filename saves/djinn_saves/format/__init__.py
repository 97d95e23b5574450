"""A save in memory and as bytes: its table, its steps and their changes."""

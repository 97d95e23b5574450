"""What both games stand on: the table, dice, facts, names and timers."""

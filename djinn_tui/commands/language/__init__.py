"""How a command is declared, read from a line, and written back."""

"""Djinn, a combat tracker. Its public surface is the command line, and `main`, which runs it."""

__all__ = ["main"]


def main() -> None:
    """Run the `djinn` program on the process's arguments."""
    # Every module passes through this one, and the child processes need no command line.
    from djinn_tui.entry import run

    run()

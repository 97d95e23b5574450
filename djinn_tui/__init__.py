"""Djinn, a combat tracker. Its public surface is the command line, and `main`, which runs it."""

__all__ = ["main"]


def main() -> None:
    import gc

    gc.disable()  # Importing makes many objects and no garbage. The program turns it back on.
    from djinn_tui.entry import run

    run()

"""Djinn, a combat tracker. Its public surface is the command line, and `main`, which runs it."""

__all__ = ["main"]


def main() -> None:
    from djinn_tui.cli import program

    program(prog_name="djinn")

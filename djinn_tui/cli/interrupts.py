"""Ctrl+C during a long run on the command line."""

import signal
import threading

from djinn_tui.commands.run import Result, Run


def play_until_interrupted(run: Run) -> Result:
    """Ctrl+C stops the app's play between two moves, and what was played is kept."""
    if not run.command.paced:
        return run.finish()
    interrupted = threading.Event()
    usual = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        while run.advance():
            if interrupted.is_set():
                run.stop()
    finally:
        signal.signal(signal.SIGINT, usual)
    return run.finish()

"""A program in a real pseudo-terminal, for the tests and the benchmark. It needs Linux or macOS."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import pyte

DJINN = str(Path(sys.executable).with_name("djinn"))


def _take_the_terminal() -> None:
    """Begin as in a new window. A run in the background would pass on its deafness to signals."""
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    """The app in a pseudo-terminal, with a screen that can be read."""

    def __init__(
        self,
        command: Sequence[str],
        size: tuple[int, int] = (80, 24),
        env: Mapping[str, str] | None = None,
    ) -> None:
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self.fed = 0
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={**inherited, "TERM": "xterm-256color", "COLORTERM": "truecolor", **(env or {})},
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        for end in (self.master, self.slave):
            with suppress(OSError):
                os.close(end)

    def send(self, keys: str | bytes) -> None:
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)

    def read(self, patience: float) -> bool:
        """Take what has been written, waiting at most `patience` seconds for it."""
        if not select.select([self.master], [], [], patience)[0]:
            return False
        with suppress(OSError):
            self.raw += os.read(self.master, 1 << 20)
            return True
        return False

    def rows(self, upto: int) -> list[str]:
        """The screen once that many bytes have been drawn."""
        self.stream.feed(self.raw[self.fed : upto])
        self.fed = max(self.fed, upto)
        return self.screen.display

    @property
    def text(self) -> str:
        return "\n".join(self.rows(len(self.raw)))

    def wait_for(self, text: str, patience: float = 30) -> None:
        deadline = time.monotonic() + patience
        while text not in self.text:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{text!r} never showed on:\n{self.text}")
            self.read(0.05)

    def wait_for_exit(self, patience: float = 30) -> int:
        deadline = time.monotonic() + patience
        while self.read(0.05) or self.process.poll() is None:
            if time.monotonic() > deadline:
                raise TimeoutError(f"The program never left:\n{self.text}")
        return self.process.returncode

    def hang_up(self) -> None:
        os.close(self.master)
        self.master = -1

"""The child process that does long sums. It imports no Textual.

Pickles go both ways over its standard streams, each behind its length. A request is a number and
a sum to begin, or a number and None to drop one. A reply is the number and the result or refusal.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue

from djinn_rules.core.refusal import Refusal
from djinn_rules.odds.sketch import Work

HEAD = 8  # Bytes that hold a length.

JobRequest = tuple[int, Callable[[], Work[object]] | None]


def packed(message: object) -> bytes:
    body = pickle.dumps(message)
    return len(body).to_bytes(HEAD) + body


def _listen(inbox: SimpleQueue[bytes]) -> None:
    """The pipe closes however the app ends, even by kill -9, and this process ends with it."""
    while head := sys.stdin.buffer.read(HEAD):
        inbox.put(sys.stdin.buffer.read(int.from_bytes(head)))
    os._exit(0)


def _reply(number: int, answer: object) -> None:
    sys.stdout.buffer.write(packed((number, answer)))
    sys.stdout.buffer.flush()


def serve() -> None:
    """Sums take turns, so that a short one never waits for a long one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(10)
    inbox: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[inbox], daemon=True).start()
    works: dict[int, Work[object]] = {}
    while True:
        while not works or not inbox.empty():
            request: JobRequest = pickle.loads(inbox.get())
            number, begin = request
            if begin:
                works[number] = _begun(begin)
            else:
                works.pop(number, None)
        for number, work in list(works.items()):
            try:
                next(work)
            except StopIteration as stop:
                del works[number]
                _reply(number, stop.value)


def _begun(begin: Callable[[], Work[object]]) -> Work[object]:
    try:
        return (yield from begin())
    except Refusal as refusal:
        return refusal


if __name__ == "__main__":
    try:
        serve()
    finally:
        os._exit(1)  # An orderly exit would wait for the thread that holds standard input.

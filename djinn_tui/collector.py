"""Keeping Python's garbage collector away from the modules, which are never garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

THRESHOLD = 10_000  # New objects between collections. At Python's own 700, the first paint is late.


@contextmanager
def importing() -> Iterator[None]:
    """Collect nothing meanwhile, and never look again at what was made.

    Collecting is a sixth of the launch otherwise, and now and then it holds up a key for 0.1 s.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.set_threshold(THRESHOLD)
        gc.enable()

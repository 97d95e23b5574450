"""Keeping Python's garbage collector away from the modules, which are never garbage."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

# For each generation. At Python's own 700 new objects, the first paint is late. The middle one is
# collected often, since ten young ones' survivors would hold up a dialog for 40 ms.
THRESHOLDS = (10_000, 1, 50)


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
        gc.set_threshold(*THRESHOLDS)
        gc.enable()

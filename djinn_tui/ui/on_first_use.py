"""Letting a package offer its screens by name, as `textual.widgets` does its widgets."""

from collections.abc import Callable
from importlib import import_module


def importer(package: str, **modules: str) -> Callable[[str], object]:
    """A package's `__getattr__`, which imports each name from its module when it is first used.

    A table's first paint needs none of them, and together they take 40 ms to import.
    """

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find

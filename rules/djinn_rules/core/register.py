"""A layer's register of what each game provides to it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar

V = TypeVar("V")


class Register(Mapping[str, V]):
    """By the game's name. A table needs only its own game, so each is loaded when first wanted."""

    def __init__(self, **loaders: Callable[[], V]) -> None:
        self._loaders = {game: cache(load) for game, load in loaders.items()}

    def __getitem__(self, game: str) -> V:
        return self._loaders[game]()

    def __contains__(self, game: object) -> bool:
        return game in self._loaders

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

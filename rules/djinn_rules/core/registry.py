"""What each game provides, imported when first asked for. The other game would slow a launch."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import TypeVar

V = TypeVar("V")


class Registry(Mapping[str, V]):
    def __init__(self, **loaders: Callable[[], V]) -> None:
        self._loaders = {game: cache(load) for game, load in loaders.items()}

    def __getitem__(self, game: str) -> V:
        return self._loaders[game]()

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)

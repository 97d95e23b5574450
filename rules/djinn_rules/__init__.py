"""Both games, their dice and their odds. Pure: nothing here knows of screens or files."""

__all__: list[str] = []

"""Saves as JSON through cattrs: the format, its history, the disk, and rosters in and out."""

__all__: list[str] = []

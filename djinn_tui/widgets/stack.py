"""Containers that only lay out. Textual's own would also paint a background, at every key."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Row(Widget):
    def render_lines(self, crop: Region) -> list[Strip]:
        return self.screen.render_lines(crop)


class Column(Row):
    pass

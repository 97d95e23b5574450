"""A small adventure for both games, and ways to bring it to a table."""

from djinn_tui.commands.language.words import quote
from tests.kit import Sultan

FERRY = """\
# The Last Ferry

Qasim has been sinking the other boats. SECRET-INTRODUCTION

```swordplay
add Qasim foe skill=4 strength=3 alias="The Pilot"
about Qasim Cannot swim
```

```djinn
add Qasim dragon fire=4 sand=2 stone=2 glass=3 alias="The Pilot"
```

## The Landing

> The river is high, and one boat is left.

The toll keeper knows. SECRET-NOTE

> He counts your coins twice.

## Midstream

> Something knocks on the hull.

```swordplay
add Pirate bandit count=fair
countdown "The rope parts" 5
```

```djinn
add Pirate man side=foes fire=3 sand=2 stone=2 glass=2 count=fair
countdown "The rope parts" 5
```

## The Far Bank

> A lantern is raised.

```swordplay
enter Qasim
add Guard guard count=2
```

```djinn
enter Qasim
```
"""
PARTY = {
    "swordplay": ("add Layla hero skill=4 strength=3", "add Omar hero skill=3 strength=4"),
    "djinn": (
        "add Layla djinn fire=4 sand=2 stone=2 glass=2 wish=2",
        "add Omar djinn fire=4 sand=3 stone=2 glass=1 wish=2",
    ),
}


def importing(folder, text=FERRY, name="ferry.md"):
    """The command that imports a file with that text, or those bytes."""
    path = folder / name
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return f"import {quote(str(path))}"


def ferry(folder, *commands, game="swordplay", text=FERRY):
    return Sultan(game, *PARTY[game], importing(folder, text), *commands)


def names(cast):
    return [each.name for each in cast]

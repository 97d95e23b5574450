"""Rewrite the manual's generated tables from the code: python -m scripts.manual"""

import re
from collections.abc import Iterable
from pathlib import Path

from djinn_rules.games import GAMES
from djinn_tui.commands.games import every_command
from djinn_tui.library.files import DATA, parse_toml
from djinn_tui.ui.screens.games import SCREENS
from djinn_tui.ui.screens.table.action import GROUPS, Action

DOCS = Path(__file__).parent.parent / "docs"
TITLES = {name: game.title for name, game in GAMES.items()}


def table(header: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    lines = [" | ".join(cell.replace("|", "\\|") for cell in row) for row in (header, *rows)]
    return "\n".join(
        [f"| {lines[0]} |", "|---" * len(header) + "|", *(f"| {x} |" for x in lines[1:])]
    )


def _keys(action: Action) -> str:
    """The keypad's own names for its keys would only puzzle."""
    keys = (action.key, *action.also.split(","))
    return ", ".join(f"`{key}`" for key in keys if key not in ("", "decimal", "add", "subtract"))


def keys() -> str:
    blocks = []
    for group in GROUPS:
        games: dict[tuple[str, str, str], list[str]] = {}
        for game, screen in SCREENS.items():
            for action in (action for action in screen.ACTIONS if action.group == group):
                games.setdefault((_keys(action), action.title, action.name), []).append(
                    TITLES[game]
                )
        rows = (
            (key or "palette", f"{title} ({own[0]})" if len(own) == 1 else title, f"`{name}`")
            for (key, title, name), own in games.items()
        )
        blocks += [f"## {group}", table(("Key", "Does", "Name"), rows)]
    return "\n\n".join(blocks)


def commands() -> str:
    blocks = []
    for game, title in [(None, "Both games"), *TITLES.items()]:
        rows = (
            (f"`{entry.usage}`", entry.about) for entry in every_command() if entry.game == game
        )
        blocks += [f"### {title}", table(("Command", "Does"), rows)]
    return "\n\n".join(blocks)


def table_rules() -> str:
    rows = (
        (
            game.title,
            f"`{name}`",
            ", ".join(f"`{word}`" for word in rule.words),
            rule.explained,
        )
        for game in GAMES.values()
        for name, rule in game.rules.items()
    )
    return table(("Game", "Rule", "Values", "Decides"), rows)


def rules() -> str:
    blocks = []
    for game, sections in parse_toml(DATA / "rules.toml").items():
        blocks += [f"## {TITLES[game]}"] if game in TITLES else []
        for heading, rows in sections.items():
            level = "###" if game in TITLES else "##"
            blocks += [f"{level} {heading}", table(("#", "Sort", "Rule"), map(tuple, rows))]
    return "\n\n".join(blocks)


def regenerated(text: str) -> str:
    parts = {"keys": keys, "commands": commands, "table-rules": table_rules, "rules": rules}
    return re.sub(
        r"(<!-- generated: (\S+) -->\n).*?(<!-- end -->)",
        lambda found: f"{found[1]}\n{parts[found[2]]()}\n\n{found[3]}",
        text,
        flags=re.DOTALL,
    )


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(regenerated(page.read_text(encoding="utf-8")), encoding="utf-8")

"""The chronicle as one page that needs no other file."""

from html import escape
from itertools import groupby

from djinn_rules.core.combatant import Combatant
from djinn_rules.games import game_of
from djinn_saves.story import notes
from djinn_tui.library.files import DATA
from djinn_tui.text.chronicle.moments import Moment, words
from djinn_tui.text.chronicle.story import Chapter, Chronicle
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup.styles import die_colour, roles


def _moment(moment: Moment, dice: bool) -> str:
    if moment.fact.event == "note":
        lines = map(escape, notes.lines_of(moment.fact.text))
        return f'<q dir="auto">{"<br>".join(lines)}</q>'
    parts = []
    for text, style in words(moment, dice):
        if die := die_colour(style):
            parts.append(f'<span class="die {die}">{escape(text.strip("[]"))}</span>')
        else:
            parts.append(
                f"<b><bdi>{escape(text)}</bdi></b>" if "bold" in roles(style) else escape(text)
            )
    tag = "p" if moment.prose else "span"
    if moment.aside:  # Only the player's own writing is quoted.
        tag = "small"
    return f'<{tag} class="{moment.fact.event}">{"".join(parts)}</{tag}>'


def _scene(scene: Chapter, dice: bool) -> str:
    sides = [
        f"{escape(side.title())}: <b>{escape(who)}</b>" for side, who in scene.sides(dice).items()
    ]
    cast = f'<p class="cast">{" · ".join(sides)}</p>\n' if sides else ""
    rows = []
    for number, moments in groupby(scene.told(dice), key=lambda moment: moment.round):
        told = ("<br>" if dice else " ").join(_moment(moment, dice) for moment in moments)
        rows.append(f"<dt>{f'Round {number}' if number else ''}</dt><dd>{told}</dd>")
    title = f'<h3 dir="auto">{escape(scene.heading)}</h3>'
    return f"<section>{title}{cast}<dl>{''.join(rows)}</dl></section>"


def _sheet(chronicle: Chronicle, who: Combatant) -> str:
    top = game_of(chronicle.table).top
    rows = (
        f"<tr><th>{view_of(chronicle.table).stat_name(who.kind, stat)}</th><td>{n}</td>"
        f'<td class="pips">{"●" * n}{"○" * (top - n)}</td></tr>'
        for stat, n in who.stats.items()
    )
    return (
        f'<article><h3 dir="auto">{escape(who.name)}</h3>'
        f"<p>{escape(', '.join(chronicle.sheet(who)))}</p><table>{''.join(rows)}</table></article>"
    )


def write(chronicle: Chronicle) -> str:
    title, body = escape(chronicle.title), []
    for story, scenes in groupby(chronicle.scenes, key=lambda scene: scene.story):
        body.append(f"<h2>{escape(chronicle.heading(story))}</h2>")
        body += (_scene(scene, chronicle.dice) for scene in scenes)
    body = body or ["<p>Nothing has happened yet.</p>"]
    for heading, entries in chronicle.lists.items():
        items = "".join(f'<li dir="auto">{escape(entry)}</li>' for entry in entries)
        body.append(f"<h2>{heading}</h2><ul>{items}</ul>")
    if cast := "".join(_sheet(chronicle, who) for who in chronicle.characters):
        body.append(f'<h2 class="new-page">Characters</h2><div class="sheets">{cast}</div>')
    style = (DATA / "chronicle.css").read_text(encoding="utf-8")
    return "\n".join(
        (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title>\n<style>\n{style}</style></head><body>",
            f'<header><h1 dir="auto">{title}</h1>',
            f"<p>A chronicle of {escape(chronicle.game)}</p></header>",
            *body,
            "</body></html>\n",
        )
    )

"""The heroes' sheets as one web page, which prints two to a page of A4 or Letter."""

from html import escape

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_rules.games import game_of
from djinn_tui.library.files import DATA
from djinn_tui.text.games.views import view_of
from djinn_tui.text.handouts.games import SHEETS
from djinn_tui.text.handouts.sheet import HeroSheet, Track
from djinn_tui.text.panels import sheets

MOST_BOXES = 24
LONG_NAME = 24  # Letters that fit one line in large type.


def _numbers(table: Table, who: Combatant, sheet: HeroSheet) -> str:
    view, rows = view_of(table), []
    for stat, value in who.stats.items():
        rows.append(
            f"<tr><th>{view.stat_name(who.kind, stat)}<small>{sheet.uses[stat]}</small>"
            f"<td class=number>{value}<td>{view.rank_name(value)}</tr>"
        )
    return f"<table>{''.join(rows)}</table>"


def _track(track: Track) -> str:
    boxes = "".join(f"<span class=box>{word}</span>" for word in track.boxes[:MOST_BOXES])
    if len(track.boxes) > MOST_BOXES:
        boxes = f'<span class="box wide"></span> of {len(track.boxes)}'
    return f"<div class=track><h3>{track.name}</h3><div>{boxes}<p>{track.hint}</p></div></div>"


def _sheet(table: Table, who: Combatant) -> str:
    """The Sultan's private note on a hero stays off it."""
    sheet, view = SHEETS[table.game](table, who), view_of(table)
    lasting = (held for held in who.conditions if held.until != "encounter")
    traits = [
        who.kind,
        *view.gear(who),
        *([who.state] if who.status in ("wounded", "slain") else []),
        *(sheets.condition_in_words(table, held) for held in lasting),
    ]
    small = " class=long" if len(who.name) > LONG_NAME else ""
    rules = "".join(f"<li><b>{name}.</b> {text}</li>" for name, text in sheet.rules)
    return (
        f'<article><header><h2 dir="auto"{small}>{escape(who.name)}</h2>'
        f"<span class=player>Played by</span></header>"
        f'<p class=traits dir="auto">{escape(" · ".join(traits))}</p>'
        f"<div class=halves>{_numbers(table, who, sheet)}"
        f"<div>{''.join(map(_track, sheet.tracks))}</div></div>"
        f"<div class=notes>Notes</div><ul>{rules}</ul>"
        f"<footer><bdi>{escape(table.title)}</bdi><span>{escape(game_of(table).title)}</span>"
        "</footer></article>"
    )


def write(table: Table) -> str:
    if not (heroes := [who for who in table.everyone if who.is_hero]):
        raise Refusal("There are no heroes yet, so there are no sheets to print.")
    style = (DATA / "sheets.css").read_text(encoding="utf-8")
    return "\n".join(
        (
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(table.title or 'The heroes')}</title>",
            f"<style>\n{style}</style></head><body>",
            *(_sheet(table, who) for who in heroes),
            "</body></html>\n",
        )
    )

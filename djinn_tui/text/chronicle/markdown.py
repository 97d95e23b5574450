"""The chronicle as Markdown."""

import re
from itertools import groupby

from djinn_tui.text import sheets
from djinn_tui.text.chronicle.story import Chronicle, Encounter
from djinn_tui.text.ink import plain


def escape(text: str) -> str:
    """Keep text from becoming emphasis, a link, HTML, a list or a table."""
    text = re.sub(r"[\\`*_\[\]<>#|~&$]|:(?=//)|(?<=www)\.|(?<=\w)@", r"\\\g<0>", text.strip())
    return re.sub(r"^(\d+(?=[.)])|(?=[-+=]))", r"\1\\", text)


def _encounter(encounter: Encounter) -> list[str]:
    blocks = [f"### {escape(encounter.title)}"]
    if encounter.cast:
        sides = encounter.sides.items()
        blocks.append("\n".join(f"- {escape(f'{side.title()}: {names}')}" for side, names in sides))
    for number, group in groupby(encounter.moments, key=lambda moment: moment.round):
        label = f"**Round {number}.** " if number else ""
        for aside, moments in groupby(group, key=lambda moment: moment.aside):
            if aside:
                told = (m.fact.text if m.fact.event == "note" else plain(m.line) for m in moments)
                blocks += [f"> {escape(text)}" for text in told]
            else:
                blocks.append(label + escape(" ".join(plain(moment.line) for moment in moments)))
                label = ""
    return blocks


def write(chronicle: Chronicle) -> str:
    blocks = [f"# {escape(chronicle.title)}", f"*A chronicle of {chronicle.game}*"]
    for story, encounters in groupby(chronicle.encounters, key=lambda found: found.story):
        blocks.append(f"## Story {story}")
        blocks += [block for encounter in encounters for block in _encounter(encounter)]
    if not chronicle.encounters:
        blocks.append("Nothing has happened yet.")
    if chronicle.table.characters:
        blocks.append("## Characters")
    for who in chronicle.table.characters:
        facts = (sheets.stats_in_words(chronicle.table, who), ", ".join(chronicle.sheet(who)))
        blocks += [f"### {escape(who.name)}", "\n".join(f"- {escape(fact)}" for fact in facts)]
    return "\n\n".join(blocks) + "\n"

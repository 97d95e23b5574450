"""The chronicle in Lonelog's digital form, with its combat add-on."""

import json
import re

from djinn_rules.core.facts import Fact, Roll
from djinn_rules.core.table import HEROES
from djinn_tui.text.chronicle.markdown import escape
from djinn_tui.text.chronicle.story import Chronicle, Encounter, Moment
from djinn_tui.text.ink import plain
from djinn_tui.text.rolls import contests, rolls_of

# Lonelog has no escapes, so the signs that it reads give way to look-alikes.
LOOK_ALIKES = str.maketrans("[]|()", "［］｜（）")
ACTIONS = {
    "attack": "Attack",
    "exchange": "Cross blades with",
    "shot": "Shoot at",
    "parting-blow": "Parting blow at",
    "defeat": "Defeat",
    "contest": "Contest with",
    "study": "Study",
    "hide": "Hide from",
    "sneak": "Sneak up on",
    "lie": "Lie to",
    "spell": "Cast",
    "test": "Test",
    "wish": "Wish for a",
    "initiative": "Roll initiative",
}
STATES = {"out": "out", "flee": "fled", "yield": "yielded", "recover": "scratches 0"}


def _inert(text: str) -> str:
    text = text.translate(LOOK_ALIKES).replace("->", "→").replace("=>", "⇒")
    return re.sub(r"\b(d|tbl|gen):", r"\1：", text)


def _tag(name: str, side: str | None, *fields: str) -> str:
    return f"[{'PC' if side == HEROES else 'F'}:{'|'.join(map(_inert, (name, *fields)))}]"


def _sum(roll: Roll) -> str:
    changes = "".join(f"{amount:+} {cause}" for cause, amount in roll.modifiers)
    return f"{roll.die}+{roll.base}{changes}={roll.total}"


def _rolls(fact: Fact) -> str:
    """Lonelog's readers expect bare sums."""
    told = [
        f"{a.stat.title()} {_sum(a)} v {f'{b.stat.title()} ' * (a.stat != b.stat)}{_sum(b)}"
        for a, b in contests(fact)
    ]
    return ". ".join(told) or re.sub(r"\[(\d)\]", r"\1", plain(rolls_of(fact)))


def _lines(moment: Moment, cast: dict[str, str]) -> list[str]:
    fact = moment.fact
    text = _inert(fact.text)
    if fact.event == "note":
        return [f"(note: {text})"]
    if fact.event == "oracle":
        faces = ", ".join(
            f"{c} d6={r.die}" for c, r in zip(("white", "red"), fact.rolls, strict=False)
        )
        return [f"? {text or 'Is it so?'}", f"-> {_inert(fact.outcome).capitalize()} ({faces})"]
    if fact.event == "draw":
        return [f"tbl: {_inert(fact.outcome)} -> {text}"]
    if fact.event == "countdown":
        return [f"[Timer:{text} {max(fact.number - moment.round, 0)}]"]
    if fact.event in ACTIONS:
        what = text if fact.event in ("spell", "test", "wish") else ""
        deed = " ".join(filter(None, (ACTIONS[fact.event], what, _inert(fact.whom))))
        rolls = _inert(_rolls(fact))
        result = f" -> {_inert(fact.outcome).capitalize()}" if fact.outcome else ""
        return [f"@({_inert(fact.who)}) {deed}", f"d: {rolls}{result}"]
    counts = {
        "hit": f"Hits {fact.number}",
        "scratch": f"scratches {fact.number}",
        "fate": fact.text,
    }
    state = (STATES | counts).get(fact.event)
    tag = f" {_tag(fact.who, cast.get(fact.who), state)}" if state else ""
    return [f"=> {_inert(plain(moment.line))}{tag}"]


def _scene(encounter: Encounter, number: int) -> str:
    lines = [" ".join(_tag(name, side) for name, side in encounter.cast.items())]
    shown = 0
    for moment in encounter.moments:
        if moment.round != shown:
            lines += ["[COMBAT]"] if not shown else []
            lines.append(f"Rd{moment.round}" if moment.round else "[/COMBAT]")
            shown = moment.round
        if moment.cause:
            lines += _lines(moment._replace(fact=moment.cause), encounter.cast)
        lines += _lines(moment, encounter.cast)
    body = "\n".join(filter(None, (*lines, "[/COMBAT]" if shown else "")))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    return f"### S{number} *{escape(_inert(encounter.title))}*\n\n{fence}\n{body}\n{fence}"


def _yaml(text: str) -> str:
    """A quoted YAML string with nothing in it that a Markdown viewer would act on."""
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[<>`*\[\]]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def write(chronicle: Chronicle) -> str:
    heroes = ", ".join(who.name for who in chronicle.table.characters if who.side == HEROES)
    front = {"title": chronicle.title, "ruleset": chronicle.game, "pcs": heroes, "tools": "Djinn"}
    blocks = ["\n".join(("---", *(f"{k}: {_yaml(v)}" for k, v in front.items()), "---"))]
    blocks.append(f"# {escape(_inert(chronicle.title))}")
    story = 0
    for number, encounter in enumerate(chronicle.encounters, 1):
        if encounter.story != story:
            story = encounter.story
            blocks.append(f"## Session {story}")
        blocks.append(_scene(encounter, number))
    return "\n\n".join(blocks) + "\n"

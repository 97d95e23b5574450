"""The chronicle in Lonelog's digital form, with its combat add-on."""

import json
import re
from collections import defaultdict

from attrs import evolve

from djinn_rules.core.facts import Edit, Fact, Roll
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import BREAK
from djinn_saves.story import notes
from djinn_tui.text.chronicle.markdown import escape
from djinn_tui.text.chronicle.moments import Moment, words
from djinn_tui.text.chronicle.story import Chapter, Chronicle
from djinn_tui.text.log.rolls import contests, is_veiled, rolls_of
from djinn_tui.text.log.templates import TEMPLATES, LonelogAction
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.markup.styles import die_colour

# Lonelog has no escapes, so in a user's text the signs that it reads give way to look-alikes.
LOOK_ALIKES = str.maketrans("[]|()", "［］｜（）")
IN_NAMES = str.maketrans("+>×", "＋＞✕")  # A joint action, help, and a group.
TAG = re.compile(r"(\[#?[A-Za-z]+:[^\[\]]+\])")
# These now name the heroes' side, but an older save may have a third side by one of them.
ALLIES = {"ally", "allies", "friend", "friends", "companions", "party"}
ACTIONS = {
    event: template.lonelog.action
    for event, template in TEMPLATES.items()
    if isinstance(template.lonelog, LonelogAction)
}
STATES = {"out": "out", "flee": "fled", "yield": "yielded"}
BACK_IN = ("return", "caught", "no-mercy", "heal", "add", "enter")
COUNTS = {
    "hit": "Hits",
    "healed-hit": "Hits",
    "scratch": "scratches",
    "mended": "scratches",
    "recover": "scratches",
}


def _inert(text: str) -> str:
    text = text.translate(LOOK_ALIKES).replace("->", "→").replace("=>", "⇒")
    return re.sub(r"\b(d|tbl|gen):", r"\1：", text)


def _name(name: str) -> str:
    return _inert(name).translate(IN_NAMES)


def _with_tags(text: str) -> str:
    """What the player wrote as a Lonelog tag is meant as one."""
    return "".join(part if at % 2 else _inert(part) for at, part in enumerate(TAG.split(text)))


def _on_one_line(tag: re.Match[str]) -> str:
    """A tag over several lines means the same on one. A new line begins a new field."""
    body = re.sub(rf"\s*\|?\s*{BREAK}[\s|{BREAK}]*", "|", tag[0][:-1])
    return tag[0] if BREAK not in tag[0] else f"{body.rstrip('| ')}]"


def _note(text: str) -> list[str]:
    lines = (line.strip() for line in notes.lines_of(TAG.sub(_on_one_line, text)))
    return [f"(note: {_with_tags(line)})" for line in lines if line]


def _defused(fact: Fact) -> Fact:
    """Only what a user can have typed is touched, so the app's own brackets stay as they are."""
    rolls = tuple(
        evolve(r, who=_name(r.who), modifiers=tuple((_name(why), n) for why, n in r.modifiers))
        for r in fact.rolls
    )
    return evolve(
        fact,
        who=_name(fact.who),
        whom=_name(fact.whom),
        text=_inert(fact.text),
        detail=_inert(fact.detail),
        edits=tuple(Edit(edit.field, _name(edit.old), _name(edit.new)) for edit in fact.edits),
        rolls=rolls,
    )


def _bare(line: Line) -> str:
    """A die in square brackets would be read as a tag."""
    return "".join(text.strip("[]") if die_colour(style) else text for text, style in line)


def _sum(roll: Roll) -> str:
    if is_veiled(roll):
        return f"{roll.die}+?"
    changes = "".join(f"{amount:+} {cause}" for cause, amount in roll.modifiers)
    return f"{roll.die}+{roll.base}{changes}={roll.total}"


def _contest(mine: Roll, theirs: Roll) -> str:
    other_stat = "" if mine.stat == theirs.stat else f"{theirs.stat.title()} "
    return f"{mine.stat.title()} {_sum(mine)} vs {other_stat}{_sum(theirs)}"


def _action(fact: Fact) -> list[str]:
    what = fact.text if fact.event in ("spell", "test", "wish") else ""
    deed = " ".join(filter(None, (ACTIONS[fact.event], what, fact.whom)))
    sums = ". ".join(_contest(*pair) for pair in contests(fact))
    if not sums and [roll.how for roll in fact.rolls] == ["low"]:
        sums = f"{fact.rolls[0].stat.title()} {_sum(fact.rolls[0])}"
    total = "?" if any(map(is_veiled, fact.rolls)) else sum(roll.total for roll in fact.rolls)
    result = (fact.detail or fact.outcome).capitalize() or total
    return [f"@({fact.who}) {deed}", f"d: {sums or _bare(rolls_of(fact))} -> {result}"]


def _aside(fact: Fact) -> list[str]:
    text = _inert(fact.text)
    if fact.event == "note":
        return _note(fact.text)
    if fact.event == "oracle":
        colours = zip(("white", "red"), fact.rolls, strict=False)
        faces = ", ".join(f"{colour} d6={roll.die}" for colour, roll in colours)
        question = _with_tags(TAG.sub(_on_one_line, fact.text)) or "Is it so?"
        return [f"? {question}", f"-> {fact.outcome.capitalize()} ({faces})"]
    if fact.event == "draw":
        source = f"{_inert(fact.detail)} ({fact.number})" if fact.number else _inert(fact.detail)
        return [f"{'gen' if fact.detail == 'idea' else 'tbl'}: {source} -> {text}"]
    if fact.event == "roll":
        return [f"d: {text} -> {fact.detail}"]
    return [_listed(fact.event, fact.text, bool(fact.outcome))]


def _listed(sort: str, entry: str, struck: bool) -> str:
    if sort == "thread":
        return f"[Thread:{_inert(entry)}|{'Closed' if struck else 'Open'}]"
    return f"[N:{_name(entry)}|gone]" if struck else f"[N:{_name(entry)}]"


def _from_a_tale(fact: Fact) -> str:
    """One of its cast is tagged by name, as in a fight, with what they are as a field."""
    sort = "thread" if fact.outcome in ("thread", "thread struck") else "person"
    struck = fact.outcome in ("thread struck", "person struck")
    name, _, about = fact.text.partition(", ")
    if sort == "person" and about:
        return f"[N:{_name(name)}|{'gone' if struck else _inert(about)}]"
    return _listed(sort, fact.text, struck)


class Scribe:
    """Writes the scenes. It remembers each tag's fields, which last until they are taken back."""

    def __init__(self) -> None:
        self.states: dict[str, str] = {}
        self.counts: defaultdict[str, set[str]] = defaultdict(set)
        self.timers: dict[str, int] = {}  # The last round of each.

    def _tag(self, name: str, side: str, *fields: str) -> str:
        if side in ALLIES:
            return f"[N:{'|'.join((name, 'ally', *fields))}]"
        sort = "PC" if side == HEROES else "F"
        return f"[{sort}:{'|'.join((name, *fields))}]"

    def _change(self, name: str, state: str = "") -> list[str]:
        old, self.states[name] = self.states.get(name), state
        fields = [f"-{old}"] if old and old != state else []
        return [*fields, state] if state else fields

    def _afresh(self, name: str, side: str, rested: bool) -> str:
        zeroes = [f"{count} 0" for count in sorted(self.counts.pop(name, ()))] if rested else []
        return self._tag(name, side, *(self._change(name) if rested else ()), *zeroes)

    def _fields(self, fact: Fact) -> list[str]:
        if count := COUNTS.get(fact.event):
            self.counts[fact.who].add(count)
            return [f"{count} {fact.number}"]
        if fact.event in STATES or fact.event == "fate":
            return self._change(fact.who, STATES.get(fact.event, fact.text))
        if fact.event in BACK_IN or fact.edited("status"):
            return self._change(fact.who)
        if harm := fact.edited("hits") or fact.edited("scratches"):
            count = "Hits" if harm.field == "hits" else "scratches"
            self.counts[fact.who].add(count)
            return [f"{count} {harm.new}"]
        return []

    def _timer(self, name: str, number: int) -> str:
        """The rounds left count the present one, as they do on screen."""
        return f"[Timer:{name} {max(self.timers.get(name, 0) + 1 - max(number, 1), 0)}]"

    def _timer_tags(self, fact: Fact, number: int) -> list[str]:
        if fact.event == "countdown":
            self.timers[fact.text] = max(fact.number, 1)
        elif fact.event == "retime" and not fact.who:
            self.timers[fact.text] = max(number, 1) + fact.number - 1
        elif fact.event in ("countdown-ends", "cancel"):
            self.timers.pop(fact.text, None)
        elif fact.event == "end":
            lapsed, self.timers = self.timers, {}
            return [self._timer(name, number) for name in lapsed]
        else:
            return []
        return [self._timer(fact.text, number)]

    def _lines(self, moment: Moment, cast: dict[str, str]) -> list[str]:
        if moment.aside:
            return _aside(moment.fact)
        if not moment.heard:
            return [_from_a_tale(moment.fact)]
        if moment.fact.event == "tale-choice":
            return [f"@ {_inert(moment.fact.text)}"]
        fact, cause = _defused(moment.fact), moment.cause and _defused(moment.cause)
        if fact.event in ACTIONS:
            return _action(fact)
        lines = _action(cause) if cause and cause.event in ACTIONS else []
        sentence = _bare(words(moment._replace(fact=fact, cause=cause), dice=False))
        side, tags = moment.side, self._timer_tags(fact, moment.round)
        if fact.event == "no-mercy":
            fact, side = evolve(fact, who=fact.whom), cast.get(moment.fact.whom, "")
        if (fields := self._fields(fact)) or fact.edited("side"):
            tags.append(self._tag(fact.who, side, *fields))
        return [*lines, " ".join(("=>", sentence, *tags))]

    def scene(self, scene: Chapter, number: int, rested: bool) -> str:
        lines: list[str] = []
        cast = " ".join(self._afresh(_name(who), side, rested) for who, side in scene.cast.items())
        shown = 0
        for moment in scene.moments:
            if cast and moment.fact.meaning.ends_fight and not shown:  # No round was worth telling.
                lines += ["[COMBAT]", cast, "[/COMBAT]"]
                cast = ""
            if moment.round != shown:
                if not shown:
                    lines += ["[COMBAT]", cast]
                    cast = ""
                shown = moment.round
                lines.append(f"Rd{shown}" if shown else "[/COMBAT]")
                lines.append(" ".join(self._timer(name, shown) for name in self.timers if shown))
            lines += self._lines(moment, scene.cast)
        if cast:
            lines += ["[COMBAT]", cast]
        body = "\n".join(filter(None, (*lines, "[/COMBAT]" if shown or cast else "")))
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
        heading = f"### S{number} *{escape(_title(scene.title))}*"
        return f"{heading}\n\n{fence}\n{body}\n{fence}" if body else heading


def _title(text: str) -> str:
    return _inert(text).replace("（", "(").replace("）", ")")


def _yaml(text: str) -> str:
    """A quoted YAML string with nothing in it that a Markdown viewer would act on."""
    quoted = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[<>`*\[\]]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def write(chronicle: Chronicle) -> str:
    heroes = ", ".join(who.name for who in chronicle.characters if who.side == HEROES)
    front = {"title": chronicle.title, "ruleset": chronicle.game, "pcs": heroes, "tools": "Djinn"}
    blocks = ["\n".join(("---", *(f"{k}: {_yaml(v)}" for k, v in front.items()), "---"))]
    blocks.append(f"# {escape(_title(chronicle.title))}")
    story, scribe, rested = 0, Scribe(), True
    for number, scene in enumerate(chronicle.scenes, 1):
        if scene.story != story:
            story = scene.story
            blocks.append(f"## Session {story}")
        blocks.append(scribe.scene(scene, number, rested))
        rested = not any(moment.fact.event == "press-on" for moment in scene.moments[-1:])
    return "\n\n".join(blocks) + "\n"

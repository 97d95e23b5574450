"""Where things stand, in one screen, for a table that comes back after some days."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from attrs import define, field

from djinn_rules import drawer, prepared, secrets
from djinn_rules.core.combatant import STANDING, Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import Manner, Table
from djinn_rules.games import game_of
from djinn_rules.tales.state import tales_of
from djinn_saves.format.save import Save
from djinn_tui.text.chronicle.record import fair_copy, players_copy
from djinn_tui.text.games.views import view_of
from djinn_tui.text.log import decrees
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sagas, sheets
from djinn_tui.text.players import latest

SCENES = 3
FARTHEST = 600  # Steps to look back for them, so that a long save still opens at once.
ROWS = 22
MARGIN = 10
PARTINGS = {"out": "went out", "yield": "yielded", "flee": "fled"}


@define
class SceneEnd:
    """A scene's name, and how it ended."""

    name: str = ""
    fought: bool = False
    manner: Manner = "battle"
    ending: Fact | None = None
    partings: dict[int, tuple[str, str]] = field(factory=dict)  # By id, a name and a fate.

    def follow(self, fact: Fact) -> None:
        """Note who leaves the fight, and forget it of one who comes back."""
        who = fact.who_id
        if fact.event == "fate":
            self.partings[who] = fact.who, fact.text
        elif fact.event in PARTINGS:
            self.partings[who] = fact.who, PARTINGS[fact.event]
        elif fact.event in ("return", "caught") or fact.edited("status"):
            self.partings.pop(who, None)
        elif fact.event == "no-mercy":
            self.partings.pop(fact.whom_id, None)
        elif fact.event == "healed-hit" and PARTINGS["out"] in self.partings.get(who, ()):
            del self.partings[who]

    def result(self) -> str:
        ending = self.ending
        if ending is None:
            return "Still being fought." if self.fought else ""
        if ending.event == "press-on":
            return "The heroes won, and pressed on."
        winner = ending.who or (ending.text and f"The {ending.text}")
        return f"{winner} won in round {ending.number}." if winner else "Nobody won."

    def fates(self) -> Iterator[str]:
        """The slain come first, since they matter most afterwards."""
        fates = dict.fromkeys(fate for _, fate in self.partings.values())
        for fate in sorted(fates, key=lambda fate: fate != "slain"):
            names = [name for name, own in self.partings.values() if own == fate]
            was = "was" if len(names) == 1 else "were"
            what = fate if fate in PARTINGS.values() else f"{was} {fate}"
            yield f"{listing(names, most=3)} {what}."


def _correct(scenes: Sequence[SceneEnd], correction: Fact) -> None:
    """A new status counts in the fight that is on, or else in the one that gave the old status."""
    status = correction.edited("status")
    if status is None:
        return
    scene: SceneEnd | None = scenes[-1]
    if scenes[-1].ending or not scenes[-1].fought:
        parted = (each for each in reversed(scenes) if correction.who_id in each.partings)
        scene = None if status.old == "fighting" else next(parted, None)
    if scene:
        for fact in decrees.events(correction, dice=False):
            scene.follow(fact)


def _scenes(facts: Iterable[Fact]) -> list[SceneEnd]:
    """The scenes that the facts tell of, oldest first."""
    scenes = [SceneEnd()]
    for fact in facts:
        now = scenes[-1]
        if fact.meaning.ends_fight and now.fought and not now.ending:
            now.ending = fact
        if fact.meaning.names_scene:
            renamed = fact.text not in ("", now.name) and not now.fought
            if now.ending or (renamed and now.name):
                scenes.append(now := SceneEnd())
            if fact.event != "bring" or not now.fought:
                now.name = fact.text or now.name
            if fact.meaning.begins_fight:
                now.fought, now.manner = True, fact.manner
        elif fact.event == "set":
            _correct(scenes, fact)
        elif not now.ending:
            now.follow(fact)
    return [scene for scene in scenes if scene.name or scene.fought]


def _last_facts(save: Save, players: bool) -> list[Fact]:
    """Those of the last few scenes, oldest first."""
    steps, starts = [], 0
    for step in islice(save.history.told_back(), FARTHEST):
        steps.append(step)
        starts += sum(fact.meaning.begins_fight for fact in step.facts)
        if starts >= SCENES:
            break
    copy = players_copy if players else fair_copy
    return [fact for step in copy(save.table, reversed(steps)) for _, fact in step]


def _scene_line(scene: SceneEnd) -> Line:
    unnamed = "A fight" if scene.manner == "battle" else f"A {scene.manner}"
    told = " ".join(filter(None, (scene.result(), *scene.fates())))
    return [(scene.name or unnamed, "bold"), (f": {told}" if told else "", "")]


def _hero_line(table: Table, who: Combatant, players: bool) -> Line:
    view = view_of(table)
    harm = f"{plural(who.harm, view.blow)} of {view.room(who)}" if who.harm else ""
    points = view.character_fields(table, who).get("experience")
    parts: list[Line] = [
        sheets.status(table, who),
        [(harm, "bad")] if harm else [],
        *sheets.notes(table, who),
        [(f"{points} experience to spend", "good")] if points else [],
        [(who.about, "italic dim")] if who.about and not players else [],
    ]
    unhurt: Line = [("unhurt", "dim")] if who.status == "fighting" and not who.harm else []
    return [(f"{who.name}: ", "bold"), *spans.joined([unhurt, *parts])]


def _villain_line(who: Combatant) -> Line:
    state: Line = [] if who.status == "fighting" else [(who.state, "bad")]
    alias: Line = [(f"known as {who.alias}", "dim")] if who.alias else []
    note: Line = [(who.about, "italic dim")] if who.about else []
    return spans.joined([[(who.name, "bold")], state, alias, note])


def _next_lines(table: Table) -> list[Line]:
    if table.in_tale and (latest := tales_of(table).latest):
        lines: list[Line] = [[(latest.title, "bold"), (f": {latest.goal}", "")]]
        for row in sagas.in_full(table) if tales_of(table).in_saga else ():
            lines.append([(row, "")])
        return lines
    if (plan := prepared.unplayed(table)) is None:
        return []
    cast = listing((who.name for who in plan.characters), most=4)
    told = "; ".join(filter(None, (cast, drawer.cues_in_words(table, plan))))
    return [[(plan.name, "bold"), (f": {told}" if told else "", "")]]


def _sections(save: Save, players: bool) -> dict[str, list[Line]]:
    table = secrets.party_of(save.table) if players else save.table
    scenes = _scenes(_last_facts(save, players))[-SCENES:]
    sections = {
        "Lately": [_scene_line(scene) for scene in scenes],
        "Heroes": [_hero_line(table, who, players) for who in table.everyone if who.is_hero],
    }
    present = (secrets.in_public(save.table) if players else table).characters
    if facing := [who.name for who in present if not who.is_hero and who.status in STANDING]:
        sections["Facing"] = [[(listing(facing), "")]]
    if not players:
        foes = [who for who in table.bench if not who.is_hero and who.status != "slain"]
        sections["Bench"] = [] if table.in_tale else [_villain_line(who) for who in foes]
        sections["Threads"] = [[(thread, "")] for thread in reversed(table.threads)]
        sections["Next"] = _next_lines(table)
    return {title: lines for title, lines in sections.items() if lines}


def _shares(wanted: Sequence[int], rows: int) -> list[int]:
    """The rows for each section. The longest give way first."""
    shares = list(wanted)
    while sum(shares) > rows and max(shares) > 1:
        shares[shares.index(max(shares))] -= 1
    return shares


def _fitted(lines: Sequence[Line], cells: int, rows: int) -> list[Line]:
    """The lines whole if they fit, or else one row each, or else the first of them."""
    wrapped = [row for line in lines for row in spans.wrap(line, cells, 2)]
    if len(wrapped) <= rows:
        return wrapped
    kept = lines if len(lines) <= rows else lines[: rows - 1]
    more: list[Line] = [[(f"and {len(lines) - len(kept)} more", "dim")]]
    return [*(spans.clip(line, cells) for line in kept), *(more if kept != lines else ())]


def recap_lines(save: Save, cells: int, rows: int = ROWS, players: bool = False) -> list[Line]:
    """The recap in at most `rows` rows. For the `players`, it has only what they have seen."""
    table, sections, room = save.table, _sections(save, players), cells - MARGIN
    when = sheets.heading(table)
    if players:
        story = f"Story {table.story} · " if table.story > 1 else ""
        when = story + latest.heading(secrets.in_public(table), latest.news(save))
    name: Line = [(table.title or game_of(table).title, "brass bold")]
    lines = [spans.clip(spans.joined([name, [(when, "")]]), cells)]
    wanted = [sum(len(spans.wrap(line, room, 2)) for line in each) for each in sections.values()]
    shares = _shares(wanted, rows - 1 - len(sections))
    for (title, section), share in zip(sections.items(), shares, strict=True):
        lines.append([])
        for at, row in enumerate(_fitted(section, room, share)):
            lines.append([(spans.fit("" if at else title, MARGIN), "key"), *row])
    return lines if sections else [*lines, [], [("Nothing has happened yet.", "dim")]]

"""An adventure's blocks of commands, carried out on a table of their own and then taken in."""

import re
from collections.abc import Iterator
from pathlib import Path

from attrs import evolve

from djinn_rules import adventures
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Adventure, Prepared
from djinn_rules.core.play import Outside, Play
from djinn_rules.core.refusal import Refusal, Slips, listing, plural
from djinn_rules.core.roster import name_key
from djinn_rules.core.scene import Origin
from djinn_rules.core.table import Table
from djinn_rules.core.values import printable
from djinn_rules.games import GAMES
from djinn_saves.markdown import adventure
from djinn_saves.markdown.adventure import Script, Section
from djinn_saves.markdown.document import Slip
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.language.words import LINE, QUOTED, Words
from djinn_tui.commands.verbs import plan_steps

MOST_FOES = 3000
MOST_SLIPS, MOST_DOUBTS = 200, 10
# Quotes as a word processor curls them, round a name or a value.
CURLED = re.compile(rf'{QUOTED}|(?<![^\s=])[“„«”](?P<words>[^“”„«»"]*)[”“»](?!\S)')
PROSE = re.compile(r"(?i)(about +(?:[“„«][^“”„«»]*[”“»]|\S*)|note)(.*)")


def as_typed(line: str) -> str:
    """A command without what a word processor has done to it. A note keeps its own quotes."""
    command, prose = found.groups() if (found := PROSE.fullmatch(line)) else (line, "")
    command = CURLED.sub(lambda m: m[0] if m["words"] is None else f'"{m["words"]}"', command)
    return re.sub(r"=[–—‑](?=\d)", "=-", command) + prose


class Builder:
    """Carries out each section's commands, and gathers every slip."""

    def __init__(self, table: Table, outside: Outside, script: Script) -> None:
        self.table, self.script = evolve(table, prepared=()), script
        self.outside = Outside(outside.taken)  # The ids are its own, until they are taken in.
        self.slips = [*script.slips]
        self.doubts = [*script.doubts]
        self.foes = 0

    def _do(self, play: Play, name: str, line: str, steps: tuple[type[Command], ...]) -> None:
        words = Words(LINE.check(as_typed(line), "The command"))
        place = (
            "A scene's block" if steps is plan_steps.STAGING else "A block before the first scene"
        )
        step = plan_steps.step_named(words.take(), steps, place)
        plan_steps.carry_out(play, name, step.read(words, plan_steps.scope(step, play.table, name)))

    def plan(self, section: Section, steps: tuple[type[Command], ...]) -> Prepared:
        name = section.name or "Unnamed"
        table = evolve(self.table, prepared=(Prepared(name, text=tuple(section.text)),))
        for line, text in section.commands:
            if len(self.slips) >= MOST_SLIPS:
                cause = f"it has {MOST_SLIPS} slips before line {line}, where the reading stopped."
                raise Slips(cause, list(map(str, sorted(self.slips))))
            play = Play(table, outside=self.outside)
            try:
                self._do(play, name, text, steps)
                if play.table.prepared[0].bands and steps is not plan_steps.STAGING:
                    raise Refusal("A count that fits the party belongs in a scene.")
            except Refusal as refusal:
                self.slips.append(Slip(line, str(refusal)))
                continue
            table = play.table
            self.doubts += (Slip(line, f.text) for f in play.facts if f.event == "warning")
            if self.foes + len(table.prepared[0].characters) > MOST_FOES:
                raise Refusal(f"it has more than {MOST_FOES:,} characters.")
        self.table = evolve(self.table, last_id=table.last_id)
        self.foes += len(table.prepared[0].characters)
        return table.prepared[0]

    def cast(self, cast: tuple[Combatant, ...]) -> None:
        """Let the scenes name the recurring cast, whatever the story has since called them."""
        names = {name_key(who.name) for who in cast}
        others = (who for who in self.table.everyone if name_key(who.name) not in names)
        benched = (evolve(who, benched=True) for who in cast)
        self.table = evolve(self.table, everyone=(*others, *benched))

    def scenes(self) -> Iterator[Prepared]:
        for place, section in enumerate(self.script.scenes):
            origin = Origin(self.script.opening.name, section.name, place, section.checksum)
            yield evolve(self.plan(section, plan_steps.STAGING), origin=origin)


def _need_something(script: Script, game: str) -> None:
    if not script.scenes and not script.opening.commands and not script.slips:
        raise Refusal("it has no scenes. Begin each with a heading such as: ## The Night Quay")
    if script.games and game not in script.games:
        titles = listing(GAMES[other].title for other in sorted(script.games))
        raise Refusal(f"its blocks are all for {titles}, and this game is {GAMES[game].title}.")


def _take_in(play: Play, path: Path, text: str) -> None:
    script = adventure.parse(text, play.table.game, path.stem)
    _need_something(script, play.table.game)
    highest = max([play.table.last_id, *(who.id for who in play.table.everyone)])
    builder = Builder(evolve(play.table, last_id=highest), play.outside, script)
    opening = builder.plan(script.opening, plan_steps.ON_CHARACTERS)
    builder.cast(opening.characters)
    scenes = list(builder.scenes())
    if slips := sorted(builder.slips):
        cause = f"it has {plural(len(slips), 'slip')}, so nothing has changed."
        raise Slips(cause, list(map(str, slips)))
    play.table = evolve(play.table, last_id=builder.table.last_id)
    adventures.take_in(play, Adventure(opening, printable(str(path))), scenes)
    for doubt in sorted(builder.doubts)[:MOST_DOUBTS]:
        play.say("warning", text=str(doubt), secret=True)


def take_in(play: Play, path: Path, encoding: str = "") -> None:
    """Import the adventure in a file, or bring it up to date. The step keeps the file's text."""
    copies = play.outside.taken
    try:
        if not isinstance(text := copies.get("adventure"), str):
            text = copies["adventure"] = adventure.read_text(path, encoding)
        _take_in(play, path, text)
    except Refusal as refusal:
        slips = refusal.slips if isinstance(refusal, Slips) else ()
        raise Slips(f"Cannot import {path}: {refusal.cause}", slips) from None

"""The solo quick start: a hero, new or from a recent game, and a tale or a saga for them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from attrs import evolve
from textual.app import App

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.refusal import Refusal, listing
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.values import NAME_LETTERS, as_typed, with_fields
from djinn_rules.games import GAMES
from djinn_rules.ruleset import Ruleset
from djinn_rules.sagas import closing
from djinn_rules.solo import budget
from djinn_rules.solo.tables import sample
from djinn_rules.tales import memory
from djinn_rules.tales.stage import heroes_of
from djinn_saves.storage import folder
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import Run
from djinn_tui.commands.verbs.characters import Add, Set
from djinn_tui.commands.verbs.sagas import BeginSaga
from djinn_tui.commands.verbs.tales import BeginTale
from djinn_tui.commands.verbs.timers import SetCondition
from djinn_tui.library.grimoire import spell
from djinn_tui.library.tables import sound_tables_for
from djinn_tui.text.markup.spans import Line
from djinn_tui.text.panels import sheets
from djinn_tui.text.panels.sagas import SORTS_IN_PLURAL
from djinn_tui.ui.dialogs.form import Form
from djinn_tui.ui.screens.builder import BuilderScreen
from djinn_tui.ui.screens.new_game import Begin, create_game, game_field, rule_choices
from djinn_tui.ui.services import GameToOpen, Services
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Field, Picker

ROLLS = 6
ROLLED, OWN = "ready-made", "build my own"
TALE, SAGA = "a tale", "a saga"
STORIES = {
    TALE: "One written story, with choices and fights. It takes one short sitting.",
    SAGA: "Nine quests and a finale against one nemesis, in as many sittings as you like.",
}


class Hero(NamedTuple):
    """A ready-made hero on offer."""

    label: str
    who: Combatant
    past: Table | None = None  # The game that they come from.


def _recent() -> dict[str, Table]:
    found = {}
    for path in folder.saves()[:10]:
        with suppress(Refusal):
            found[path.stem] = folder.peek(path)
    return found


def _heroes(game: Ruleset, rng: Random, recent: Mapping[str, Table]) -> list[Hero]:
    """Freshly rolled heroes, with the all-rounders first, and then those of recent saves."""
    kind, found = game.kinds[0], []
    names = dict.fromkeys(sample(sound_tables_for("name"), "name", rng) for _ in range(10 * ROLLS))
    for name in list(names)[:ROLLS]:
        stats = as_typed(budget.rolled(game, rng))
        found.append(Hero(name, game.characters.create(name, kind, stats, spell)))
    found.sort(key=lambda hero: len(budget.weak_spots(game, hero.who)))
    for save, table in recent.items():
        veterans = heroes_of(table) if table.game == game.name else []
        found += (
            Hero(f"{c.name} (from {save})", c, table) for c in veterans if c.kind != game.beast
        )
    return found


def _as_commands(game: Ruleset, who: Combatant) -> Iterator[Command]:
    """The commands that seat a hero. A veteran is over budget, so is added and then corrected."""
    fresh = who
    while game.characters.off_budget(fresh) and max(fresh.stats.values()) > 1:
        best = max(fresh.stats, key=fresh.stats.__getitem__)
        fresh = with_fields(fresh, {best: fresh.stats[best] - 1})
    start = fresh.stats
    if game.characters.off_budget(fresh):
        start = game.characters.random_stats(who.kind, Random(0))
    yield Add(who.name, who.kind, as_typed(start) | {"side": HEROES})
    earned: dict[str, int] = {
        stat: value for stat, value in who.stats.items() if value != start[stat]
    }
    if points := getattr(who, "experience", 0):
        earned["experience"] = points
    if earned:
        yield Set(evolve(who, id=1), as_typed(earned))  # The first at a new table.
    for prize in (held for held in who.conditions if held.until == "lifted"):
        yield SetCondition(who.name, prize.name, as_typed(prize.shifts) | {"until": "lifted"})


def quick_start(app: App[object], services: Services, begin: Begin) -> None:
    """Ask for a game, a hero and a difficulty, and begin a new save with a tale or a saga."""
    game, difficulty, recent = game_field(), difficulty_field(tale=True), _recent()
    source = Picker(
        "Hero", (ROLLED, OWN), hint="Take one ready-made, or build my own: Space switches."
    )
    heroes = {
        each.name: Picker(
            "Who",
            _heroes(each, Random(services.seed), recent),
            name=lambda hero: hero.label,
            hint="The arrows go through rolled heroes, and those of your latest games.",
        ).only_if(partial(lambda own: game.value is own and source.value == ROLLED, each))
        for each in GAMES.values()
    }
    rules = rule_choices(game, only="heroes-die")
    story: Picker[str] = Picker("Story", STORIES, hint=lambda: STORIES[story.value])
    source.spelt_out = story.spelt_out = True

    def described() -> list[Line]:
        if source.value != ROLLED:
            return []
        who = heroes[game.value.name].value.who
        numbers = sheets.stats_in_words(game.value.table(), who)
        lines: list[Line] = [[(f"{who.name}: ", "bold"), (numbers, "")]]
        if story.value == SAGA and (weak := budget.weak_spots(game.value, who)):
            sorts = listing((SORTS_IN_PLURAL[sort] for sort in weak), "or")
            lines.append([(f"{who.name} will hardly win a saga's {sorts}.", "brass")])
        return [*lines, [(excess, "bad")]] if (excess := budget.over(game.value, who)) else lines

    def set_out(name: str, commands: Iterable[Command], past: Table | None = None) -> GameToOpen:
        drawn = (past.drawn if past else {}) | memory.heard(recent.values())
        earlier = [table for table in recent.values() if table.game == game.value.name]
        sagas, legends = closing.handed_down(earlier)
        title = f"The {'Saga' if story.value == SAGA else 'Tale'} of {name}"[:NAME_LETTERS]
        opened = create_game(game.value, title, rules, services.seed, drawn | sagas, legends)
        for command in commands:
            opened.do(command)
        return GameToOpen(
            opened, (BeginSaga if story.value == SAGA else BeginTale)(difficulty.value)
        )

    def ready_made() -> GameToOpen:
        hero = heroes[game.value.name].value
        return set_out(hero.who.name, _as_commands(game.value, hero.who), hero.past)

    def built(add: Command) -> GameToOpen:
        hero = Run(game.value.table(), add).finish().after.characters[0]
        if isinstance(add, Add):  # Whatever its kind, this one is the hero.
            add = Add(add.name, add.kind, {**add.values, "side": HEROES})
        return set_out(hero.name, [add])

    def begin_as_built(commands: list[Command] | None) -> None:
        if commands:
            begin(partial(built, commands[0]))

    def chosen(how: str | None) -> None:
        if how == ROLLED:
            begin(ready_made)
        elif how == OWN:
            seed = Random(services.seed).getrandbits(32)
            empty = evolve(game.value.table(), seed=seed, difficulty=difficulty.value)
            app.push_screen(BuilderScreen(empty, services), begin_as_built)

    fields: list[Field] = [game, source, *heroes.values(), difficulty, *rules, story]
    app.push_screen(
        Form("Quick start, for one player", fields, lambda: source.value, described), chosen
    )

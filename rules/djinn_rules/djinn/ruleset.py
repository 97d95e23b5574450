"""Man, Djinn & Dragon, as shared code sees it."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from attrs import evolve

from djinn_rules.core.play import Move, Play
from djinn_rules.core.table import Quest
from djinn_rules.djinn import advice, chances, characters, conflict, model, tactics, turns
from djinn_rules.djinn.model import Character, DjinnTable, Elements
from djinn_rules.djinn.sketch import ConflictSketch
from djinn_rules.odds.sketch import Work

QUESTS: dict[Quest, Elements] = {
    "battle": model.BATTLE,
    "riddle": ("glass", "glass", "sand"),
    "race": ("sand", "sand", "stone"),
}
TABLE_RULES = {
    "under": "Is a die equal to the element under it? If strict, Fire 1 can never hit.",
    "initiative": "Is the order rolled once, or afresh each round?",
    "wishes": "One wish a story for each Djinn, or one for the whole table?",
    "wish-time": "Does a wish take the Djinn's action, or is it free at any moment?",
}


class Djinn:
    name = DjinnTable.game
    title = "Man, Djinn & Dragon"
    table = DjinnTable
    character = Character
    rules = TABLE_RULES
    kinds = tuple(model.HITS)
    beast = foe = "dragon"
    stats = model.ELEMENTS
    stat_word = "element"
    aliases = ()
    unstated = ""
    top = best_foe = model.TOP
    harm = "hits"
    state_keys = characters.STATE_KEYS
    quests = QUESTS

    keys_of = staticmethod(characters.keys_of)
    likely_kind = staticmethod(characters.likely_kind)
    off_budget = staticmethod(characters.off_budget)
    warnings = staticmethod(characters.warnings)
    random_stats = staticmethod(characters.random_stats)
    rested = staticmethod(characters.rested)
    fresh = staticmethod(characters.fresh)
    mended = staticmethod(characters.mended)
    faults = staticmethod(characters.faults)
    in_public = staticmethod(turns.past_the_hidden)
    join = staticmethod(turns.join)
    bench = staticmethod(turns.bench)
    enter = staticmethod(turns.enter)
    until_turn = staticmethod(turns.until_turn)
    remove = staticmethod(turns.remove)
    target = staticmethod(conflict.target)
    come_back = staticmethod(conflict.come_back)
    give_up = staticmethod(conflict.give_up)
    next = staticmethod(turns.pass_turn)
    end = staticmethod(conflict.end)
    end_story = staticmethod(conflict.end_story)
    aim = staticmethod(tactics.aim)
    upcoming = staticmethod(tactics.upcoming)
    perform = staticmethod(tactics.perform)
    waiting = staticmethod(tactics.waiting)
    sketch = ConflictSketch
    advise = staticmethod(advice.advise)

    def create(
        self,
        name: str,
        kind: str,
        values: Mapping[str, str],
        _: Callable[[str], object],
        state: bool = False,
    ) -> Character:
        return characters.create(name, kind, values, state)

    def correct(
        self,
        play: Play[DjinnTable],
        who: Character,
        values: Mapping[str, str],
        _: Callable[[str], object],
    ) -> None:
        characters.correct(play, who, values)

    def state_of(self, kind: str) -> list[str]:
        keys = [key for key in self.state_keys if key != "wish_spent" or kind == "djinn"]
        return [*keys, "initiative"]

    def set_up(self, table: DjinnTable, quest: Quest) -> DjinnTable:
        return evolve(table, elements=QUESTS[quest])

    def press_on(self, play: Play[DjinnTable]) -> None:
        """The newcomers are latecomers to the order that stands."""
        play.table = characters.mended(play.table)

    def out_of_turn(self, table: DjinnTable, who: Character) -> Move[Character] | None:
        return None

    def attack_chance(self, table: DjinnTable, who: Character, foe: Character) -> Fraction:
        return chances.attack(table, who, foe)

    def by_running(self, table: DjinnTable, who: Character, foe: Character) -> Work[float] | None:
        return None  # Hits do not fade.

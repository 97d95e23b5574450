"""Man, Djinn & Dragon, as shared code sees it."""

from attrs import evolve

from djinn_rules.core.play import Move, Play
from djinn_rules.core.table import Quest
from djinn_rules.core.values import Typed
from djinn_rules.djinn import (
    advice,
    chances,
    characters,
    conflict,
    deeds,
    model,
    stunts,
    tactics,
    turns,
)
from djinn_rules.djinn.model import Character, DjinnTable, Elements
from djinn_rules.djinn.sketch import ConflictSketch
from djinn_rules.odds.sketch import Work
from djinn_rules.ruleset import Ruleset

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


class DjinnCharacters:
    """Makes and corrects Djinn, men and dragons. None of them has a grimoire."""

    keys_of = staticmethod(characters.keys_of)
    likely_kind = staticmethod(characters.likely_kind)
    off_budget = staticmethod(characters.off_budget)
    warnings = staticmethod(characters.warnings)
    random_stats = staticmethod(characters.random_stats)
    rested = staticmethod(characters.rested)
    fresh = staticmethod(characters.fresh)

    def create(
        self, name: str, kind: str, values: Typed, grimoire: object, state: bool = False
    ) -> Character:
        return characters.create(name, kind, values, state)

    def correct(
        self, play: Play[DjinnTable], who: Character, values: Typed, grimoire: object
    ) -> None:
        characters.correct(play, who, values)

    def state_of(self, kind: str) -> list[str]:
        keys = [key for key in characters.STATE_KEYS if key != "wish_spent" or kind == "djinn"]
        return [*keys, "initiative"]


class DjinnEncounters:
    """Moves a conflict along, turn by turn."""

    next = staticmethod(turns.pass_turn)
    until_turn = staticmethod(turns.until_turn)
    in_public = staticmethod(turns.turn_in_public)
    end = staticmethod(conflict.end)
    end_story = staticmethod(conflict.end_story)

    def set_up(self, table: DjinnTable, quest: Quest) -> DjinnTable:
        return evolve(table, elements=QUESTS[quest])

    def press_on(self, play: Play[DjinnTable]) -> None:
        """Keep the order that stands, to which the newcomers are latecomers."""
        play.table = characters.mended(play.table)


class DjinnDeeds:
    """What a character does under the commands that both games have."""

    open_to = staticmethod(deeds.open_to)
    target = staticmethod(conflict.target)
    come_back = staticmethod(conflict.come_back)
    give_up = staticmethod(conflict.give_up)

    def pass_up(self, play: Play[DjinnTable], who: Character) -> None:
        turns.need_turn(play, who)
        turns.pass_turn(play)


class DjinnTactics:
    """Chooses the move of whoever has the turn."""

    aim = staticmethod(tactics.aim)
    upcoming = staticmethod(tactics.upcoming)
    perform = staticmethod(tactics.perform)
    waiting = staticmethod(tactics.waiting)

    def out_of_turn(self, table: DjinnTable, who: Character) -> Move[Character] | None:
        return None


class DjinnOdds:
    """Works out the chances of a conflict."""

    sketch = ConflictSketch
    advise = staticmethod(advice.advise)
    attack_chance = staticmethod(chances.attack)

    def by_running(self, table: DjinnTable, who: Character, foe: Character) -> Work[float] | None:
        return None  # Hits do not fade.


DJINN = Ruleset[DjinnTable, Character](
    name=DjinnTable.game,
    title="Man, Djinn & Dragon",
    table=DjinnTable,
    character=Character,
    rules=TABLE_RULES,
    kinds=tuple(model.HITS),
    beast="dragon",
    foe="dragon",
    stats=model.ELEMENTS,
    stat_word="element",
    aliases=(),
    unstated="",
    top=model.TOP,
    best_foe=model.TOP,
    harm="hits",
    state_keys=characters.STATE_KEYS,
    quests=QUESTS,
    characters=DjinnCharacters(),
    soundness=characters,
    seating=turns,
    encounters=DjinnEncounters(),
    deeds=DjinnDeeds(),
    stunts=stunts,
    tactics=DjinnTactics(),
    odds=DjinnOdds(),
)

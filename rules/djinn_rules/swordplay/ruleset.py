"""Arabian Nights, as shared code sees it."""

from djinn_rules.ruleset import Ruleset
from djinn_rules.swordplay import (
    advice,
    blows,
    fighters,
    model,
    moves,
    rounds,
    seating,
    stunts,
    tactics,
)
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_rules.swordplay.sketch import FightSketch

TABLE_RULES = {
    "roll": "A roll adds the lower of two dice, one die, or the sum of two.",
    "ties": "A tied contest stands with no winner, or is rolled again.",
    "damaged-armour": "Does armour's −1 last once the armour is damaged?",
    "gang": "Does a fighter take one scratch a round at most, or one from every blow?",
    "parting-blow": "Does a parting blow spare a runner whom its scratch would defeat?",
    "heroes-die": "With no, a hero who would be slain is wounded.",
}


SWORDPLAY = Ruleset[SwordTable, Fighter](
    name=SwordTable.game,
    title="Arabian Nights",
    table=SwordTable,
    character=Fighter,
    rules=TABLE_RULES,
    kinds=tuple(KINDS),
    beast="monster",
    foe="foe",
    stats=model.STATS,
    stat_word="characteristic",
    aliases=tuple(alias for kind in KINDS.values() for alias in kind.aliases),
    unstated="Humble (2)",
    top=model.TOP,
    best_foe=model.TOP - 1,
    harm="scratches",
    state_keys=fighters.STATE_KEYS,
    quests=model.QUESTS,
    characters=fighters,
    soundness=fighters,
    seating=seating,
    encounters=rounds,
    deeds=blows,
    open_deeds=moves.open_to,
    stunts=stunts,
    tactics=tactics,
    sketch=FightSketch,
    advice=advice,
)

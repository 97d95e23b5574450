"""Arabian Nights, as shared code sees it."""

from djinn_rules.core.table_rules import declared_in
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

SWORDPLAY = Ruleset[SwordTable, Fighter](
    name=SwordTable.game,
    title="Arabian Nights",
    table=SwordTable,
    character=Fighter,
    rules=declared_in(model.Rules),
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

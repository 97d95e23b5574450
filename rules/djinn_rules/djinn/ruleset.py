"""Man, Djinn & Dragon, as shared code sees it."""

from djinn_rules.core.table_rules import declared_in
from djinn_rules.djinn import advice, characters, conflict, model, moves, stunts, tactics, turns
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.djinn.sketch import ConflictSketch
from djinn_rules.ruleset import Ruleset

DJINN = Ruleset[DjinnTable, Character](
    name=DjinnTable.game,
    title="Man, Djinn & Dragon",
    table=DjinnTable,
    character=Character,
    rules=declared_in(model.Rules),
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
    quests=model.QUESTS,
    characters=characters,
    soundness=characters,
    seating=turns,
    encounters=conflict,
    deeds=conflict,
    open_deeds=moves.open_to,
    stunts=stunts,
    tactics=tactics,
    sketch=ConflictSketch,
    advice=advice,
)

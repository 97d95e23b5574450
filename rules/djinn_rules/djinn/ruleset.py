"""Man, Djinn & Dragon, as shared code sees it."""

from djinn_rules.djinn import advice, characters, conflict, model, moves, stunts, tactics, turns
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.djinn.sketch import ConflictSketch
from djinn_rules.ruleset import Ruleset

TABLE_RULES = {
    "under": "Is a die equal to the element under it? If strict, Fire 1 can never hit.",
    "initiative": "Is the order rolled once, or afresh each round?",
    "wishes": "One wish a story for each Djinn, or one for the whole table?",
    "wish-time": "Does a wish take the Djinn's action, or is it free at any moment?",
}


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

"""Every sort of thing that can happen, and what each means to the rest of the program."""

from typing import Literal

from attrs import frozen

# fmt: off
Event = Literal[
    # At any table
    "add", "remove", "set", "rule", "bench", "enter", "about", "kept", "prepare", "bring",
    "discard", "hand", "take-back", "scene", "reason", "start", "cast-list", "round", "press-on",
    "end", "cleared", "end-story", "target", "pass", "flee", "return", "yield", "test", "contest",
    "bonus", "stunt", "condition", "condition-ends", "countdown", "countdown-ends", "retime",
    "cancel", "why", "stalemate", "stopped", "flavour", "warning", "unused", "amended",
    "reveal",
    # Adventures
    "adventure", "revise", "rearrange", "read-aloud",
    # The journal
    "note", "oracle", "draw", "roll", "thread", "person", "reword",
    # Tales
    "tale", "tale-scene", "tale-text", "tale-choice", "tale-thing", "tale-list", "tale-ending",
    "clock", "try",
    # Man, Djinn & Dragon
    "initiative", "attack", "hit", "out", "wish", "healed-hit", "stalled", "raise", "experience",
    # Swordplay
    "exchange", "shot", "parting-blow", "harry", "scratch", "armour-damaged", "unhorsed", "defeat",
    "spectacular", "fate", "ruled", "no-mercy", "recover", "restart", "timer", "idle", "will-flee",
    "chase", "caught", "mount", "dismount", "equip", "repair", "heal", "study", "hide", "sneak",
    "lie", "spell", "backlash", "bound", "mended",
]
# fmt: on


@frozen(kw_only=True)
class Meaning:
    """How one event is treated. With nothing set, it is a line in the Sultan's log and no more."""

    # For the players
    public: bool = False  # They may see it.
    furtive: bool = False  # They see it only when a hero does it.

    # In play
    move: bool = False  # The table moves on after it, as it does not after a correction.
    quiet: bool = False  # A run of these alone is a stretch in which nothing happened.
    begins_fight: bool = False
    ends_fight: bool = False

    # In the log and the chronicle
    consequence: bool = False  # It follows from a roll, and stands indented under it.
    bookkeeping: bool = False  # It is said once, when done, and is no part of the log.
    journal: bool = False  # It is the player's own, apart from the blow-by-blow.
    prose: bool = False  # It is a paragraph of its own.
    names_scene: bool = False  # Its text, if it has any, is the scene's name.
    sets_up: bool = False  # Before a scene, it belongs to the one that follows.
    aftermath: bool = False  # Straight after an encounter, it still belongs to that one.

    # In an amendment
    turning_point: bool = False  # The amendment says so if this now happens, or no longer does.
    changes: str = ""  # The field of a character whose difference that turning point explains.
    remark: bool = False  # A step is the same step with or without it.
    found_by_name: bool = False  # Its text names a timer or a plan, which must be the same one.


MEANINGS: dict[Event, Meaning] = {
    # At any table
    "add": Meaning(public=True, turning_point=True),
    "remove": Meaning(turning_point=True),
    "set": Meaning(sets_up=True),
    "rule": Meaning(sets_up=True),
    "bench": Meaning(),
    "enter": Meaning(),
    "reveal": Meaning(),
    "about": Meaning(bookkeeping=True),
    "kept": Meaning(bookkeeping=True),
    "prepare": Meaning(bookkeeping=True),
    "bring": Meaning(names_scene=True, found_by_name=True),
    "discard": Meaning(bookkeeping=True, found_by_name=True),
    "hand": Meaning(),
    "take-back": Meaning(),
    "scene": Meaning(names_scene=True),
    "reason": Meaning(prose=True),
    "start": Meaning(public=True, move=True, names_scene=True, begins_fight=True),
    "cast-list": Meaning(public=True),
    "round": Meaning(quiet=True, move=True),
    "press-on": Meaning(
        public=True, names_scene=True, begins_fight=True, ends_fight=True, found_by_name=True
    ),
    "end": Meaning(public=True, ends_fight=True),
    "cleared": Meaning(),
    "end-story": Meaning(public=True, aftermath=True),
    "target": Meaning(),
    "pass": Meaning(public=True, quiet=True, move=True),
    "flee": Meaning(public=True, move=True, turning_point=True, changes="status"),
    "return": Meaning(public=True, move=True),
    "yield": Meaning(public=True, move=True, turning_point=True, changes="status"),
    "test": Meaning(public=True, furtive=True, turning_point=True),
    "contest": Meaning(public=True, turning_point=True),
    "bonus": Meaning(public=True, furtive=True),
    "stunt": Meaning(public=True, move=True, turning_point=True),
    "condition": Meaning(sets_up=True),
    "condition-ends": Meaning(public=True),
    "countdown": Meaning(sets_up=True),
    "countdown-ends": Meaning(public=True),
    "retime": Meaning(sets_up=True, found_by_name=True),
    "cancel": Meaning(sets_up=True, found_by_name=True),
    "why": Meaning(quiet=True, remark=True),
    "stalemate": Meaning(),
    "stopped": Meaning(remark=True),
    "flavour": Meaning(remark=True, aftermath=True),
    "warning": Meaning(remark=True),
    "unused": Meaning(remark=True),
    "amended": Meaning(),
    # Adventures
    "adventure": Meaning(),
    "revise": Meaning(),
    "rearrange": Meaning(bookkeeping=True),
    "read-aloud": Meaning(public=True, prose=True, aftermath=True),
    # The journal
    "note": Meaning(journal=True, turning_point=True),
    "oracle": Meaning(journal=True),
    "draw": Meaning(journal=True),
    "roll": Meaning(journal=True),
    "thread": Meaning(journal=True),
    "person": Meaning(journal=True),
    "reword": Meaning(),
    # Tales
    "tale": Meaning(),
    "tale-scene": Meaning(names_scene=True),
    "tale-text": Meaning(prose=True, aftermath=True),
    "tale-choice": Meaning(prose=True),
    "tale-thing": Meaning(prose=True, aftermath=True),
    "tale-list": Meaning(aftermath=True),
    "tale-ending": Meaning(prose=True, aftermath=True),
    "clock": Meaning(),
    "try": Meaning(),
    # Man, Djinn & Dragon
    "initiative": Meaning(public=True, quiet=True),
    "attack": Meaning(public=True, quiet=True, move=True),
    "hit": Meaning(public=True, consequence=True, turning_point=True, changes="hits"),
    "out": Meaning(public=True, consequence=True, turning_point=True, changes="status"),
    "wish": Meaning(public=True, move=True, turning_point=True, changes="wish_spent"),
    "healed-hit": Meaning(public=True),
    "stalled": Meaning(public=True),
    "raise": Meaning(aftermath=True),
    "experience": Meaning(aftermath=True),
    # Swordplay
    "exchange": Meaning(public=True, quiet=True, move=True),
    "shot": Meaning(public=True, quiet=True, move=True),
    "parting-blow": Meaning(public=True),
    "harry": Meaning(public=True, quiet=True, move=True),
    "scratch": Meaning(public=True, consequence=True, turning_point=True, changes="scratches"),
    "armour-damaged": Meaning(public=True, consequence=True, turning_point=True, changes="armour"),
    "unhorsed": Meaning(public=True, consequence=True, turning_point=True, changes="mounted"),
    "defeat": Meaning(public=True, consequence=True),
    "spectacular": Meaning(public=True, consequence=True, turning_point=True, changes="status"),
    "fate": Meaning(public=True, move=True, consequence=True, turning_point=True, changes="status"),
    "ruled": Meaning(consequence=True),
    "no-mercy": Meaning(public=True),
    "recover": Meaning(public=True, turning_point=True, changes="scratches"),
    "restart": Meaning(quiet=True),
    "timer": Meaning(),
    "idle": Meaning(quiet=True),
    "will-flee": Meaning(),
    "chase": Meaning(public=True, quiet=True, move=True),
    "caught": Meaning(public=True, consequence=True, turning_point=True, changes="status"),
    "mount": Meaning(public=True, move=True, sets_up=True),
    "dismount": Meaning(public=True),
    "equip": Meaning(sets_up=True),
    "repair": Meaning(aftermath=True),
    "heal": Meaning(aftermath=True),
    "study": Meaning(public=True, furtive=True, move=True),
    "hide": Meaning(public=True, move=True),
    "sneak": Meaning(public=True, furtive=True, move=True),
    "lie": Meaning(public=True, furtive=True),
    "spell": Meaning(public=True, quiet=True, move=True),
    "backlash": Meaning(public=True, consequence=True),
    "bound": Meaning(public=True, consequence=True),
    "mended": Meaning(public=True, consequence=True),
}

"""The builder's fields, and the table commands that its values come to."""

from typing import Any

from djinn_rules.djinn.model import HITS
from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.table import FOES, HEROES, changed
from djinn_rules.values import choices
from djinn_saves.rosters import cell
from djinn_tui import library, sheets
from djinn_tui.language.run import preview
from djinn_tui.language.words import pairs, quote
from djinn_tui.widgets.form import Field, Values, choice
from djinn_tui.widgets.sidebar import stat_pips

STARTS = {
    "djinn": {"fire": 4, "sand": 2, "stone": 2, "glass": 1, "wish": 3},
    "man": {"fire": 3, "sand": 2, "stone": 2, "glass": 2},
    "dragon": {"fire": 4, "sand": 2, "stone": 2, "glass": 2},
    "hero": {"strength": 4, "skill": 4, "grace": 3},
}
USUAL = {"strength": 3, "skill": 3, "grace": 3}
HINTS = {
    "name": "A name in use gets a number. Enter moves on.",
    "side": "Any word. The heroes stay from one encounter to the next.",
    "limit": "How many blows it takes to defeat.",
    "actions": "Attacks in each turn.",
    "count": "More than one are numbered.",
    "weapon": "Bare hands: −2 Skill, but +2 on the defeat table. A bow caps Skill at 3.",
    "armour": "−1 to Skill and Grace. Sound armour takes one defeating scratch.",
    "hidden": "Kept off the players' view.",
    "auto": "The app chooses their moves and rolls their dice.",
    "temperament": "How the app plays them: who runs, who yields, who shows no mercy.",
    "house": "Horses, spells, armies and ships. The game's text has none of them.",
    "mounted": "House rule: +1 Strength against those on foot, until scratched.",
    "spells": "House rule: spells that the app may cast for them, with commas between.",
}
KIND_HINTS = {
    "djinn": "12 points over five elements, three Hits, and one wish a story.",
    "man": "Any human: 9 points over four elements, and two Hits.",
    "dragon": "House rule: any creature, with no budget and its own Hits and actions.",
    "hero": "Ranks run from 1 to 7. A typical person has 2, and humans stop at 6.",
    "foe": "A person on the other side. Two scratches defeat them.",
    "monster": "House rule: a creature with its own limit of scratches.",
    "army": "House rule: one fighter, whose commander's Wisdom serves as Skill.",
    "ship": "House rule: one fighter, with its captain's Skill, a hull and a speed.",
}
LABELS = {"auto": "App plays", "count": "How many", "house": "House rules", "temperament": "Temper"}
YES_NO = ("no", "yes")


class Blueprint:
    def __init__(self, table: Any, who: Any, foe: bool, correcting: bool) -> None:
        """A `foe` starts on the other side. One who is `correcting` only ever uses `set`."""
        self.table, self.who, self.foe, self.correcting = table, who, foe, correcting
        self.game = game_of(table)

    def _kind_field(self, values: Values) -> Field:
        kinds = [
            k for k in self.game.kinds if k not in ("army", "ship") or values.get("house") == "show"
        ]
        usual = ("dragon" if self.game.name == "djinn" else "foe") if self.foe else kinds[0]
        kind = values["kind"] if values.get("kind") in kinds else usual
        return choice("kind", "Kind", kinds, usual, KIND_HINTS[kind])

    def _stat_field(self, kind: str, stat: str) -> Field:
        top = self.game.top
        return Field(
            stat,
            sheets.stat_name(kind, stat),
            str(STARTS.get(kind, USUAL).get(stat, 2)),
            span=range(1, top + 1),
            hint=sheets.MEANINGS[stat],
            after=lambda value: stat_pips(int(value), top),
        )

    def _field(self, kind: str, key: str) -> Field:
        if key in self.game.stats:
            return self._stat_field(kind, key)
        label, hint = LABELS.get(key, key.replace("_", " ").capitalize()), HINTS.get(key, "")
        spans = {"limit": (1, 999), "actions": (1, 3), "count": (1, 99), "initiative": (0, 99)}
        spans |= dict.fromkeys(("hits", "scratches", "experience"), (0, 999))
        if key in spans:
            usual = (HITS.get(kind) or KINDS[kind].limit) if key == "limit" else spans[key][0]
            return Field(
                key, label, str(usual), span=range(spans[key][0], spans[key][1] + 1), hint=hint
            )
        if key == "side":
            sides = dict.fromkeys((HEROES, FOES, *(who.side for who in self.table.characters)))
            friendly = kind in ("djinn", "man", "hero")
            return Field(
                key, label, HEROES if friendly else FOES, list(sides), free=True, hint=hint
            )
        if key in ("name", "spells"):
            return Field(
                key, label, hint=hint, ghost=kind.capitalize() if key == "name" else "bolt, veil"
            )
        options = (
            ("hide", "show") if key == "house" else choices(self.game.character, key) or YES_NO
        )
        return choice(key, label, options, hint=hint)

    def fields(self, values: Values) -> list[Field]:
        who, kind_field = self.who, self._kind_field(values)
        kind = values["kind"] if values.get("kind") in kind_field.options else kind_field.default
        kind = who.kind if who else kind
        stood_in = KINDS[kind].stand_ins if kind in KINDS else {}
        keys = [k for k in self.game.keys_of(kind) if k not in ("mounted", "spells", *stood_in)]
        if who:
            keys += [key for key in self.game.state_keys if key != "wish_spent" or kind == "djinn"]
            keys += ["initiative"] * (self.game.name == "djinn" and self.table.running)
        else:
            keys.insert(keys.index("side") + 1, "count")
        if self.game.name == "swordplay":
            used = who and (who.mounted or who.spells)
            keys += ["house"] * (not used)
            keys += ["mounted", "spells"] * bool(used or values.get("house") == "show")
        fields = [self._field(kind, key) for key in ("name", *keys)]
        if who:
            return [f._replace(default=self._now(f.key)) if f.key != "house" else f for f in fields]
        return [fields[0], kind_field, *fields[1:]]

    def _now(self, key: str) -> str:
        return cell(getattr(self.who, key))

    def character(self, values: Values) -> Any:
        """The character as drawn so far, on budget or not."""
        kind = self.who.kind if self.who else values["kind"]
        own = {key: value for key, value in values.items() if key in self.game.keys_of(kind)}
        return changed(
            self.game.create(values["name"].strip() or "Nameless", kind, own, library.spell, False),
            id=1,
        )

    def commands(self, values: Values) -> list[str]:
        if self.who:
            return self._changes(values)
        usual = {field.key: field.default for field in self.fields(values)}
        chosen = {
            key: value
            for key, value in values.items()
            if key in self.game.stats
            or (value != usual[key] and key not in ("name", "kind", "house"))
        }
        name = values["name"].strip() or values["kind"].capitalize()
        return [f"add {quote(name)} {values['kind']} {pairs(chosen)}"]

    def _changes(self, values: Values) -> list[str]:
        who, name = self.who, quote(self.who.name)
        new = {
            key: value
            for key, value in values.items()
            if key != "house" and value != self._now(key)
        }
        gains = {
            key: int(value) - getattr(who, key) for key, value in new.items() if key in who.stats
        }
        points = sum(gains.values())
        raises = []
        if (
            not self.correcting
            and 0 < points <= getattr(who, "experience", 0)
            and min(gains.values()) > 0
        ):
            raises = [f"raise {name} {key}" for key, gain in gains.items() for _ in range(gain)]
            new = {key: value for key, value in new.items() if key not in gains}
        if not new:
            return raises
        correction = f"set {name} {pairs(new)}"
        preview(self.table, correction)  # Refuses before any point is spent.
        if not self.correcting and new.keys() <= {"weapon", "armour"}:
            try:
                preview(self.table, f"equip {name} {pairs(new)}")
            except Refusal:
                return [correction]  # What the rules do not allow, the Sultan may still decree.
            return [f"equip {name} {pairs(new)}"]
        return [*raises, correction]

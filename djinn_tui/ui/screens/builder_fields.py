"""The builder's fields, and the commands that their values come to."""

from functools import partial

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.roster import PRIVATE_KEYS
from djinn_rules.core.table import FOES, HEROES, Table
from djinn_rules.core.values import Between, choices, span_of, spell_out
from djinn_rules.games import game_of
from djinn_tui.commands.games import game_commands
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.characters import Add, Set
from djinn_tui.library.grimoire import spell
from djinn_tui.text.games.views import view_of
from djinn_tui.text.panels import sheets
from djinn_tui.ui.widgets.choices import fold_field
from djinn_tui.ui.widgets.fields import Field, Number, Picker, Stepper, Text, switch

HINTS = {
    "name": "A name in use gets a number. Enter moves on.",
    "more": "Side, how many, hidden, an alias, your note, and the rest. Space opens it.",
    "side": "Any word. The heroes stay from one encounter to the next.",
    "count": "More than one are numbered.",
    "hidden": "Kept off the players' view.",
    "auto": "The app chooses their moves and rolls their dice.",
    "alias": "The name by which the players know them, if it is not their own.",
    "about": "Your own note on them. The players never see it.",
    "temperament": "How the app plays them: who runs, who yields, who shows no mercy.",
}
LABELS = {"auto": "App plays", "temperament": "Temper", "about": "Note"}


class BuilderFields:
    """Makes a field for each key of the game's characters, and reads a character from them."""

    def __init__(self, table: Table, who: Combatant | None, kind: str) -> None:
        """For a change to `who`, or else for a new character who starts as that `kind`."""
        self.table, self.who = table, who
        self.game, self.view = game, view = game_of(table), view_of(table)
        self.usual = {each: self._usual(each) for each in game.kinds}
        self.name = Text("Name", who.name if who else "", hint=HINTS["name"])
        self.kind: Picker[str] = Picker(
            "Kind", game.kinds, who.kind if who else kind, hint=lambda: view.hints[self.kind.value]
        )
        self.more = fold_field("More", HINTS["more"])
        self.count = Number("How many", 1, Between(1, 99), hint=HINTS["count"], key="count")
        self.count.only_if(lambda: self.more.value and not who)
        self.stats = {stat: self._stat(stat) for stat in game.stats}
        keys = dict.fromkeys(key for kind in game.kinds for key in self._keys(kind))
        self.others = {key: self._other(key) for key in keys if key not in game.stats}
        self.follow_kind()

    @property
    def fields(self) -> list[Field]:
        first = [self.others[key] for key in self.view.essentials]
        rest = [field for field in self.others.values() if field not in first]
        return [self.name, self.kind, *self.stats.values(), *first, self.more, self.count, *rest]

    def _keys(self, kind: str) -> list[str]:
        state = self.game.characters.state_of(kind) if self.who else ()
        usual = self.usual[kind]
        stood_in_for = [stat for stat in self.game.stats if usual.serving_as(stat) != stat]
        keys = (*self.game.characters.keys_of(kind), *state, *PRIVATE_KEYS)
        return [key for key in keys if key not in stood_in_for]

    def _usual(self, kind: str) -> Combatant:
        """The character as they are, or else a plain one of that kind."""
        if self.who and self.who.kind == kind:
            return self.who
        stats = {stat: str(value) for stat, value in self.view.starts[kind].items()}
        return self.game.characters.create(kind.capitalize(), kind, stats, spell)

    def _stat(self, stat: str) -> Number:
        pips, hint = partial(sheets.stat_pips, self.table), self.view.hints[stat]
        field = Number(stat.title(), 1, Between(1, self.game.top), after=pips, hint=hint)
        return field.only_if(lambda: stat in self.keys)

    def _other(self, key: str) -> Field:
        model, label = self.game.character, LABELS.get(key, key.replace("_", " ").capitalize())
        hint, now = HINTS.get(key) or self.view.hints.get(key, ""), getattr(self.usual_now, key)
        field: Field
        if options := choices(model, key):
            field = Picker(label, options, now, hint=hint, key=key)
        elif isinstance(now, bool):
            field = switch(label, now, hint, key)
        elif span := span_of(model, key):
            field = Number(label, now, span, hint=hint, key=key)
        elif key == "side":
            sides = (HEROES, FOES, *(who.side for who in self.table.characters))
            field = Text(label, known=sides, hint=hint)
        else:
            field = Text(label, spell_out(now), hint=hint, key=key)
        essential = key in self.view.essentials
        return field.only_if(lambda: key in self.keys and (essential or self.more.value))

    @property
    def usual_now(self) -> Combatant:
        return self.usual[self.kind.value]

    def follow_kind(self) -> None:
        """Let what has not been chosen take the new kind's usual values."""
        usual, who = self.usual_now, self.who
        self.keys = self._keys(usual.kind)
        self.name.suggest(who.name if who else usual.name)
        for stat, field in self.stats.items():
            field.label = self.view.stat_name(usual.kind, stat)
            own = who.stats.get(stat) if who else None
            field.follow(own or usual.stats.get(stat, 1))
        if isinstance(side := self.others["side"], Text):
            side.suggest(usual.side)
        if isinstance(limit := self.others["limit"], Stepper):
            limit.follow(usual.limit)

    def _values(self) -> dict[str, str]:
        fields = self.stats | self.others
        return {key: fields[key].typed for key in self.keys}

    def character(self) -> Combatant:
        """The character as drawn so far, on budget or not."""
        kind = self.kind.value
        keys = self.game.characters.keys_of(kind)
        values = {key: text for key, text in self._values().items() if key in keys}
        return evolve(self.game.characters.create(self.name.typed, kind, values, spell), id=1)

    def commands(self, by_decree: bool) -> list[Command]:
        """The commands that add the character, or make the changes.

        `by_decree`, a change is never bought with experience or made as a fighter would.
        """
        who, values = self.who, self._values()
        base = who or self.usual_now
        if who:
            values = {"name": self.name.typed, "kind": self.kind.value} | values
            if who.kind != self.kind.value and "limit" in values:
                base = evolve(who, limit=0)  # Said outright, since a new kind brings its own.
        new = {key: text for key, text in values.items() if text != spell_out(getattr(base, key))}
        if who is None:
            stats = {stat: values[stat] for stat in self.stats if stat in values}
            count = {"count": self.count.typed} if self.count.value > 1 else {}
            return [Add(self.name.typed, self.kind.value, stats | new | count)]
        if by_decree:
            return [Set(who, new)] if new else []
        return game_commands(self.table).for_edit(self.table, who, new)

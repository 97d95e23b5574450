"""A table rule is declared once, on its field. Its form, its flag and its help follow from that."""

from collections.abc import Mapping
from typing import TypeVar

import attrs

from djinn_rules.core.table import TableRules
from djinn_rules.core.values import read_word, spell_out

Value = str | int | bool
V = TypeVar("V", bound=Value)


@attrs.frozen
class TableRule:
    """One choice that a table makes."""

    label: str
    choices: Mapping[Value, str]  # Each value in a newcomer's words, with the default first.
    about: str  # What hangs on the choice.
    upfront: bool  # It matters so much that a new game asks about it.
    name: str = ""  # As commands spell it.

    @property
    def field(self) -> str:
        return self.name.replace("-", "_")

    @property
    def words(self) -> dict[str, str]:
        """The same choices, by what is typed for each."""
        return {spell_out(value): meaning for value, meaning in self.choices.items()}

    @property
    def flag(self) -> str:
        """Such as under=strict|inclusive."""
        return f"{self.name}={'|'.join(self.words)}"

    @property
    def explained(self) -> str:
        choices = " or ".join(f"{meaning} ({word})" for word, meaning in self.words.items())
        return f"{self.label}: {choices}. {self.about}"

    def read(self, text: str) -> Value:
        values = {spell_out(value): value for value in self.choices}
        return values[read_word(text, values, self.name)]


def rule(label: str, choices: Mapping[V, str], about: str, upfront: bool = False) -> V:
    """A field of a game's rules. The type checker holds the `choices` to the field's own type."""
    declared = TableRule(label, dict(choices.items()), about, upfront)
    return attrs.field(default=next(iter(choices)), metadata={TableRule: declared})


def declared_in(rules: type[TableRules]) -> dict[str, TableRule]:
    """By name. Every field must have been made by `rule`."""
    found = {}
    for field in attrs.fields(rules):  # type: ignore[arg-type]
        name = field.name.replace("_", "-")
        found[name] = attrs.evolve(field.metadata[TableRule], name=name)
    return found

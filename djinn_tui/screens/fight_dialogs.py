"""Dialogs that put together a command of the fight."""

from collections.abc import Callable, Sequence
from functools import partial

from djinn_rules.djinn.wishes import SORTS
from djinn_rules.games import game_of
from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import house as feats
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.values import fold
from djinn_tui import forecasts, ink, library, sheets
from djinn_tui.ink import Line
from djinn_tui.language.run import preview
from djinn_tui.language.words import quote
from djinn_tui.screens.ask import Ask, Layout
from djinn_tui.screens.menu import Item, Menu
from djinn_tui.screens.table import TableScreen
from djinn_tui.screens.verbs import selected_name
from djinn_tui.widgets.form import Field, Values, choice
from djinn_tui.widgets.prompt import chances_line


def ask_roll(
    screen: TableScreen,
    title: str,
    fields: Sequence[Field] | Layout,
    command: Callable[[Values], str],
) -> None:
    """A form that shows its command's chances as it is filled in, then hands it to the prompt."""
    desk = screen.desk

    def chances(values: Values) -> list[Line]:
        odds = preview(desk.table, command(values)).chances
        return [chances_line(odds)] if desk.settings.odds else []

    screen.app.open(Ask(title, fields, lambda values: desk.offer(command(values)), chances))


def who_field(screen: TableScreen, key: str = "who", label: str = "Who") -> Field:
    """Starts on the selected character, or for any other key on their opponent."""
    selected_name(screen)
    first = screen.desk.pair[key != "who"] or screen.desk.selected
    return choice(key, label, (who.name for who in screen.desk.table.characters), first.name)


def _stat_field(screen: TableScreen, key: str) -> Field:
    game = game_of(screen.desk.table)
    return choice(key, "Element" if game.name == "djinn" else "Rolls", game.stats)


def target(screen: TableScreen) -> None:
    desk, name = screen.desk, selected_name(screen)
    who, items = desk.selected, []
    others = (
        c for c in desk.table.characters if c.id != who.id and c.status in ("fighting", "yielded")
    )
    for foe in sorted(others, key=lambda foe: (foe.side == who.side, foe is desk.pair[1])):
        chance = ink.percent(forecasts.attack_chance(desk.table, who, foe))
        odds = [(f"{chance} an attack", "accent")] if desk.settings.odds else []
        note = ink.joined([sheets.pips(foe), [(foe.side, "dim")], odds])
        command = f"target {name} {quote(foe.name)}"
        items.append(Item(foe.name, partial(desk.offer, command, True), note))
    screen.app.open(Menu(f"{who.name}'s target", items, empty="There is nobody to target."))


def fate(screen: TableScreen) -> None:
    desk = screen.desk
    loser = desk.table.defeated
    means = ("Dead for good.", "Out of the fight until healed.", "Out of this encounter, unharmed.")
    items = [
        Item(verb.capitalize(), partial(desk.do, f"fate {verb}"), [(meaning, "dim")])
        for verb, meaning in zip(KINDS[loser.kind].verbs, means, strict=True)
    ]
    told = "The defeat table gave 7 or more, so the victor chooses."
    screen.app.open(
        Menu(f"{loser.name}'s fate", items[::-1], lambda cells: ink.paragraph(told, cells))
    )


def flee_later(screen: TableScreen) -> None:
    desk, name = screen.desk, selected_name(screen)
    told = f"Fleeing takes an attack, and {desk.selected.name} has fought this round."
    items = [
        Item("Flee in the next round", partial(desk.do, f"flee {name} later")),
        Item("Stay", list),
    ]
    screen.app.open(Menu("Flee", items, lambda cells: ink.paragraph(told, cells)))


def test(screen: TableScreen) -> None:
    fields = [_stat_field(screen, "stat"), who_field(screen)]
    if screen.desk.table.game == "swordplay":
        fields.insert(1, Field("number", "To reach", "6", span=range(100)))
    ask_roll(
        screen,
        "Test",
        fields,
        lambda v: f"test {quote(v['who'])} {v['stat']} {v.get('number', '')}",
    )


def contest(screen: TableScreen) -> None:
    fields = [
        who_field(screen),
        _stat_field(screen, "stat"),
        who_field(screen, "foe", "Against"),
        _stat_field(screen, "against"),
    ]
    ask_roll(
        screen,
        "Contest",
        fields,
        lambda v: f"contest {quote(v['who'])} {v['stat']} {quote(v['foe'])} {v['against']}",
    )


def wish(screen: TableScreen) -> None:
    desk = screen.desk
    wishers = [who.name for who in desk.table.characters if desk.table.has_wish(who)]
    if not wishers:
        raise Refusal("No Djinn here has a wish left. Wishes come back when the story ends.")
    if (actor := desk.table.actor) and actor.name not in wishers:
        raise Refusal(f"It is {actor.name}'s turn. A Djinn with a wish left makes it on their own.")
    fields = [
        Field("wording", "I wish", ghost="The wording, for the log"),
        choice(
            "sort", "Sort", SORTS, hint="A blessing is selfless. A curse is selfish or harmful."
        ),
        choice("who", "Who", wishers, (actor or desk.selected).name),
    ]
    ask_roll(
        screen,
        "Wish",
        fields,
        lambda v: f"wish {quote(v['who'])} {v['sort']} {quote(v['wording'])}",
    )


def grant(screen: TableScreen) -> None:
    hint = "Heal one Hit, or shift an element by 1 until the encounter ends."

    def fields(values: Values) -> list[Field]:
        shifts = [_stat_field(screen, "stat")] * (values.get("effect", "heal") != "heal")
        return [
            choice("effect", "Effect", ("heal", "raise", "lower"), hint=hint),
            who_field(screen),
            *shifts,
        ]

    ask_roll(
        screen,
        "A wish's effect",
        fields,
        lambda v: f"grant {v['effect']} {quote(v['who'])} {v.get('stat', '')}",
    )


def _cast(screen: TableScreen) -> None:
    who, name = screen.desk.selected, selected_name(screen)
    spells = {fold(spell.name): spell for spell in (*who.spells, *library.grimoire().values())}

    def fields(values: Values) -> list[Field]:
        spell = spells[values.get("spell") or next(iter(spells))]
        on = who_field(screen, "who" if spell.friendly else "foe", "On")
        return [choice("spell", "Spell", spells, hint=spell.about), on]

    ask_roll(
        screen,
        f"{who.name} casts",
        fields,
        lambda v: f"cast {name} {quote(v['spell'])} {quote(v.get('who') or v['foe'])}",
    )


def _feat(screen: TableScreen, verb: str, title: str) -> None:
    name, field = selected_name(screen), who_field(screen, "foe", "Against")
    if verb == "hide" and (watcher := feats.sharpest_foe(screen.desk.table, screen.desk.selected)):
        field = field._replace(default=watcher.name)
    ask_roll(screen, title, [field], lambda values: f"{verb} {name} {quote(values['foe'])}")


def house(screen: TableScreen) -> None:
    desk, name = screen.desk, selected_name(screen)
    horse = "dismount" if desk.selected.mounted else "mount"
    deeds = {
        "hide": ("Hide", "Grace against Wisdom. The hidden cannot be attacked until they attack."),
        "sneak": ("Sneak up", "Grace against Wisdom, for one unanswered attack."),
        "lie": ("Lie", "Bearing against Wisdom."),
        "study": ("Study a monster", "Wisdom against Wisdom, for a weak spot worth 2 Strength."),
    }
    riding = "A rider has +1 Strength against those on foot, until scratched."
    items = [
        Item(
            "Cast a spell",
            partial(_cast, screen),
            about="Sorcery against Wisdom. It takes the attack.",
        ),
        Item(horse.capitalize(), partial(desk.offer, f"{horse} {name}", True), about=riding),
        *(
            Item(t, partial(_feat, screen, verb, t), about=about)
            for verb, (t, about) in deeds.items()
        ),
    ]
    screen.app.open(Menu(f"House rules, for {desk.selected.name}", items))

"""The duel, for Arabian Nights: its own keys and dialogs."""

from collections.abc import Callable
from functools import partial
from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.spell import Spell
from djinn_rules.core.values import Between, Characteristic, fold
from djinn_rules.swordplay.house import sharpest_foe
from djinn_rules.swordplay.model import STATS, Fighter, SwordTable
from djinn_rules.swordplay.rounds import recovering
from djinn_rules.swordplay.ruleset import QUESTS
from djinn_tui.commands import house, swordplay
from djinn_tui.commands.command import Command
from djinn_tui.commands.table import Next, Return
from djinn_tui.library.grimoire import grimoire
from djinn_tui.session.session import Session
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table import actions, endings
from djinn_tui.ui.screens.table.action import Action, FooterHint, bindings
from djinn_tui.ui.screens.table.actions import between, fighting
from djinn_tui.ui.screens.table.base import Act, TableBase
from djinn_tui.ui.screens.table.character_dialogs import who_field
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.widgets.fields import Number, Picker

RIDING = "A rider has +1 Strength against those on foot, until scratched."
FEATS: dict[str, tuple[Callable[[Fighter, Fighter], Command], str]] = {
    "Hide": (house.Hide, "Grace against Wisdom. The hidden cannot be attacked until they attack."),
    "Sneak up": (house.Sneak, "Grace against Wisdom, for one unanswered attack."),
    "Lie": (house.Lie, "Bearing against Wisdom."),
    "Study a monster": (house.Study, "Wisdom against Wisdom, for a weak spot worth 2 Strength."),
}


def _table(holder: TableBase | Session) -> SwordTable:
    return cast(SwordTable, holder.table)


def _who(screen: TableBase) -> Fighter:
    return cast(Fighter, screen.who)


def _stat(label: str = "Rolls", usual: Characteristic | None = None) -> Picker[Characteristic]:
    return Picker(label, STATS, usual)


def _on_selected(command: Callable[[Fighter], Command]) -> Callable[[TableBase], None]:
    return lambda screen: screen.do(command(_who(screen)), stay=True)


def _anyone(test: Callable[[Fighter], object]) -> Callable[[Session], bool]:
    return lambda session: any(map(test, _table(session).characters))


def flee(screen: TableBase) -> None:
    who = _who(screen)
    if who.status in ("away", "yielded"):
        screen.do(Return(who))
    elif _table(screen).spent(who):
        later = partial(screen.do, swordplay.Flee(who, "later"))
        items: list[Item[Act]] = [Item("Flee in the next round", later), Item("Stay", list)]
        screen.menu(
            "Flee", items, f"Fleeing takes an attack, and {who.name} has fought this round."
        )
    else:
        screen.do(swordplay.Flee(who), stay=True)


def chase(screen: TableBase) -> None:
    """It is the same chase whether the runner or the chaser is selected."""
    who, everyone = _who(screen), _table(screen).characters
    runners = [c for c in everyone if c.status == "away" and (c is who or c.side != who.side)]
    chasers = [c for c in everyone if c.status == "fighting" and c.side != who.side]
    pairs = [(c, who) for c in chasers] if who in runners else [(who, c) for c in runners]
    items: list[Item[Act]] = [
        Item(f"{one.name} chases {runner.name}", partial(screen.do, swordplay.Chase(one, runner)))
        for one, runner in pairs
    ]
    if not items:
        raise Refusal("Nobody who got away can be chased. Select a runner, or a foe of theirs.")
    if len(items) > 1:
        screen.menu("A chase", items)
    else:
        items[0].value()


def rest(screen: TableBase) -> None:
    cost = "Resting skips rounds, with no blow struck, until someone recovers."
    endings.unless_a_slip(screen, "Rest?", cost, partial(screen.do, swordplay.TakeRest()))


def start(screen: TableBase) -> None:
    first, second = fields = list(map(_stat, ("First", "Then"), QUESTS["riddle"]))
    screen.form(
        "Start a debate (Wisdom first), a race (Grace first) or another contest",
        fields,
        lambda: swordplay.Start(contests=(first.value, second.value)),
    )


def stat_test(screen: TableBase) -> None:
    stat, number = _stat(), Number("To reach", 6, Between(0, 99))
    who = who_field("Who", _table(screen).characters, screen.who)
    screen.form(
        "Test",
        [stat, number, who],
        lambda: swordplay.StatTest(who.value, stat.value, number.value),
        odds=True,
    )


def contest(screen: TableBase) -> None:
    everyone, stat, against = _table(screen).characters, _stat(), _stat()
    who = who_field("Who", everyone, screen.who)
    foe = who_field("Against", everyone, screen.session.opponent)
    screen.form(
        "Contest",
        [who, stat, foe, against],
        lambda: swordplay.Contest(who.value, stat.value, foe.value, against.value),
        odds=True,
    )


def _cast_spell(screen: TableBase) -> None:
    who, everyone = _who(screen), _table(screen).characters
    known = {fold(spell.name): spell for spell in who.spells}
    spells = (known | grimoire() | known).values()  # Their own come first, and as they know them.
    spell: Picker[Spell] = Picker(
        "Spell", spells, name=lambda each: each.name, hint=lambda: spell.value.about
    )
    friend = who_field("On", everyone, who).only_if(lambda: spell.value.friendly)
    foe = who_field("On", everyone, screen.session.opponent).only_if(lambda: not friend.wanted())
    screen.form(
        f"{who.name} casts",
        [spell, friend, foe],
        lambda: house.Cast(who, spell.value.name, (friend if friend.wanted() else foe).value),
        odds=True,
    )


def _feat(screen: TableBase, title: str) -> None:
    table, who = _table(screen), _who(screen)
    usual = sharpest_foe(table, who) if title == "Hide" else screen.session.opponent
    foe = who_field("Against", table.characters, usual)
    screen.form(title, [foe], lambda: FEATS[title][0](who, foe.value), odds=True)


def house_rules(screen: TableBase) -> None:
    who = _who(screen)
    horse = house.Dismount(who) if who.mounted else house.Mount(who)
    items: list[Item[Act]] = [
        Item("Cast a spell", partial(_cast_spell, screen), about="Sorcery against Wisdom."),
        Item(horse.prompt, partial(screen.do, horse, stay=True), about=RIDING),
    ]
    items += [
        Item(name, partial(_feat, screen, name), about=feat[1]) for name, feat in FEATS.items()
    ]
    screen.menu(f"House rules, for {who.name}", items)


_away = _anyone(lambda who: who.status in ("away", "yielded") and not who.auto)
_quarry = _anyone(lambda who: who.status == "away")
_wounded = _anyone(lambda who: who.status == "wounded")
_torn = _anyone(lambda who: who.armour == "damaged")

# fmt: off
OWN = (
    Action("Fighting", "n", "Next: end the round", lambda screen: screen.do(Next()),
         [FooterHint(24, "next round", fighting)], verb="next"),
    Action("Fighting", "r", "Rest: pass quiet rounds until the next recovery", rest,
         [FooterHint(11, "rest", lambda s: fighting(s) and _away(s) and recovering(_table(s)))]),
    Action("Fighting", "f", "Flee, or return", flee,
         [FooterHint(12, "flee/return", lambda s: fighting(s) and _away(s)),
          FooterHint(13, "flee", fighting)]),
    Action("Fighting", "G", "Give chase to one who got away", chase,
         [FooterHint(14, "chase", lambda s: fighting(s) and _quarry(s))]),
    Action("Fighting", "+", "Give a scratch", _on_selected(swordplay.Scratch), also="=,add"),
    Action("Fighting", "s", "Test one character", stat_test,
         [FooterHint(38, "test", lambda s: s.table.characters)], typed_into=True),
    Action("Fighting", "v", "Contest between two", contest, typed_into=True),
    Action("Fighting", "z", "House rules: spells, horses, stealth, weak spots", house_rules,
         [FooterHint(28, "spells", lambda s: fighting(s) and _anyone(lambda who: who.spells)(s))]),
    Action("Characters", "", "Heal the wounded", _on_selected(swordplay.Heal),
         [FooterHint(4, "", lambda s: between(s) and _wounded(s))]),
    Action("Characters", "", "Repair armour", _on_selected(swordplay.Repair),
         [FooterHint(4, "", lambda s: between(s) and _torn(s))]),
    Action("The story", "", "Start a race, a debate or a riddle contest", start),
)
# fmt: on


class DuelScreen(TableScreen):
    GAME = SwordTable.game
    ACTIONS = (*actions.ACTIONS, *OWN)
    BINDINGS = bindings(ACTIONS)

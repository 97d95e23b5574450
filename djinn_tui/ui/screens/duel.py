"""The duel, for Arabian Nights: its own keys and dialogs."""

from collections.abc import Callable
from functools import partial
from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Between, fold
from djinn_rules.swordplay.house import sharpest_foe
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import STATS, Fighter, Spell, Stat, SwordTable
from djinn_rules.swordplay.rounds import recovering
from djinn_rules.swordplay.ruleset import QUESTS
from djinn_tui.commands import house, swordplay
from djinn_tui.commands.command import Command
from djinn_tui.commands.table import Next, Return
from djinn_tui.library.grimoire import grimoire
from djinn_tui.session.session import Session
from djinn_tui.ui.dialogs.item import Item
from djinn_tui.ui.screens.table import endings, verbs
from djinn_tui.ui.screens.table.cast import who_field
from djinn_tui.ui.screens.table.desk import Act, Desk
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.screens.table.verb import Moment, Verb, bindings
from djinn_tui.ui.screens.table.verbs import between, fighting
from djinn_tui.ui.widgets.fields import Choice, Number

FATES = ("Dead for good.", "Out of the fight until healed.", "Out of this encounter, unharmed.")
RIDING = "A rider has +1 Strength against those on foot, until scratched."
FEATS: dict[str, tuple[Callable[[Fighter, Fighter], Command], str]] = {
    "Hide": (house.Hide, "Grace against Wisdom. The hidden cannot be attacked until they attack."),
    "Sneak up": (house.Sneak, "Grace against Wisdom, for one unanswered attack."),
    "Lie": (house.Lie, "Bearing against Wisdom."),
    "Study a monster": (house.Study, "Wisdom against Wisdom, for a weak spot worth 2 Strength."),
}


def _table(holder: Desk | Session) -> SwordTable:
    return cast(SwordTable, holder.table)


def _who(desk: Desk) -> Fighter:
    return cast(Fighter, desk.who)


def _stat(label: str = "Rolls", usual: Stat | None = None) -> Choice[Stat]:
    return Choice(label, STATS, usual)


def _on_selected(command: Callable[[Fighter], Command]) -> Callable[[Desk], None]:
    return lambda desk: desk.do(command(_who(desk)), stay=True)


def _anyone(test: Callable[[Fighter], object]) -> Callable[[Session], bool]:
    return lambda session: any(map(test, _table(session).characters))


def flee(desk: Desk) -> None:
    who = _who(desk)
    if who.status in ("away", "yielded"):
        desk.do(Return(who))
    elif _table(desk).spent(who):
        later = partial(desk.do, swordplay.Flee(who, "later"))
        items: list[Item[Act]] = [Item("Flee in the next round", later), Item("Stay", list)]
        desk.menu("Flee", items, f"Fleeing takes an attack, and {who.name} has fought this round.")
    else:
        desk.do(swordplay.Flee(who), stay=True)


def chase(desk: Desk) -> None:
    """It is the same chase whether the runner or the chaser is selected."""
    who, everyone = _who(desk), _table(desk).characters
    runners = [c for c in everyone if c.status == "away" and (c is who or c.side != who.side)]
    chasers = [c for c in everyone if c.status == "fighting" and c.side != who.side]
    pairs = [(c, who) for c in chasers] if who in runners else [(who, c) for c in runners]
    items: list[Item[Act]] = [
        Item(f"{one.name} chases {runner.name}", partial(desk.do, swordplay.Chase(one, runner)))
        for one, runner in pairs
    ]
    if not items:
        raise Refusal("Nobody who got away can be chased. Select a runner, or a foe of theirs.")
    desk.menu("A chase", items) if len(items) > 1 else items[0].value()


def rest(desk: Desk) -> None:
    cost = "Resting skips rounds, with no blow struck, until someone recovers."
    endings.unless_a_slip(desk, "Rest?", cost, partial(desk.do, swordplay.TakeRest()))


def start(desk: Desk) -> None:
    first, second = fields = list(map(_stat, ("First", "Then"), QUESTS["riddle"]))
    desk.form(
        "Start a debate (Wisdom first), a race (Grace first) or another contest",
        fields,
        lambda: swordplay.Start(contests=(first.value, second.value)),
    )


def stat_test(desk: Desk) -> None:
    stat, number = _stat(), Number("To reach", 6, Between(0, 99))
    who = who_field("Who", _table(desk).characters, desk.who)
    desk.form(
        "Test",
        [stat, number, who],
        lambda: swordplay.StatTest(who.value, stat.value, number.value),
        odds=True,
    )


def contest(desk: Desk) -> None:
    everyone, stat, against = _table(desk).characters, _stat(), _stat()
    who = who_field("Who", everyone, desk.who)
    foe = who_field("Against", everyone, desk.session.opponent)
    desk.form(
        "Contest",
        [who, stat, foe, against],
        lambda: swordplay.Contest(who.value, stat.value, foe.value, against.value),
        odds=True,
    )


def _cast_spell(desk: Desk) -> None:
    who, everyone = _who(desk), _table(desk).characters
    known = {fold(spell.name): spell for spell in who.spells}
    spells = (known | grimoire() | known).values()  # Their own come first, and as they know them.
    spell: Choice[Spell] = Choice(
        "Spell", spells, name=lambda each: each.name, hint=lambda: spell.value.about
    )
    friend = who_field("On", everyone, who).only_if(lambda: spell.value.friendly)
    foe = who_field("On", everyone, desk.session.opponent).only_if(lambda: not friend.wanted())
    desk.form(
        f"{who.name} casts",
        [spell, friend, foe],
        lambda: house.Cast(who, spell.value.name, (friend if friend.wanted() else foe).value),
        odds=True,
    )


def _feat(desk: Desk, title: str) -> None:
    table, who = _table(desk), _who(desk)
    usual = sharpest_foe(table, who) if title == "Hide" else desk.session.opponent
    foe = who_field("Against", table.characters, usual)
    desk.form(title, [foe], lambda: FEATS[title][0](who, foe.value), odds=True)


def house_rules(desk: Desk) -> None:
    who = _who(desk)
    horse = house.Dismount(who) if who.mounted else house.Mount(who)
    items: list[Item[Act]] = [
        Item("Cast a spell", partial(_cast_spell, desk), about="Sorcery against Wisdom."),
        Item(horse.prompt, partial(desk.do, horse, stay=True), about=RIDING),
    ]
    items += [Item(name, partial(_feat, desk, name), about=feat[1]) for name, feat in FEATS.items()]
    desk.menu(f"House rules, for {who.name}", items)


_away = _anyone(lambda who: who.status in ("away", "yielded") and not who.auto)
_quarry = _anyone(lambda who: who.status == "away")
_wounded = _anyone(lambda who: who.status == "wounded")
_torn = _anyone(lambda who: who.armour == "damaged")

# fmt: off
OWN = (
    Verb("Fighting", "n", "Next: end the round", lambda desk: desk.do(Next()),
         [Moment(24, "next round", fighting)]),
    Verb("Fighting", "r", "Rest: pass quiet rounds until the next recovery", rest,
         [Moment(11, "rest", lambda s: fighting(s) and _away(s) and recovering(_table(s)))]),
    Verb("Fighting", "f", "Flee, or return", flee,
         [Moment(12, "flee/return", lambda s: fighting(s) and _away(s)),
          Moment(13, "flee", fighting)]),
    Verb("Fighting", "G", "Give chase to one who got away", chase,
         [Moment(14, "chase", lambda s: fighting(s) and _quarry(s))]),
    Verb("Fighting", "+", "Give a scratch", _on_selected(swordplay.Scratch), also="=,add"),
    Verb("Fighting", "s", "Test one character", stat_test,
         [Moment(38, "test", lambda s: s.table.characters)], typed_into=True),
    Verb("Fighting", "v", "Contest between two", contest, typed_into=True),
    Verb("Fighting", "z", "House rules: spells, horses, stealth, weak spots", house_rules,
         [Moment(28, "spells", lambda s: fighting(s) and _anyone(lambda who: who.spells)(s))]),
    Verb("Characters", "", "Heal the wounded", _on_selected(swordplay.Heal),
         [Moment(4, "", lambda s: between(s) and _wounded(s))]),
    Verb("Characters", "", "Repair armour", _on_selected(swordplay.Repair),
         [Moment(4, "", lambda s: between(s) and _torn(s))]),
    Verb("The story", "", "Start a race, a debate or a riddle contest", start),
)
# fmt: on


class DuelScreen(TableScreen):
    GAME = SwordTable.game
    VERBS = (*verbs.VERBS, *OWN)
    BINDINGS = bindings(VERBS)

    def choose_fate(self) -> None:
        if loser := _table(self).defeated:
            items: list[Item[Act]] = [
                Item(verb.capitalize(), partial(self.do, swordplay.Fate(verb)), [(means, "dim")])
                for verb, means in zip(KINDS[loser.kind].verbs, FATES, strict=True)
            ]
            told = "The defeat table gave 7 or more, so the victor chooses."
            self.menu(f"{loser.name}'s fate", items[::-1], told)

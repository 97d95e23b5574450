"""The duel, for Arabian Nights: its own keys and dialogs."""

from collections.abc import Callable
from functools import partial
from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.spell import Spell
from djinn_rules.core.values import Between, Characteristic, fold
from djinn_rules.swordplay.model import QUESTS, STATS, Fighter, SwordTable
from djinn_rules.swordplay.rounds import recovering
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs import house, swordplay
from djinn_tui.commands.verbs.table import Next
from djinn_tui.library.grimoire import grimoire
from djinn_tui.session.session import Session
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.screens.table import actions, deeds, endings, groups, leaving, tales, testing
from djinn_tui.ui.screens.table.action import Action, FooterHint
from djinn_tui.ui.screens.table.character_dialogs import who_field
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.moments import between, fighting
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.widgets.fields import Number, Picker

FEATS: dict[str, Callable[[Fighter, Fighter], Command]] = {
    "Hide": house.Hide,
    "Sneak up": house.Sneak,
    "Lie": house.Lie,
    "Study a monster": house.Study,
}


def _table(holder: Context | Session) -> SwordTable:
    return cast(SwordTable, holder.table)


def _who(ctx: Context) -> Fighter:
    return cast(Fighter, ctx.who)


def _stat(label: str = "Rolls", usual: Characteristic | None = None) -> Picker[Characteristic]:
    return Picker(label, STATS, usual)


def _on_selected(command: Callable[[Fighter], Command]) -> Callable[[Context], None]:
    return lambda ctx: ctx.do(command(_who(ctx)), stay=True)


def _anyone(test: Callable[[Fighter], object]) -> Callable[[Session], bool]:
    return lambda session: any(map(test, _table(session).characters))


def chase(ctx: Context) -> None:
    """It is the same chase whether the runner or the chaser is selected."""
    if tales.has_runners(ctx.session):
        tales.give_chase(ctx)
        return
    who, everyone = _who(ctx), _table(ctx).characters
    runners = [c for c in everyone if c.status == "away" and (c is who or c.side != who.side)]
    chasers = [c for c in everyone if c.status == "fighting" and c.side != who.side]
    chasers.sort(key=_table(ctx).has_acted)  # One whose attack is spent cannot, until next round.
    pairs = [(c, who) for c in chasers] if who in runners else [(who, c) for c in runners]
    items: list[Item[Act]] = [
        Item(f"{one.name} chases {runner.name}", partial(ctx.do, swordplay.Chase(one, runner)))
        for one, runner in pairs
    ]
    if not items:
        raise Refusal("Nobody who got away can be chased. Select a runner, or a foe of theirs.")
    if len(items) > 1:
        ctx.dialogs.menu("A chase", items)
    else:
        items[0].value()


def fate(ctx: Context) -> None:
    decision, loser = ctx.session.decision, ctx.table.defeated
    if decision and loser:
        items: list[Item[Act]] = [
            Item(each.words.capitalize(), partial(ctx.do, each.command), [(each.about, "dim")])
            for each in decision.options
        ]
        told = "The defeat table gave 7 or more, so the victor chooses."
        ctx.dialogs.menu(f"{loser.name}'s fate", items, told)


def rest(ctx: Context) -> None:
    cost = "Resting skips rounds, with no blow struck, until someone recovers."
    endings.unless_a_slip(ctx, "Rest?", cost, partial(ctx.do, swordplay.TakeRest()))


def start(ctx: Context) -> None:
    first, second = fields = list(map(_stat, ("First", "Then"), QUESTS["riddle"]))
    groups.contest(
        ctx,
        "Start a debate (Wisdom first), a race (Grace first) or another contest",
        fields,
        _table(ctx),
        lambda between: swordplay.Start(between, contests=(first.value, second.value)),
    )


def stat_test(ctx: Context, of_the_heroes: bool = False) -> None:
    stat, number = _stat(), Number("To reach", 6, Between(0, 99))

    def test(who: Fighter | str) -> Command:
        return swordplay.StatTest(who, stat.value, number.value)

    testing.ask(ctx, _table(ctx).characters, stat, number, test, of_the_heroes)


def contest(ctx: Context) -> None:
    testing.contest(ctx, _table(ctx).characters, _stat(), _stat(), swordplay.Contest)


def _cast_spell(ctx: Context) -> None:
    who, everyone = _who(ctx), _table(ctx).characters
    known = {fold(spell.name): spell for spell in who.spells}
    spells = (known | grimoire() | known).values()  # Their own come first, and as they know them.
    spell: Picker[Spell] = Picker(
        "Spell", spells, name=lambda each: each.name, hint=lambda: spell.value.about
    )
    friend = who_field("On", everyone, who).only_if(lambda: spell.value.friendly)
    foe = who_field("On", everyone, ctx.session.opponent).only_if(lambda: not friend.wanted())
    ctx.form(
        f"{who.name} casts",
        [spell, friend, foe],
        lambda: house.Cast(who, spell.value.name, (friend if friend.wanted() else foe).value),
        odds=True,
    )


def _feat(ctx: Context) -> None:
    who = _who(ctx)
    feat = Picker("Feat", FEATS)
    foe = who_field("Against", _table(ctx).characters, ctx.session.opponent)
    ctx.form(
        f"{who.name}'s feat", [feat, foe], lambda: FEATS[feat.value](who, foe.value), odds=True
    )


def every_deed(ctx: Context) -> None:
    spell: Item[Act] = Item(
        "Cast any spell", partial(_cast_spell, ctx), about="From the grimoire, and on anyone."
    )
    feat: Item[Act] = Item(
        "Feat against anyone", partial(_feat, ctx), about="Stealth, a lie or a weak spot."
    )
    deeds.every_deed(ctx, [spell, feat] if _who(ctx).status == "fighting" else [])


_away = _anyone(lambda who: who.status in ("away", "yielded") and not who.auto)
_quarry = _anyone(lambda who: who.status == "away")
_wounded = _anyone(lambda who: who.status == "wounded")
_torn = _anyone(lambda who: who.armour == "damaged")

# fmt: off
OWN = (
    Action("next", "Fighting", "n", "Next: end the round", lambda ctx: ctx.do(Next()),
           [FooterHint(24, "next round", fighting)], verb="next"),
    Action("rest", "Fighting", "r", "Rest: pass quiet rounds until the next recovery", rest,
           [FooterHint(11, "rest", lambda s: fighting(s) and _away(s) and recovering(_table(s)))]),
    Action("flee", "Fighting", "f", "Flee, or return", leaving.flee,
           [FooterHint(12, "flee/return", lambda s: fighting(s) and _away(s)),
            FooterHint(13, "flee", fighting)]),
    Action("chase", "Fighting", "G", "Give chase to one who got away", chase,
           [FooterHint(14, "chase", lambda s: fighting(s) and _quarry(s))]),
    Action("hurt", "Fighting", ">", "Give a scratch", _on_selected(swordplay.Scratch)),
    Action("test", "Fighting", "s", "Test one character", stat_test,
           [FooterHint(38, "test", lambda s: s.table.characters)], typed_into=True),
    Action("test-side", "Fighting", "K", "Test each of the heroes, or of another side",
           partial(stat_test, of_the_heroes=True), typed_into=True),
    Action("contest", "Fighting", "v", "Contest between two", contest, typed_into=True),
    Action("deeds", "Fighting", "z", "Deeds: attack, shoot, spells, stunts, stealth, horses",
           every_deed,
           [FooterHint(17, "deeds", fighting)]),
    Action("heal", "Characters", "", "Heal the wounded", _on_selected(swordplay.Heal),
           [FooterHint(4, "", lambda s: between(s) and _wounded(s))]),
    Action("repair", "Characters", "", "Repair armour", _on_selected(swordplay.Repair),
           [FooterHint(4, "", lambda s: between(s) and _torn(s))]),
    Action("start-contest", "The story", "", "Start a race, a debate or a riddle contest", start),
)
# fmt: on


class DuelScreen(TableScreen):
    """The table of Arabian Nights."""

    GAME = SwordTable.game
    ACTIONS = (*actions.ACTIONS, *OWN)

    def decide(self) -> None:
        fate(self.ctx)

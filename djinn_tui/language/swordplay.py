"""The commands of Arabian Nights, house rules included."""

from functools import partial

from djinn_rules.refusal import Refusal
from djinn_rules.swordplay import blows, chances, fighters, house, rolls, rounds, scratches, sorcery
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_rules.values import Between, fold
from djinn_tui import library
from djinn_tui.language.call import Call, Chances, command

sword_command = partial(command, game="swordplay")


@sword_command("start [contests=A,B]", "Begin round 1. Other contests make a race or a debate.")
def start(call: Call) -> None:
    rounds.start(call.play, call.stats("contests", 2))


def _attack_chances(table: SwordTable, who: Fighter, foe: Fighter) -> Chances:
    gives, takes = chances.attack(table, who, foe)
    if blows.is_mutual(table, who, foe):
        return {f"{who.name} scratches": gives, f"{foe.name} scratches": takes}
    return {f"{who.name} scratches": gives}


@sword_command("attack A [B]", "An exchange, or a shot from a bow.")
def attack(call: Call) -> None:
    table, who = call.table, call.who()
    foe = call.whom(lambda: call.game.aim(table, who))
    call.chances = lambda: _attack_chances(table, who, foe)
    blows.attack(call.play, who, foe)


@sword_command("flee A [later]", "Escape, risking parting blows. With later, in the next round.")
def flee(call: Call) -> None:
    table, who = call.table, call.who()
    call.chances = lambda: {"a clean escape": chances.clean_escape(table, who)}
    (blows.flee_later if call.maybe(["later"]) else blows.flee)(call.play, who)


@sword_command("scratch A [VICTOR]", "Give a scratch without an exchange, defeat roll included.")
def scratch(call: Call) -> None:
    scratches.scratch_by_hand(call.play, call.who(), call.who() if call.words else None)


@sword_command("fate slay|wound|disarm", "Choose the fate of the spectacularly defeated.")
def fate(call: Call) -> None:
    scratches.choose_fate(call.play, call.word("a fate"))


@sword_command("rest", "Pass quiet rounds until the next recovery.")
def rest(call: Call) -> None:
    rounds.rest(call.play)


@sword_command("test A STAT NUMBER", "Roll to reach a number.")
def test(call: Call) -> None:
    table, who, stat = call.table, call.who(), call.stat()
    number = call.number("the number to reach", Between(0, 99))
    call.chances = lambda: {"success": chances.test(table, who, stat, number)}
    rolls.test(call.play, who, stat, number)


@sword_command("contest A STAT B STAT", "A contest that is no attack.")
def contest(call: Call) -> None:
    table, who, stat, foe, against = call.table, call.who(), call.stat(), call.who(), call.stat()
    call.chances = lambda: {
        f"{who.name} wins": chances.contest(table, who, stat, foe, against),
        f"{foe.name} wins": chances.contest(table, foe, against, who, stat),
    }
    rolls.open_contest(call.play, who, stat, foe, against)


@sword_command("equip A [weapon=…] [armour=…]", "Change weapon, or take armour on or off.")
def equip(call: Call) -> None:
    fighters.equip(call.play, call.who(), call.words.pairs())


@sword_command("repair A", "Mend damaged armour, between encounters.")
def repair(call: Call) -> None:
    fighters.repair(call.play, call.who())


@sword_command("heal A", "Heal the wounded, between encounters.")
def heal(call: Call) -> None:
    fighters.heal(call.play, call.who())


@sword_command("mount A", "House rule: get on a horse. In a fight it takes the attack.")
def mount(call: Call) -> None:
    house.mount(call.play, call.who())


@sword_command("dismount A", "House rule: get off a horse.")
def dismount(call: Call) -> None:
    house.dismount(call.play, call.who())


def _feat(call: Call) -> None:
    table, name, who = call.table, call.command.name, call.who()
    if name == "hide" and not call.words and house.sharpest_foe(table, who) is None:
        raise Refusal(f"{who.name} has nobody to hide from.")
    foe = call.whom(lambda: house.sharpest_foe(table, who) if name == "hide" else None)
    call.chances = lambda: {
        "success": chances.contest(table, who, house.FEATS[name], foe, "wisdom")
    }
    getattr(house, name)(call.play, who, foe)


sword_command("study A MONSTER", "House rule: spend an attack to look for a weak spot.")(_feat)
sword_command("hide A [WATCHER]", "House rule: slip out of reach until your next attack.")(_feat)
sword_command("sneak A B", "House rule: try for one unanswered attack.")(_feat)
sword_command("lie A B", "House rule: Bearing against Wisdom.")(_feat)


@sword_command("cast A SPELL [B]", "House rule: cast a spell from the grimoire.")
def cast(call: Call) -> None:
    table, who, name = call.table, call.who(), call.word("a spell")
    spell = next((s for s in who.spells if fold(s.name) == fold(name)), None) or library.spell(name)
    target = call.whom(lambda: who if spell.friendly else call.game.aim(table, who))
    call.chances = lambda: dict(
        zip(("it works", "it lashes back"), chances.spell(table, who, spell, target), strict=True)
    )
    sorcery.cast(call.play, who, spell, target)

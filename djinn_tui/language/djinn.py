"""The commands of Man, Djinn & Dragon."""

from functools import partial

from djinn_rules.djinn import chances, characters, conflict, rolls, wishes
from djinn_rules.values import NOTE
from djinn_tui.language.call import Call, command

djinn_command = partial(command, game="djinn")


@djinn_command("start [elements=A,B,C]", "Roll initiative. Other elements make a race or a debate.")
def start(call: Call) -> None:
    conflict.start(call.play, call.stats("elements", 3))


@djinn_command("attack A [B]", "Attack B, or else the remembered or best target.")
def attack(call: Call) -> None:
    table, who = call.table, call.who()
    foe = call.whom(lambda: call.game.aim(table, who))
    call.chances = lambda: {"a Hit": chances.attack(table, who, foe)}
    conflict.attack(call.play, who, foe)


@djinn_command("flee A", "Leave the conflict, keeping Hits and place.")
def flee(call: Call) -> None:
    conflict.flee(call.play, call.who())


@djinn_command("hit A", "Give a Hit without rolling.")
def hit(call: Call) -> None:
    conflict.take_hit(call.play, call.who())


@djinn_command("test A ELEMENT", "A skill test.")
def test(call: Call) -> None:
    table, who, element = call.table, call.who(), call.stat()
    call.chances = lambda: {"a hit": chances.skill_test(table, who, element)}
    rolls.skill_test(call.play, who, element)


@djinn_command("contest A ELEMENT B ELEMENT", "A conflict test that is no attack.")
def contest(call: Call) -> None:
    table, who, element, foe, against = call.table, call.who(), call.stat(), call.who(), call.stat()
    call.chances = lambda: {
        "a hit": chances.skill_test(table, who, element) * chances.red(foe, against)
    }
    rolls.conflict_test(call.play, who, element, foe, against)


@djinn_command('wish A blessing|curse ["WORDING"]', "Make the story's wish.")
def wish(call: Call) -> None:
    table, who, sort = call.table, call.who(), call.choice(wishes.SORTS, "sort of wish")
    wording = call.words.text().strip()
    call.chances = lambda: chances.wish(table, who, sort)
    wishes.wish(call.play, who, sort, wording and NOTE.check(wording, "The wording"))


@djinn_command("grant heal|raise|lower A [ELEMENT]", "A wish's ready effect, for the encounter.")
def grant(call: Call) -> None:
    effect, who = call.choice(("heal", "raise", "lower"), "effect"), call.who()
    if effect == "heal":
        wishes.heal_hit(call.play, who)
    else:
        wishes.shift_element(call.play, who, call.stat(), 1 if effect == "raise" else -1)


@djinn_command("raise A ELEMENT", "Spend a point of experience.")
def raise_(call: Call) -> None:
    characters.raise_element(call.play, call.who(), call.stat())

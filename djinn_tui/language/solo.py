"""Commands for playing without a Sultan."""

from collections.abc import Iterator
from typing import Any

from djinn_rules import auto, oracle, quests, roster
from djinn_rules.refusal import Refusal
from djinn_rules.table import HEROES, changed
from djinn_rules.values import NAME_LETTERS, NOTE, choices, fold, read_flag
from djinn_tui import flavour, library
from djinn_tui.language.call import Call, command


@command("auto turn|foes|round|fight", "The app plays. foes plays only those handed to it.")
def auto_(call: Call) -> Iterator[None]:
    span: Any = call.choice(("turn", "foes", "round", "fight"), "span")
    call.finish()
    return auto.run(call.play, span)


@command("until", "Keep rolling until something happens.")
def until(call: Call) -> Iterator[None]:
    call.finish()
    return auto.run(call.play, "until")


@command(
    "hand NAME|SIDE [bold|wary|craven|impious|back]",
    "Hand a character or a side to the app, or take them back.",
)
def hand(call: Call) -> None:
    name, cast = call.name(), call.table.characters
    exact = [who for who in cast if roster.name_key(who.name) == roster.name_key(name)]
    chosen = exact or [who for who in cast if fold(who.side) == fold(name)]
    chosen = chosen or [roster.find(cast, name, "character or side")]
    options = (*choices(call.game.character, "temperament"), "back")
    how = call.choice(options, "temperament") if call.words else None
    if how == "back":
        roster.take_back(call.play, chosen)
    else:
        roster.hand_over(call.play, chosen, how)


@command("ask [remote|unlikely|even|likely|sure] [QUESTION]", "Ask the oracle for a yes or a no.")
def ask(call: Call) -> None:
    likelihood, question = call.maybe(oracle.LIKELIHOODS, "even"), call.words.text().strip()
    call.chances = lambda: {"yes": oracle.chance_of_yes(likelihood)}
    oracle.ask(call.play, likelihood, question and NOTE.check(question, "The question"))


@command("draw TABLE", "Draw a scene, a complication, a name or more from a table.")
def draw(call: Call) -> None:
    name = call.choice(library.tables(), "table")
    call.play.say("draw", text=flavour.draw(call.play, name), outcome=name)


@command("flavour on|off", "Describe blows, defeats and twisted wishes, or not.")
def flavour_(call: Call) -> None:
    call.play.update(flavour=read_flag(call.word("on or off"), "flavour"))
    call.play.say("rule", text=f"flavour is {'on' if call.table.flavour else 'off'}")


@command(
    "quest [easy|fair|deadly] [battle|riddle|race]",
    "Get a place, a reason, and foes that fit the heroes.",
)
def quest(call: Call) -> None:
    play, game = call.play, call.game
    difficulty = call.maybe(quests.CHANCES, call.table.difficulty or "fair")
    manner = call.maybe(quests.MANNERS[game.name])
    call.finish()
    if call.table.running:
        raise Refusal("An encounter is running. Close it with end before the next quest.")
    if call.table.standing_sides != [HEROES]:
        raise Refusal("A quest needs a hero who can fight, and no foes at the table yet.")
    rng = oracle.generator(play, "quest")
    rolled = manner or rng.choice(["battle", "battle", "riddle", "race"])
    # A story's last encounter is a battle, and so is one whose contest the heroes cannot win.
    manner = manner or (
        rolled if call.table.encounters % 3 != 2 and _can(call, rolled) else "battle"
    )
    beasts = [beast.who for beast in library.bestiary(game).values() if manner in beast.suits]
    if not beasts:
        raise Refusal(f"No entry of the bestiary suits a {manner}.")
    play.table = quests.set_up(call.table, manner)
    band = quests.choose_foes(call.table, beasts, difficulty, rng)
    play.update(difficulty=difficulty, scene=flavour.draw(play, "scene")[:NAME_LETTERS])
    play.say("scene", text=call.table.scene)
    play.say("reason", text=flavour.draw(play, manner), outcome=manner)
    drawn = call.table.drawn
    play.update(drawn=drawn | {key: drawn.get(key, 0) + 1 for key in map(quests.met, band)})
    for foe in band:
        several = sum(other.name == foe.name for other in band) > 1
        game.join(play, changed(foe, auto=True), several)


def _can(call: Call, manner: str) -> bool:
    needed = quests.MANNERS[call.game.name][manner][0]
    return any(who.stats[needed] >= 3 for who in call.table.characters if who.status == "fighting")

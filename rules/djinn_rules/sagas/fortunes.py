"""What a saga's hero gains and loses, each with its line in the log."""

from collections.abc import Sequence

from attrs import evolve

from djinn_rules.core import timers
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import Stat, with_fields
from djinn_rules.sagas import fields, picks, standing
from djinn_rules.sagas.dealing import filled
from djinn_rules.sagas.standing import put_saga, told
from djinn_rules.tales import stage
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.marks import as_told
from djinn_rules.tales.model import mark
from djinn_rules.tales.saga import Aim, Errand, Gift, Scheme


def tell(play: Play, prose: str, **blanks: str) -> None:
    """Tell the paragraphs that fit what has come to pass."""
    saga = told(play.table)[1]
    fallen = (mark("slain", name) for name in saga.fallen)
    for paragraph in as_told(prose, {*saga.holds, *fallen}):
        text = filled(paragraph, **blanks)
        play.say("tale-text", text=text[0].upper() + text[1:])


def in_turn(table: Table, lines: Sequence[str], skip: int = 0) -> str:
    """A line that the last chapter did not have."""
    return lines[(table.seed + told(table)[1].chapter + skip) % len(lines)]


def needs_no_reminder(aim: Aim, text: str) -> bool:
    """Whether the text begins by naming the lead's matter itself."""
    return aim.matter.split()[-1].lower() in text.partition(". ")[0].lower()


def hold(play: Play, key: str) -> None:
    saga = told(play.table)[1]
    put_saga(play, evolve(saga, holds=(*saga.holds, key)))


def edge_in_words(table: Table, errand: Errand) -> str:
    plot = told(table)[0].plot
    nemesis = picks.in_a_sentence(plot.nemesis.name)
    return {
        "haste": f"{fields.HASTE} rounds less in the finale",
        "guard": "a guard in the finale",
        "might": f"{nemesis} grows tougher",
        "lieutenant": f"{plot.lieutenant.name} is in the finale",
    }[errand.edge]


def come_to_pass(play: Play, aim: Scheme | Errand, elsewhere: bool) -> None:
    lines = told(play.table)[0].lines
    if needs_no_reminder(aim, aim.lost):
        lead_ins = lines.elsewhere if elsewhere else ("",)
    else:
        lead_ins = lines.meanwhile if elsewhere else lines.failed
    lead_in = in_turn(play.table, lead_ins, skip=len(lead_ins) // 2 * isinstance(aim, Errand))
    tell(play, f"{lead_in} {aim.lost}", thing=aim.matter)
    hold(play, aim.key)
    if isinstance(aim, Scheme):
        play.say("tale-thing", text=aim.name, outcome="setback")
    else:
        play.say("tale-thing", text=edge_in_words(play.table, aim), outcome="edge")


def put_right(play: Play, aim: Scheme | Errand) -> None:
    saga = told(play.table)[1]
    put_saga(play, evolve(saga, holds=tuple(key for key in saga.holds if key != aim.key)))
    if isinstance(aim, Scheme):
        play.say("tale-thing", text=aim.name, outcome="mended")
    else:
        play.say("tale-thing", text=f"an edge ({edge_in_words(play.table, aim)})", outcome="spent")


def gain_gift(play: Play, gift: Gift) -> None:
    saga = told(play.table)[1]
    put_saga(play, evolve(saga, gifts=(*saga.gifts, gift)))
    play.say("tale-thing", text=f"{gift.name}, to spend in a fight")


def gain_friend(play: Play, name: str) -> None:
    saga = told(play.table)[1]
    put_saga(play, evolve(saga, friends=(*saga.friends, name)))
    play.say("tale-thing", text=f"{picks.in_a_sentence(name)}, who will fight once")


def gain_renown(play: Play, amount: int) -> None:
    saga = told(play.table)[1]
    put_saga(play, evolve(saga, renown=saga.renown + amount))
    play.say("tale-thing", text=f"{amount} renown")


def scar(play: Play) -> None:
    """A beating leaves one, which lasts until it is cured or the saga ends."""
    table, (book, saga) = play.table, told(play.table)
    hero, stats = picks.hero_of(table), trials_of(table).stats
    had = [held.name for held in picks.scars(table, hero)]
    new = [(way, name) for way, name in book.lines.scars.items() if name not in had]
    if len(had) >= standing.MOST_SCARS or not new:
        return
    way, name = new[saga.chapter % len(new)]
    shifts = {stat: -1 for stat in hero.stats if stat == stats[way]}
    with stage.unsaid(play):
        timers.set_condition(play, hero, name, shifts, None, "story")
    play.say("tale-thing", text=f"{name}, {timers.shifts_in_words(shifts)}", outcome="scar")


def learn(play: Play, stat: Stat) -> None:
    (book, saga), hero = told(play.table), picks.hero_of(play.table)
    lines = book.lines.lessons[stat]
    tell(play, next(iter(lines[saga.taught.count(stat) :]), "You practise, and it tells."))
    hero = play.put(with_fields(hero, {hero.serving_as(stat): hero.stats[stat] + 1}))
    put_saga(
        play,
        evolve(saga, renown=max(0, saga.renown - standing.LESSON), taught=(*saga.taught, stat)),
    )
    play.say("tale-thing", text=f"{stat.title()} {hero.stats[stat]}", outcome="kept")


def cure(play: Play, name: str) -> None:
    (book, saga), hero = told(play.table), picks.hero_of(play.table)
    tell(play, book.lines.tended)
    play.put(evolve(hero, conditions=tuple(c for c in hero.conditions if c.name != name)))
    put_saga(play, evolve(saga, renown=max(0, saga.renown - standing.LESSON)))
    play.say("tale-thing", text=name, outcome="mended")

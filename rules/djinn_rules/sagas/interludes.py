"""What comes of the hero's answer to an interlude."""

from attrs import evolve

from djinn_rules.core.play import Play
from djinn_rules.sagas import fortunes, picks, standing
from djinn_rules.sagas.fortunes import tell
from djinn_rules.sagas.standing import put_saga, told
from djinn_rules.tales.saga import Answer


def renown_for(answer: Answer) -> int:
    """What it wins if it names nothing else. A test is worth more than a sure thing."""
    return standing.DEED if answer.way else 1


def _pay(play: Play, answer: Answer) -> None:
    saga, name = told(play.table)[1], picks.price_of(play.table, answer)
    if not name:
        return
    match answer.price:
        case "scar":
            fortunes.scar(play)
            return
        case "renown":
            saga = evolve(saga, renown=saga.renown - 1)
        case "gift":
            saga = evolve(saga, gifts=saga.gifts[:-1])
        case "friend":
            saga = evolve(saga, friends=saga.friends[:-1], served=(*saga.served, name))
    put_saga(play, saga)
    play.say("tale-thing", text=picks.in_a_sentence(name), outcome="spent")


def _gain(play: Play, answer: Answer) -> None:
    if aim := standing.undone_by(play.table, answer):
        fortunes.put_right(play, aim)
    elif answer.gift:
        fortunes.gain_gift(play, answer.gift)
    elif answer.friend:
        fortunes.gain_friend(play, answer.friend)
    else:
        fortunes.gain_renown(play, renown_for(answer))
    if answer.mark:
        fortunes.hold(play, answer.mark)


def respond(play: Play, pick: picks.Respond) -> None:
    answer, worked = pick.answer, picks.passes(play, pick)
    paid = picks.in_a_sentence(picks.price_of(play.table, answer))
    tell(play, answer.win if worked else answer.lose, thing=paid, friend=paid)
    if not (answer.way and worked):
        _pay(play, answer)
    if worked:
        _gain(play, answer)

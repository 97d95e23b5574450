"""How a saga ends, and what the next one remembers of its hero."""

from collections.abc import Sequence

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import Table
from djinn_rules.core.values import BREAK
from djinn_rules.games import game_of
from djinn_rules.sagas import fortunes, picks, standing
from djinn_rules.sagas.dealing import PLAYED, TOLD, filled, sagas_told
from djinn_rules.sagas.fortunes import tell
from djinn_rules.sagas.picks import in_a_sentence
from djinn_rules.sagas.standing import Lead, put_saga, told
from djinn_rules.tales import epitaphs, memory, stage, telling
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.model import Ending
from djinn_rules.tales.saga import Legend
from djinn_rules.tales.stakes import FightResult
from djinn_rules.tales.state import Tales, put_tales, tales_of


def dead_heroes(table: Table) -> list[Combatant]:
    """Nobody, while any hero lives. Those whom an earlier saga has mourned are left out."""
    mourned = {legend.who.name for legend in tales_of(table).legends}
    dead = (who for who in table.characters if who.is_hero and who.status == "slain")
    return [] if stage.heroes_of(table) else [who for who in dead if who.name not in mourned]


def send_friends_home(play: Play, fought: Table) -> None:
    """Each has had their one fight."""
    saga = told(play.table)[1]
    came = [fought.by_id[own] for own in saga.bout.allies if own in fought.by_id]
    fallen = [who.name for who in came if who.status == "slain"]
    served = [who.name for who in came if who.status != "slain"]
    stage.take_off(play, [play.now(who) for who in came if who.id in play.table.by_id])
    saga = evolve(saga, served=(*saga.served, *served), fallen=(*saga.fallen, *fallen))
    put_saga(play, evolve(saga, bout=evolve(saga.bout, allies=())))
    tales = tales_of(play.table)
    legends = (evolve(e, fate="dead") if e.who.name in fallen else e for e in tales.legends)
    put_tales(play, evolve(tales, legends=tuple(legends)))


def mourn_friends(play: Play, fought: Table) -> None:
    book, saga = told(play.table)
    fallen = saga.fallen[len(told(fought)[1].fallen) :]
    if fallen and stage.heroes_of(play.table):
        tell(play, book.lines.mourned, friend=listing(map(in_a_sentence, fallen)))


def _ending(table: Table, won: bool) -> Ending:
    if not won:
        return "ruin"
    spoilt = len(standing.setbacks(table)) > standing.BEARS or dead_heroes(table)
    return "bittersweet" if spoilt else "triumph"


def _what_is_left(play: Play, won: bool) -> None:
    """The hero's own part in the ending: friends, scars and things that were never spent."""
    table, (book, saga) = play.table, told(play.table)
    lines, said = book.lines, []
    if saga.served and won:
        said.append(filled(lines.thanked, friend=listing(map(in_a_sentence, saga.served), most=6)))
    if scars := [held.name for who in stage.heroes_of(table) for held in picks.scars(table, who)]:
        said.append(filled(lines.scarred, thing=listing(scars)))
    if saga.gifts:
        said.append(filled(lines.unspent, thing=listing(gift.name for gift in saga.gifts)))
    tell(play, " ".join(said))


def _add_legend(play: Play, legend: Legend) -> None:
    """Only the latest of each fate is remembered."""
    tales = tales_of(play.table)
    others = (each for each in tales.legends if each.fate != legend.fate)
    legend = evolve(legend, who=game_of(play.table).characters.fresh(legend.who))
    put_tales(play, evolve(tales, legends=(*others, legend)))


def _mourn(play: Play, dead: list[Combatant], lead: Lead | None) -> None:
    plot = told(play.table)[0].plot
    nemesis = in_a_sentence(plot.nemesis.name)
    words = f"who stood up to {nemesis}"
    if lead:
        words = lead.venue.epitaph or f"who was on the way to stop {nemesis}"
    for paragraph in epitaphs.epitaph(play.table, dead, words, plot.nemesis.name):
        play.say("tale-text", text=paragraph)
    _add_legend(play, Legend(dead[-1], plot.title, "dead"))


def close(play: Play, fought: Table, result: FightResult) -> None:
    """After the finale, or after a quest that the hero did not live through."""
    lead, won = standing.lead_taken(fought), result == "won"
    (book, saga), dead = told(play.table), dead_heroes(play.table)
    plot, ending = book.plot, _ending(play.table, won and lead is None)
    if lead is None and not dead and result in ("won", "beaten"):  # A clock has its own words.
        showdown = plot.finale.ways[saga.bout.sort]
        tell(play, showdown.won if won else showdown.lost)
    mourn_friends(play, fought)
    play.say("tale-scene", text=telling.EPILOGUE, outcome="epilogue")
    suffered = standing.setbacks(play.table)
    if ending == "bittersweet" and not dead:
        play.say("tale-thing", text=listing((s.name for s in suffered), most=9), outcome="cost")
    if dead:
        _mourn(play, dead, lead)
    if dead and ending == "ruin":
        tell(play, book.lines.unfinished)
    first, _, rest = plot.endings[ending].partition(BREAK)
    tell(play, first)
    if ending != "ruin":
        tell(play, " ".join(scheme.recall for scheme in suffered))
    if not dead:
        _what_is_left(play, won=ending != "ruin")
    if ending == "ruin" or not dead:  # After a victory, the rest tells what the hero did next.
        tell(play, rest)
    put_saga(play, evolve(told(play.table)[1], ending=ending))
    play.say("tale-ending", text=plot.title, outcome=ending)
    _put_away(play)
    with stage.unsaid(play):  # Or the last word would be of bandages.
        for who in stage.heroes_of(play.table):
            trials_of(play.table).patch_up(play, who)
    telling.end_story(play)


def _put_away(play: Play) -> None:
    memory.strike(play, "thread", [told(play.table)[0].plot.goal])
    play.table = evolve(play.table, scene="")
    put_tales(play, evolve(tales_of(play.table), tale_foes=()))


def leave(play: Play) -> None:
    """Break off a saga, as ending the story in the middle of one does."""
    fought = play.table
    if fought.running:
        game_of(fought).encounters.end(play)
    send_friends_home(play, fought)
    play.say("tale-ending", text=told(play.table)[0].plot.title)
    _put_away(play)
    put_tales(play, evolve(tales_of(play.table), saga=None, book=None))


def can_retire(table: Table) -> bool:
    saga = tales_of(table).saga
    return bool(saga and not table.in_tale and not table.running and stage.heroes_of(table))


def retire(play: Play) -> None:
    """The hero leaves the table, and will fight once for whoever has the next saga."""
    if not can_retire(play.table):
        raise Refusal(
            "A hero can retire once a saga has reached its end, and between fights.",
            remedy=Remedy("saga", "A saga begins with {}."),
        )
    (book, _), hero = told(play.table), picks.hero_of(play.table)
    tell(play, book.lines.retiring, hero=hero.name)
    _add_legend(play, Legend(hero, book.plot.title, "retired"))
    stage.take_off(play, [hero])


def remember_legends(play: Play) -> None:
    """As a saga begins. One who has come out of retirement is no legend."""
    lines = told(play.table)[0].lines
    living = {who.name for who in stage.heroes_of(play.table)}
    for legend in (each for each in tales_of(play.table).legends if each.who.name not in living):
        name, title = legend.who.name, f"“{legend.saga}”"
        if legend.fate == "retired":
            tell(play, lines.retired, friend=name, thing=title)
            fortunes.gain_friend(play, name)
        else:
            tell(play, lines.dead, friend=name, thing=title)
            fortunes.gain_gift(play, lines.heirloom)


def handed_down(tables: Sequence[Table]) -> tuple[dict[str, int], Tales | None]:
    """For a new game: what the first of `tables` to have had a saga has played, and its legends."""
    for table in filter(sagas_told, tables):
        played = {key: n for key, n in table.drawn.items() if key.startswith((TOLD, PLAYED))}
        legends = tales_of(table).legends
        return played, Tales(legends=legends) if legends else None
    return {}, None

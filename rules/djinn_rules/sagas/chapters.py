"""Telling a saga: its beginning, each choice, and what comes of each fight."""

from collections.abc import Sequence

from attrs import evolve

from djinn_rules.core import story
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Difficulty
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal, Remedy, listing
from djinn_rules.core.table import HEROES, Table
from djinn_rules.games import game_of
from djinn_rules.sagas import closing, dealing, fields, fortunes, interludes, picks, standing
from djinn_rules.sagas.fields import Field
from djinn_rules.sagas.fortunes import in_turn, tell
from djinn_rules.sagas.picks import in_a_sentence
from djinn_rules.sagas.standing import Lead, put_saga, told
from djinn_rules.solo import budget
from djinn_rules.tales import memory, stage, stunts
from djinn_rules.tales.games import trials_of
from djinn_rules.tales.saga import Book, Bout, Errand, Phase, Saga, Scheme
from djinn_rules.tales.stakes import FightResult, Stakes
from djinn_rules.tales.state import put_tales, tales_of

ANOTHER_TELLING = "You have heard this saga before. This is another telling, by other roads."


def need_room(table: Table) -> None:
    if table.in_tale:
        raise Refusal(
            f"A {tales_of(table).noun} is being told.",
            remedy=Remedy("end-story", "Go on with choose, or leave it with {}."),
        )
    if table.running:
        raise Refusal(
            "An encounter is running.", remedy=Remedy("end", "Close it with {} before the saga.")
        )
    if not (heroes := stage.heroes_of(table)):
        raise Refusal("A saga needs a living hero. Add one to the side heroes.")
    if len(heroes) > 1:
        others = listing(who.name for who in heroes[1:])
        raise Refusal(f"A saga is for one hero. First bench or remove {others}.")
    _need_no_foes(table)


def _need_no_foes(table: Table) -> None:
    if others := [who.name for who in table.characters if who.side != HEROES]:
        raise Refusal(f"The saga has foes of its own. First bench or remove {listing(others)}.")


def begin(play: Play, book: Book, cast: Sequence[Combatant], difficulty: Difficulty) -> None:
    """`cast` holds the bestiary's entries that the book needs, each named by its key."""
    need_room(play.table)
    story.drop_stakes(play)
    plot, tales = book.plot, tales_of(play.table)
    retold = dealing.TOLD + plot.title in play.table.drawn
    play.set_drawn(dealing.TOLD + plot.title, dealing.sagas_told(play.table) + 1)
    play.table = evolve(play.table, difficulty=difficulty)
    tales = evolve(tales, tale=None, script=None, tale_foes=tuple(cast), book=book, saga=Saga())
    put_tales(play, tales)
    budget.warn(play)
    play.say("tale", text=plot.title, outcome="saga", detail=difficulty)
    if retold:
        tell(play, ANOTHER_TELLING)
    tell(play, plot.opening)
    memory.enter(play, "thread", [plot.goal])
    closing.remember_legends(play)
    _open_chapter(play)


def _enter(play: Play, phase: Phase, title: str = "") -> None:
    put_saga(play, evolve(told(play.table)[1], phase=phase))
    if title:
        play.table = evolve(play.table, scene=title)
        play.say("tale-scene", text=title)


def _open_chapter(play: Play) -> None:
    book, saga = told(play.table)
    for who in stage.heroes_of(play.table):
        with stage.unsaid(play):
            trials_of(play.table).renew(play, who)
    if chapter := standing.chapter_of(play.table):
        _enter(play, "leads", f"{saga.chapter}. {chapter.title}")
        tell(play, chapter.text)
        return
    plot = book.plot
    _enter(play, "finale", plot.finale.title)
    if friends := [name for name in fields.gathered(play.table) if name in saga.friends]:
        tell(play, book.lines.gathered, friend=listing(map(in_a_sentence, friends)))
    if standing.SPARED in saga.holds:
        tell(play, plot.mercy.returns)
    # The nemesis comes before the guards, since the finale's text has just been speaking of them.
    edges = sorted(standing.edges(play.table), key=lambda errand: errand.edge != "might")
    tell(play, " ".join(each.recall for each in edges if each.edge == "haste"))
    tell(play, plot.finale.text)
    tell(play, " ".join(each.recall for each in edges if each.edge != "haste"))


def _after_quest(play: Play) -> None:
    chapter = standing.chapter_of(play.table)
    if chapter and chapter.interlude and stage.heroes_of(play.table) and picks.answers(play.table):
        _enter(play, "interlude", chapter.interlude.title)
        tell(play, chapter.interlude.text)
    else:
        _move_on(play)


def _move_on(play: Play) -> None:
    """To any lesson that is due, and then to the next chapter."""
    book, saga = told(play.table)
    if saga.renown >= standing.LESSON and stage.heroes_of(play.table) and picks.lessons(play.table):
        if saga.phase != "lesson":
            # The same heading in every chapter would litter the chronicle.
            _enter(play, "lesson", "" if saga.taught else book.lines.lesson_title)
            tell(play, in_turn(play.table, book.lines.lesson))
        return
    put_saga(play, evolve(saga, chapter=saga.chapter + 1, bout=Bout()))
    _open_chapter(play)


def choose(play: Play, number: int) -> None:
    table, pick = play.table, picks.numbered(play.table, number)
    book, saga = told(table)
    _need_no_foes(table)
    play.say("tale-choice", text=picks.text_of(table, pick), outcome="road")
    match pick:
        case picks.Follow(lead):
            _follow(play, lead)
        case picks.GoIn(lead, friend):
            if friend:
                tell(play, in_turn(table, book.lines.called), friend=in_a_sentence(friend))
            _fight(play, fields.for_quest(table, lead.venue, friend))
        case picks.Gambit(lead):
            gambit, worked = lead.venue.gambit, picks.passes(play, pick)
            outcome = play.outcome
            tell(play, gambit.win if worked else gambit.lose)
            _fight(play, picks.after_gambit(table, lead, worked))
            play.outcome = outcome
        case picks.TurnAway(lead):
            tell(play, in_turn(table, book.lines.left), friend=lead.venue.friend)
            _settle(play, lead, won=False)
            _after_quest(play)
        case picks.Judge(spares):
            _judge(play, spares)
        case picks.Respond():
            interludes.respond(play, pick)
            _move_on(play)
        case picks.Learn(stat):
            fortunes.learn(play, stat)
            _move_on(play)
        case picks.Tend(scar):
            fortunes.cure(play, scar.name)
            _move_on(play)
        case picks.Confront(sort):
            put_saga(play, evolve(saga, bout=Bout(sort=sort)))
            _fight(play, fields.for_finale(table, sort))


def _follow(play: Play, lead: Lead) -> None:
    (book, saga), venue = told(play.table), lead.venue
    put_saga(play, evolve(saga, bout=Bout(lead.kind, venue.sort)))
    play.set_drawn(dealing.PLAYED + venue.title, dealing.sagas_told(play.table))
    _enter(play, "approach", venue.title)
    lines = {"scheme": book.lines.scheme, "errand": book.lines.errand, "amends": book.lines.amends}
    lead_in = (
        book.lines.lieutenant if _is_lieutenants(lead) else in_turn(play.table, lines[lead.kind])
    )
    tell(play, lead_in, foe=venue.foe, friend=venue.friend)
    tell(play, venue.text)


def _seat(play: Play, cast: Sequence[Combatant]) -> list[int]:
    """Returns their ids."""
    names, ids = [who.name for who in cast], []
    with stage.unsaid(play):  # The page has introduced them.
        for who in cast:
            game_of(play.table).seating.join(play, who, names.count(who.name) > 1)
            ids.append(play.table.characters[-1].id)
    return ids


def _fight(play: Play, field: Field) -> None:
    for who in stage.heroes_of(play.table):
        trials_of(play.table).patch_up(play, who)
    play.table = game_of(play.table).encounters.set_up(play.table, field.sort)
    allies = _seat(play, field.allies)
    leader, *_ = _seat(play, field.foes)
    saga, called = told(play.table)[1], [who.name for who in field.allies]
    friends = tuple(name for name in saga.friends if name not in called)
    bout = evolve(saga.bout, allies=tuple(allies))
    put_saga(play, evolve(saga, phase="fight", bout=bout, friends=friends))
    stunts.set_stakes(play, Stakes(leader, True, field.clock, field.stunts))
    trials_of(play.table).start(play)


def _judge(play: Play, spares: bool) -> None:
    plot = told(play.table)[0].plot
    tell(play, plot.mercy.spared if spares else plot.mercy.handed)
    if spares:
        fortunes.hold(play, standing.SPARED)
        play.say("tale-thing", text=f"{plot.lieutenant.name}, on your side in the finale")
    elif suffered := standing.setbacks(play.table):
        tell(play, suffered[-1].mend)
        fortunes.put_right(play, suffered[-1])
    else:
        fortunes.gain_renown(play, standing.DEED)
    _after_quest(play)


def _settle(play: Play, taken: Lead, won: bool) -> None:
    """Give what the lead has won, and let the others come to pass."""
    table, (kind, aim, venue) = play.table, taken
    book, leads = told(table)[0], standing.leads(table)
    if won and kind == "amends" and isinstance(aim, Scheme):
        tell(play, aim.mend)
        fortunes.put_right(play, aim)
    elif won:
        lead_in = in_turn(table, book.lines.foiled if kind == "scheme" else book.lines.stopped)
        if _is_lieutenants(taken) or (
            kind == "errand" and fortunes.needs_no_reminder(aim, aim.won)
        ):
            lead_in = ""
        tell(play, f"{lead_in} {aim.won}", foe=venue.foe, friend=venue.friend, thing=aim.matter)
    if won and venue.gift:
        fortunes.gain_gift(play, venue.gift)
    elif won and not _is_lieutenants(taken):
        tell(play, in_turn(table, book.lines.won_friend), friend=venue.friend)
        fortunes.gain_friend(play, venue.friend)
        with stage.unsaid(play):
            helped = f"{venue.friend}, whom you helped at {in_a_sentence(venue.title)}"
            memory.enter(play, "person", [helped])
    for lead in sorted(leads, key=lambda lead: lead.kind != kind):
        if lead.kind != "amends" and not (won and lead.kind == kind):
            fortunes.come_to_pass(play, lead.aim, elsewhere=lead.kind != kind)


def _is_lieutenants(lead: Lead) -> bool:
    return isinstance(lead.aim, Errand) and lead.aim.edge == "lieutenant"


def _tell_the_result(play: Play, lead: Lead, result: FightResult) -> None:
    venue, lines = lead.venue, told(play.table)[0].lines
    if result == "beaten":
        tell(play, venue.beaten or in_turn(play.table, lines.beaten), foe=venue.foe)
    elif result == "ran":
        tell(play, venue.ran)
    tell(play, venue.won if result == "won" else venue.lost)


def after_fight(play: Play, fought: Table) -> None:
    """Move on by the table as it stood when the fight was ended."""
    lead, result, stakes = (
        standing.lead_taken(fought),
        stunts.result(fought),
        tales_of(fought).stakes,
    )
    leader = fought.by_id.get(stakes.leader) if stakes else None
    foe_lives = leader is not None and leader.status != "slain"
    closing.send_friends_home(play, fought)
    play.table = evolve(play.table, scene=fought.scene)
    if lead is None and not foe_lives:
        fortunes.hold(play, "slain nemesis")
    if lead is None or closing.dead_heroes(play.table):
        closing.close(play, fought, result)
        return
    _tell_the_result(play, lead, result)
    closing.mourn_friends(play, fought)
    beaten = (who for who in stage.heroes_of(fought) if fought.has_fallen(who))
    if fought.battle and any(beaten):
        fortunes.scar(play)
    fortunes.gain_renown(play, standing.DEFEAT if result in ("beaten", "too late") else 1)
    _settle(play, lead, result == "won")
    if result == "won" and foe_lives and _is_lieutenants(lead):
        _enter(play, "mercy", lead.venue.foe)
        tell(play, told(play.table)[0].plot.mercy.text)
    else:
        _after_quest(play)

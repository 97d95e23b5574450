"""Nothing secret leaves the laptop."""

import re
from random import Random
from typing import get_args

import attrs
import pytest
from attrs import evolve

from djinn_rules.games import GAMES
from djinn_saves.format import codec
from djinn_saves.format.save import Draft, Save
from djinn_tui.commands.games import commands_of
from djinn_tui.commands.language.args import Named
from djinn_tui.commands.language.words import quote
from djinn_tui.text.chronicle.record import players_copy
from djinn_tui.text.players.projection import players_view
from tests.kit import CONFLICT, DUEL, FIGHTS, Sultan, djinn, random_command, try_command
from tests.share.kit import all_they_get, names, opened, seen, table_at, told

# Each is done to or by {h} and {g}, who are hidden, or {b}, who is on the bench.
ON_THE_HIDDEN = {
    None: [
        "set {h} {stat}={n}", "set {h} name=Xq{big}", "set {h} alias=Xq{big}", "set {h} side=Xqs",
        "set {h} {harm}=1", "set {h} limit={big}", "about {h} Xq did it", "copy {h}", "remove {h}",
        "keep {h}", "target {h} {seen}", "yield {h}", "return {h}", "flee {h}", "pass {h}",
        "move {h} yield",
        "attack {h} {g}", "contest {h} {stat} {g} {stat}", "stunt {h} {stat} {g} {stat} harm",
        "stunt {h} {stat} {g} {stat} stall", "bonus {h} 2", "condition {h} Xq {stat}=-1 rounds=1",
        "lift {h} Xq", "retime {h} Xq +1", "hand {h} wary", "hand {h} back", "bench {h}",
        "bench {h} {g}", "enter {b} hidden=yes", "set {b} {stat}={n}", "set {b} name=Xq{big}",
        "condition {b} Xq", "remove {b}", "add Xq ghul hidden=yes side=rivals count={n}",
        "add {foe} guard hidden=yes", "countdown Xqd 90 hidden=yes brings=guard",
        "countdown Xqd 91 hidden=yes", "retime Xqd +1", "cancel Xqd", "note Xq did it",
        "ask likely Xq?", "draw scene", "scene Xq", "thread add Xq", "person add Xq", "roll 2d6",
        "prepare Xq{n} add Xq ghul", "prepare Xq{n} enter {b}", "discard Xq{n}",
        "prepare Lurk add Xq ghul hidden=yes", "bring Lurk",
        # What is secret of a foe in plain sight
        "set {foe} {stat}={n}", "about {foe} Xq", "bonus {foe} 1", "hand {foe} bold",
    ],
    "djinn": [
        "test foes fire",
        "hit {h}", "test {h} {stat}", "test {foe} fire", "wish {h} curse Xq", "grant heal {h}",
        "grant raise {h} fire", "raise {h} fire", "set {h} initiative={big}",
    ],
    "swordplay": [
        "test foes {stat} 5",
        "scratch {h}", "test {h} {stat} 5", "test {foe} {stat} 5", "harry {h} {g}", "chase {h} {g}",
        "timer {h} 2", "equip {h} weapon=bow", "repair {h}", "heal {h}", "mount {h}",
        "dismount {h}", "study {h} {g}", "hide {h} {g}", "sneak {h} {g}", "lie {h} {g}",
        "lie {h} {foe}", "cast {h} bolt {g}", "cast {h} bind {g}", "flee {h} later",
    ],
}  # fmt: skip


def secret_commands(game):
    return ON_THE_HIDDEN[None] + ON_THE_HIDDEN[game]


def secret_command(rng, table):
    def one_of(cast):
        return quote(rng.choice(cast).name) if cast else "Nobody"

    game = GAMES[table.game]
    hidden = [who for who in table.characters if who.hidden and not who.is_hero]
    seen = [who for who in table.characters if not who.hidden]
    return rng.choice(secret_commands(table.game)).format(
        h=one_of(hidden),
        g=one_of(hidden),
        b=one_of([who for who in table.bench if not who.is_hero]),
        seen=one_of(seen),
        foe=one_of([who for who in seen if not who.is_hero and who.status != "out"]),
        stat=rng.choice(game.stats[:4]),
        harm=game.harm,
        n=rng.randint(2, 4),
        big=rng.randint(20, 90),
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_command_that_names_a_character_is_tried_on_the_hidden(game):
    naming = {
        verb
        for verb, command in commands_of(game).items()
        if any(isinstance(arg, Named) for _, arg in command.args())
    }
    tried = {line.split()[0] for line in secret_commands(game)}
    assert naming - tried == {"start", "end", "reveal"}  # Those are public events.


def without_asks(views):
    """The manual's exemption: whose die is wanted follows the true order of play."""
    return {secret: view.partition(b',"ask":')[0] for secret, view in views.items()}


def reaches_the_open(before, after, step):
    """The manual's other exemptions: a round ends, or someone in sight is struck or rolls."""
    seen = {who.id for who in before.characters if not who.hidden}
    heroes = {who.id for who in before.characters if who.is_hero}
    struck = any(f.event in ("scratch", "caught") and f.who_id in seen for f in step.facts)
    rolled = any(roll.who_id in heroes for fact in step.facts for roll in fact.rolls)
    answered = any(f.event == "parting-blow" and f.who_id in seen for f in step.facts)
    return after.round != before.round or struck or rolled or answered


def every_rule(game):
    """Each table rule at its other value, one at a time, and then none."""
    rules = attrs.fields(type(GAMES[game].table().rules))
    return [{}, *({f.name: v} for f in rules for v in get_args(f.type) if v != f.default)]


LURKERS = ("add Xq guard count=2 hidden=yes", "add Xqb ghul hidden=yes", "bench Xqb")


@pytest.mark.parametrize(("game", "rules"), [(g, r) for g in GAMES for r in every_rule(g)], ids=str)
def test_changing_a_secret_changes_no_byte_sent(home, game, rules):
    rng = Random(str(rules))
    *cast, start = CONFLICT if game == "djinn" else DUEL
    sultan = Sultan(game, *cast, *LURKERS, f"{start}+" if "=" in start else start, **rules)
    shared, changed = opened(sultan.on_disk(home / "a.json")), 0

    def sent():
        shared.session.game.save = sultan.save
        shared.obey(shared.orders)
        return shared.views

    for _ in range(150):
        if rng.random() < 0.4:
            try_command(sultan, random_command(rng, sultan.table))
        before, table = sent(), sultan.table
        sultan.save.table = evolve(table, seed=rng.getrandbits(32))
        assert sent() == before
        command = secret_command(rng, table)
        if try_command(sultan, command) and not reaches_the_open(
            table, sultan.table, sultan.done.step
        ):
            changed += 1
            assert without_asks(sent()) == without_asks(before), command
        assert not any(b"Xq" in view for view in sent().values()), command
    assert changed > 30


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", GAMES)
def test_no_step_rewrites_what_the_players_were_told(game, seed):
    rng, sultan = Random(seed), Sultan(game, *(CONFLICT if game == "djinn" else DUEL), seed=seed)
    story = whole_story(sultan)
    for _ in range(80):
        table = sultan.table
        command = rng.choice((random_command, secret_command))(rng, table)
        if command != "undo" and try_command(sultan, command):
            story, before = whole_story(sultan), story
            assert story[: len(before)] == before, command
    assert len(story) > 5


def how_it_came_out(sultan):
    """All that a watcher may learn from a step: who did what, the dice, and who won each roll."""

    def verdicts(rolls):
        if all(roll.how in ("low", "sum") for roll in rolls):
            pairs = zip(rolls[::2], rolls[1::2], strict=False)
            return [(a.total > b.total, a.total < b.total) for a, b in pairs]
        return [roll.hit for roll in rolls]

    table, facts = sultan.table, sultan.done.step.facts
    deeds = [
        (f.event, f.who, f.whom, f.outcome, [roll.faces for roll in f.rolls], verdicts(f.rolls))
        for f in facts
        if not f.meaning.remark
    ]
    cast = [(who.id, who.status, who.harm, table.rounds_to_recover(who)) for who in table.listed]
    return deeds, cast, table.actor and table.actor.id


def other_numbers(rng, table):
    """Two commands that give one foe different numbers."""
    foe = quote(rng.choice([who for who in table.everyone if not who.is_hero]).name)
    stat = rng.choice(list(table.everyone[1].stats))
    line, values = rng.choice([
        *[(f"set {foe} {stat}={{}}", (1, 2, 3, 4))] * 3,
        (f"set {foe} limit={{}}", (7, 8, 9)),
        (f"bonus {foe} {{}}", (1, 2)),
        (f"condition {foe} Hex {stat}={{}}", (-1, 1)),
    ])  # fmt: skip
    return [line.format(value) for value in rng.sample(values, 2)]


def deed(rng, table):
    """One with dice, by a hero or against one."""
    a, b = (quote(who.name) for who in rng.sample(table.everyone[:2], 2))
    stats = [rng.choice(list(table.everyone[1].stats)) for _ in range(2)]
    pair = f"{a} {stats[0]} {b} {stats[1]}"
    own = [f"study {a} {b}", f"hide {a} {b}", f"lie {a} {b}"] * (table.game == "swordplay")
    return rng.choice([*[f"attack {a} {b}"] * 4, f"contest {pair}", f"stunt {pair} harm", *own])


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_a_foes_numbers_change_nothing_that_the_players_get(home, game, seed):
    """Twin games have the same dice and other numbers. A step is kept if it came out alike."""
    rng, (hero, _, start) = Random(seed), FIGHTS[game]
    twins = [Sultan(game, hero, "add Ghul ghul limit=9", start, seed=seed) for _ in range(2)]
    shared, rolled = opened(twins[0].on_disk(home / "a.json")), 0

    def sent(save):
        shared.session.game.save = save
        shared.obey(shared.orders)
        return [re.sub(rb'"ticket":"[^"]*"', b"", view) for view in shared.views.values()]

    for _ in range(70):
        table, raws = twins[0].table, [twin.raw for twin in twins]
        lines = rng.choice([other_numbers(rng, table), ["next"] * 2, *[[deed(rng, table)] * 2] * 2])
        done = [try_command(twin, line) for twin, line in zip(twins, lines, strict=True)]
        alike = all(done) and how_it_came_out(twins[0]) == how_it_came_out(twins[1])
        if not alike or len(twins[0].table.standing_sides) < 2:
            dice = rng.getrandbits(32)
            for twin, raw in zip(twins, raws, strict=True):
                twin.save = codec.decode(raw)
                twin.save.table = evolve(twin.table, seed=dice)
            continue
        assert sent(twins[0].save) == sent(twins[1].save), lines
        if rolls := [roll for fact in twins[0].done.step.facts for roll in fact.rolls]:
            rolled += 1
            for typed in range(len(rolls)):  # What a seat is asked, die by die.
                draft = Draft(lines[0], "".join(str(roll.die) for roll in rolls[:typed]))
                first, second = (sent(evolve(codec.decode(raw), draft=draft)) for raw in raws)
                assert first == second, draft
    assert rolled > 8
    assert all_they_get(twins[0].save) == all_they_get(twins[1].save)


def whole_story(sultan):
    return players_copy(sultan.table, sultan.save.history.told())


def test_no_number_of_notes_pushes_the_story_out():
    sultan = Sultan("swordplay", *DUEL, "attack Hassan dice=6161")
    before = told(sultan)
    assert before and told(sultan.play(*["note hush"] * 250)) == before


def test_a_hidden_last_turn_does_not_foretell_the_next_order():
    lurking = (*CONFLICT, "add Ghul guard glass=1 sand=1 hidden=yes dice=1", "next", "next")
    table = Sultan("djinn", *lurking, initiative="each-round").table
    assert table.actor.name == "Ghul"
    views = [players_view(Save(evolve(table, seed=seed))) for seed in range(20)]
    assert views == [views[0]] * 20


def test_the_last_victory_is_gone_once_the_next_foe_is_on_stage():
    sultan = Sultan("djinn", *CONFLICT, *["hit Drake"] * 3, "end")
    assert told(sultan) == ["The encounter ends in victory for the heroes."]
    assert told(sultan.play("add Ghul guard", "reveal")) == ["Ghul joins the foes."]
    assert told(sultan.play("start dice=61"))[0] == "The encounter begins."


def test_a_heros_own_dice_show_against_a_hidden_foe():
    sultan = Sultan("swordplay", *DUEL, "set Rashid hidden=yes", "attack Rashid Hassan dice=1342")
    assert told(sultan)[-1] == (
        "Hassan rolls against someone unseen: [3] + Skill 4 = 7, [2] + Strength 3 = 5."
    )
    assert [die.face for die in players_view(sultan.save).dice] == [3, 2]
    sultan = Sultan("djinn", *CONFLICT, "set Drake hidden=yes", "attack Zahra Drake dice=165")
    assert told(sultan)[-1] == (
        "Zahra rolls against someone unseen: [1] is under Zahra's Fire 4, [6], [5]."
    )
    assert names(sultan) == ["Zahra"]


def test_a_number_does_not_betray_hidden_twins():
    imps = ("add Imp guard count=3 hidden=yes", 'set "Imp 3" hidden=no')
    sultan = Sultan("swordplay", *DUEL, *imps, 'attack Hassan "Imp 3" dice=11+')
    assert names(sultan) == ["Hassan", "Rashid", "Imp"]
    assert "Imp 3" not in repr(players_view(sultan.save))
    assert names(sultan.play('set "Imp 1" hidden=no'))[2:] == ["Imp 2", "Imp"]
    assert "Agent 47" in names(sultan.play('add "Agent 47" hero'))
    assert "Thief 40" in names(sultan.play('add "Thief 40" foe'))


def test_a_number_typed_by_hand_does_not_betray_the_hidden_twin_before_it():
    sultan = Sultan("swordplay", *DUEL, 'add "Imp 6" foe hidden=yes', 'add "Imp 7" foe')
    assert names(sultan)[2:] == ["Imp"]


def test_a_seat_is_not_told_of_a_lie_or_of_who_is_hidden(home):
    game = table_at(home / "a.json", "swordplay", *DUEL)
    shared = opened(game)
    game.set_draft(Draft("lie Rashid Hassan", "4"))
    ask = seen(shared, "Hassan")["seat"]["ask"]
    assert ask["purpose"] == "Hassan tests Wisdom" and "Rashid" not in str(ask)
    game.do_line("set Rashid hidden=yes")
    game.set_draft(Draft("attack Rashid Hassan", "4"))
    ask = seen(shared, "Hassan")["seat"]["ask"]
    assert ask["purpose"] == "Someone unseen attacks Hassan" and "Rashid" not in str(ask)


def test_a_hidden_last_turn_does_not_end_the_round_early():
    lurking = ("add Ghul guard glass=1 sand=1 hidden=yes dice=1", "countdown Gong 0")
    help_ = ("countdown Help 0 hidden=yes brings=guard", "next", "next")
    view = players_view(Sultan("djinn", *CONFLICT, *lurking, *help_).save)
    assert (view.heading, view.turn) == ("Round 1", None)
    assert [who.name for who in view.cast] == ["Zahra", "Drake"]
    assert [timer.name for timer in view.countdowns] == ["Gong"]


@pytest.mark.parametrize("leaving", ["remove", "bench"])
def test_a_foe_keeps_the_name_that_the_players_first_saw(leaving):
    guards = ("add Layla hero skill=4 strength=4", "add Guard guard count=3", "start")
    sultan = Sultan("swordplay", *guards, 'attack Layla "Guard 1" dice=6161', 'scratch "Guard 2"')
    story = told(sultan)
    sultan.play(f'{leaving} "Guard 1"', 'set "Guard 2" name=Jafar')
    assert names(sultan) == ["Layla", "Guard 2", "Guard 3"] and told(sultan) == story


def test_an_alias_holds_until_the_foe_is_unmasked():
    sultan = Sultan("swordplay", DUEL[0], "add Jafar foe alias=Beggar", "start", "scratch Jafar")
    assert "Jafar" not in repr(players_view(sultan.save))
    assert told(sultan.play("set Jafar alias="))[-2:] == [
        "Beggar is scratched (1 in all).",
        "Beggar is now known as Jafar.",
    ]


def test_after_the_winning_blow_it_is_nobodys_turn():
    view = players_view(
        Sultan("djinn", *CONFLICT, "hit Drake", "hit Drake", "attack Zahra dice=166").save
    )
    assert (view.heading, view.turn) == ("The heroes have beaten all in sight", None)


def test_each_line_reads_without_a_manual():
    assert told(Sultan("djinn", *CONFLICT, "attack Zahra dice=56"))[-1] == (
        "Zahra attacks Drake: [5] is not under Zahra's Fire 4, [6] is above Drake's Sand. "
        "The attack misses."
    )
    assert told(Sultan("swordplay", *DUEL, "attack Hassan dice=5116"))[-1] == (
        "Hassan attacks Rashid: Hassan's Skill total of 9 beats Rashid's Skill plus [1]; "
        "Hassan's Strength total of 4 loses to Rashid's Strength plus [6]. No scratch."
    )


def test_a_villain_who_is_prepared_hidden_comes_on_hidden():
    plan = ("add Jafar foe", "bench Jafar", "prepare Trap add Jafar foe hidden=yes", "bring Trap")
    assert names(Sultan("swordplay", DUEL[0], *plan)) == ["Hassan"]


def test_a_hidden_assassin_opposes_neither_a_mending_nor_a_hiding():
    lurking = (*DUEL, "add Assassin foe wisdom=6 hidden=yes", "scratch Hassan")
    for deed in ("cast Hassan mend dice=61", "hide Hassan dice=61"):
        story = " ".join(told(Sultan("swordplay", *lurking, deed)))
        assert "unseen" not in story and ("It works." in story or "Hidden." in story)


@pytest.mark.parametrize("form", ["markdown", "obsidian", "html", "lonelog", "csv"])
@pytest.mark.parametrize("dice", [(), ("--dice",)])
def test_the_players_export_holds_no_secret(home, form, dice):
    secrets = ("note Xq", "scene Xq", "thread add Xq", "about Hassan Xq", "add Xqh foe hidden=yes")
    villain = ("add Xqv foe alias=Beggar skill=6 strength=6", "attack Hassan Xqv dice=11+")
    table_at(home / "a.json", "swordplay", *DUEL, *secrets, *villain, "yield Xqv", "end")
    text = djinn("export", "a", "--players", "--format", form, *dice).stdout
    assert "Hassan" in text and ("Beggar" in text or form == "csv")
    assert "Xq" not in text and "Skill 6" not in text and "1+6" not in text
    assert "Xq" in djinn("export", "a", "--format", "markdown").stdout


def test_an_export_can_cover_one_story(home):
    first = (*DUEL, "yield Rashid", "end-story")
    table_at(home / "a.json", "swordplay", *first, "add Jafar foe", "start", "yield Jafar")
    one, last = (djinn("export", "a", "--story", story).stdout for story in ("1", "last"))
    assert "Rashid" in one and "Jafar" not in one
    assert "Jafar" in last and "Rashid" not in last
    assert "Choose 1 or 2" in djinn("export", "a", "--story", "3", status=1).stderr

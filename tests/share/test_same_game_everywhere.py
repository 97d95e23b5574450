"""The keys, the plain prompt, `djinn do` and the seats all play the same game."""

from random import Random

import pytest

from djinn_rules.games import GAMES
from djinn_rules.tales.state import tales_of
from djinn_tui.cli.prompt import carry_out
from djinn_tui.commands.games import every_command
from djinn_tui.commands.language.words import ROLL
from djinn_tui.commands.run import parse
from djinn_tui.commands.verbs.table import End
from djinn_tui.session import flow
from djinn_tui.session.session import Session
from djinn_tui.session.waits import die_for
from tests.keyboard import player, playing
from tests.kit import CONFLICT, DUEL, Sultan, djinn, random_command, shown, try_command
from tests.share.kit import PARTY, opened, secret_of, seen, table_at

HEROES = {"djinn": CONFLICT[0], "swordplay": DUEL[0]}
# Twins, a rename, a hidden foe, the bench, and a foe whom the app plays.
MIXED = (
    "add Guard guard count=3",
    'set "Guard 1" name=Yusuf',
    'set "Guard 2" hidden=yes',
    'bench "Guard 3"',
    "hand foes",
    "countdown Gong 2",
)
MOST_ANSWERS = 1500


def is_finished(table):
    return table.story > 1 if tales_of(table).tale else table.encounters > 0


class ByPrompt:
    """Answers at the plain prompt, and keeps the answers for the others to give."""

    def __init__(self, game, seed):
        self.session, self.rng, self.answers = Session(game), Random(seed), []
        self.lines = []  # Each step as `djinn do` takes it.

    def answer(self):
        session = self.session
        if session.next.needs == "choice" and not session.waiting:
            options = session.decision.options
            return "choice", str(self.rng.randint(1, len(options)))
        if session.next.needs == "fate":
            return "line", "fate wound"
        if session.die:
            return "die", self.rng.choice("123456" if session.table.round < 9 else "1166")
        if isinstance(session.next.command, End):
            return "line", "end"
        return "line", str(session.next.by_hand or session.next.command)

    def play(self):
        while not is_finished(self.session.table):
            assert len(self.answers) < MOST_ANSWERS
            self.answers.append(answer := self.answer())
            sort, text = answer
            typed = self.session.typed + text if sort == "die" else ""
            for done in carry_out(self.session, text):
                self.lines.append(done.step.command + (f" dice={typed}" if typed else ""))
                typed = ""
        return self.answers


async def by_keys(game, answers):
    async with player(game) as sultan:
        for sort, text in answers:
            if sultan.table_screen.reading.unread:
                await sultan.press("<end>")
            await sultan.press(*((":", text, "<enter>") if sort == "line" else (text,)))
            await sultan.settle()


def from_seats(game, answers):
    """The heroes' dice come from their phones, and all else from the Sultan's own window."""
    shared, session, tapped = opened(game), Session(game), 0
    for sort, text in answers:
        session.catch_up()
        owed = session.die.owed if sort == "die" and session.called else None
        if owed and owed.who.is_hero:
            ticket = seen(shared, owed.who.name)["seat"]["ask"]["ticket"]
            shared.take_die(secret_of(shared, owed.who.name), ticket, int(text))
            tapped += 1
        else:
            carry_out(session, text)
    assert tapped > 2


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("evening", [MIXED, ("tale easy",)], ids=["fight", "tale"])
@pytest.mark.parametrize("game", GAMES)
@playing
async def test_one_evening_is_the_same_however_it_is_played(home, game, evening, seed):
    sultan = Sultan(game, HEROES[game], *evening, seed=seed)
    saves = {way: sultan.on_disk(home / f"{way}.json") for way in ("prompt", "keys", "seats", "do")}
    prompt = ByPrompt(saves["prompt"], seed)
    answers = prompt.play()
    await by_keys(saves["keys"], answers)
    from_seats(saves["seats"], answers)
    djinn("do", "do", *prompt.lines)
    for way in ("keys", "seats", "do"):
        assert shown(way) == shown("prompt"), way
        assert djinn("log", way, "--dice").stdout == djinn("log", "prompt", "--dice").stdout, way


def tale_fight(home, game):
    sultan = Sultan(game, HEROES[game], "tale easy")
    while not sultan.table.running:
        options = Session(sultan).decision.options
        fights = [option for option in options if _starts_a_fight(sultan, option)]
        sultan.play(str((fights or options)[0].command))
    return sultan.on_disk(home / "a.json")


def _starts_a_fight(sultan, option):
    running = sultan.play(str(option.command)).table.running
    sultan.play("undo")
    return running


@pytest.mark.parametrize("game", GAMES)
def test_in_a_tale_space_leaves_a_seated_heros_dice_to_them(home, game):
    session = Session(tale_fight(home, game))
    (hero,) = (who for who in session.table.characters if not who.auto)
    for _ in range(3):
        if session.die:
            break
        flow.answer(session, *flow.onward(session, {hero.id}))
    assert session.die.owed.who.id == hero.id
    rolls = [r for step in session.recent(9) if step.round for f in step.facts for r in f.rolls]
    assert not [roll for roll in rolls if roll.who_id == hero.id and roll.how != "above"]


@playing
async def test_a_wish_that_a_phone_grants_offers_its_effect(home):
    game = table_at(home / "a.json", "djinn", *CONFLICT, "hit Zahra")
    async with player(game) as sultan:
        await sultan.press("w", "<enter>")
        shared = opened(game)
        shared.take_die(
            secret_of(shared, "Zahra"), seen(shared, "Zahra")["seat"]["ask"]["ticket"], 1
        )
        sultan.table_screen.dispatcher.catch_up()
        assert "The wish is granted" in await sultan.sees()
        await sultan.press("<enter>")
        assert sultan["Zahra"].hits == 0


def test_after_a_sneak_the_next_dice_are_the_sneakers():
    session = Session(Sultan("swordplay", *PARTY, "sneak Layla Rashid dice=61"))
    assert session.die.name == "Layla's lower die for Skill"


@pytest.mark.parametrize("game", GAMES)
def test_a_lost_fight_ends_though_help_is_on_its_way_to_the_foe(home, game):
    fight = tale_fight(home, game)
    (hero,) = (who for who in fight.table.characters if not who.auto)
    fight.do_line("countdown Help 9 brings=guard")
    for who in fight.table.characters:
        if who.side == hero.side:
            fight.do_line(f'set "{who.name}" status={"out" if game == "djinn" else "wounded"}')
    session = Session(fight)
    assert flow.answer(session, *flow.onward(session)) and not session.table.running


def test_every_command_that_has_chances_has_a_seats_prompt():
    rolling = {each for each in every_command() if "chances" in vars(each)}
    assert {each.verb for each in rolling if not each.seat_prompt} == {"ask"}  # It is nobody's.


@pytest.mark.parametrize("game", GAMES)
def test_every_die_that_a_seat_can_be_asked_for_has_its_prompt(game):
    rng, sultan = Random(1), Sultan(game, *(CONFLICT if game == "djinn" else DUEL))
    verbs = set()
    for _ in range(500):
        line = random_command(rng, sultan.table)
        table = sultan.table
        if try_command(sultan, line):
            command, digits = parse(table, line)
            die = digits == ROLL and not command.travel and die_for(table, command)
            if die and die.owed and die.owed.need.goal != "initiative":
                assert command.seat_prompt, f"{command.verb} needs a seat_prompt."
                verbs.add(command.verb)
    assert len(verbs) > 3

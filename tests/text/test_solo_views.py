"""Every view can be made at every moment of a saga, whatever the player does."""

from random import Random

import pytest

from djinn_tui.session.session import Session
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.markup.spans import plain
from djinn_tui.text.panels import courses, prompt, tales
from djinn_tui.text.players.projection import players_view
from tests.kit import Sultan, try_command

HEROES = {
    "djinn": "add Hero djinn fire=4 sand=2 stone=2 glass=2 wish=2",
    "swordplay": "add Hero hero strength=4 skill=4 grace=4 wisdom=3 bearing=3 sorcery=3",
}


def at_the_prompt(session):
    if session.next.needs == "choice":
        return tales.scene_lines(session.table, (), 0, [], 78)
    if courses.has_courses(session.decision):
        figures = [option.course.prospect for option in session.decision.options]
        return courses.course_lines(session.decision, figures, [], 78)
    return prompt.prompt_lines(session, [], [], 78)


def test_a_foe_who_runs_from_a_saga_can_be_let_go():
    sultan = Sultan("swordplay", HEROES["swordplay"], "saga")
    while not (sultan.table.running and sultan.table.battle):
        sultan.play("end" if sultan.table.running else "choose 1")
    for foe in (who for who in sultan.table.characters if not who.is_hero):
        sultan.play(f'set "{foe.name}" status=away')
    assert any(
        "Space" in row and "100%" in row for row in map(plain, at_the_prompt(Session(sultan)))
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", HEROES)
@pytest.mark.parametrize("before", [(), ("tale", "end-story")], ids=["first", "after a tale"])
def test_each_view_has_something_to_say_at_every_step(game, before):
    rng = Random(len(before))
    sultan = Sultan(game, HEROES[game], *before, "saga")
    for _ in range(70):
        session, table = Session(sultan), sultan.table
        if not table.in_tale:
            break
        assert at_the_prompt(session) and recap_lines(sultan.save, 78, players=False)
        assert sultan.view["saga"] and players_view(sultan.save).prose
        options = session.decision.options if session.decision else ()
        lines = [str(option.command) for option in options] or [str(session.next.command)]
        if table.running and not table.defeated:
            foes = [who for who in table.characters if not who.is_hero]
            lines += [f'set "{rng.choice(foes).name}" status=away', "wish Hero blessing"]
        try_command(sultan, rng.choice(lines))

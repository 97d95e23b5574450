"""The players' place for prose, and what a tale or a quest puts there."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from attrs import evolve, frozen

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.facts import Fact
from djinn_rules.core.public_names import known_as
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import HEROES, Table
from djinn_rules.core.values import BREAK
from djinn_rules.sagas import picks, ploys
from djinn_rules.tales import offers, stunts
from djinn_rules.tales.state import tales_of
from djinn_saves.format.history import Step
from djinn_saves.format.save import Save
from djinn_saves.story import identities
from djinn_tui.session.open_page import OpenPage
from djinn_tui.text.log import narration, pages
from djinn_tui.text.log.rows import is_prose
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line


@frozen
class ShownProse:
    """Something for the players to read. Any part but the title may be empty."""

    title: str
    goal: str = ""
    paragraphs: Sequence[Line] = ()
    choices: Sequence[str] = ()  # In the order of their numbers.
    ending: str = ""
    more: bool = False  # The laptop has another page to turn to.
    beside_fight: bool = False  # The fighters keep most of the screen.


class _Telling(NamedTuple):
    """A step that told some prose."""

    step: Step
    cast: Sequence[Combatant] = ()  # As the step began.
    asides: int = 0  # The steps since.


def _has(step: Step, event: str) -> bool:
    return any(fact.event == event for fact in step.facts)


def _tellings(save: Save) -> Iterator[_Telling]:
    """Every step, newest first. A damaged one ends them."""
    with suppress(Refusal):
        steps = identities.with_casts(save.table, save.history.told_back())
        for since, (step, before, _) in enumerate(steps):
            yield _Telling(step, before.everyone, since)


def _quest_opening(save: Save) -> _Telling | None:
    """That of the latest quest."""
    return next((t for t in _tellings(save) if _has(t.step, "scene") and _lines(t.step)), None)


def _in_a_fight(save: Save) -> _Telling | None:
    """What a stunt or the clock has told in this round or the last."""
    table, episode = save.table, tales_of(save.table).episode
    for told in _tellings(save):
        opens = table.round == 1 and _has(told.step, "start")
        if told.step.round < max(1, table.round - 1) and not opens:
            break
        if _lines(told.step):
            return told
    # A Sultan's quest was backstage until now.
    return _quest_opening(save) if episode and not episode.solo and table.round == 1 else None


def _lines(step: Step) -> list[Line]:
    told = (fact for fact in step.facts if is_prose(fact) and not fact.secret)
    return [narration.sentence(fact) for fact in told]


def _words_between(line: Line, before: int, page: OpenPage) -> Line:
    """The part of a line that is on the page, if `before` letters come before the line."""
    words = [(word, style) for text, style in line for word in re.findall(r"\s*\S+\s*", text)]
    ends = accumulate(pages.letters([word]) for word in words)
    kept = [w for w, end in zip(words, ends, strict=True) if page.start < before + end <= page.end]
    return line if len(kept) == len(words) else kept


def _on_page(lines: Iterable[Line], page: OpenPage) -> Iterator[Line]:
    before = 0
    for line in lines:
        if part := _words_between(line, before, page):
            yield part
        before += pages.letters(line)


def _page_of(told: _Telling, open_at: OpenPage | None) -> OpenPage:
    """What the laptop shows of a passage: none of it while the app has yet to turn to it."""
    passage = pages.passage_in(told.step)
    if open_at is None or not passage or told.asides >= pages.ASIDES_PASSED:
        return OpenPage(passage, 0, pages.READ)
    return open_at if open_at.passage == passage else OpenPage(passage)


def _last(step: Step, event: str) -> Fact | None:
    return next((fact for fact in reversed(step.facts) if fact.event == event), None)


def _heading(save: Save, step: Step | None) -> ShownProse | None:
    """The title, with the goal and the choices while it is played, or else the ending."""
    table, tales = save.table, tales_of(save.table)
    tries = [each.stunt.text for each in stunts.openings(table)] if table.self_played else []
    tries += [ploy.text for ploy in ploys.ploys(table)]
    if episode := tales.episode:
        on_stage = episode.solo or table.running
        return ShownProse(episode.title, episode.goal, choices=tries) if on_stage else None
    if tales.latest and tales.in_tale:
        ways = tries if table.running else [each.choice.text for each in offers.offers(table)]
        ways += [picks.text_of(table, pick) for pick in picks.picks(table)]
        return ShownProse(tales.latest.title, tales.latest.goal, choices=ways)
    if step and (ending := _last(step, "tale-ending")):
        return ShownProse(ending.text, ending=spans.plain(narration.sentence(ending)))
    if step and (end := _last(step, "end")) and _lines(step) and (quest := _quest_opening(save)):
        title = next(fact.text for fact in quest.step.facts if fact.event == "scene")
        return ShownProse(title, ending=f"The quest is {'won' if end.text == HEROES else 'lost'}.")
    return None


def _as_known(prose: ShownProse, cast: Iterable[Combatant]) -> ShownProse:
    """Prose is written with true names, and the Sultan may have veiled one since."""
    veiled = {who.name: "someone" if who.hidden else known_as(who) for who in cast}
    names = sorted((name for name in veiled if veiled[name] != name), key=len, reverse=True)
    if not names:
        return prose
    any_name = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")

    def known(text: str) -> str:
        return any_name.sub(lambda found: veiled[found[0]], text)

    return evolve(
        prose,
        goal=known(prose.goal),
        paragraphs=[[(known(text), style) for text, style in line] for line in prose.paragraphs],
        choices=[known(choice) for choice in prose.choices],
    )


def _latest(save: Save) -> _Telling | None:
    table: Table = save.table
    if table.running:
        return _in_a_fight(save) if table.in_tale or tales_of(table).episode else None
    return next((told for told in _tellings(save) if not pages.is_aside(told.step)), None)


def of_the_story(save: Save, open_at: OpenPage | None) -> ShownProse | None:
    """The tale or the quest, no further than the page at which the laptop is open."""
    table, told = save.table, _latest(save)
    prose = _heading(save, told.step if told else None)
    if prose is None:
        return None
    prose = evolve(prose, beside_fight=table.running)
    if told:
        lines, page = _lines(told.step), _page_of(told, None if table.running else open_at)
        prose = evolve(prose, paragraphs=list(_on_page(lines, page)))
        if page.end < sum(map(pages.letters, lines)):
            goal = "" if _has(told.step, "tale") else prose.goal  # The opening leads up to it.
            prose = evolve(prose, goal=goal, choices=(), ending="", more=True)
        elif prose.ending:  # It has a place of its own.
            rest = [line for line in prose.paragraphs if spans.plain(line) != prose.ending]
            prose = evolve(prose, paragraphs=rest)
    return _as_known(prose, (*(told.cast if told else ()), *table.everyone))


def read_aloud(table: Table) -> ShownProse | None:
    """The passage that the Sultan has put up. In a fight it stays for one more round."""
    recital = table.recital
    if recital is None or table.in_tale or table.self_played or table.round > recital.round + 1:
        return None
    paragraphs: list[Line] = [[(text, "")] for text in recital.words.split(BREAK) if text]
    return ShownProse(recital.scene, paragraphs=paragraphs, beside_fight=table.running)

"""The initiative order, for Man, Djinn & Dragon: its own keys and dialogs."""

from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.djinn.model import ELEMENTS, Character, DjinnTable, Element
from djinn_rules.djinn.ruleset import QUESTS
from djinn_rules.djinn.wishes import SORTS
from djinn_tui.commands import djinn
from djinn_tui.commands.table import Next, Return
from djinn_tui.session.session import Session
from djinn_tui.ui.screens.table import verbs
from djinn_tui.ui.screens.table.cast import who_field
from djinn_tui.ui.screens.table.desk import Desk
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.screens.table.verb import Moment, Verb, bindings
from djinn_tui.ui.screens.table.verbs import fighting
from djinn_tui.ui.widgets.fields import Choice, Text


def _table(holder: Desk | Session) -> DjinnTable:
    return cast(DjinnTable, holder.table)


def _who(desk: Desk) -> Character:
    return cast(Character, desk.who)


def _element(label: str = "Element", usual: Element | None = None) -> Choice[Element]:
    return Choice(label, ELEMENTS, usual)


def _wishers(holder: Desk | Session) -> list[Character]:
    table = _table(holder)
    return [who for who in table.characters if table.has_wish(who)]


def _granted(session: Session) -> bool:
    return session.last is not None and session.last.outcome in ("granted", "back-handed")


def flee(desk: Desk) -> None:
    who = _who(desk)
    desk.do(Return(who) if who.status in ("away", "yielded") else djinn.Flee(who))


def start(desk: Desk) -> None:
    labels = ("White under", "Red above", "Then red above")
    first, second, third = fields = list(map(_element, labels, QUESTS["riddle"]))
    desk.form(
        "Start a debate (Glass first), a race (Sand first) or another contest",
        fields,
        lambda: djinn.Start(elements=(first.value, second.value, third.value)),
    )


def skill_test(desk: Desk) -> None:
    element, who = _element(), who_field("Who", _table(desk).characters, desk.who)
    desk.form("Test", [element, who], lambda: djinn.SkillTest(who.value, element.value), odds=True)


def conflict_test(desk: Desk) -> None:
    everyone, element, against = _table(desk).characters, _element(), _element()
    who = who_field("Who", everyone, desk.who)
    foe = who_field("Against", everyone, desk.session.opponent)
    desk.form(
        "Contest",
        [who, element, foe, against],
        lambda: djinn.ConflictTest(who.value, element.value, foe.value, against.value),
        odds=True,
    )


def wish(desk: Desk) -> None:
    wishers, actor = _wishers(desk), _table(desk).actor
    if not wishers:
        raise Refusal("No Djinn here has a wish left. Wishes come back when the story ends.")
    if actor and actor not in wishers:
        raise Refusal(f"It is {actor.name}'s turn. A Djinn with a wish left makes it on their own.")
    wording = Text("I wish", example="The wording, for the log", key="wording")
    sort = Choice("Sort", SORTS, hint="A blessing is selfless. A curse is selfish or harmful.")
    who = who_field("Who", wishers, actor or desk.who)
    desk.form(
        "Wish",
        [wording, sort, who],
        lambda: djinn.Wish(who.value, sort.value, wording.typed),
        odds=True,
    )


def grant(desk: Desk) -> None:
    hint = "Heal one Hit, or shift an element by 1 until the encounter ends."
    effect = Choice("Effect", djinn.EFFECTS, hint=hint)
    who = who_field("Who", _table(desk).characters, desk.who)
    element = _element().only_if(lambda: effect.value != "heal")
    desk.form(
        "A wish's effect",
        [effect, who, element],
        lambda: djinn.Grant(effect.value, who.value, element.value if element.wanted() else None),
    )


# fmt: off
OWN = (
    Verb("Fighting", "n", "Next: pass the turn", lambda desk: desk.do(Next()),
         [Moment(24, "pass", fighting)]),
    Verb("Fighting", "f", "Flee, or return", flee, [Moment(26, "flee", fighting)]),
    Verb("Fighting", "+", "Give a Hit", lambda desk: desk.do(djinn.Hit(_who(desk)), stay=True),
         also="=,add"),
    Verb("Fighting", "s", "Skill test for one character", skill_test,
         [Moment(38, "test", lambda s: s.table.characters)]),
    Verb("Fighting", "v", "Conflict test between two", conflict_test),
    Verb("Fighting", "w", "Wish", wish,
         [Moment(12, "wish", lambda s: fighting(s) and _wishers(s))]),
    Verb("Fighting", "g", "Grant a wish's ready effect", grant, [Moment(3, "grant", _granted)]),
    Verb("The story", "", "Start a race, a debate or a riddle contest", start),
)
# fmt: on


class InitiativeScreen(TableScreen):
    GAME = DjinnTable.game
    VERBS = (*verbs.VERBS, *OWN)
    BINDINGS = bindings(VERBS)

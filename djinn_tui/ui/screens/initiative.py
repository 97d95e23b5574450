"""The initiative order, for Man, Djinn & Dragon: its own keys and dialogs."""

from functools import partial
from typing import cast

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import Element
from djinn_rules.djinn.model import ELEMENTS, QUESTS, Character, DjinnTable
from djinn_rules.djinn.wishes import SORTS
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs import djinn
from djinn_tui.commands.verbs.table import Next
from djinn_tui.session.session import Session
from djinn_tui.session.waits import Decision
from djinn_tui.ui.screens.table import actions, deeds, groups, leaving, tales, testing
from djinn_tui.ui.screens.table.action import Action, FooterHint
from djinn_tui.ui.screens.table.character_dialogs import who_field
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.moments import fighting
from djinn_tui.ui.screens.table.screen import TableScreen
from djinn_tui.ui.widgets.fields import Picker, Text

SORTS_MEAN = "A blessing is selfless. A curse is selfish or harmful."
IN_A_TALE = "A blessing heals a Hit and gives your side +1. A curse gives the foes −1."


def _table(holder: Context | Session) -> DjinnTable:
    return cast(DjinnTable, holder.table)


def _who(ctx: Context) -> Character:
    return cast(Character, ctx.who)


def _element(label: str = "Element", usual: Element | None = None) -> Picker[Element]:
    return Picker(label, ELEMENTS, usual)


def _wishers(holder: Context | Session) -> list[Character]:
    table = _table(holder)
    return [who for who in table.characters if table.has_wish(who)]


def start(ctx: Context) -> None:
    labels = ("White under", "Red above", "Then red above")
    first, second, third = fields = list(map(_element, labels, QUESTS["riddle"]))
    groups.contest(
        ctx,
        "Start a debate (Glass first), a race (Sand first) or another contest",
        fields,
        _table(ctx),
        lambda between: djinn.Start(between, elements=(first.value, second.value, third.value)),
    )


def skill_test(ctx: Context, of_the_heroes: bool = False) -> None:
    element = _element()

    def test(who: Character | str) -> Command:
        return djinn.SkillTest(who, element.value)

    testing.ask(ctx, _table(ctx).characters, element, None, test, of_the_heroes)


def conflict_test(ctx: Context) -> None:
    testing.contest(ctx, _table(ctx).characters, _element(), _element(), djinn.ConflictTest)


def wish(ctx: Context, begun: djinn.Wish | None = None) -> None:
    wishers, actor = _wishers(ctx), _table(ctx).actor
    actor = actor if _table(ctx).rules.wish_time == "turn" else None
    if not wishers:
        raise Refusal("No Djinn here has a wish left. Wishes come back when the story ends.")
    if actor and actor not in wishers:
        raise Refusal(f"It is {actor.name}'s turn. A wish must wait for the Djinn's own.")
    wording = Text("I wish", example="The wording, for the log", key="wording")
    sort = Picker(
        "Sort",
        SORTS,
        begun.sort if begun else None,
        hint=IN_A_TALE if ctx.table.in_tale else SORTS_MEAN,
    )
    who = who_field("Who", wishers, actor or ctx.who)
    ctx.form(
        lambda: f"{who.value.name} wishes",
        [wording, sort, who],
        lambda: djinn.Wish(who.value, sort.value, wording.typed),
        odds=True,
    )


def _granted(session: Session) -> Decision | None:
    decision = session.decision
    return decision if decision and decision.matter == "effect" else None


def grant(ctx: Context) -> None:
    hint = "Heal one Hit, or shift an element by 1 until the encounter ends. Esc for neither."
    likely, outcome = djinn.Grant("heal", _who(ctx)), ""
    if (decision := _granted(ctx.session)) and decision.wish:
        likely, outcome = cast(djinn.Grant, decision.options[0].command), decision.wish.fact.outcome
        # The dialog covers the log, where the twist is.
        twists = (f.text for f in ctx.session.recent(1)[0].facts if f.detail == "twist")
        hint = " ".join((*(f"A twist: {twist}" for twist in twists), hint))
    title = f"The wish is {outcome}. Its effect" if outcome else "A wish's effect"
    effect = Picker("Effect", djinn.EFFECTS, likely.effect, hint=hint)
    who = who_field("Who", _table(ctx).characters, likely.who)
    element = _element(usual=likely.element).only_if(lambda: effect.value != "heal")
    ctx.form(
        lambda: f"{title} on {who.value.name}",
        [effect, who, element],
        lambda: djinn.Grant(effect.value, who.value, element.value if element.wanted() else None),
    )


def every_deed(ctx: Context) -> None:
    def take_up(command: Command) -> None:
        if isinstance(command, djinn.Wish):
            wish(ctx, command)  # It has a wording.
        else:
            ctx.do(command)

    deeds.every_deed(ctx, take_up=take_up)


# fmt: off
OWN = (
    Action("next", "Fighting", "n", "Next: pass the turn", lambda ctx: ctx.do(Next()),
           [FooterHint(24, "pass", fighting)], verb="next"),
    Action("flee", "Fighting", "f", "Flee, or return", leaving.flee,
           [FooterHint(26, "flee", fighting)]),
    Action("hurt", "Fighting", ">", "Give a Hit",
           lambda ctx: ctx.do(djinn.Hit(_who(ctx)), stay=True)),
    Action("deeds", "Fighting", "z", "Deeds: attack, stunts, wishes, fleeing", every_deed,
           [FooterHint(17, "deeds", fighting)]),
    Action("test", "Fighting", "s", "Skill test for one character", skill_test,
           [FooterHint(38, "test", lambda s: s.table.characters)], typed_into=True),
    Action("test-side", "Fighting", "K", "Test each of the heroes, or of another side",
           partial(skill_test, of_the_heroes=True), typed_into=True),
    Action("contest", "Fighting", "v", "Conflict test between two", conflict_test, typed_into=True),
    Action("wish", "Fighting", "w", "Wish", wish,
           [FooterHint(12, "wish", lambda s: fighting(s) and _wishers(s))], typed_into=True),
    Action("grant", "Fighting", "g", "Grant a wish's ready effect", grant,
           [FooterHint(3, "grant", _granted)]),
    Action("chase", "Solo play", "G", "Give chase when every foe has run", tales.give_chase),
    Action("start-contest", "The story", "", "Start a race, a debate or a riddle contest", start),
)
# fmt: on


class InitiativeScreen(TableScreen):
    """The table of Man, Djinn & Dragon."""

    GAME = DjinnTable.game
    ACTIONS = (*actions.ACTIONS, *OWN)

    def decide(self) -> None:
        grant(self.ctx)

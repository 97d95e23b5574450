"""The dialog that amends a past step, and shows what would change before it does."""

from functools import cache

from djinn_rules.core.dice import DieNeeded
from djinn_rules.core.refusal import Refusal, plural
from djinn_tui.commands.amending.past import Past, rewound
from djinn_tui.commands.amending.retelling import Amendment, Retelling
from djinn_tui.commands.language.words import Digits, split_dice
from djinn_tui.commands.verbs.amend import Amend, AmendWay
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.screens.table import journal
from djinn_tui.ui.screens.table.context import Context
from djinn_tui.ui.screens.table.log import LogScreen
from djinn_tui.ui.widgets.fields import Picker, Text

WAYS: dict[AmendWay, str] = {
    "dice": "Give this step other dice. Later steps keep theirs.",
    "replace": "Another command stands in its place.",
    "drop": "This step never happened.",
    "insert": "A forgotten command goes before it.",
}
MOST_CHANGES = 9


def _as_typed(past: Past) -> str:
    """The digits that would give a step the dice that it had. The app's own take none."""
    auto = {who.id for who in (*past.before.everyone, *past.after.everyone) if who.auto}
    digits, thrower = list[int](), 0
    for roll in past.rolls:
        if roll.how != "above":  # A red die names its target, and is thrown by the same hand.
            thrower = roll.who_id
        if thrower not in auto:
            digits += roll.faces if roll.how == "sum" else [roll.die]
    return "".join(map(str, digits))


def dialog(
    ctx: Context, back: int, way: AmendWay = "dice", line: str = "", typed: str = ""
) -> None:
    past = rewound(ctx.session.game.save, back)
    step, checksum = past[0].step, ctx.session.game.save.history.checksum
    had = _as_typed(past[0])
    way = "replace" if way == "dice" and not (had or typed) else way
    how: Picker[AmendWay] = Picker("How", WAYS, way, hint=lambda: WAYS[how.value])
    dice = Text("Dice", typed, example=f"They were {had[:40]}" if had else "If it needs any")
    if way == "replace" and not line:
        line = step.command
    words = Text("Command", line, example="As on the : line")
    words.only_if(lambda: how.value in ("replace", "insert"))

    def wanted() -> tuple[Amend, Digits]:
        text, digits = split_dice(words.typed if words.wanted() else "")
        if dice.typed:
            _, digits = split_dice(f"amend dice={''.join(dice.typed.split())}")
        if not text and words.wanted():
            raise Refusal("Type the command.", "command")
        if not digits.typed and how.value == "dice":
            raise Refusal("Type the dice as they should have been.", "dice")
        verb = how.value if how.value in ("drop", "insert") else None
        return Amend(back, "skipping", verb, text), Digits(digits.typed)

    @cache
    def retold(amend: Amend, digits: Digits) -> Amendment:
        return Retelling(past, amend, digits, asking=True).amendment()

    def changes() -> list[Line]:
        amend, digits = wanted()
        lines: list[Line] = []
        try:
            amendment = retold(amend, Digits(digits.typed, roll_rest=False))
        except DieNeeded as needed:
            lines.append([(f"Still to type: {needed.roll}. If the app rolls the rest:", "brass")])
            amendment = retold(amend, digits)
        facts = sorted(amendment.result.facts, key=lambda fact: fact.outcome != "skipped")
        lines += [narration.sentence(fact) for fact in facts[:MOST_CHANGES]]
        if how.value == "drop" and ctx.table.actor and facts[0].outcome == "skipped":
            lines.insert(0, [("To keep the order of turns, replace it with next.", "brass")])
        more = len(facts) - MOST_CHANGES
        return [*lines, [(f"And {plural(more, 'more change')}.", "dim")]] if more > 0 else lines

    def answer() -> tuple[Amend, Digits]:
        if ctx.session.game.save.history.checksum != checksum:  # `back` now names another step.
            raise Refusal("The log was changed in another window. Press Esc, and pick again.")
        amend, digits = wanted()
        skips = any(fact.outcome == "skipped" for fact in retold(amend, digits).result.facts)
        return Amend(back, "skipping" if skips else None, amend.way, amend.line), digits

    title = f"Amend, {plural(back, 'step')} back: {spans.short(step.command, 44)}"
    fields = {"dice": [dice, how, words], "drop": [how, words, dice]}.get(way, [words, dice, how])
    ctx.dialogs.fill_in(title, fields, answer, lambda pair: ctx.do(*pair), changes)


def from_the_line(ctx: Context, amend: Amend, digits: Digits) -> None:
    """A typed amendment, too, is shown before it is applied."""
    way: AmendWay = amend.way or ("replace" if amend.line else "dice")
    dialog(ctx, amend.back, way, amend.line, digits.typed)


def log(ctx: Context, amending: bool = False, sought: tuple[int, str] | None = None) -> None:
    if amending:
        rewound(ctx.session.game.save, 1)
    page = LogScreen(ctx.session, amending, lambda: search(ctx), sought)
    ctx.dialogs.ask(page, lambda picked: dialog(ctx, *picked))


def search(ctx: Context) -> None:
    journal.search(ctx, lambda back, text: log(ctx, sought=(back, text)))

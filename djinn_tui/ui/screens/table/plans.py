"""Prepared encounters, which are filled through the same dialogs as the table."""

from functools import partial

from djinn_rules import drawer
from djinn_rules.bands import EASIEST_FIRST
from djinn_rules.core.combatant import Combatant
from djinn_rules.core.plan import Countdown, Difficulty, Prepared
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.timers import ROUNDS
from djinn_rules.core.values import BREAK, Between, printable
from djinn_rules.games import game_of
from djinn_saves.markdown.adventure import as_markdown
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.run import preview
from djinn_tui.commands.verbs.characters import Remove
from djinn_tui.commands.verbs.plan_steps import TEXT, Adjust, Fit, Hold, MoveTo, Rename, WriteText
from djinn_tui.commands.verbs.plans import Bring, Discard, GoTo, Prepare, find_plan
from djinn_tui.commands.verbs.quests import BringSetPiece
from djinn_tui.commands.verbs.timers import WAVE, Cancel
from djinn_tui.library.set_pieces import set_pieces
from djinn_tui.session import sidecar
from djinn_tui.text.markup.spans import Line
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.plan import PlanList, PlanMenu, standing
from djinn_tui.ui.dialogs.scene_editor import SceneEditor
from djinn_tui.ui.screens.table import character_dialogs, endings, groups, journal, timers
from djinn_tui.ui.screens.table.context import Context, Send
from djinn_tui.ui.widgets.choices import difficulty_field
from djinn_tui.ui.widgets.fields import Number, Picker, Text, switch


def listed(ctx: Context) -> None:
    table = ctx.table
    if not table.prepared:
        _new(ctx)
        return
    items: list[Item[Act]] = [
        Item(plan.name, partial(_plan, ctx, plan.name), standing(table, plan))
        for plan in table.prepared
    ]
    items.append(Item("Prepare a new encounter", partial(_new, ctx)))
    items.append(Item("Bring on a ready-made set piece", partial(set_piece, ctx)))
    ctx.dialogs.choose(partial(PlanList, table, ctx.services, items))


def set_piece(ctx: Context) -> None:
    def how_hard(title: str) -> None:
        difficulty = difficulty_field("fair")
        ctx.form(title, [difficulty], lambda: BringSetPiece(difficulty.value, title))

    items: list[Item[Act]] = [
        Item(
            piece.title,
            partial(how_hard, piece.title),
            [(piece.sort, "dim")],
            piece.goal.replace("{friend}", "a friend").replace("{foe}", "the foe"),
        )
        for piece in set_pieces(game_of(ctx.table))
    ]
    ctx.dialogs.menu("Set pieces", items)


def _new(ctx: Context) -> None:
    name = Text("Name", suggestion="Ambush at the Well")

    def create(command: Command) -> None:
        ctx.do(command)
        _plan(ctx, name.typed)

    ctx.form("Prepare an encounter", [name], lambda: Prepare(name.typed), create)


def _go_to(ctx: Context, name: str) -> None:
    go = partial(ctx.do, GoTo(name))
    endings.unless_a_slip(ctx, f"Go on to {name}?", "Leaving it sends the foes away.", go)


def _rename_or_move(ctx: Context, plan: Prepared) -> None:
    plans = ctx.table.prepared
    name, was = Text("Name", plan.name), plans.index(plan) + 1
    others = [other.name for other in plans if other is not plan]

    def after(place: int) -> Line:
        return [(f"after {others[place - 2]}" if place > 1 else "first", "dim")]

    place = Number("Place", was, Between(1, len(plans)), after=after)

    def steps() -> list[Command]:
        moves: list[Command] = [MoveTo(place.value)] if place.value != was else []
        both = [*moves, *([Rename(name.typed)] if name.typed != plan.name else [])]
        for step in both:
            preview(ctx.table, Prepare(plan.name, step))
        return both

    def change(both: list[Command]) -> None:
        for step in both:
            ctx.do(Prepare(plan.name, step))
        listed(ctx)

    ctx.dialogs.fill_in(plan.name, [name, place], steps, change)


def _write(ctx: Context, plan: Prepared, send: Send) -> None:
    old = as_markdown(plan.text)
    if len(old) > TEXT.most:
        raise Refusal("This scene is too long to edit here. Edit its file, and import it again.")
    save, draft_key = ctx.session.game.file.path, f"scene {plan.name}"

    def on_one_line(text: str) -> str:
        return printable(BREAK.join(text.expandtabs(4).splitlines()))

    def keep(text: str) -> None:
        sidecar.keep_draft(save, draft_key, "" if text == old else on_one_line(text))

    def build(text: str) -> Command:
        step = WriteText(on_one_line(text))
        preview(ctx.table, Prepare(plan.name, step))
        return step

    def done(step: Command) -> None:
        send(step)
        keep(old)

    draft = sidecar.of(save).drafts.get(draft_key, "").replace(BREAK, "\n")
    ctx.dialogs.ask(SceneEditor(plan.name, draft or old, build, keep, bool(draft)), done)


def _adjust(ctx: Context, plan: Prepared, timer: Countdown, send: Send) -> None:
    name = Text("Countdown", timer.name, key="name")
    rounds = Number("Rounds", timer.ends_after_round, ROUNDS)
    count = Number("How many", len(timer.brings), Between(0, WAVE.high), key="count")
    count.only_if(lambda: timer.brings)
    hidden = switch("Hidden", timer.hidden, hint="Kept off the players' view.")
    kept = switch("Keep it", True, hint="With no, it is taken out of this encounter.")

    def build() -> Command:
        if not kept.value:
            return Cancel(timer.name)
        wave = count.value if count.touched else None
        step = Adjust(
            timer.name, name=name.typed, rounds=rounds.value, hidden=hidden.value, count=wave
        )
        preview(ctx.table, Prepare(plan.name, step))
        return step

    ctx.form("A countdown", [name, rounds, count, hidden, kept], build, send)


def _plan(ctx: Context, name: str) -> None:
    plan = find_plan(ctx.table, name)
    sandbox = drawer.sandbox(ctx.table, plan)

    def send(*steps: Command) -> None:
        for step in steps:
            ctx.do(Prepare(name, step))
        _plan(ctx, name)

    def build(who: Combatant | None = None) -> None:
        character_dialogs.build(ctx, sandbox, lambda steps: send(*steps), who, game_of(sandbox).foe)

    def fit(who: Combatant) -> None:
        word = Picker("Make it", (None, *EASIEST_FIRST), plan.band_of(who), name=_band_in_words)
        ctx.form(f"How many like {who.name}", [word], lambda: Fit(who, word.value), send)

    def hold() -> None:
        sort = Picker("It is a", game_of(sandbox).quests, plan.sort, key="sort")
        ctx.form(plan.name, [sort], lambda: Hold(sort.value), send)

    def edit_or_remove(who: Combatant) -> None:
        choices: list[Item[Act]] = [
            Item("Edit", partial(build, who)),
            Item("Remove", partial(send, Remove(who))),
            Item("Fit their number to the party", partial(fit, who)),
        ]
        ctx.dialogs.menu(who.name, choices)

    items: list[Item[Act]] = [
        Item("Add foes from the bestiary", partial(character_dialogs.bestiary, ctx, send)),
        Item("Build a foe", build),
        Item("Countdown", partial(timers.countdown, ctx, send)),
        Item("Note", partial(journal.note, ctx, send), [("for the chronicle", "dim")]),
        Item("Who comes on, and who sits out", partial(groups.cues, ctx, plan, send)),
        Item(
            "Bring it to the table",
            partial(ctx.do, Bring(name)),
            [("with all who are there", "dim")],
        ),
        Item("Write its text", partial(_write, ctx, plan, send), [("notes and passages", "dim")]),
        Item("Make it a battle, a riddle contest or a race", hold, [(plan.sort, "dim")]),
        Item("Rename or move it", partial(_rename_or_move, ctx, plan)),
    ]
    # A written scene is mostly opened to be played, and a bare one to be filled.
    go: Item[Act] = Item(
        "Go to this scene", partial(_go_to, ctx, name), [("and leave the present one", "dim")]
    )
    items.insert(0 if plan.text or plan.origin else len(items), go)
    items += [
        Item(who.name, partial(edit_or_remove, who), [("edit or remove", "dim")])
        for who in plan.characters
    ]
    items += [
        Item(timer.name, partial(_adjust, ctx, plan, timer, send), [("change or cancel", "dim")])
        for timer in plan.countdowns
    ]
    items.append(Item("Discard this encounter", partial(ctx.do, Discard(name))))
    ctx.dialogs.choose(partial(PlanMenu, ctx.table, plan, ctx.services, items))


def _band_in_words(word: Difficulty | None) -> str:
    return word or "just one"

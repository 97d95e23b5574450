"""Dialogs for the journal: notes, the search, the two lists and free dice."""

import re
from collections.abc import Callable
from functools import partial

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import BREAK, printable
from djinn_rules.solo import lists
from djinn_saves.story import notes
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.journal import ListPerson, Reword, RollDice, Strike, Thread
from djinn_tui.commands.verbs.table import WriteNote
from djinn_tui.session import sidecar
from djinn_tui.session.session import Session
from djinn_tui.text.log.search import index
from djinn_tui.text.markup.keys import keyed
from djinn_tui.ui.dialogs.item import Act, Item
from djinn_tui.ui.dialogs.note import NoteEditor
from djinn_tui.ui.dialogs.search import LogSearch
from djinn_tui.ui.screens.table.context import Context, Send
from djinn_tui.ui.widgets.fields import Text


def in_use(session: Session) -> bool:
    """Whether this is a game whose player wants the journal's keys in view."""
    table = session.table
    return table.is_solo or "oracle" in table.drawn


def _write(ctx: Context, key: str, old: str, build: Callable[[str], Command], send: Send) -> None:
    """`key` names the draft, which is forgotten only once the note is in the save."""
    save = ctx.session.game.file.path

    def keep(text: str) -> None:
        draft = printable(BREAK.join(re.split(r"\r\n?|\n", text.expandtabs(4))))
        sidecar.keep_draft(save, key, "" if notes.on_one_line(text) == old else draft)

    def done(command: Command) -> None:
        send(command)
        keep("")

    draft = sidecar.of(save).drafts.get(key, "")
    hint = "This is the draft that you left." if draft else "Esc keeps it as a draft."
    hint += " Empty it to strike the note out." if old else ""
    title = "Edit a note" if old else "Note"
    text = "\n".join(notes.lines_of(draft or old))
    editor = NoteEditor(title, text, lambda t: build(notes.on_one_line(t)), keep, hint)
    ctx.dialogs.ask(editor, done)


def note(ctx: Context, send: Send | None = None) -> None:
    _write(ctx, "prepared" if send else "new", "", WriteNote, send or partial(ctx.do, stay=True))


def _edit(ctx: Context, old: notes.Written) -> None:
    def build(text: str) -> Command:
        """Counted only now, since another window may have added notes meanwhile."""
        for back, each in enumerate(notes.written(ctx.session.game.save.history.told_back()), 1):
            if each == old:
                return Reword(back, text) if text else Strike(back)
        raise Refusal("That note has been changed in another window.")

    _write(ctx, f"{old.checksum} {old.number}", old.text, build, partial(ctx.do, stay=True))


def search(ctx: Context, show: Callable[[int, str], object]) -> None:
    """`show` opens the log at a line of the step so many back."""
    ctx.dialogs.ask(
        LogSearch(index(ctx.session.game.save.history.told_back())),
        lambda found: _edit(ctx, found.note) if found.note else show(found.back, found.text),
    )


def roll(ctx: Context) -> None:
    steps = (step for step in ctx.session.recent(50) if step.verb == RollDice.verb)
    last = next((fact.text for step in steps for fact in step.facts[:1]), "2d6")
    dice = Text(
        "Dice", suggestion=last, hint="Such as 2d6+1, d66, d6! or 4d6kh3, with any label after it."
    )
    ctx.form("Free dice", [dice], lambda: RollDice(dice.typed))


def _add(ctx: Context, sort: lists.Sort) -> None:
    example = "Who sent the letter?" if sort == "thread" else "Maha, who keeps the ferry"
    text = Text(sort.capitalize(), example=example, key="text")
    command = Thread if sort == "thread" else ListPerson
    ctx.form(f"A new {sort}", [text], lambda: command("add", text.typed))


def threads_and_people(ctx: Context) -> None:
    items: list[Item[Act]] = [
        Item(
            f"Add a {sort}",
            partial(_add, ctx, sort),
            about=keyed("The oracle can draw it, with <O>."),
        )
        for sort in lists.TITLES
    ]
    for name in ctx.table.threads:
        close = partial(ctx.do, Thread("close", name), stay=True)
        items.append(Item(name, close, [("thread", "dim")], "Choose it to close the thread."))
    for name in ctx.table.people:
        drop = partial(ctx.do, ListPerson("drop", name), stay=True)
        items.append(
            Item(name, drop, [("person", "dim")], "Choose them to take them off the list.")
        )
    ctx.dialogs.menu("Threads and people", items)

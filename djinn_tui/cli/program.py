"""The `djinn` program. Only the commands that open a screen import Textual."""

import shutil
import sys
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import click
from click.shell_completion import CompletionItem, get_completion_class

from djinn_rules import prepared
from djinn_rules.core import roster
from djinn_rules.core.refusal import Refusal, Slips, nearest
from djinn_rules.core.values import fold, printable
from djinn_rules.games import GAMES
from djinn_rules.odds.sketch import finish
from djinn_saves.format.save import Save
from djinn_saves.storage import folder
from djinn_saves.storage.store import SaveFile, Unreadable
from djinn_saves.story import notes
from djinn_tui.background import jobs
from djinn_tui.cli import console, script
from djinn_tui.cli import export as exporting
from djinn_tui.cli.check_tale import check_tale
from djinn_tui.cli.interrupts import play_until_interrupted
from djinn_tui.cli.prompt import converse
from djinn_tui.cli.share import share
from djinn_tui.commands.games import every_command
from djinn_tui.commands.verbs.importing import Import
from djinn_tui.commands.verbs.plans import find_plan
from djinn_tui.library.bestiary import matching
from djinn_tui.session.game import Done, OpenGame, new_table
from djinn_tui.text.chronicle.recap import recap_lines
from djinn_tui.text.chronicle.scope import Scope, Story
from djinn_tui.text.games.views import view_of
from djinn_tui.text.json_view import amended_view, duel_view, forecast_view, view
from djinn_tui.text.log import narration
from djinn_tui.text.markup import spans
from djinn_tui.text.panels import forecasts, sheets

EXAMPLES = """\b
Examples:
  djinn                                  open the home screen
  djinn roof                             resume the save called roof
  djinn new roof --game swordplay --rule ties=reroll
  djinn do roof "add Hassan hero skill=4" "add Guard guard count=2" start
  djinn do roof "attack Hassan dice=3121" --json
  djinn odds roof Hassan "Guard 1"
  djinn export roof --output roof.html
"""


class Program(click.Group):
    """Owns the exit status: 1 for a refusal, and click's own 2 for a wrong call."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        misspelt = len(args) > 1 and nearest(word, self.commands)
        if word in self.commands or word.startswith("-") or misspelt:
            return super().resolve_command(ctx, [printable(word), *args[1:]])
        return "play", play, args

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        saves = map(CompletionItem, _saves(ctx, None, incomplete))
        return [*super().shell_complete(ctx, incomplete), *saves]

    def invoke(self, ctx: click.Context) -> None:
        console.ready_streams()
        try:
            super().invoke(ctx)
        except click.UsageError as error:
            message = printable(" ".join(error.format_message().split()))
            raise click.UsageError(message, error.ctx) from None
        except Refusal as refusal:
            told = (refusal.cause, *refusal.slips) if isinstance(refusal, Slips) else [str(refusal)]
            for line in told:
                console.say(line, error=True)
            if isinstance(refusal, Unreadable) and refusal.has_backup:
                console.say(
                    "Mend it, or go back to its backup with: djinn restore SAVE", error=True
                )
            ctx.exit(1)
        except (click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as bug:
            bug.add_note(
                f"Djinn hit a bug. Your game is saved in {ctx.meta.get('save') or folder.home()}"
            )
            raise


def _saves(_context: object, _parameter: object, begun: str) -> list[str]:
    return [path.stem for path in folder.saves() if path.stem.startswith(begun)]


def _commands(_context: object, _parameter: object, begun: str) -> list[str]:
    return sorted({entry.verb for entry in every_command() if entry.verb.startswith(begun)})


save_argument = click.argument("save", shell_complete=_saves)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
dice_option = click.option("--dice", is_flag=True, help="Show every roll, quiet ones too.")
players_option = click.option("--players", is_flag=True, help="Only what the players have seen.")


def _open(save: str) -> OpenGame:
    path = click.get_current_context().meta["save"] = folder.find(save)
    return OpenGame.open(path)


@click.group(
    cls=Program,
    invoke_without_command=True,
    epilog=EXAMPLES,
    subcommand_metavar="[SAVE | COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="djinn-tui", prog_name="djinn", message="%(prog)s %(version)s")
@click.option("--ascii", "ascii_only", is_flag=True, envvar="DJINN_ASCII", help="Draw in ASCII.")
@click.pass_context
def program(ctx: click.Context, ascii_only: bool) -> None:
    """A combat tracker for Man, Djinn & Dragon and Arabian Nights.

    SAVE is a path, or a save's name or title in the saves folder ($DJINN_HOME if that is set).
    """
    if ctx.invoked_subcommand is None:
        _launch(None)


def _launch(save: str | None, watching: bool = False) -> None:
    context = click.get_current_context()
    game = None if save is None else OpenGame.open(folder.find(save), forgiving=True)
    if not watching and not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. In a script, use djinn do or djinn show.")
    open_app: Callable[[OpenGame | None, bool, bool], int] = context.obj
    context.exit(open_app(game, watching, context.find_root().params["ascii_only"]))


@program.command(epilog="Example: djinn play roof")
@save_argument
def play(save: str) -> None:
    """Open the app where SAVE stopped. Plain `djinn SAVE` does the same."""
    _launch(save)


@program.command(epilog="Example: djinn watch roof")
@save_argument
def watch(save: str) -> None:
    """Show the players' view, read-only."""
    _launch(save, watching=True)


program.add_command(save_argument(share))
program.add_command(check_tale)


def _rule_flags() -> str:
    """For the help. Click leaves a paragraph that begins with a backspace unwrapped."""
    flags = ((name, [rule.flag for rule in game.rules.values()]) for name, game in GAMES.items())
    return "\n\n".join("\n  ".join((f"\b\nTable rules of {name}:", *own)) for name, own in flags)


@program.command(
    epilog=f"{_rule_flags()}\n\nExample: djinn new dunes --game djinn --rule under=inclusive"
)
@click.argument("save")
@click.option("--game", required=True, type=click.Choice(list(GAMES), case_sensitive=False))
@click.option("--seed", type=click.IntRange(-(10**30), 10**30), metavar="N", help="Fix the dice.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="Set a table rule.")
def new(save: str, game: str, seed: int | None, rules: tuple[str, ...]) -> None:
    """Make an empty save. It never overwrites one."""
    if any("=" not in rule for rule in rules):
        raise click.BadParameter("write it as NAME=VALUE.", param_hint="--rule")
    path = folder.path_for(save)
    values = {fold(name): value for name, _, value in (rule.partition("=") for rule in rules)}
    table = new_table(game, path.stem, values, seed)
    if path.parent == folder.home():
        folder.made(path.parent)
    OpenGame.create(path, Save(table))
    console.say(f"Made {path} for {GAMES[game].title}.")
    if getattr(table.rules, "under", "") == "strict":
        console.say("Fire 1 can never hit, since no die is under 1. See --rule under=inclusive.")


def _report(game: OpenGame, done: Done, as_json: bool, dice: bool = False) -> None:
    if as_json:
        facts = () if done.travel else done.step.facts
        left = [("unused_dice", fact.text) for fact in facts if fact.event == "unused"]
        console.say_json(view(game.table, done.outcome) | dict(left) | amended_view(facts))
        for fact in facts:  # What an import left out or guessed is no part of the view.
            if fact.event == "warning" and not fact.who:
                console.say(fact.text, error=True)
    else:
        console.say_done(done, dice)
    if notice := game.take_notice():
        console.say(notice, error=as_json)


def _split_by_the_shell(line: str, arguments: tuple[str, ...]) -> bool:
    """Whether `line` is a bare verb, and the argument after it is no command of its own."""
    verbs = {entry.verb for entry in every_command()}
    return line in verbs and any(
        this == line and after.lower().partition(" ")[0] not in verbs
        for this, after in pairwise(arguments)
    )


@program.command(epilog='Example: djinn do roof "attack Hassan Rashid dice=3121" next')
@save_argument
@click.argument("commands", nargs=-1, metavar="[COMMAND]...", shell_complete=_commands)
@json_option
@dice_option
def do(save: str, commands: tuple[str, ...], as_json: bool, dice: bool) -> None:
    """Run table commands: one per argument, or else one per line of input.

    At a terminal with no commands, it is a line-by-line prompt. Type help there.
    """
    game = _open(save)
    if not commands and sys.stdin.isatty() and not as_json:
        converse(game, dice)
        return
    lines = [(0, command) for command in commands] or script.numbered_lines()
    for number, line in lines:
        try:
            _report(game, game.do_line(line, play_until_interrupted), as_json, dice)
        except Refusal as refusal:
            if _split_by_the_shell(line, commands):
                raise Refusal(f"{refusal} Put each whole command in quotes.") from None
            if number:
                refusal.cause = f"Line {number}: {refusal.cause}"
            raise
    if not as_json:
        console.say_choices(game.table)


@program.command(epilog="Example: djinn show roof --json")
@save_argument
@json_option
def show(save: str, as_json: bool) -> None:
    """Print the table as it stands."""
    table = _open(save).table
    if as_json:
        console.say_json(view(table))
    else:
        console.say_table(table)


@program.command(epilog="Example: djinn recap roof --players")
@save_argument
@players_option
def recap(save: str, players: bool) -> None:
    """Print where things stand, in one screen."""
    cells = min(100, shutil.get_terminal_size().columns)
    for line in recap_lines(_open(save).save, cells, players=players):
        console.say(spans.plain(line).rstrip())


@program.command(epilog="Example: djinn log roof --dice")
@save_argument
@dice_option
def log(save: str, dice: bool) -> None:
    """Print the log."""
    game = _open(save)
    for step in notes.from_the_start(game.file.whole_history(game.save)):
        console.say_entries(narration.logged(step, fold=not dice))
    if gaps := game.file.gaps:
        console.say(gaps, error=True)


@program.command(epilog="Example: djinn odds roof Hassan Rashid")
@save_argument
@click.argument("pair", nargs=-1, metavar="[A B]")
@click.option("--prepared", "plan", metavar="NAME", help="Forecast a prepared encounter.")
@json_option
def odds(save: str, pair: tuple[str, ...], plan: str | None, as_json: bool) -> None:
    """The odds of A against B alone, or of the whole encounter."""
    if len(pair) not in (0, 2):
        raise click.UsageError("Name two characters, or none for the whole encounter.")
    table = _open(save).table
    if plan:
        table = prepared.with_heroes(table, find_plan(table, plan))
    sys.set_int_max_str_digits(0)  # A long duel's exact fractions run to thousands of digits.
    if pair:
        who, foe = (roster.find(table.characters, name) for name in pair)
        fractions = duel_view(table, who, foe, finish(jobs.exact_duel(table, who, foe)))
        if as_json:
            console.say_json(fractions)
        else:
            console.say_duel(table, who, foe, fractions)
    else:
        result = finish(jobs.full_forecast(table))
        if as_json:
            console.say_json(forecast_view(result))
        else:
            console.say_forecast(result)


@program.command("import", epilog="Example: djinn import roof party.xlsx columns=B:name skip=4")
@save_argument
@click.argument("file", type=click.Path(readable=False))
@click.argument("answers", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--encoding", metavar="NAME", help="For a CSV in an unusual encoding.")
@json_option
def import_(
    save: str, file: str, answers: tuple[str, ...], encoding: str | None, as_json: bool
) -> None:
    """Take in an adventure, a roster of characters, or another save's cast and encounters."""
    game = _open(save)
    said = (*answers, f"encoding={encoding}") if encoding else answers
    _report(game, game.do(Import.answered(file, said, game.table)), as_json)


@program.command(epilog="Example: djinn export roof --output roof.html")
@save_argument
@click.option("--format", "form", type=exporting.FORMAT, help="By default FILE's, or markdown.")
@click.option("--output", "-o", type=click.Path(readable=False), metavar="FILE", help="Write FILE.")
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
@click.option("--story", metavar="N|last", callback=exporting.read_story, help="Only that story.")
@players_option
@dice_option
def export(
    save: str,
    form: str | None,
    output: str | None,
    force: bool,
    story: Story,
    players: bool,
    dice: bool,
) -> None:
    """Print the chronicle, or for csv the characters."""
    exporting.write(_open(save), form, Scope(dice, story, players), output, force)


@program.command(epilog="Example: djinn bestiary roof dragon")
@save_argument
@click.argument("words", nargs=-1)
def bestiary(save: str, words: tuple[str, ...]) -> None:
    """Search the bestiary, with each entry's danger and how many make a fair fight."""
    table, rows = _open(save).table, []
    for beast in matching(GAMES[table.game], " ".join(words)):
        result = finish(jobs.danger(table, [beast.who]))
        numbers = ", ".join(
            (sheets.stats_in_words(table, beast.who), *view_of(table).gear(beast.who))
        )
        band = finish(jobs.fair_band(table, beast.who))
        danger = result.difficulty if result else "no heroes"
        fair = forecasts.band_in_words(*band) if band else ""
        rows.append((beast.name, numbers, beast.about, danger, fair))
    console.say_grid("The bestiary", ("Entry", "Numbers", "About", "Danger", "How many"), rows)


@program.command(epilog="Example: djinn restore roof")
@save_argument
def restore(save: str) -> None:
    """Put a save's backup in its place, and keep the file that it replaces."""
    kept: Path | None = SaveFile(folder.find(save)).restore_backup()
    console.say("Restored from the backup." + (f" The old file is now {kept}." if kept else ""))


@program.command(epilog='Example, for ~/.bashrc: eval "$(djinn completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion(shell: str) -> None:
    """Print the script that turns on completion in a shell."""
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(program, {}, "djinn", "_DJINN_COMPLETE").source())

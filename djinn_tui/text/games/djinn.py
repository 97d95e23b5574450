"""Man, Djinn & Dragon in words."""

from typing import ClassVar

from djinn_rules.core.refusal import listing, plural
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.djinn.chances import attack_scores, skill_test
from djinn_rules.djinn.model import BUDGETS, ELEMENTS, Character, DjinnTable
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.contest_wording import WORDINGS
from djinn_tui.commands.verbs.djinn import Attack, ConflictTest, SkillTest
from djinn_tui.commands.verbs.improvising import TryStunt
from djinn_tui.commands.verbs.table import Next
from djinn_tui.session.session import Session
from djinn_tui.text.games.game_view import GameView, wear_in_words
from djinn_tui.text.markup.keys import key
from djinn_tui.text.markup.spans import Line, short

HOW_TO_PLAY = (
    (
        "Elements",
        "Fire attacks, Sand dodges, Stone endures, Glass is quick to act, and Wish works "
        "wonders. Each runs from 1 to 5.",
    ),
    (
        "Dice",
        "A white die must come under your own element, and a red die above your opponent's.",
    ),
    ("Turns", "The white die plus Glass sets the order. Everyone has one turn a round."),
    (
        "An attack",
        "White under your Fire and red above their Sand. If both do it, another red above "
        "their Stone gives a Hit. Three Hits put a Djinn out, and two a man.",
    ),
    (
        "A wish",
        "Once a story, on <w>. A selfless blessing needs white under Wish. A selfish curse also "
        "needs red above it, and comes back-handed if only one die does it.",
    ),
    ("After", "Hits go when the encounter ends. A story's end earns a point for an element."),
    (
        "In the app",
        "<space> does whatever the prompt names, and rolls for you. To use real dice, type them. "
        "<u> takes anything back, and every step is saved.",
    ),
)
HINTS = {
    "djinn": "12 points over five elements, three Hits, and one wish a story.",
    "man": "Any human: 9 points over four elements, and two Hits.",
    "dragon": "House rule: any creature, with no budget and its own Hits and actions.",
    "fire": "Force and fury. An attack needs the white die under it.",
    "sand": "Speed and guile. An attacker's red die must beat it.",
    "stone": "Grit and staying power. A second red die must beat it.",
    "glass": "Insight and craft. It adds to initiative.",
    "wish": "Raw magic. High is best for blessings, middling for curses.",
    "limit": "The Hits that put it out.",
    "actions": "Attacks in each turn.",
}
STARTS = {
    "djinn": {"fire": 4, "sand": 2, "stone": 2, "glass": 1, "wish": 3},
    "man": {"fire": 3, "sand": 2, "stone": 2, "glass": 2},
    "dragon": {"fire": 4, "sand": 2, "stone": 2, "glass": 2},
}

TOKEN, WISH = "◆ Wish Token (spent)", "★ wish"


def _white_die(table: DjinnTable, who: Character, element: Stat, wear: int = 0) -> str:
    hopeless = (
        "" if skill_test(table, who, element, wear) else f"no die is under {element.title()} 1"
    )
    return ", so ".join(filter(None, (wear_in_words(wear), hopeless)))


class DjinnView(GameView[DjinnTable, Character]):
    """How Man, Djinn & Dragon shows its characters and words its prompts."""

    game = DjinnTable.game
    spoken_marks: ClassVar = {TOKEN: "holds the Wish Token (spent)", WISH: "has a wish"}
    blow = "Hit"
    pitch = "Djinn and dragons, in turns, with a white die, a red die and wishes."
    how_to_play = HOW_TO_PLAY
    hints = HINTS
    starts = STARTS
    essentials = ("limit", "actions")

    def points_left(self, who: Character, was: Character | None) -> int | None:
        if was is None:
            budget = BUDGETS.get(who.kind)
        else:
            budget = was.experience + sum(was.stats.values()) if was.experience else None
        return None if budget is None else budget - sum(who.stats.values())

    def gear(self, who: Character) -> list[str]:
        return [plural(who.actions, "action")] if who.actions > 1 else []

    def marks(self, table: DjinnTable, who: Character, secrets: bool) -> list[Line]:
        parts: list[Line] = []
        if table.wish_token == who.id:
            parts.append([(TOKEN, "token")])
        elif who.kind == "djinn" and (secrets or who.side == HEROES):
            parts.append([(WISH, "accent")] if table.has_wish(who) else [("wish spent", "dim")])
        if who.experience and secrets:
            parts.append([(f"{plural(who.experience, 'point')} to spend", "good")])
        return parts

    def stat_line(
        self, table: DjinnTable, who: Character, stat: Stat, foe: Character | None
    ) -> Line:
        score = who.element(stat)
        return [(str(score or "-"), "" if score == who.stats.get(stat, 0) else "accent bold")]

    def heading(self, table: DjinnTable) -> tuple[str, str]:
        harm = f"{WORDINGS[table.manner].unit.title()}s" if table.manner in WORDINGS else "Hits"
        return "   ", " ".join(map(str.title, ELEMENTS)) + f"  {harm}"

    def columns(self, table: DjinnTable, who: Character) -> tuple[Line, Line]:
        scores: Line = []
        for element in ELEMENTS:
            ((score, role),) = self.stat_line(table, who, element, None)
            scores.append((f"{score:^{len(element)}} ", role))
        return [(f"{who.initiative or '':>2} ", "dim")], [*scores, (" ", "")]

    def announce(self, table: DjinnTable, command: Command) -> tuple[Line, Line] | None:
        if isinstance(command, Next) and table.actor:
            return [(f"{short(table.actor.name, 32)} passes", "bold")], []
        if not isinstance(command, Attack):
            return None
        who, foe = command.who, command.aim(table)
        tries = WORDINGS[table.manner].tries if table.manner in WORDINGS else "attacks"
        under = "under" if table.rules.under == "strict" else "at or under"
        power, dodge, tough = (
            f"{element.title()} {score}"
            for element, score in zip(table.elements, attack_scores(table, who, foe), strict=True)
        )
        nth = ""
        if who.actions > 1:
            nth = f" (action {who.actions - table.actions_left + 1} of {who.actions})"
        deed = f"{short(who.name, 28)} {tries} {short(foe.name, 28)}"
        needs = f"white {under} {power}, red above {dodge}, then red above {tough}"
        return [(deed, "bold"), (nth, "dim")], [(needs, "")]

    def hindrance(self, table: DjinnTable, command: Command) -> str:
        match command:
            case Attack(who=who):
                return _white_die(table, who, table.elements[0])
            case SkillTest(who=Character() as who) | ConflictTest(who=who):
                return _white_die(table, who, command.element)
            case TryStunt(who=Character() as who, stunt=stunt):
                return _white_die(table, who, stunt.stat, stunt.wear(who))
        return ""

    def aside(self, table: DjinnTable, session: Session) -> Line:
        if session.decision and session.decision.matter == "effect":
            return [
                ("Press ", "dim"),
                (key("g"), "key"),
                (" for a ready effect of the wish.", "dim"),
            ]
        rich = [who.name for who in table.characters if who.experience and not table.running]
        return (
            [(f"{listing(rich, most=3)} can spend experience: press {key('e')}.", "good")]
            if rich
            else []
        )

    def table_fields(self, table: DjinnTable) -> dict[str, object]:
        holder = table.by_id.get(table.wish_token)
        return {
            "turn": table.actor.name if table.actor else None,
            "order": [who.name for who in table.order],
            "wish_token": holder.name if holder else None,
        }

    def character_fields(self, table: DjinnTable, who: Character) -> dict[str, object]:
        return {
            "hits": who.hits,
            "wish_spent": who.wish_spent,
            "experience": who.experience,
            "actions": who.actions,
        }

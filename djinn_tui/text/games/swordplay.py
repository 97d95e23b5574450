"""Arabian Nights in words."""

from collections.abc import Sequence
from fractions import Fraction

from djinn_rules.core.play import Play
from djinn_rules.core.refusal import listing
from djinn_rules.core.table import HEROES
from djinn_rules.core.values import Stat
from djinn_rules.core.verdict import winner_of
from djinn_rules.swordplay import blows, chances, rolls, scratches, sorcery, stunts
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import RANKS, RECOVERY, Fighter, SwordTable
from djinn_tui.commands.language.command import Command
from djinn_tui.commands.verbs.contest_wording import WORDINGS
from djinn_tui.commands.verbs.house import Cast
from djinn_tui.commands.verbs.improvising import TryStunt
from djinn_tui.commands.verbs.swordplay import Attack, ChooseFate, Harry, Start
from djinn_tui.session.session import Session
from djinn_tui.text.games.game_view import GameView, wear_in_words
from djinn_tui.text.markup.spans import Line, joined, percent, short
from djinn_tui.text.markup.styles import Style

HOW_TO_PLAY = (
    ("A roll", "The lower of two dice, plus a characteristic. The higher total wins a contest."),
    (
        "A round",
        "Everyone has one attack, in any order. An exchange is a contest of Skill and then one "
        "of Strength. Whoever wins both gives the other a scratch.",
    ),
    (
        "Scratches",
        "The second one defeats. But six rounds without being attacked clear them, and the "
        "timer beside a name counts those rounds down.",
    ),
    ("Running", "<f> always gets a fighter away to recover, at the risk of a parting blow."),
    (
        "Defeat",
        "The victor rolls Skill. 4 or less slays and 5 or 6 wounds. On 7 or more the victor "
        "chooses, so only masters can be sure of mercy.",
    ),
    ("Armour", "It costs 1 of Skill and Grace, and takes one defeating scratch."),
    (
        "In the app",
        "<space> does whatever the prompt names, and rolls for you. To use real dice, type them. "
        "<u> takes anything back, and every step is saved.",
    ),
)
HINTS = {
    "hero": "Ranks run from 1 to 7. A typical person has 2, and humans stop at 6.",
    "foe": "A person on the other side. Two scratches defeat them.",
    "monster": "House rule: a creature with its own limit of scratches.",
    "army": "House rule: one fighter, whose commander's Wisdom serves as Skill.",
    "ship": "House rule: one fighter, with its captain's Skill, a hull and a speed.",
    "strength": "Turns an opening into a scratch, and wards one off.",
    "skill": "Wins the opening in an exchange. Masters choose a foe's fate.",
    "grace": "Dodges arrows and parting blows.",
    "wisdom": "Sees through tricks, and resists them.",
    "bearing": "Presence, charm and a straight face.",
    "sorcery": "A gift for the uncanny.",
    "limit": "The scratches that defeat it.",
    "weapon": "Bare hands: −2 Skill, but +2 on the defeat table. A bow caps Skill at 3.",
    "armour": "−1 to Skill and Grace. Sound armour takes one defeating scratch.",
    "mounted": "House rule: +1 Strength against those on foot, until scratched.",
    "spells": "House rule: spells that the app may cast for them, such as: bolt, veil.",
}
USUAL = {"strength": 3, "skill": 3, "grace": 3}
STARTS = {str(kind): USUAL for kind in KINDS} | {"hero": {"strength": 4, "skill": 4, "grace": 3}}
DEFEAT_ROWS = {"slain": "4 or less", "wounded": "5 or 6", "spectacular": "7 or more"}
ONE_A_ROUND = "one scratch a round"


def _title(stat: Stat) -> str:
    return "Str" if stat == "strength" else stat.title()


def _out_of_reach(table: SwordTable, who: Fighter, foe: Fighter) -> str:
    """Why no blow of `who` can scratch `foe`, if none can."""
    if not table.scratchable(foe):
        return ONE_A_ROUND
    if chances.blow(table, who, foe).gives:
        return ""
    first, second = table.contests
    return _outclassed(second if chances.first_contest(table, who, foe).gives else first)


def _outclassed(stat: Stat) -> str:
    return f"no roll makes up the gap in {stat.title()}"


class SwordView(GameView[SwordTable, Fighter]):
    """How Arabian Nights shows its fighters and words its prompts."""

    game = SwordTable.game
    blow = "scratch"
    pitch = "Swashbuckling duels, where scratches fade and masters choose your fate."
    how_to_play = HOW_TO_PLAY
    hints = HINTS
    starts = STARTS
    essentials = ("weapon", "armour", "limit")

    def stat_name(self, kind: str, stat: Stat) -> str:
        own = (
            pair for name, other in KINDS.items() if name == kind for pair in other.aliases.items()
        )
        return next((word for word, serves in own if serves == stat), stat).title()

    def rank_name(self, value: int) -> str:
        return RANKS[value - 1]

    def points_left(self, who: Fighter, was: Fighter | None) -> None:
        return None

    def room(self, who: Fighter) -> int:
        """Armour is worth one more, and still shows once it has taken it."""
        took_one = who.armour == "damaged" and who.scratches >= who.limit
        return who.limit + 1 if who.armour == "sound" or took_one else who.limit

    def gear(self, who: Fighter) -> list[str]:
        return [
            *([who.kind] if who.kind in ("army", "ship") else []),
            *([who.weapon] if who.weapon != "sword" else []),
            *({"sound": ["armour"], "damaged": ["armour damaged"]}.get(who.armour, [])),
            *(["mounted"] if who.mounted else []),
            *([f"casts {', '.join(spell.name for spell in who.spells)}"] if who.spells else []),
        ]

    def marks(self, table: SwordTable, who: Fighter, secrets: bool) -> list[Line]:
        flags: dict[str, object] = {"in hiding": who.hiding}
        if secrets or who.side == HEROES:  # What a foe means to do is the Sultan's to know.
            flags |= {"will flee": who.fleeing, "has an opening": who.opening}
        return [[(word, "brass")] for word, held in flags.items() if held]

    def stat_line(self, table: SwordTable, who: Fighter, stat: Stat, foe: Fighter | None) -> Line:
        line: Line = [(str(rolls.rank(who, stat)), "bold")]
        for cause, amount in rolls.modifiers(table, who, stat, foe):
            change = f" {amount:+}".replace("-", "−")
            line.append((f"{change} {short(cause, 12)}", "good" if amount > 0 else "bad"))
        return line

    def heading(self, table: SwordTable) -> tuple[str, str]:
        return "", " ".join(map(_title, table.contests))

    def columns(self, table: SwordTable, who: Fighter) -> tuple[Line, Line]:
        """The two ranks of an exchange as they count now. A bonus has a note of its own."""
        scores: Line = []
        for stat in table.contests:
            score = rolls.added(table, who.without_bonus(), stat)
            style: Style = "" if score == rolls.rank(who, stat) else "accent bold"
            scores.append((f"{score:^{len(_title(stat))}} ", style))
        return [], [*scores, (" ", "")]

    def locked(self, who: Fighter, foe: Fighter) -> bool:
        return foe.target == who.id

    def restarted(self, table: SwordTable, who: Fighter) -> bool:
        return table.running and who.recovers_after_round == table.round + RECOVERY

    def card_stats(self, table: SwordTable) -> Sequence[Stat]:
        return (*table.contests, "grace") if table.battle else table.contests

    def announce(self, table: SwordTable, command: Command) -> tuple[Line, Line] | None:
        match command:
            case Start(contests=None) if not table.battle:
                return [(f"Start the {table.manner}", "bold")], []
            case Attack(who=who):
                foe = command.aim(table)
                tries = WORDINGS[table.manner].tries if table.manner in WORDINGS else "v"
                tries = "shoots at" if table.shoots(who) else tries
                answered = table.shoots(who) or blows.is_mutual(table, who, foe)
                deed = f"{short(who.name, 28)} {tries} {short(foe.name, 28)}"
                return [(deed, "bold"), ("" if answered else " (one-sided)", "dim")], []
            case Harry(who=who, foe=foe):
                why = _out_of_reach(table, who, foe) or "no scratch is possible"
                deed = f"{short(who.name)} harries {short(foe.name)}"
                return [(deed, "bold"), (f" (no dice: {why})", "dim")], []
            case Cast(who=who, spell=spell, target=Fighter() as target):
                return [(f"{short(who.name)} casts {spell} on {short(target.name)}", "bold")], []
            case ChooseFate() if (victor := table.by_id.get(table.victor)) and (
                loser := table.defeated
            ):
                return [(f"{short(victor.name)} decides {short(loser.name)}'s fate", "bold")], []
        return None

    def hindrance(self, table: SwordTable, command: Command) -> str:
        match command:
            case Attack(who=who):
                return _out_of_reach(table, who, command.aim(table))
            case TryStunt(who=Fighter() as who, foe=Fighter() as foe, stunt=stunt):
                wear = stunt.wear(who)
                if stunt.prize == "harm" and not table.scratchable(foe):
                    return ONE_A_ROUND
                if not chances.contest(table, who, stunt.stat, foe, stunt.against, -wear):
                    return wear_in_words(wear) or _outclassed(stunt.stat)
                if not stunts.chance(table, who, foe, stunt):
                    return _outclassed(table.contests[1])
                return wear_in_words(wear)
            case Cast(who=who):
                spell, target = command.aimed(Play(table))
                if spell.effect == "scratch" and not table.scratchable(target):
                    return ONE_A_ROUND
                works = chances.spell(table, who, spell, target).gives
                return wear_in_words(sorcery.wear(who, spell)) or (
                    "" if works else _outclassed("sorcery")
                )
        return ""

    def aside(self, table: SwordTable, session: Session) -> Line:
        owed = session.die.owed if session.die else None
        if owed and owed.need.goal == "defeat":
            rows: list[Line] = [
                [(f"{total} ", "dim"), (row, "")] for row, total in DEFEAT_ROWS.items()
            ]
            return [("Die + Skill: ", "dim"), *joined(rows)]
        pair = [who.id for who in (session.next.who, session.next.whom) if who]
        due = (who for who in table.in_order if table.is_up(who) and who.id not in pair)
        idle = [short(who.name, 16) for who in due]
        if not idle or not table.running or table.defeated or winner_of(table):
            return []
        return [(f"Yet to {'attack' if table.battle else 'go'}: {listing(idle, most=4)}", "dim")]

    def mortal_danger(self, table: SwordTable, who: Fighter, foe: Fighter) -> Fraction:
        if not table.battle:
            return Fraction(0)
        rows = scratches.defeat_table(table, foe, who)
        if foe.temperament == "impious" and not scratches.spared(table, who):
            return rows["slain"] + rows["spectacular"]
        return rows["slain"]

    def stakes(self, table: SwordTable, who: Fighter, foe: Fighter) -> Line:
        for victor, loser in ((who, foe), (foe, who)):
            if table.battle and loser.scratches + 1 >= loser.limit and not table.armoured(loser):
                rows = scratches.defeat_table(table, victor, loser).items()
                odds = joined([(f"{row} ", "dim"), (percent(p), "accent")] for row, p in rows)
                return [(f"If {short(loser.name, 16)} falls: ", "dim"), *odds]
        return []

    def table_fields(self, table: SwordTable) -> dict[str, object]:
        return {"turn": None, "order": [], "wish_token": None}

    def character_fields(self, table: SwordTable, who: Fighter) -> dict[str, object]:
        return {
            "scratches": who.scratches,
            "recovers_after_round": who.recovers_after_round,
            "rounds_to_recover": table.rounds_to_recover(who),
            "weapon": who.weapon,
            "armour": who.armour,
            "mounted": who.mounted,
            "hiding": who.hiding,
        }

"""Characters and timers in words, for the screens, the command line and the chronicle."""

from typing import Any

from djinn_rules import timers
from djinn_rules.djinn.model import Character, DjinnTable
from djinn_rules.refusal import plural
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import RECOVERY, Fighter, SwordTable
from djinn_rules.table import HEROES, Condition, Table
from djinn_tui.ink import Line, bar, joined, short

MEANINGS = {
    "fire": "Force and fury. An attack needs the white die under it.",
    "sand": "Speed and guile. An attacker's red die must beat it.",
    "stone": "Grit and staying power. A second red die must beat it.",
    "glass": "Insight and craft. It adds to initiative.",
    "wish": "Raw magic. High is best for blessings, middling for curses.",
    "strength": "Turns an opening into a scratch, and wards one off.",
    "skill": "Wins the opening in an exchange. Masters choose a foe's fate.",
    "grace": "Dodges arrows and parting blows.",
    "wisdom": "Sees through tricks, and resists them.",
    "bearing": "Presence, charm and a straight face.",
    "sorcery": "A gift for the uncanny.",
}


def heading(table: Table[Any]) -> str:
    when = f"Round {table.round}" if table.running else "Between encounters"
    if not table.running and len(table.standing_sides) > 1:
        when = "Ready to start"
    return f"Story {table.story} · {when}"


def state_of(who: Character | Fighter) -> str:
    return who.state if isinstance(who, Fighter) else who.status


def stat_name(kind: str, stat: str) -> str:
    own = KINDS[kind].aliases if kind in KINDS else {}
    return next((word for word, serves in own.items() if serves == stat), stat).title()


def stats_in_words(who: Character | Fighter) -> str:
    return ", ".join(f"{stat_name(who.kind, stat)} {n}" for stat, n in who.stats.items())


def harm_in_words(who: Character | Fighter) -> str:
    return plural(who.harm, "Hit" if isinstance(who, Character) else "scratch")


def gear(who: Character | Fighter) -> list[str]:
    """What sets a character apart from a plain one."""
    if isinstance(who, Character):
        return [plural(who.actions, "action")] if who.actions > 1 else []
    return [
        *([who.kind] if who.kind in ("army", "ship") else []),
        *([who.weapon] if who.weapon != "sword" else []),
        *({"sound": ["armour"], "damaged": ["armour damaged"]}.get(who.armour, [])),
        *(["mounted"] if who.mounted else []),
        *([f"casts {', '.join(spell.name for spell in who.spells)}"] if who.spells else []),
    ]


def pips(who: Character | Fighter, show_limit: bool = True) -> Line:
    """One pip for each blow that can be taken, sound armour's included."""
    room = who.limit + (isinstance(who, Fighter) and who.armour != "none")
    if isinstance(who, Fighter) and who.armour == "damaged" and who.scratches < who.limit:
        room = who.limit
    room = max(room, who.harm) if show_limit else who.harm
    if room > 8:
        return [(str(who.harm), "bad" if who.harm else "dim"), (f"/{room}" * show_limit, "dim")]
    return [("●" * who.harm, "bad"), ("○" * (room - who.harm), "dim")]


def recovery(table: Table[Any], who: Fighter, when: str = " after round ") -> Line:
    if who.recovers_after_round is None:
        return []
    left = who.recovers_after_round + 1 - table.round
    restarted = " ↻" * (left > RECOVERY)  # Attacked in this very round.
    ends = f"{when}{who.recovers_after_round}"
    return [*bar(min(1, left / RECOVERY), RECOVERY), (ends, "accent"), (restarted, "brass")]


def condition_in_words(held: Condition, numbers: bool = True) -> str:
    shifts = f" ({timers.shifts_in_words(held.shifts)})" if held.shifts and numbers else ""
    until = "" if held.ends_after_round is None else f" to round {held.ends_after_round}"
    return f"{held.name}{shifts}{until}"


def countdowns(table: Table[Any]) -> list[Line]:
    lines = []
    for timer in sorted(table.countdowns, key=lambda timer: timer.ends_after_round):
        left = timer.ends_after_round + 1 - max(1, table.round)
        when = f" after round {timer.ends_after_round} ({max(left, 1)} left)"
        lines.append([(timer.name, "brass"), (when + " hidden" * timer.hidden, "dim")])
    return lines


def notes(
    table: Any, who: Character | Fighter, secrets: bool = True, with_gear: bool = True
) -> Line:
    """How a character stands, beyond their numbers. The players' view has no `secrets`."""
    parts: list[Line] = []
    if who.status != "fighting":
        bested = who.status == "disarmed" and not table.battle
        parts.append(
            [
                (
                    "bested" if bested else state_of(who),
                    "brass" if who.status in ("away", "yielded") else "bad",
                )
            ]
        )
    if isinstance(who, Character):
        parts += _djinn_notes(table, who, secrets)
    else:
        parts += _sword_notes(table, who, secrets)
    parts += [[(condition_in_words(held, secrets), "accent")] for held in who.conditions]
    if secrets:
        parts += [[(word, "dim")] for word in gear(who) if with_gear]
        parts.insert(0, [("hidden", "brass italic")] if who.hidden else [])
        parts.append([(f"app: {who.temperament}", "dim")] if who.auto else [])
    return joined(parts)


def _djinn_notes(table: DjinnTable, who: Character, secrets: bool) -> list[Line]:
    parts: list[Line] = []
    if table.wish_token == who.id:
        parts.append([("◆ Wish Token", "token")])
    elif who.kind == "djinn" and (secrets or who.side == HEROES):
        parts.append([("★ wish", "accent")] if table.has_wish(who) else [("wish spent", "dim")])
    if who.experience and secrets:
        parts.append([(f"{plural(who.experience, 'point')} to spend", "good")])
    if foe := table.by_id.get(who.target):
        parts.append([(f"targets {short(foe.name, 16)}", "dim")])
    return parts


def _sword_notes(table: SwordTable, who: Fighter, secrets: bool) -> list[Line]:
    flags: dict[str, object] = {"in hiding": who.hiding}
    if secrets or who.side == HEROES:  # What a foe means to do is the Sultan's to know.
        flags |= {"will flee": who.fleeing, "has an opening": who.opening}
    parts: list[Line] = [[(word, "brass")] for word, held in flags.items() if held]
    if foe := table.by_id.get(who.target):
        parts.append([(f"faces {short(foe.name, 16)}", "")])
    return parts


def describe(table: Table[Any], who: Character | Fighter) -> str:
    """One character as a sentence, which suits a screen reader."""
    parts = [f"{who.name} ({who.kind}, {who.side}): {stats_in_words(who)}"]
    parts.append(f"{harm_in_words(who)} of {who.limit}")
    if isinstance(who, Fighter) and who.recovers_after_round is not None:
        parts.append(f"recovers after round {who.recovers_after_round}")
    words = "".join(text for text, _ in notes(table, who))
    for sign, word in (("◆ ", "holds the "), ("★ ", "has a "), (" · ", "; ")):
        words = words.replace(sign, word)
    return "; ".join(filter(None, (*parts, words))) + "."

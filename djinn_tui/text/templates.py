"""The sentence for each sort of fact."""

from djinn_rules.core.facts import Event, Fact
from djinn_tui.commands.contest_wording import WORDINGS, Wording
from djinn_tui.text.styles import Style

WISH = "{who} takes the Wish Token for a {text}: {rolls}."
WISH_ENDS = {"granted": "Granted!", "back-handed": "Granted, but back-handed.", "": "It fails."}
BLOW = {
    "tie": " A tie.",
    "parried": " No opening.",
    "held": " No scratch.",
    "spared": " One scratch a round is the most (table rule gang).",
}


def _feat(attempt: str, yes: str, no: str) -> dict[str, str]:
    return {"success": f"{attempt} {{rolls}}. {yes}".rstrip(), "": f"{attempt} {{rolls}}. {no}"}


def _blow(opening: str) -> dict[str, str]:
    return {how: f"{opening} {{rolls}}.{end}" for how, end in (BLOW | {"": ""}).items()}


# A turning point that an amendment adds, and the same taken away.
POINTS = {
    "hit": ("takes a Hit", "is spared a Hit"),
    "out": ("is out", "is not put out"),
    "scratch": ("is scratched", "is spared a scratch"),
    "armour-damaged": ("has armour damaged", "keeps sound armour"),
    "unhorsed": ("is unhorsed", "is not unhorsed"),
    "spectacular": ("is spectacularly defeated", "is not spectacularly defeated"),
    "fate": ("is {text}", "is not {text}"),
    "recover": ("recovers", "does not recover"),
    "flee": ("gets away", "does not get away"),
    "caught": ("is caught", "is not caught"),
    "yield": ("yields", "does not yield"),
    "wish": ("has a wish {text}", "has no wish {text}"),
    "test": ("has a {text} in a test", "has no {text} in a test"),
    "contest": ("has a {text} in a contest", "has no {text} in a contest"),
    "add": ("joins", "does not join"),
    "remove": ("leaves", "does not leave"),
}


def _amended(points: dict[str, tuple[str, str]]) -> dict[str, str]:
    sayings = {
        "": "Amended, and nothing else comes out differently.",
        "timer": "{who} now has {count} left to recover.",
        "turn": "It is now {who}'s turn, not {whom}'s.",
        "round": "It is now round {number}.",
        "chosen": "A fate is now owed, so this is put in: {text}. It can be amended in turn.",
        "skipped": "Left out, as it can no longer stand: {text}",
        "rolled": "More dice were rolled for: {text}",
    }
    for event, (now, no_longer) in points.items():
        sayings[event] = f"{{who}} {now}."
        sayings[f"{event} instead"] = f"{{who}} {now}, not {{whom}}."
        sayings[f"{event} no longer"] = f"{{who}} {no_longer}."
    return sayings


# By event, and then by outcome if that matters, with "" for any other.
SAYINGS: dict[Event, str | dict[str, str]] = {
    "add": "{who} joins the {text}.",
    "remove": "{who} leaves the table.",
    "set": "The Sultan sets {who}: {text}.",
    "rule": "From now on, {text}.",
    "start": "The encounter begins{(outcome)}.",
    "cast-list": "",
    "round": "Round {number} begins.",
    "end": {"won": "The encounter ends in victory for the {text}."}
    | {"": "The encounter ends undecided."},
    "cleared": "Cleared away: {text}.",
    "end-story": {"tale": "", "": "Story {number} ends."},
    "note": "Note: {text}",
    "reword": "An old note is changed.",
    "roll": "Rolled {text}: {outcome}.",
    "thread": {"struck": "A thread closes: {text}", "": "A thread opens: {text}"},
    "person": {"struck": "Out of the story: {text}", "": "Someone to remember: {text}"},
    "warning": "{who:}{text}",
    "unused": "Dice left over and ignored: {text}.",
    "target": "{who} turns to {whom}.",
    "flee": "{who} gets away.",
    "return": "{who} returns to the fight.",
    "yield": "{who} yields.",
    "scene": "The scene: {text}.",
    "reason": {"riddle": "A riddle contest. {text}", "race": "A race. {text}", "": "{text}"},
    "condition": "{who} is under {text}{(outcome)}{until}.",
    "condition-ends": "{text} wears off {who}.",
    "countdown": "Countdown: {text}, when round {number} ends.",
    "countdown-ends": "Time is up: {text}!",
    "cancel": "Countdown stopped: {text}.",
    "prepare": "Prepared: {text}, with {characters}.",
    "bring": "To the table: {text}.",
    "discard": "Discarded: {text}.",
    "hand": "The app plays {who}, who is {text}.",
    "take-back": "{who} is back in a player's hands.",
    "why": "{who} {text}.",
    "stalemate": {"waiting": "Nothing can happen until someone returns or comes out of hiding."}
    | {"nearly": "As good as a stalemate: thousands of rolls have changed nothing."}
    | {"": "A stalemate: as things stand, nobody can harm anybody."},
    "stopped": "Stopped by hand.",
    "oracle": "{text:}The oracle {rolls} says {outcome}.",
    "draw": {
        "idea": "An idea: {text}",
        "motive": "A motive: {text}",
        "event": "The unexpected! {text}",
        "thread": "From your threads: {text}",
        "person": "From your people: {text}",
        "": "From the {outcome} table: {text}",
    },
    "flavour": "{text}",
    "kept": "{who} is in your bestiary{(text)}.",
    "tale": "The tale begins: {text}.",
    "tale-scene": "{text}",
    "tale-text": "{text}",
    "tale-choice": "You choose: {text}.",
    "tale-thing": {
        "setback": "A setback: {text}.",
        "mended": "Put right: {text}.",
        "spent": "Gone: {text}.",
        "cost": "Too much has gone wrong for a triumph: {text}.",
        "kept": "Yours to keep: {text}.",
        "": "Gained: {text}.",
    },
    "tale-list": "",
    "tale-ending": {
        "triumph": "{text} ends in triumph.",
        "bittersweet": "{text} comes to a bittersweet end.",
        "ruin": "{text} ends in ruin.",
        "": "{text} is left unfinished.",
    },
    "test": {
        "hit": "{who} tests {text}: {rolls}. Success.",
        "": "{who} tests {text}: {rolls}. Failure.",
    },
    "contest": {
        "hit": "{who} against {whom}: {rolls}. Success.",
        "miss": "{who} against {whom}: {rolls}. Failure.",
        "win": "{who} against {whom}: {rolls}. {who} wins.",
        "lose": "{who} against {whom}: {rolls}. {whom} wins.",
        "": "{who} against {whom}: {rolls}. A tie.",
    },
    "attack": "{who} → {whom}: {rolls}.",
    "initiative": "{who} rolls initiative: {rolls}.",
    "pass": "{who} passes.",
    "hit": "{who} takes a Hit ({number} in all).",
    "out": "{who} is out!",
    "wish": {how: f"{WISH} {end}" for how, end in WISH_ENDS.items()},
    "raise": "{who} raises {text} to {number}.",
    "experience": "{who} gains a point of experience.",
    "healed-hit": "A wish heals one of {who}'s Hits.",
    "exchange": _blow("{who} v {whom}{(text)}:"),
    "shot": _blow("{who} shoots at {whom}:"),
    "parting-blow": _blow("{who} aims a parting blow at {whom}:"),
    "scratch": "{who} is scratched ({number} in all).",
    "armour-damaged": "{who}'s armour gives way, and takes the blow.",
    "unhorsed": "{who} is unhorsed.",
    "defeat": "{who} defeats {whom}. Defeat table: {rolls}.",
    "spectacular": "{who} is spectacularly defeated!",
    "fate": {
        "spared": "{who} is {text}, since heroes do not die here (table rule heroes-die).",
        "": "{who} is {text}.",
    },
    "recover": "{who} recovers, and the scratches fade.",
    "restart": "{who}'s recovery starts over.",
    "idle": "The round ended with no attack from {text}.",
    "will-flee": "{who} will flee when next able.",
    "no-mercy": "{who} shows no mercy, and {whom} is back in the fight.",
    "equip": "{who} now has {text}.",
    "repair": "{who}'s armour is repaired.",
    "heal": "{who} is healed.",
    "mount": "{who} takes to horseback.",
    "dismount": "{who} dismounts.",
    "study": _feat("{who} studies {whom}:", "A weak spot!", "No weak spot shows."),
    "hide": _feat("{who} slips from {whom}'s sight:", "Hidden.", "Spotted."),
    "sneak": _feat("{who} sneaks up on {whom}:", "The next attack goes unanswered.", "Spotted."),
    "lie": _feat("{who} spins {whom} a tale:", "It is believed.", "It is not believed."),
    "spell": _feat("{who} casts {text} on {whom}:", "It works.", "It fails."),
    "backlash": "The spell lashes back at {who}.",
    "bound": "{who} loses the attack of round {number}.",
    "bench": "{who} goes to the bench.",
    "enter": "{who} comes on from the bench.",
    "retime": "{who:}{text} has {count} left.",
    "press-on": "With no rest, the heroes press on: {text}.",
    "timer": {"restart": "{who}'s recovery starts over.", "": "{who} has {count} left to recover."},
    "chase": _feat("{who} chases {whom}:", "", "No luck."),
    "caught": "{who} is caught, and back in the fight.",
    "harry": {
        "spared": "{who} harries {whom}: one scratch a round (table rule gang).",
        "": "{who} harries {whom}, with no hope of a scratch.",
    },
    "ruled": {
        "parting-blow": "That would defeat {who}, but not in flight (table rule parting-blow).",
        "": "{who} takes no second scratch this round (table rule gang).",
    },
    "amended": _amended(POINTS),
    "mended": "One of {who}'s scratches closes.",
}

ROLES: dict[Style, str] = {
    "bad": "hit out scratch armour-damaged unhorsed fate spectacular backlash no-mercy caught",
    "good": "recover heal healed-hit mended repair experience raise condition-ends",
    "brass": "start end end-story scene countdown-ends stalemate warning press-on ruled idle "
    "unused",
    "dim": "round pass restart cleared stopped why harry bench reword",
    "brass bold": "tale tale-scene tale-ending",
    "accent": "tale-choice tale-thing",
    "italic": "flavour reason note",
}
ROLE_OF = {event: role for role, events in ROLES.items() for event in events.split()}


def _in_other_words(words: Wording) -> dict[Event, str | dict[str, str]]:
    tries, loses = f"{{who}} {words.tries} {{whom}}: {{rolls}}.", f"{{who}} {words.loses}"
    ends = {
        "tie": " A tie.",
        "spared": f" One {words.unit} a round is the most (table rule gang).",
        "scratch": "",
    }
    return {
        "attack": tries,
        "exchange": {how: tries + end for how, end in (ends | {"": f" {words.fails}"}).items()},
        "hit": f"{loses} ({{number}} in all).",
        "scratch": f"{loses} ({{number}} in all).",
        "out": f"{{who}} {words.out}!",
        "recover": f"{{who}} {words.rallies}.",
        "healed-hit": f"By a wish, {{who}} {words.rallies}.",
        "idle": "The round ended with no move from {text}.",
        "harry": f"{{who}} {words.tries} {{whom}}, with nothing to gain this round.",
        "amended": _amended(
            POINTS | dict.fromkeys(("hit", "scratch"), (words.loses, f"is spared a {words.unit}"))
        ),
    }


OTHER_WORDS = {manner: _in_other_words(words) for manner, words in WORDINGS.items()}


def saying_for(fact: Fact) -> str:
    saying = OTHER_WORDS.get(fact.manner, {}).get(fact.event, SAYINGS[fact.event])
    return saying if isinstance(saying, str) else saying.get(fact.outcome, saying[""])

"""How each sort of fact is told: its sentence, its Lonelog form and its style."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from djinn_rules.core.events import Event
from djinn_rules.core.facts import Fact, Outcome
from djinn_tui.commands.verbs.contest_wording import WORDINGS, Wording
from djinn_tui.text.log import amendments
from djinn_tui.text.log.rolls import contests, was_seen
from djinn_tui.text.markup.styles import Style

# One sentence, or one for each outcome with "" for any other. `narration` fills in the braces.
Sentences = str | Mapping[Outcome, str]


class LonelogAction(NamedTuple):
    """A roll, which Lonelog writes as an action in these words, and then its dice."""

    action: str


class Template(NamedTuple):
    """All that the log and the chronicle need in order to tell of one event."""

    words: Sentences
    # A result follows from a deed, the journal is the player's own, and the untold is housekeeping.
    lonelog: LonelogAction | Literal["result", "journal", "untold"]
    style: Style = ""


WISH = "{who} takes the Wish Token for a {text}{: rolls}."
WISH_WORDS: Sentences = {
    "granted": f"{WISH} Granted!",
    "back-handed": f"{WISH} Granted, but back-handed.",
    "": f"{WISH} It fails.",
}
STUNTS = {
    "harm": "tries a stunt to harm",
    "stall": "tries a stunt to stall",
    "dialogue": "pauses for dialogue with",
}
SOURCES = {
    "idea": "An idea:",
    "motive": "A motive:",
    "event": "The unexpected!",
    "thread": "From your threads:",
    "person": "From your people:",
}


def _feat(attempt: str, yes: str, no: str) -> Sentences:
    rolled = f"{attempt}{{: rolls}}."
    return {
        "success": f"{rolled} {yes}".rstrip(),
        "held": f"{rolled} It lands, but does no harm.",
        "": f"{rolled} {no}",
    }


def _blow(opening: str, tie: str = "A tie.", parried: str = "No opening.") -> Sentences:
    rolled = f"{opening}{{: rolls}}."
    return {
        "tie": f"{rolled} {tie}",
        "parried": f"{rolled} {parried}",
        "held": f"{rolled} No scratch.",
        "spared": f"{rolled} One scratch a round is the most.",
        "": rolled,
    }


# A test fails for an event that is missing here.
TEMPLATES: dict[Event, Template] = {
    "add": Template("{who} joins the {text}.", "result"),
    "remove": Template("{who} leaves the table.", "result"),
    "set": Template("The Sultan sets {who}: {edits}.", "result"),
    "rule": Template("From now on, {text}.", "result"),
    "start": Template("The encounter begins{(detail)}.", "untold", "brass"),
    "cast-list": Template("", "untold"),
    "round": Template("Round {number} begins.", "untold", "dim"),
    "end": Template(
        {
            "won": "The encounter ends in victory for the {text}.",
            "": "The encounter ends undecided.",
        },
        "result",
        "brass",
    ),
    "cleared": Template("Cleared away: {text}.", "untold", "dim"),
    "end-story": Template({"tale": "", "": "Story {number} ends."}, "result", "brass"),
    "note": Template("Note: {text}", "journal", "italic"),
    "reword": Template("An old note is changed.", "untold", "dim"),
    "roll": Template("Rolled {text}: {detail}.", "journal"),
    "thread": Template(
        {"struck": "A thread closes: {text}", "": "A thread opens: {text}"}, "journal"
    ),
    "person": Template(
        {"struck": "Out of the story: {text}", "": "Someone to remember: {text}"}, "journal"
    ),
    "warning": Template("{who:}{text}", "untold", "brass"),
    "unused": Template("Dice left over and ignored: {text}.", "untold", "brass"),
    "target": Template("{who} turns to {whom}.", "untold"),
    "flee": Template("{who} gets away.", "result"),
    "return": Template("{who} returns to the fight.", "result"),
    "yield": Template("{who} yields.", "result"),
    "scene": Template("The scene: {text}.", "untold", "brass"),
    "reason": Template(
        {"riddle": "A riddle contest. {text}", "race": "A race. {text}", "": "{text}"},
        "result",
        "italic",
    ),
    "condition": Template("{who} is under {text}{(detail)}{until}.", "result"),
    "condition-ends": Template("{text} wears off {who}.", "result", "good"),
    "countdown": Template("Countdown: {text}, when round {number} ends.", "result"),
    "countdown-ends": Template("Time is up: {text}!", "result", "brass"),
    "cancel": Template("Countdown stopped: {text}.", "result"),
    "prepare": Template("Prepared: {text}, with {characters}{(detail)}.", "untold"),
    "about": Template(
        {"struck": "The private note on {who} is cleared.", "": "A private note on {who}: {text}"},
        "untold",
    ),
    "bring": Template("To the table: {text}.", "untold"),
    "discard": Template("Discarded: {text}.", "untold"),
    "adventure": Template(
        {
            "differs": "{text} is brought up to date.",
            "kept": "{text} is up to date already.",
            "": "The adventure {text} comes in, with {scenes}.",
        },
        "untold",
        "brass",
    ),
    "revise": Template(
        {
            "now": "New: {text}.",
            "struck": "Taken out: {text}{(detail)}.",
            "instead": "Overwritten: {text}, and what was done in the app to its {detail}.",
            "skipped": "Played already, and so left alone: {text}.",
            "spared": "{who} is in the story already, and so is left alone.",
            "mended": "Changed: {who}'s {edits}.",
            "": "Changed: {text}.",
        },
        "untold",
    ),
    "rearrange": Template(
        {"instead": "{text} is now called {detail}.", "": "{text} is now number {number}."},
        "untold",
    ),
    "read-aloud": Template("{text}", "result", "italic"),
    "hand": Template("The app plays {who}, who is {text}.", "untold"),
    "take-back": Template("{who} is back in a player's hands.", "untold"),
    "why": Template("{who} {text with names}.", "result", "dim"),
    "stalemate": Template(
        {
            "waiting": "Nothing can happen until someone returns or comes out of hiding.",
            "nearly": "As good as a stalemate: thousands of rolls have changed nothing.",
            "": "A stalemate: as things stand, nobody can harm anybody.",
        },
        "result",
        "brass",
    ),
    "stopped": Template("Stopped by hand.", "untold", "dim"),
    "oracle": Template("{text:}The oracle{ rolls} says {outcome}.", "journal"),
    "draw": Template("{source} {text}", "journal"),
    "flavour": Template("{text with names}", "result", "italic"),
    "kept": Template("{who} is in your bestiary{(text)}.", "untold"),
    "tale": Template(
        {"saga": "The saga begins: {text}.", "": "The tale begins: {text}."}, "untold", "brass bold"
    ),
    "tale-scene": Template("{text}", "untold", "brass bold"),
    "tale-text": Template("{text}", "result"),
    "tale-choice": Template("You choose: {text}.", "result", "accent"),
    "tale-thing": Template(
        {
            "setback": "A setback: {text}.",
            "mended": "Put right: {text}.",
            "edge": "Against you: {text}.",
            "scar": "A scar: {text}.",
            "spent": "Gone: {text}.",
            "cost": "Too much has gone wrong for a triumph: {text}.",
            "kept": "Yours to keep: {text}.",
            "": "Gained: {text}.",
        },
        "result",
        "accent",
    ),
    "clock": Template(
        {
            "timer": "The clock now stands at {count}.",
            "help": "You have {count} before the foe gets help: {text}.",
            "setback": "You have {count} before a setback falls: {text}.",
            "": "You have {count} before it is too late: {text}.",
        },
        "result",
        "brass",
    ),
    "try": Template(
        {"spent": "{who} spends {text}.", "": "{who} takes a chance: {text}."}, "result", "accent"
    ),
    "tale-list": Template("", "result"),
    "tale-ending": Template(
        {
            "triumph": "{text} ends in triumph.",
            "bittersweet": "{text} comes to a bittersweet end.",
            "ruin": "{text} ends in ruin.",
            "": "{text} is left unfinished.",
        },
        "result",
        "brass bold",
    ),
    "test": Template(
        {
            "hit": "{who} tests {text}{: rolls}. Success.",
            "": "{who} tests {text}{: rolls}. Failure.",
        },
        LonelogAction("Test"),
    ),
    "contest": Template(
        {
            "hit": "{who} against {whom}{: rolls}. Success.",
            "miss": "{who} against {whom}{: rolls}. Failure.",
            "win": "{who} against {whom}{: rolls}. {who} wins.",
            "lose": "{who} against {whom}{: rolls}. {whom} wins.",
            "": "{who} against {whom}{: rolls}. A tie.",
        },
        LonelogAction("Contest with"),
    ),
    "bonus": Template(
        {"spent": "{who} has no bonus.", "": "{who} has {signed} on the next {stat }roll."},
        "result",
        "accent",
    ),
    "stunt": Template(
        _feat("{who} {stunt} {whom}", "It works!", "It fails."), LonelogAction("Stunt on")
    ),
    "stalled": Template("{who} loses the turn of round {number}.", "result"),
    "attack": Template(
        {
            "hit": "{who} → {whom}{: rolls}.",
            "shrugged": "{who} → {whom}{: rolls}. No harm.",
            "": "{who} misses {whom}{: rolls}.",
        },
        LonelogAction("Attack"),
    ),
    "initiative": Template("{who} rolls initiative{: rolls}.", LonelogAction("Roll initiative")),
    "pass": Template("{who} passes.", "result", "dim"),
    "hit": Template("{who} takes a Hit ({number} in all).", "result", "bad"),
    "out": Template("{who} is out!", "result", "bad"),
    "wish": Template(WISH_WORDS, LonelogAction("Wish for a")),
    "raise": Template("{who} raises {text} to {number}.", "result", "good"),
    "experience": Template("{who} gains a point of experience.", "result", "good"),
    "healed-hit": Template("A wish heals one of {who}'s Hits.", "result", "good"),
    "exchange": Template(_blow("{who} v {whom}{(text)}"), LonelogAction("Cross blades with")),
    "shot": Template(_blow("{who} shoots at {whom}"), LonelogAction("Shoot at")),
    "parting-blow": Template(
        _blow("{who} aims a parting blow at {whom}"), LonelogAction("Parting blow at")
    ),
    "scratch": Template("{who} is scratched ({number} in all).", "result", "bad"),
    "armour-damaged": Template("{who}'s armour gives way, and takes the blow.", "result", "bad"),
    "unhorsed": Template("{who} is unhorsed.", "result", "bad"),
    "defeat": Template("{who} defeats {whom}.{defeat table}", LonelogAction("Defeat")),
    "spectacular": Template("{who} is spectacularly defeated!", "result", "bad"),
    "fate": Template(
        {
            "spared": "{who} is {text}, since heroes do not die here (table rule heroes-die).",
            "": "{who} is {text}.",
        },
        "result",
        "bad",
    ),
    "recover": Template("{who} recovers, and the scratches fade.", "result", "good"),
    "restart": Template("{who}'s recovery starts over.", "untold", "dim"),
    "idle": Template("The round ended with no attack from {text}.", "untold", "brass"),
    "will-flee": Template("{who} will flee when next able.", "untold"),
    "no-mercy": Template("{who} shows no mercy, and {whom} is back in the fight.", "result", "bad"),
    "equip": Template("{who} now has {text}.", "result"),
    "repair": Template("{who}'s armour is repaired.", "result", "good"),
    "heal": Template("{who} is healed.", "result", "good"),
    "mount": Template("{who} takes to horseback.", "result"),
    "dismount": Template("{who} dismounts.", "result"),
    "study": Template(
        _feat("{who} studies {whom}", "A weak spot!", "No weak spot shows."), LonelogAction("Study")
    ),
    "hide": Template(
        _feat("{who} slips from {whom}'s sight", "Hidden.", "Spotted."), LonelogAction("Hide from")
    ),
    "sneak": Template(
        _feat("{who} sneaks up on {whom}", "The next attack goes unanswered.", "Spotted."),
        LonelogAction("Sneak up on"),
    ),
    "lie": Template(
        _feat("{who} spins {whom} a tale", "It is believed.", "It is not believed."),
        LonelogAction("Lie to"),
    ),
    "spell": Template(
        _feat("{who} casts {text} on {whom}", "It works.", "It fails."), LonelogAction("Cast")
    ),
    "backlash": Template("The spell lashes back at {who}.", "result", "bad"),
    "bound": Template("{who} loses the attack of round {number}.", "result"),
    "bench": Template("{who} goes to the bench.", "result", "dim"),
    "enter": Template("{who} comes on from the bench.", "result"),
    "reveal": Template(
        {"timer": "The players can now see {text}.", "": "The players can now see {who}."},
        "untold",
    ),
    "retime": Template("{who:}{text} has {count} left.", "result"),
    "press-on": Template("With no rest, the heroes press on{: text}.", "result", "brass"),
    "timer": Template(
        {"restart": "{who}'s recovery starts over.", "": "{who} has {count} left to recover."},
        "untold",
    ),
    "chase": Template(_feat("{who} chases {whom}", "", "No luck."), LonelogAction("Chase")),
    "caught": Template("{who} is caught, and back in the fight.", "result", "bad"),
    "harry": Template(
        {
            "spared": "{who} harries {whom}, who can take only one scratch a round.",
            "held": "{who} harries {whom}. No scratch.",
            "": "{who} harries {whom}, with no hope of a scratch.",
        },
        "result",
        "dim",
    ),
    "ruled": Template(
        {
            "parting-blow": "That would defeat {who}, but not in flight (table rule parting-blow).",
            "": "{who} takes no second scratch this round.",
        },
        "result",
        "brass",
    ),
    "amended": Template(amendments.SUMMARY, "untold"),
    "mended": Template("One of {who}'s scratches closes.", "result", "good"),
}


def _in_other_words(words: Wording) -> dict[Event, Sentences]:
    tries, loses = f"{{who}} {words.tries} {{whom}}{{: rolls}}.", f"{{who}} {words.loses}"
    return {
        "attack": tries,
        "exchange": {
            "tie": f"{tries} A tie.",
            "spared": f"{tries} One {words.unit} a round is the most.",
            "scratch": tries,
            "": f"{tries} {words.fails}",
        },
        "hit": f"{loses} ({{number}} in all).",
        "scratch": f"{loses} ({{number}} in all).",
        "out": f"{{who}} {words.out}!",
        "recover": f"{{who}} {words.rallies}.",
        "healed-hit": f"By a wish, {{who}} {words.rallies}.",
        "idle": "The round ended with no move from {text}.",
        "harry": {
            "held": f"{{who}} {words.tries} {{whom}}. {words.fails}",
            "": f"{{who}} {words.tries} {{whom}}, with nothing to gain this round.",
        },
    }


OTHER_WORDS = {manner: _in_other_words(words) for manner, words in WORDINGS.items()}


def _for_the_players(fact: Fact) -> Sentences | None:
    """Where the Sultan's shorthand would not do for a player who has no manual."""
    if fact.secret:
        return "{who} rolls against someone unseen{: rolls}."
    if fact.event == "attack" and fact.manner in WORDINGS:
        words = WORDINGS[fact.manner]
        tries = f"{{who}} {words.tries} {{whom}}{{: rolls}}."
        return {"hit": f"{tries} It works.", "": f"{tries} {words.fails}"}
    if fact.event == "attack":
        tries = "{who} attacks {whom}{: rolls}."
        return {
            "hit": f"{tries} The attack lands.",
            "shrugged": f"{tries} The blow does no harm.",
            "": f"{tries} The attack misses.",
        }
    if fact.event == "exchange" and fact.manner == "battle":
        return _blow("{who} attacks {whom}", "The attack misses.", "The attack misses.")
    if fact.event in ("shot", "parting-blow"):
        deed = "shoots at" if fact.event == "shot" else "aims a parting blow at"
        return _blow(f"{{who}} {deed} {{whom}}", "It misses.", "It misses.")
    if fact.event == "contest" and contests(fact):
        return "{who} strives against {whom}{: rolls}."
    if fact.event == "defeat":
        return "{who} defeats {whom}, and rolls for the fate{: rolls}."
    return None


def words_for(fact: Fact) -> str:
    """The fact's sentence, in the words of a race or a debate if it was one."""
    if fact.event == "amended" and fact.detail:
        return amendments.turning_point(fact)
    if fact.event == "amended" and fact.outcome == "round" and not fact.number:
        return amendments.ENDED
    if fact.event == "end" and fact.who:
        return "The encounter ends in victory for {who}."
    words = OTHER_WORDS.get(fact.manner, {}).get(fact.event, TEMPLATES[fact.event].words)
    if was_seen(fact):
        words = _for_the_players(fact) or words
    return words if isinstance(words, str) else words.get(fact.outcome, words[""])

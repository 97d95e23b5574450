"""Each deed as the list of deeds names and explains it."""

from djinn_rules.core.play import Move, MoveVerb
from djinn_rules.core.stunt import Prize
from djinn_rules.core.table import Table
from djinn_tui.text.games.game_view import wear_in_words
from djinn_tui.text.games.views import view_of
from djinn_tui.text.markup.spans import short
from djinn_tui.text.panels import sheets

# A title, with {whom} and {detail} from the move, and what the deed does.
WORDS: dict[MoveVerb, tuple[str, str]] = {
    "attack": ("Attack {whom}", "With the sword, or whatever they fight with."),
    "shoot": ("Shoot at {whom}", "An attack with the bow, which nobody answers."),
    "cast": ("Cast {detail} on {whom}", "A spell is Sorcery against Wisdom."),
    "stunt": ("Stunt: {detail}", ""),
    "chase": ("Chase {whom}", "Grace against Grace, to catch one who got away."),
    "pass": ("Pass", "Do nothing in this round."),
    "flee": ("Flee", "Leave the fight. They can come back."),
    "return": ("Return to the fight", ""),
    "yield": ("Yield", "Give up."),
    "wish": ("Wish for a {detail}", "A Djinn has one wish in a story."),
    "sneak": ("Sneak up on {whom}", "Grace against Wisdom, for one unanswered attack."),
    "study": ("Study {whom}", "Wisdom against Wisdom, for a weak spot worth 2 Strength."),
    "hide": ("Hide from {whom}", "Grace against Wisdom. Nobody can attack one who is hiding."),
    "lie": ("Lie to {whom}", "Bearing against Wisdom."),
    "mount": ("Mount", "A rider has +1 Strength against those on foot, until scratched."),
    "dismount": ("Dismount", ""),
}

# What the games' own texts give, in the order listed. All else is a house rule.
GAMES_OWN: tuple[MoveVerb, ...] = ("attack", "shoot", "return", "wish", "flee", "yield", "pass")
# The house rules that are open only to this character, or only in this fight.
FITTING: tuple[MoveVerb, ...] = ("cast", "chase", "study", "dismount")


def rank(move: Move) -> int:
    order = (*GAMES_OWN, *FITTING)
    return order.index(move.verb) if move.verb in order else len(order)


def is_folded(move: Move) -> bool:
    """Whether anyone could try it in any fight, by a house rule."""
    return move.verb not in (*GAMES_OWN, *FITTING)


def title(move: Move) -> str:
    if move.verb == "flee" and move.detail:
        return "Flee in the next round"
    detail = move.detail.lower() if move.stunt else move.detail
    return WORDS[move.verb][0].format(
        whom=short(move.whom.name) if move.whom else "", detail=detail
    )


def prize_means(table: Table, prize: Prize | None) -> str:
    if prize == "harm":
        return f"If it works, an attack's last roll follows, for a {sheets.blow(table)}."
    if prize == "stall":
        return "If it works, they lose their next chance to attack."
    return "If it works, you say what happens."


def about(table: Table, move: Move) -> str:
    if not (move.stunt and move.who and move.whom):
        return WORDS[move.verb][1]
    name = view_of(table).stat_name
    own, other = name(move.who.kind, move.stunt.stat), name(move.whom.kind, move.stunt.against)
    if wear := move.stunt.wear(move.who):
        own += f" ({wear_in_words(wear)})"
    return f"{own} against {move.whom.name}'s {other}. {prize_means(table, move.stunt.prize)}"

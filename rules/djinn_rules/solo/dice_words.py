"""Words after some dice: those that are obeyed, and those that must not pass for a label."""

import re
from difflib import get_close_matches

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
HOW_MANY = rf"\d{{1,3}}|{'|'.join(NUMBERS)}"
# Such as "take highest", "keep the best 3" and ", drop two lowest".
KEEPING = re.compile(
    rf"(?:, *)?(?:(?:take|keep)|(?P<drop>drop|discard)) (?:the )?(?:(?P<before>{HOW_MANY}) )?"
    r"(?:highest|higher|high|best|(?P<low>lowest|lower|low|worst))"
    rf"(?(before)|(?: (?P<after>{HOW_MANY}))?)(?: die| dice)?\b"
)

# fmt: off
OPERATIONS = (
    "highest", "higher", "lowest", "lower", "best", "worst", "biggest", "largest", "smallest",
    "greatest", "middle", "median", "average", "max", "maximum", "min", "minimum", "keep", "drop",
    "discard", "reroll", "rerolling", "explode", "exploding", "successes", "plus", "minus", "add",
    "added", "subtract", "times", "multiply", "multiplied", "divide", "divided", "double",
    "doubled", "twice", "triple", "tripled", "thrice", "quadruple", "half", "halve", "halved",
    "squared", "cubed", "rounded", "advantage", "disadvantage", "adv", "dis", "disadv", "crit",
    "critical", "ones", "sixes", "dozen", "hundred", "thousand", "kh", "kl", "dh", "dl",
    "bigger", "larger", "smaller", "difference", "product", "quotient", "remainder", "modulo",
    "doubles", "explosive", "penetrating", "percent", "percentile", "inverted", "swapped",
)
# These say nothing of the dice when they stand later in a label.
OPENERS = (
    "take", "pick", "choose", "ignore", "remove", "count", "less", "high", "low", "top", "bottom",
    "each", "again", "re", "negative", "reversed", "aces", "acing", "wild", "x",
    "greater", "lesser", "least", "most", "mean", "without", "except", "only",
)
# fmt: on
ARITHMETIC = re.compile(
    r"^[+*/!<>=%^.,)\[\]-]|(?<![^\W\d])\d*d\d+\b|(?<![^\W\d])[+*/^-] *\d|\bround(ing)? (up|down)\b"
    r"|\bopen.?ended\b"
)
# A number after one of these is a name's or a target's, as in "for Guard 2" and "vs 15".
ABOUT = re.compile(r"\b(for|vs|versus|against|dc|tn|ac)(?![a-z]).*")


def in_short(keeping: re.Match[str]) -> str:
    """A match of `KEEPING` as dice are usually written, such as kh3."""
    count = keeping["before"] or keeping["after"] or "1"
    number = NUMBERS.index(count) + 1 if count in NUMBERS else int(count)
    return f"{'d' if keeping['drop'] else 'k'}{'l' if keeping['low'] else 'h'}{number}"


def may_change_a_roll(label: str) -> bool:
    """Whether some words in small letters may have been meant as more than a label."""
    words = re.findall(r"[a-z]+", label)
    if ARITHMETIC.search(label) or set(words[:1]) & set(OPENERS):
        return True
    if any(sign.isnumeric() for sign in ABOUT.sub("", label)):
        return True
    if re.search(rf"\b({HOW_MANY})$", ABOUT.sub("", label).strip()):
        return True
    return names_an_operation(label)


def names_an_operation(label: str) -> bool:
    words = re.findall(r"[a-z]+", label)
    return any(get_close_matches(word, OPERATIONS, n=1, cutoff=0.87) for word in words)

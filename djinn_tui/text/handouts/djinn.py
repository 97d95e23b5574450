"""A sheet for Man, Djinn & Dragon."""

from djinn_rules.djinn.model import Character, DjinnTable
from djinn_tui.text.handouts.sheet import HeroSheet, Track

USES = {
    "fire": "force and fury",
    "sand": "speed and guile",
    "stone": "grit and staying power",
    "glass": "insight and craft",
    "wish": "raw magic",
}


def sheet(table: DjinnTable, who: Character) -> HeroSheet:
    under = "under" if table.rules.under == "strict" else "at or under"
    tracks = [Track("Hits", [""] * (who.limit - 1) + ["out"], "They go when the encounter ends.")]
    rules = [
        ("A test", f"Throw the white die {under} your element."),
        ("Against someone", "Throw the red die above their element too. Both must hit."),
        ("Your turn", "Initiative is the white die plus Glass. Then you act once a round."),
        (
            "An attack",
            f"White {under} your Fire, and red above their Sand. If both hit, a fresh red die "
            "above their Stone gives a Hit.",
        ),
    ]
    if who.kind == "djinn":
        whose = "Yours to make" if table.rules.wishes == "each" else "One for the whole table,"
        tracks.append(Track("Wish", ["spent"], f"{whose} once a story, even if it fails."))
        rules += [
            ("A blessing", f"A selfless wish comes true on white {under} Wish."),
            ("A curse", "It also needs red above Wish. On one die alone, it comes back-handed."),
        ]
    tracks.append(Track("Points", [""] * 3, "Each story earns one, to add to an element."))
    return HeroSheet(USES, tracks, rules)

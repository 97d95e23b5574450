"""A sheet for Arabian Nights."""

from djinn_rules.swordplay.model import RECOVERY, Fighter, SwordTable
from djinn_tui.text.handouts.sheet import HeroSheet, Track

USES = {
    "strength": "draws blood",
    "skill": "wins the opening",
    "grace": "dodges and runs",
    "wisdom": "sees through tricks",
    "bearing": "charms and commands",
    "sorcery": "works the uncanny",
}
ROLLS = {"low": "the lower of two dice", "d6": "one die", "sum": "the sum of two dice"}
WEAPONS = {
    "unarmed": ("Bare hands", "Take 2 from Skill rolls, and add 2 on the defeat table."),
    "bow": ("Your bow", "Shoot with Skill against Grace. Your Skill counts as 3 at most."),
}


def sheet(table: SwordTable, who: Fighter) -> HeroSheet:
    tracks = [
        Track("Scratches", [""] * (who.limit - 1) + ["down"], "The last one defeats you."),
        Track(
            "Quiet rounds",
            [str(number) for number in range(1, RECOVERY + 1)],
            "At six, your scratches fade. Any attack on you starts the count again.",
        ),
    ]
    rules = [
        ("A roll", f"Add {ROLLS[table.rules.roll]} to a characteristic. The higher total wins."),
        ("An exchange", "Roll Skill against Skill, then Strength. Win both to give a scratch."),
        ("Running", "You always get away, but risk a parting blow: their Skill, your Grace."),
        (
            "A defeat",
            "The victor adds the lower of two dice to Skill. 4 or less slays, 5 or 6 wounds, and "
            "on 7 or more the victor chooses.",
        ),
    ]
    if who.armour != "none":
        hint = "It takes one defeating scratch, and costs 1 of Skill and Grace."
        tracks.append(Track("Armour", ["gone"], hint))
    if who.weapon in WEAPONS:
        rules.append(WEAPONS[who.weapon])
    if who.spells:
        rules.append(("A spell", "It takes your attack, and is Sorcery against Wisdom."))
    return HeroSheet(USES, tracks, rules)

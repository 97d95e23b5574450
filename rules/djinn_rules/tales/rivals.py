"""Foes who come back: how the heroes parted from each, and whether that left a score."""

from random import Random

from attrs import evolve

from djinn_rules.core.combatant import Combatant
from djinn_rules.core.play import Play
from djinn_rules.core.table import Table
from djinn_rules.tales import memory, stage, stunts
from djinn_rules.tales.stakes import Episode, FightResult, RivalParting
from djinn_rules.tales.state import Rival

MOST_RIVALS = 3
RETURNS = 0.35  # The chance, for each open score, that a quest brings a rival back.
LOSSES: dict[FightResult, RivalParting] = {"beaten": "won", "ran": "left", "too late": "late"}
UNSETTLED: tuple[RivalParting, ...] = (*LOSSES.values(), "fled")


def due(table: Table, rng: Random) -> Rival | None:
    """The rival of longest standing, if it is time for one to come back."""
    here = {who.name for who in table.everyone}
    rivals = [rival for rival in memory.open_rivals(table) if rival.who.name not in here]
    return rivals[0] if rng.random() < RETURNS * len(rivals) else None


def parting_from(fought: Table, foe: Combatant) -> RivalParting | None:
    """What `foe` has to remember of a battle. None for the dead, and after a peace or a draw."""
    result = stunts.result(fought)
    if foe.status == "slain" or stunts.won_by_a_stunt(fought):
        return None
    if foe.status == "away":
        return "fled"
    if result != "won":
        return LOSSES[result] if foe.status == "fighting" else None
    if foe.status == "wounded":
        return "wounded"
    return "beaten" if foe.status == "out" else "spared"


def leaves_a_score(foe: Combatant, parting: RivalParting) -> bool:
    """A fair defeat is the end of it, but for a wound, or a foe who forgives nothing."""
    return parting in (*UNSETTLED, "wounded") or foe.temperament == "impious"


def reckon(play: Play, fought: Table, episode: Episode, foe: Combatant) -> bool:
    """Open, renew or close the score with a set piece's foe. True if an old one is settled."""
    parting, name = parting_from(fought, foe), episode.foe
    old = next((each for each in memory.open_rivals(fought) if each.who.name == name), None)
    beaten = stunts.result(fought) == "won" or foe.status == "slain"
    if old and beaten and parting not in UNSETTLED:
        with stage.unsaid(play):
            memory.forget_rival(play, name)
            if foe.status == "slain":
                memory.bury_rival(play, old)
        return True
    room = len(memory.open_rivals(fought)) < MOST_RIVALS or parting in LOSSES.values()
    if parting and (old or (room and leaves_a_score(foe, parting))):
        rival = old or Rival(foe, parting, episode.title, episode.nature)
        rival = evolve(rival, who=evolve(foe, name=name), parting=parting, place=episode.title)
        with stage.unsaid(play):
            memory.remember_rival(play, rival)
        if not old:
            play.say("thread", text=memory.score(name))
    return False


def forget_all(play: Play) -> None:
    """The scores of the dead are not handed down to the next hero."""
    with stage.unsaid(play):
        for rival in memory.open_rivals(play.table):
            memory.forget_rival(play, rival.who.name)

"""Which facts are worth telling, and how a chronicle words them."""

from itertools import islice
from typing import NamedTuple

from attrs import evolve

from djinn_rules.core.facts import Fact
from djinn_tui.text.log import decrees, narration
from djinn_tui.text.log.rolls import contests, working
from djinn_tui.text.log.templates import TEMPLATES
from djinn_tui.text.markup.spans import Line, joined

UNTOLD = {event for event, template in TEMPLATES.items() if template.lonelog == "untold"}
COMINGS = {"add": " joins the fight.", "enter": " joins the fight."}
GOINGS = {"remove": " leaves the scene.", "bench": " leaves the scene."}
WITH_THE_DICE = {"rule", "defeat", "ruled"}  # As is all that is quiet.
TOLD_BY_A_TALE = {"test", "wish", "end", "heal"}  # In the same step, and in better words.
DEEDS = {"hit": " lands a Hit on ", "scratch": " scratches "}


class Moment(NamedTuple):
    """A fact that the chronicle tells, with what its writers need to know around it."""

    round: int
    fact: Fact
    side: str = ""  # Of the fact's `who`, at the time.
    cause: Fact | None = None  # The roll behind it, if that is not told on its own.

    @property
    def aside(self) -> bool:
        """It is the player's own, and stands apart from the blow-by-blow."""
        return self.fact.meaning.journal

    @property
    def heard(self) -> bool:
        """What a tale puts on the journal's lists is only a tag, and no part of the prose."""
        return self.fact.event != "tale-list"

    @property
    def prose(self) -> bool:
        return self.fact.meaning.prose


def worth_telling(fact: Fact, running: bool, dice: bool) -> bool:
    if fact.event in UNTOLD or (not running and (fact.event in COMINGS or fact.event in GOINGS)):
        return False
    if fact.event == "end-story":
        return not fact.outcome  # A tale tells of its own end.
    if fact.event == "stalemate":
        return fact.outcome != "waiting"  # That is advice to the player.
    if fact.event == "why":
        return dice or fact.outcome == "temperament"
    mechanical = fact.meaning.quiet or fact.event in WITH_THE_DICE
    return dice or not mechanical or fact.outcome == "success"


def words(moment: Moment, dice: bool) -> Line:
    fact, cause = moment.fact, moment.cause
    # Without the dice, a Hit or a scratch has to say who dealt it.
    dealt = cause and cause.outcome in DEEDS and fact.who_id in (cause.who_id, cause.whom_id)
    if cause and dealt and fact.event in DEEDS:
        by = cause.who if cause.whom_id == fact.who_id else cause.whom
        deed = DEEDS[fact.event] if fact.manner == "battle" else " gets the better of "
        return [(by, "bold"), (deed, ""), (fact.who, "bold"), (".", "")]
    if fact.event == "set":
        return decrees.words(fact)
    if move := (COMINGS | GOINGS).get(fact.event):
        return [(fact.who, "bold"), (move, "")]
    if fact.event == "fate" and not dice:  # A table rule is no part of the story.
        fact = evolve(fact, outcome="")
    sums = ([*line, (".", "")] for line in islice(working(fact), len(contests(fact))) if dice)
    return joined([narration.sentence(fact, dice=dice), *sums], " ")

"""Arabian Nights, as shared code sees it."""

from collections.abc import Mapping

from attrs import evolve

from djinn_rules.core import roster
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Quest
from djinn_rules.core.values import Stat
from djinn_rules.odds.sketch import Work
from djinn_rules.ruleset import Ruleset
from djinn_rules.swordplay import advice, blows, deeds, fighters, model, rounds, stunts, tactics
from djinn_rules.swordplay.kinds import KINDS
from djinn_rules.swordplay.model import Contests, Fighter, SwordTable
from djinn_rules.swordplay.sketch import FightSketch

QUESTS: dict[Quest, Contests] = {
    "battle": model.BATTLE,
    "riddle": ("wisdom", "bearing"),
    "race": ("grace", "strength"),
}
TABLE_RULES = {
    "roll": "A roll adds the lower of two dice, one die, or the sum of two.",
    "ties": "A tied contest stands with no winner, or is rolled again.",
    "damaged-armour": "Does armour's −1 last once the armour is damaged?",
    "gang": "Does a fighter take one scratch a round at most, or one from every blow?",
    "parting-blow": "Does a parting blow spare a runner whom its scratch would defeat?",
    "heroes-die": "With no, a hero who would be slain is wounded.",
}


class SwordCharacters:
    """Makes and corrects fighters."""

    keys_of = staticmethod(fighters.keys_of)
    likely_kind = staticmethod(fighters.likely_kind)
    create = staticmethod(fighters.create)
    correct = staticmethod(fighters.correct)
    warnings = staticmethod(fighters.warnings)
    random_stats = staticmethod(fighters.random_stats)
    rested = staticmethod(fighters.rested)
    fresh = staticmethod(fighters.fresh)

    def off_budget(self, who: Fighter) -> str:
        return ""  # There is no budget (S1).

    def state_of(self, kind: str) -> tuple[str, ...]:
        return fighters.STATE_KEYS


class SwordSeating:
    """Seats fighters, who have no turn order to keep sound."""

    join = staticmethod(fighters.join)
    bench = staticmethod(fighters.bench)
    enter = staticmethod(roster.from_bench)
    remove = staticmethod(roster.unseat)


class SwordEncounters:
    """Moves a fight along, round by round."""

    next = staticmethod(rounds.next_round)
    end = staticmethod(rounds.end)
    end_story = staticmethod(rounds.end_story)

    def set_up(self, table: SwordTable, quest: Quest) -> SwordTable:
        return evolve(table, contests=QUESTS[quest])

    def until_turn(
        self,
        play: Play[SwordTable],
        who: Fighter,
        name: str,
        shifts: Mapping[Stat, int],
        whose: Fighter,
    ) -> None:
        raise Refusal("Swordplay has no turns. Give the condition some rounds.", "until")

    def in_public(self, table: SwordTable) -> SwordTable:
        return table

    def press_on(self, play: Play[SwordTable]) -> None:
        rounds.next_round(play, warn=False)


class SwordDeeds:
    """What a fighter does under the commands that both games have."""

    open_to = staticmethod(deeds.open_to)
    pass_up = staticmethod(blows.pass_up)
    target = staticmethod(blows.target)
    give_up = staticmethod(blows.give_up)

    def come_back(self, play: Play[SwordTable], who: Fighter) -> None:
        roster.come_back(play, who)


class SwordTactics:
    """Chooses who moves next, and how."""

    aim = staticmethod(tactics.aim)
    upcoming = staticmethod(tactics.upcoming)
    out_of_turn = staticmethod(tactics.attack_by)
    perform = staticmethod(tactics.perform)
    waiting = staticmethod(rounds.recovering)


class SwordOdds:
    """Works out the chances of a fight."""

    sketch = FightSketch
    advise = staticmethod(advice.advise)
    attack_chance = staticmethod(tactics.attack_chance)

    def by_running(self, table: SwordTable, who: Fighter, foe: Fighter) -> Work[float] | None:
        worth_asking = who.scratches and who.status == "fighting" and blows.in_reach(foe)
        return advice.win_by_running(table, who, foe) if worth_asking and table.running else None


SWORDPLAY = Ruleset[SwordTable, Fighter](
    name=SwordTable.game,
    title="Arabian Nights",
    table=SwordTable,
    character=Fighter,
    rules=TABLE_RULES,
    kinds=tuple(KINDS),
    beast="monster",
    foe="foe",
    stats=model.STATS,
    stat_word="characteristic",
    aliases=tuple(alias for kind in KINDS.values() for alias in kind.aliases),
    unstated="Humble (2)",
    top=model.TOP,
    best_foe=model.TOP - 1,
    harm="scratches",
    state_keys=fighters.STATE_KEYS,
    quests=QUESTS,
    characters=SwordCharacters(),
    soundness=fighters,
    seating=SwordSeating(),
    encounters=SwordEncounters(),
    deeds=SwordDeeds(),
    stunts=stunts,
    tactics=SwordTactics(),
    odds=SwordOdds(),
)

"""The commands of Arabian Nights."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field

from djinn_rules.core.dice import Chances, NamedOutcome, Owed
from djinn_rules.core.play import Move, Play
from djinn_rules.core.table import Table
from djinn_rules.core.values import Between, Characteristic, fold
from djinn_rules.swordplay import blows, chances, fighters, rolls, rounds, scratches, tactics
from djinn_rules.swordplay.kinds import FATES, KINDS
from djinn_rules.swordplay.model import RECOVERY, STATS, Contests, Fighter, SwordTable
from djinn_rules.tales import bands
from djinn_tui.commands.language.args import (
    ANYONE,
    Maybe,
    OneOf,
    Several,
    SomeOf,
    Someone,
    Values,
    Whole,
    Word,
)
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.verbs import house
from djinn_tui.commands.verbs.contest_wording import gains, tries
from djinn_tui.commands.verbs.game_commands import GameCommands, Option
from djinn_tui.commands.verbs.house import AFighter, Cast, SwordCommand, Whom
from djinn_tui.commands.verbs.side_tests import SomeoneOrASide, each_tests

FATES_MEAN = (
    "Dead for good.",
    "Out of the fight until healed.",
    "Out of this encounter, unharmed.",
)

AnyFighter = Annotated[Fighter, ANYONE]
AStat = Annotated[Characteristic, OneOf("characteristic", STATS)]


@command(
    "start [A B...] [contests=A,B]",
    "Begin round 1. Other contests make a race or a debate. With names, the rest look on.",
    "Start the encounter",
)
class Start(SwordCommand):
    between: Annotated[tuple[Fighter, ...], SomeOf()] = ()
    contests: Annotated[Contests | None, Several("contest", STATS, 2)] = field(
        default=None, kw_only=True
    )

    def run(self, play: Play[SwordTable]) -> None:
        rounds.start(play, self.contests, self.between)


@command("attack A [B]", "An exchange, or a shot from a bow.", "{who} attacks")
class Attack(SwordCommand):
    seat_prompt = "{who} attacks {foe}"

    who: AFighter
    foe: Whom = None

    def aim(self, table: SwordTable) -> Fighter:
        return self.foe or self.needed(tactics.aim(table, self.who))

    def spelled_out(self, play: Play[SwordTable]) -> "Attack":
        return Attack(self.who, self.aim(play.table))

    def seat_prompt_for(self, play: Play[SwordTable], owed: Owed) -> str:
        deed = "shoots at" if play.table.shoots(self.who) else tries(play.table.manner, "attacks")
        return f"{{who}} {deed} {{foe}}"

    def chances(self, play: Play[SwordTable]) -> Chances:
        table, who, foe = play.table, self.who, self.aim(play.table)
        (gives, takes), deed = chances.attack(table, who, foe), gains(table.manner, "scratches")
        if blows.is_mutual(table, who, foe):
            return {NamedOutcome(who.name, deed): gives, NamedOutcome(foe.name, deed): takes}
        return {NamedOutcome(who.name, deed): gives}

    def run(self, play: Play[SwordTable]) -> None:
        blows.attack(play, self.who, self.aim(play.table))


@command(
    "flee A [later]",
    "Escape, risking parting blows. With later, in the next round.",
    "{who} flees",
)
class Flee(SwordCommand):
    seat_prompt = "{who} flees"

    who: AFighter
    when: Annotated[Literal["later"] | None, Maybe("time", ["later"])] = None

    def seat_prompt_for(self, play: Play[SwordTable], owed: Owed) -> str:
        if owed.need.foe is None:  # The defeat table's.
            return self.seat_prompt
        striker = "{rival}" if owed.who.id == self.who.id else "{thrower}"
        return f"{striker} strikes a parting blow as {{who}} flees"

    def chances(self, play: Play[SwordTable]) -> Chances:
        return {"a clean escape": chances.clean_escape(play.table, self.who)}

    def run(self, play: Play[SwordTable]) -> None:
        (blows.flee_later if self.when else blows.flee)(play, self.who)


@command(
    "harry A B",
    "Spend an attack with no dice, when none could matter. It restarts B's count.",
    "{who} harries {foe}",
)
class Harry(SwordCommand):
    who: AFighter
    foe: AFighter

    def run(self, play: Play[SwordTable]) -> None:
        blows.harry(play, self.who, self.foe)


@command(
    "chase A B", "House rule: spend an attack to catch one who got away.", "{who} chases {runner}"
)
class Chase(SwordCommand):
    seat_prompt = "{who} chases {runner}"

    who: AFighter
    runner: AFighter

    def chances(self, play: Play[SwordTable]) -> Chances:
        caught = chances.contest(play.table, self.who, "grace", self.runner, "grace")
        return {NamedOutcome(self.runner.name, "is caught"): caught}

    def run(self, play: Play[SwordTable]) -> None:
        blows.chase(play, self.who, self.runner)


class Left(Whole):
    def read(self, text: str) -> object:
        return "restart" if fold(text) == "restart" else super().read(text)


@command("timer A N|restart", "Give a recovery count N quiet rounds left, or restart it.")
class SetTimer(SwordCommand):
    who: Annotated[Fighter, Someone(on_bench_too=True, before_number=True)]
    left: Annotated[int | Literal["restart"], Left("the rounds left", Between(1, RECOVERY))]

    def run(self, play: Play[SwordTable]) -> None:
        scratches.set_count(play, self.who, None if self.left == "restart" else self.left)


@command(
    "scratch A [VICTOR]",
    "Give a scratch without an exchange, defeat roll included.",
    "{who} is defeated",
)
class Scratch(SwordCommand):
    seat_prompt = "{who} is defeated"

    who: AFighter
    victor: Whom = None

    def run(self, play: Play[SwordTable]) -> None:
        scratches.scratch_by_hand(play, self.who, self.victor)


@command("fate slay|wound|disarm", "Choose the fate of the spectacularly defeated.")
class ChooseFate(SwordCommand):
    fate: Annotated[str, Word("a fate")]

    def may_precede_fate(self, table: Table) -> bool:
        return True

    def run(self, play: Play[SwordTable]) -> None:
        loser = play.table.defeated
        scratches.choose_fate(play, self.fate)
        assert loser, "With none, the choice was refused."
        (fate,) = (word for word, status in FATES.items() if status == play.now(loser).status)
        bands.set_fate(play, loser, fate)


@command("rest", "Pass quiet rounds until the next recovery.")
class TakeRest(SwordCommand):
    def run(self, play: Play[SwordTable]) -> None:
        rounds.rest(play)


def _is_alive(who: Fighter) -> bool:
    return who.status != "slain"


@command(
    "test A|SIDE STAT NUMBER",
    "Roll to reach a number, or have each of a side roll.",
    "{who} tests {stat}",
)
class StatTest(SwordCommand):
    seat_prompt = "{who} tests {stat}"

    who: Annotated[Fighter | str, SomeoneOrASide()]
    stat: AStat
    number: Annotated[int, Whole("the number to reach", Between(0, 99))]

    def chances(self, play: Play[SwordTable]) -> Chances:
        if isinstance(self.who, str):
            return {}  # Each has their own, as their die is asked for.
        return {"success": chances.test(play.table, self.who, self.stat, self.number)}

    def run(self, play: Play[SwordTable]) -> None:
        if isinstance(self.who, str):
            each_tests(play, self.who, _is_alive, lambda who: StatTest(who, self.stat, self.number))
        else:
            rolls.test(play, self.who, self.stat, self.number)


@command(
    "contest A STAT B STAT",
    "A contest that is no attack.",
    "{who}'s {stat} against {foe}'s {against}",
)
class Contest(SwordCommand):
    seat_prompt = "{who}'s {stat} against {foe}'s {against}"

    who: AFighter
    stat: AStat
    foe: AFighter
    against: AStat

    def chances(self, play: Play[SwordTable]) -> Chances:
        one, other = (self.who, self.stat), (self.foe, self.against)
        return {
            NamedOutcome(self.who.name, "wins"): chances.contest(play.table, *one, *other),
            NamedOutcome(self.foe.name, "wins"): chances.contest(play.table, *other, *one),
        }

    def run(self, play: Play[SwordTable]) -> None:
        rolls.open_contest(play, self.who, self.stat, self.foe, self.against)


@command("equip A [weapon=…] [armour=…]", "Change weapon, or take armour on or off.")
class Equip(SwordCommand):
    who: AnyFighter
    values: Values

    def run(self, play: Play[SwordTable]) -> None:
        fighters.equip(play, self.who, self.values)


@command("repair A", "Mend damaged armour, between encounters.", "Repair {who}'s armour")
class Repair(SwordCommand):
    who: AnyFighter

    def run(self, play: Play[SwordTable]) -> None:
        fighters.repair(play, self.who)


@command("heal A", "Heal the wounded, between encounters.", "Heal {who}")
class Heal(SwordCommand):
    who: AnyFighter

    def run(self, play: Play[SwordTable]) -> None:
        fighters.heal(play, self.who)


class SwordCommands(GameCommands[Fighter]):
    """The commands of Arabian Nights, for shared code."""

    longest_count = RECOVERY
    start = Start()

    def for_move(self, move: Move[Fighter]) -> Command:
        match move.verb, move.who:
            case "attack" | "shoot", Fighter() as who:
                return Attack(who, move.whom)
            case "harry", Fighter() as who if move.whom:
                return Harry(who, move.whom)
            case "chase", Fighter() as who if move.whom:
                return Chase(who, move.whom)
            case "cast", Fighter() as who:
                return Cast(who, move.detail, move.whom)
            case "flee", Fighter() as who:
                return Flee(who, "later" if move.detail else None)
            case "sneak", Fighter() as who if move.whom:
                return house.Sneak(who, move.whom)
            case "study", Fighter() as who if move.whom:
                return house.Study(who, move.whom)
            case "lie", Fighter() as who if move.whom:
                return house.Lie(who, move.whom)
            case "hide", Fighter() as who:
                return house.Hide(who, move.whom)
            case "mount", Fighter() as who:
                return house.Mount(who)
            case "dismount", Fighter() as who:
                return house.Dismount(who)
            case "fate", _:
                return ChooseFate(move.detail)
        return super().for_move(move)

    def for_edit(self, table: Table, who: Fighter, values: Mapping[str, str]) -> list[Command]:
        donning = table.running and values.get("armour", "none") != "none"
        if (
            values
            and values.keys() <= {"weapon", "armour"}
            and not donning
            and who.status != "slain"
        ):
            return [Equip(who, values)]
        return super().for_edit(table, who, values)

    def recount(self, who: Fighter, left: int | None) -> Command:
        return SetTimer(who, left or "restart")

    def fates(self, table: Table[Fighter]) -> list[Option]:
        if (loser := table.defeated) is None:
            return []
        fates = zip(KINDS[loser.kind].verbs, FATES_MEAN, strict=True)
        rest = " So with the rest of the band." if bands.follows(table, loser) else ""
        return [Option(ChooseFate(verb), verb, about=means + rest) for verb, means in fates][::-1]

    def chore(self, who: Fighter) -> Command | None:
        if who.status == "wounded":
            return Heal(who)
        return Repair(who) if who.armour == "damaged" else None

    def ready_to_return(self, who: Fighter) -> bool:
        return not who.scratches

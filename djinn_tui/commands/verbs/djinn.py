"""The commands of Man, Djinn & Dragon."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import field

from djinn_rules.core.dice import Chances, NamedOutcome, Owed
from djinn_rules.core.play import Move, Play
from djinn_rules.core.refusal import Refusal, plural
from djinn_rules.core.table import Table
from djinn_rules.core.values import NOTE_LETTERS, Element, Letters, loosely
from djinn_rules.core.verdict import engaged
from djinn_rules.djinn import chances, characters, conflict, rolls, tactics, wishes
from djinn_rules.djinn.model import ELEMENTS, Character, DjinnTable, Elements
from djinn_rules.tales import stunts
from djinn_rules.tales.djinn.trials import answer_wish
from djinn_rules.tales.state import tales_of
from djinn_tui.commands.language.args import ANYONE, SOMEONE, OneOf, Rest, Several, SomeOf
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.verbs.contest_wording import gains, tries
from djinn_tui.commands.verbs.game_commands import GameCommands, Option
from djinn_tui.commands.verbs.side_tests import SomeoneOrASide, each_tests

ELEMENT = OneOf("element", ELEMENTS)

ACharacter = Annotated[Character, SOMEONE]
AnElement = Annotated[Element, ELEMENT]
WishEffect = Literal["heal", "raise", "lower"]
EFFECTS: tuple[WishEffect, ...] = ("heal", "raise", "lower")


class DjinnCommand(Command[DjinnTable]):
    game = DjinnTable.game


@command(
    "start [A B...] [elements=A,B,C]",
    "Roll initiative. Other elements make a race or a debate. With names, the rest look on.",
    "Roll initiative",
)
class Start(DjinnCommand):
    between: Annotated[tuple[Character, ...], SomeOf()] = ()
    elements: Annotated[Elements | None, Several("element", ELEMENTS, 3)] = field(
        default=None, kw_only=True
    )

    def run(self, play: Play[DjinnTable]) -> None:
        conflict.start(play, self.elements, self.between)


@command("attack A [B]", "Attack B, or else the remembered or best target.", "{who} attacks")
class Attack(DjinnCommand):
    seat_prompt = "{who} attacks {foe}"

    who: ACharacter
    foe: Annotated[Character | None, SOMEONE] = None

    def aim(self, table: DjinnTable) -> Character:
        return self.foe or self.needed(tactics.aim(table, self.who))

    def spelled_out(self, play: Play[DjinnTable]) -> "Attack":
        return Attack(self.who, self.aim(play.table))

    def seat_prompt_for(self, play: Play[DjinnTable], owed: Owed) -> str:
        return f"{{who}} {tries(play.table.manner, 'attacks')} {{foe}}"

    def chances(self, play: Play[DjinnTable]) -> Chances:
        lands = NamedOutcome(self.who.name, gains(play.table.manner, "lands a Hit"))
        return {lands: chances.attack(play.table, self.who, self.aim(play.table))}

    def run(self, play: Play[DjinnTable]) -> None:
        conflict.attack(play, self.who, self.aim(play.table))


@command("flee A", "Leave the conflict, keeping Hits and place.", "{who} flees")
class Flee(DjinnCommand):
    who: ACharacter

    def run(self, play: Play[DjinnTable]) -> None:
        conflict.flee(play, self.who)


@command("hit A", "Give a Hit without rolling.", "{who} takes a Hit")
class Hit(DjinnCommand):
    who: ACharacter

    def run(self, play: Play[DjinnTable]) -> None:
        conflict.take_hit(play, self.who)


@command(
    "test A|SIDE ELEMENT", "A skill test, for one or for each of a side.", "{who} tests {element}"
)
class SkillTest(DjinnCommand):
    seat_prompt = "{who} tests {element}"

    who: Annotated[Character | str, SomeoneOrASide()]
    element: AnElement

    def chances(self, play: Play[DjinnTable]) -> Chances:
        if isinstance(self.who, str):
            return {}  # Each has their own, as their die is asked for.
        return {"success": chances.skill_test(play.table, self.who, self.element)}

    def run(self, play: Play[DjinnTable]) -> None:
        element = self.element
        if isinstance(self.who, str):
            each_tests(
                play, self.who, lambda c: element in c.stats, lambda c: SkillTest(c, element)
            )
        else:
            rolls.skill_test(play, self.who, element)


@command(
    "contest A ELEMENT B ELEMENT",
    "A conflict test that is no attack.",
    "{who}'s {element} against {foe}'s {against}",
)
class ConflictTest(DjinnCommand):
    seat_prompt = "{who}'s {element} against {foe}'s {against}"

    who: ACharacter
    element: AnElement
    foe: ACharacter
    against: AnElement

    def chances(self, play: Play[DjinnTable]) -> Chances:
        works = chances.conflict_test(play.table, self.who, self.element, self.foe, self.against)
        return {"success": works}

    def run(self, play: Play[DjinnTable]) -> None:
        rolls.conflict_test(play, self.who, self.element, self.foe, self.against)


@command('wish A blessing|curse ["WORDING"]', "Make the story's wish.", "{who} wishes for a {sort}")
class Wish(DjinnCommand):
    seat_prompt = "{who} wishes for a {sort}"

    who: ACharacter
    sort: Annotated[str, OneOf("sort of wish", wishes.SORTS)]
    wording: Annotated[str, Rest("the wording", Letters(0, NOTE_LETTERS))] = ""

    def chances(self, play: Play[DjinnTable]) -> Chances:
        return dict(chances.wish(play.table, self.who, self.sort).items())

    def run(self, play: Play[DjinnTable]) -> None:
        table = play.table
        if self.sort == "curse" and tales_of(table).in_saga and not table.running:
            raise Refusal("There is nobody here to curse. Keep the wish for this chapter's fight.")
        able = table.has_wish(self.who) and self.who.status == "fighting"
        if able and table.self_played and engaged(table) and table.rules.wish_time == "turn":
            stunts.until_up(play, self.who)  # As for a stunt, the moves before it are made first.
            if not (engaged(play.table) and play.table.is_up(play.now(self.who))):
                return
        wishes.wish(play, play.now(self.who), self.sort, self.wording)
        if play.table.self_played:
            answer_wish(play, self.who, self.sort)


@command("grant heal|raise|lower A [ELEMENT]", "A wish's ready effect, for the encounter.")
class Grant(DjinnCommand):
    effect: Annotated[WishEffect, OneOf("effect", EFFECTS)]
    who: ACharacter
    element: Annotated[Element | None, ELEMENT] = None

    def run(self, play: Play[DjinnTable]) -> None:
        if (self.effect == "heal") != (self.element is None):
            raise Refusal(f"Only raise and lower take an element, and need one: {self.usage}")
        if self.element is None:
            wishes.heal_hit(play, self.who)
        else:
            wishes.shift_element(play, self.who, self.element, 1 if self.effect == "raise" else -1)


@command("raise A ELEMENT", "Spend a point of experience.")
class Raise(DjinnCommand):
    who: Annotated[Character, ANYONE]
    element: AnElement

    def run(self, play: Play[DjinnTable]) -> None:
        characters.raise_element(play, self.who, self.element)


def _likely_effect(table: Table[Character], wish: Wish) -> Grant:
    """A guess from the wish's sort, and from any character or element that its wording names."""
    wisher, words = wish.who, loosely(wish.wording)
    element = next((element for element in ELEMENTS if element in words.split()), None)
    named = [who for who in table.characters if loosely(who.name) in words]
    if wish.sort == "curse":
        foes = [c for c in table.characters if c.side != wisher.side and c.status == "fighting"]
        foes.sort(key=lambda foe: (foe not in named, foe.id != wisher.target))
        return Grant("lower", foes[0] if foes else wisher, element or "fire")
    friends = [who for who in named or table.characters if who.side == wisher.side] or [wisher]
    friend = max(friends, key=lambda who: (who.hits, who.id == wisher.id))
    if friend.hits and not element:
        return Grant("heal", friend)
    return Grant("raise", friend, element or "fire")


class DjinnCommands(GameCommands[Character]):
    """The commands of Man, Djinn & Dragon, for shared code."""

    start = Start()
    has_turns = True

    def for_move(self, move: Move[Character]) -> Command:
        match move.verb, move.who:
            case "attack", Character() as who:
                return Attack(who, move.whom)
            case "flee", Character() as who:
                return Flee(who)
            case "wish", Character() as who:
                return Wish(who, move.detail)
        return super().for_move(move)

    def effects(self, table: Table[Character], wish: Command) -> list[Option]:
        if not isinstance(wish, Wish):
            return []
        grant = _likely_effect(table, wish)
        return [Option(grant, f"{grant.effect} {grant.who.name}")]

    def for_edit(self, table: Table, who: Character, values: Mapping[str, str]) -> list[Command]:
        """Points that experience can pay for are bought, not decreed."""
        gained = {
            e: int(values[e]) - who.stats[e] for e in ELEMENTS if e in values and e in who.stats
        }
        spent = sum(gained.values())
        if table.is_solo and 0 < who.experience < spent:  # Alone, that is a slip and no decree.
            raise Refusal(
                f"{who.name} has {plural(who.experience, 'point')} to spend, not {spent}."
            )
        if not gained or min(gained.values()) < 0 or spent > who.experience:
            return super().for_edit(table, who, values)
        rest = {key: text for key, text in values.items() if key not in gained}
        raises: list[Command] = [Raise(who, e) for e, gain in gained.items() for _ in range(gain)]
        return raises + super().for_edit(table, who, rest)

"""The house rules of Arabian Nights: horses, feats of wit and spells."""

from typing import Annotated

from djinn_rules.core.dice import Chances
from djinn_rules.core.play import Play
from djinn_rules.core.refusal import Refusal
from djinn_rules.core.spell import Spell
from djinn_rules.core.values import fold
from djinn_rules.swordplay import chances, house, sorcery, tactics
from djinn_rules.swordplay.model import Fighter, SwordTable
from djinn_tui.commands.language.args import SOMEONE, Word
from djinn_tui.commands.language.command import Command, command
from djinn_tui.commands.verbs import outside

AFighter = Annotated[Fighter, SOMEONE]
Whom = Annotated[Fighter | None, SOMEONE]


class SwordCommand(Command[SwordTable]):
    game = SwordTable.game


def _feat(play: Play[SwordTable], verb: str, who: Fighter, foe: Fighter) -> Chances:
    return {"success": chances.contest(play.table, who, house.FEATS[verb], foe, "wisdom")}


@command("mount A", "House rule: get on a horse. In a fight it takes the attack.")
class Mount(SwordCommand):
    who: AFighter

    def run(self, play: Play[SwordTable]) -> None:
        house.mount(play, self.who)


@command("dismount A", "House rule: get off a horse.")
class Dismount(SwordCommand):
    who: AFighter

    def run(self, play: Play[SwordTable]) -> None:
        house.dismount(play, self.who)


@command(
    "study A MONSTER", "House rule: spend an attack to look for a weak spot.", "{who} studies {foe}"
)
class Study(SwordCommand):
    seat_prompt = "{who} studies {foe}"

    who: AFighter
    foe: AFighter

    def chances(self, play: Play[SwordTable]) -> Chances:
        return _feat(play, self.verb, self.who, self.foe)

    def run(self, play: Play[SwordTable]) -> None:
        house.study(play, self.who, self.foe)


@command("hide A [WATCHER]", "House rule: slip out of reach until your next attack.", "{who} hides")
class Hide(SwordCommand):
    seat_prompt = "{who} hides from {watcher}"

    who: AFighter
    watcher: Whom = None

    def _watcher(self, table: SwordTable) -> Fighter:
        if watcher := self.watcher or house.sharpest_foe(table, self.who):
            return watcher
        raise Refusal(f"{self.who.name} has nobody to hide from.")

    def spelled_out(self, play: Play[SwordTable]) -> "Hide":
        return Hide(self.who, self._watcher(play.table))

    def chances(self, play: Play[SwordTable]) -> Chances:
        return _feat(play, self.verb, self.who, self._watcher(play.table))

    def run(self, play: Play[SwordTable]) -> None:
        house.hide(play, self.who, self._watcher(play.table))


@command("sneak A B", "House rule: try for one unanswered attack.", "{who} sneaks up on {foe}")
class Sneak(SwordCommand):
    seat_prompt = "{who} sneaks up on {foe}"

    who: AFighter
    foe: AFighter

    def chances(self, play: Play[SwordTable]) -> Chances:
        return _feat(play, self.verb, self.who, self.foe)

    def run(self, play: Play[SwordTable]) -> None:
        house.sneak(play, self.who, self.foe)


@command("lie A B", "House rule: Bearing against Wisdom.", "{who} lies to {foe}")
class Lie(SwordCommand):
    seat_prompt = "{who} lies to {foe}"

    who: AFighter
    foe: AFighter

    def chances(self, play: Play[SwordTable]) -> Chances:
        return _feat(play, self.verb, self.who, self.foe)

    def run(self, play: Play[SwordTable]) -> None:
        house.lie(play, self.who, self.foe)


@command("cast A SPELL [B]", "House rule: cast a spell from the grimoire.", "{who} casts {spell}")
class Cast(SwordCommand):
    seat_prompt = "{who} casts {spell} on {target}"

    who: AFighter
    spell: Annotated[str, Word("a spell")]
    target: Whom = None

    def aimed(self, play: Play[SwordTable]) -> tuple[Spell, Fighter]:
        own = (spell for spell in self.who.spells if fold(spell.name) == fold(self.spell))
        spell = next(own, None) or outside.spells(play)(self.spell)
        usual = self.who if spell.friendly else tactics.aim(play.table, self.who)
        return spell, self.target or self.needed(usual)

    def spelled_out(self, play: Play[SwordTable]) -> "Cast":
        spell, target = self.aimed(play)
        return Cast(self.who, spell.name, target)

    def chances(self, play: Play[SwordTable]) -> Chances:
        spell, target = self.aimed(play)
        works, lashes = chances.spell(play.table, self.who, spell, target)
        if spell.effect == "scratch" and not play.table.scratchable(target):
            works = chances.NEVER
        return {"it works": works, "it lashes back": lashes}

    def run(self, play: Play[SwordTable]) -> None:
        sorcery.cast(play, self.who, *self.aimed(play))

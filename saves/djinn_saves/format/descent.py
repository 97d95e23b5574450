"""How two versions of one save stand to each other."""

from attrs import evolve

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.table import Table
from djinn_saves.format.history import GAP, Steps
from djinn_saves.format.save import Save

FARTHEST_BACK = 250_000  # Bytes of steps by which a save that is put back may lag behind.

Gist = tuple[Table, int, int]


def gist(save: Save) -> Gist:
    """Tells games apart, however each was written and whenever."""
    return save.table, save.history.checksum, save.future.checksum


def leads_to(earlier: Save, save: Save) -> bool:
    """Whether `save` is `earlier` and some more steps, so that writing it loses nothing."""
    ours, theirs = save.history.block, earlier.history.block
    if earlier.future or not ours.startswith(theirs) or len(ours) - len(theirs) > FARTHEST_BACK:
        return False
    back = evolve(save, history=Steps(ours[len(theirs) :].lstrip(GAP)), future=Steps())
    while back.history:
        back.undo()
    return back.table == earlier.table


def _lines(steps: Steps) -> list[bytes]:
    return bytes(steps.block).split(GAP) if steps else []


def _timeline(save: Save) -> list[bytes]:
    """The steps done, and then those that can be redone."""
    return [*_lines(save.history), *reversed(_lines(save.future))]


def _same_step(line: bytes, other: bytes) -> bool:
    """An undo rewrites a step's changes, and a migration its words."""
    if line == other:
        return True
    try:
        one, two = Steps(line).to_undo(), Steps(other).to_undo()
        return one.command == two.command and list(one.facts) == list(two.facts)
    except Refusal:
        return False


def _begins_with(lines: list[bytes], start: list[bytes]) -> bool:
    return len(lines) >= len(start) and all(map(_same_step, lines, start))


def _has_done(save: Save, other: Save) -> bool:
    """Whether all that is done in `other` is done in `save`."""
    ours, theirs = save.history, other.history
    return ours.block.startswith(theirs.block) or _begins_with(_lines(ours), _lines(theirs))


def contains(save: Save, other: Save) -> bool:
    """Whether `save` has every step of `other`, and has undone none that is done there."""
    same_game = save.table.game == other.table.game
    return same_game and _has_done(save, other) and _begins_with(_timeline(save), _timeline(other))


def supersedes(save: Save, earlier: Save) -> bool:
    """Whether `save` may take the place of `earlier`: any step that it lacks was undone since."""
    if save.revision <= earlier.revision or save.table.game != earlier.table.game:
        return contains(save, earlier)
    undone_since = (history for revision, history in save.undone if revision >= earlier.revision)
    return earlier.history.checksum in undone_since or _has_done(save, earlier)


def is_one_undo_on(save: Save, earlier: Save) -> bool:
    """As a save is from its backup. Formats 1 to 3 kept no note of what was undone."""
    follows = save.revision == earlier.revision + 1
    return follows and _begins_with(_timeline(save), _lines(earlier.history))

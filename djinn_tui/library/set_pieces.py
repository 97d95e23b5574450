"""The set pieces that quests are made from: ours, and the player's own."""

from djinn_rules.core.refusal import Refusal
from djinn_rules.core.values import fold
from djinn_rules.ruleset import Ruleset
from djinn_rules.tales.episodes import SetPiece
from djinn_rules.tales.faults import in_stakes
from djinn_saves.converter import Json, read
from djinn_tui.library.files import gather, group
from djinn_tui.library.tales import unwrapped


def _piece(title: str, entry: Json) -> SetPiece:
    piece = read(unwrapped(group(entry, title)) | {"title": title}, SetPiece, title)
    for fault in in_stakes(title, piece.clock, piece.stunts):
        raise Refusal(f"at {fault}")
    if piece.clock.gain:
        raise Refusal(f'at {title} > clock: only a tale has setbacks. Take out "gain".')
    return piece


def _all(game: Ruleset) -> list[SetPiece]:
    def take(data: dict[str, Json], _own: bool) -> dict[str, SetPiece]:
        return {fold(title): _piece(title, entry) for title, entry in data.items()}

    return [each for each in gather("set-pieces.toml", take).values() if game.name in each.games]


def set_pieces(game: Ruleset) -> list[SetPiece]:
    return [each for each in _all(game) if each.like]


def rematches(game: Ruleset) -> list[SetPiece]:
    """Those that no stranger plays, since they are only about an old score."""
    return [each for each in _all(game) if not each.like]

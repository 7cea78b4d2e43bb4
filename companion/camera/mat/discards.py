"""Remembers which copies of each card have been drawn. The game itself knows only how many."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import msgspec

from companion import files
from companion.art.pieces import Piece
from companion.core import Draw, Refusal
from companion.play.play import Play


class Drawn(msgspec.Struct, frozen=True):
    game: int
    deck: str
    shuffle: int
    left: int  # cards in the deck before this draw, which says which draw it was
    pieces: frozenset[Piece]


class Discards:
    """Kept in a file, to outlast a restart. Without the file, the camera merely cannot tell a discard."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._draws: list[Drawn] = []
        with suppress(Refusal):
            self._draws = files.convert(files.read_json(path), list[Drawn])

    def before(self, play: Play, draw: Draw) -> set[Piece]:
        """The copies drawn since the shuffle. Those of an undone draw are back in the deck.

        If an amendment or a correction has put a card back, nobody knows which copy, so none is ruled out.
        """
        pieces = {
            piece
            for each in self._since_shuffle(play, draw)
            if each.left > len(draw.left)
            for piece in each.pieces
        }
        too_many = Counter(piece.card for piece in pieces) + Counter(draw.left) - Counter(draw.cards)
        return {piece for piece in pieces if piece.card not in too_many}

    def remember(self, play: Play, draw: Draw, pieces: Collection[Piece]) -> None:
        """These answered the draw, whatever answered it before an undo."""
        copies = frozenset(piece for piece in pieces if piece.copy is not None)
        drawn = Drawn(play.id, draw.deck, draw.shuffle, len(draw.left), copies)
        if not copies or drawn in self._draws:
            return
        replaced = [each for each in self._since_shuffle(play, draw) if each.left == drawn.left]
        self._draws = [each for each in self._draws if each.game == play.id and each not in replaced]
        self._draws.append(drawn)
        with suppress(Refusal):
            files.make_folder(self._path.parent)
            files.write_bytes(self._path, msgspec.json.encode(self._draws))

    def _since_shuffle(self, play: Play, draw: Draw) -> list[Drawn]:
        return [
            each
            for each in self._draws
            if (each.game, each.deck, each.shuffle) == (play.id, draw.deck, draw.shuffle)
        ]

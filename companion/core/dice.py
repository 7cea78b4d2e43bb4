"""The d12. A game may bring one whose faces bear other marks."""

from typing import NamedTuple

FACES = range(1, 13)


class Die(NamedTuple):
    name: str  # as it is stored
    marks: tuple[int, ...]  # on faces 1 to 12
    wording: str  # the start of its keys in the catalogue

    def mark(self, face: int) -> int:
        return self.marks[face - 1]

    def face(self, mark: int) -> int:
        """The first face that bears this mark."""
        return self.marks.index(mark) + 1


D12 = Die("d12", tuple(FACES), "die")

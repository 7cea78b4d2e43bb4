"""The d12. A game may bring one whose faces bear other marks."""

from typing import NamedTuple

FACES = range(1, 13)


class Die(NamedTuple):
    name: str  # as it is stored, and so unique among all games
    marks: tuple[int, ...]  # on faces 1 to 12
    wording: str  # the catalogue's table with its `name`, `name_sub` and `short_name`

    def mark(self, face: int) -> int:
        return self.marks[face - 1]

    def face(self, mark: int) -> int:
        """The first face that bears this mark."""
        return self.marks.index(mark) + 1

    def first_alike(self, face: int) -> int:
        """Faces with the same mark cannot be told apart, so the first stands for them all."""
        return self.face(self.mark(face))


D12 = Die("d12", tuple(FACES), "die")

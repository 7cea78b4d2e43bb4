"""Changing what the table remembers of a person."""

from collections.abc import Callable
from functools import partial

from companion.kiosk.board.pads import Pager
from companion.kiosk.pages.choice import Choice, ChoicePage
from companion.kiosk.pages.setup.keyboard import KeyboardPage, ReadingPage, name_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table import commands
from companion.table.people.person import Person
from companion.text import printable

ROW = 64


class PersonPage(Screen):
    def __init__(self, host: Host, id: str) -> None:
        super().__init__(host)
        self._id = id

    @property
    def person(self) -> Person:
        person = self.host.snapshot.people.get(self._id)
        assert person
        return person

    def titled(self, p: Painter, area: Rect, spare: float = 0) -> tuple[Rect, Rect]:
        """`page`, with the person's name for its title."""
        room, body = self.page(p, area, "", spare=area.w - 84)
        title, room = room.cols(None, spare)
        p.text(title, name_of(self.person), 26)
        return room, body


class EditPage(PersonPage):
    def __init__(self, host: Host, id: str) -> None:
        super().__init__(host, id)
        self._pager = Pager()
        self._removing = False  # nothing can bring a record back, so this is asked twice

    def often_twice(self, key: str) -> bool:
        return False

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, person = self.host, self.w, self.person
        _, body = self.titled(p, area)
        own, others = body.rows(stack(4, ROW), None, gap=10) if p.portrait else body.grid(2, gap=10)
        name, reading, caption, marks, phone, _ = own.rows(ROW, ROW, 20, TOUCH + 8, 24, None)
        p.key(name, "name", w("people.name"), self._ask_name, printable(person.name), size=20)
        said = person.reading or w("people.no_reading")
        p.key(
            reading,
            "reading",
            w("people.reading"),
            lambda: host.open(ReadingPage(host, person.name)),
            said,
            size=20,
        )
        p.text(caption.inset(2, 0), w("people.colour"), 14, theme.MUTED)
        for number, (cell, mark) in enumerate(zip(marks.grid(len(theme.MARKS)), theme.MARKS, strict=True)):
            look = Look(mark.colour, theme.INK) if number == person.mark else Look(theme.KEY, mark.colour)
            press = partial(host.send, commands.SetMark(person.id, number))
            p.key(cell, f"mark.{number}", mark.shape, press, look=look, size=26)
        p.text(phone.inset(2, 0), w("people.has_phone") if person.phone else "", 14, theme.MUTED)
        merge, spellings, remove = others.rows(ROW, None, ROW)
        p.key(merge, "merge", w("people.merge"), self._ask_to_merge(), w("people.merge_sub"), size=20)
        for cell, each in self._pager.cells(
            p, spellings, host.snapshot.people.spellings(person), 1, ROW, ROW
        ):
            label = [Span(w("people.also", name=each.name), gives_way=True)]
            press = partial(host.send, commands.Separate(each.id))
            p.key(cell, f"separate.{each.name}", label, press, w("people.separate"), Look(theme.PANEL), 18)
        if self._removing:
            press = partial(host.send, commands.Forget(person.id), self._removed)
            p.key(remove, "really", w("people.really"), press, w("people.really_sub"), Look(theme.ALARM))
        else:
            press = partial(setattr, self, "_removing", True)
            p.key(remove, "remove", w("people.remove"), press, w("people.remove_sub"), Look(theme.PANEL))

    def _removed(self) -> None:
        while isinstance(self.host.pages.top, PersonPage):
            self.host.back()

    def _ask_name(self) -> None:
        host, person = self.host, self.person

        def accept(name: str) -> None:
            host.send(commands.RenamePerson(person.id, name), host.back)

        host.open(KeyboardPage(host, person.name, [each.name for each in host.snapshot.people], accept))

    def _ask_to_merge(self) -> Callable[[], None] | None:
        host, w, person = self.host, self.w, self.person
        choices = [
            Choice(
                f"person.{each.name}",
                name_of(each),
                partial(host.send, commands.Merge(each.id, person.id), host.back),
            )
            for each in host.snapshot.people
            if each != person
        ]
        page = ChoicePage(host, w("people.merge"), w("people.merge_hint", name=person.name), choices)
        return partial(host.open, page) if choices else None

"""The only ways in which the kiosk shows what is hidden. Undo cannot hide it again, so they ask first."""

from functools import partial

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Look, Painter, Press
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.table.commands import Uncover


def uncover(host: Host, seat: int, then: Press) -> None:
    """`then` shows one seat's secrets, once the Table has stored that it does and told the seat's phone."""
    live, shown, play = host.live, host.snapshot.play, host.live.snapshot.play
    assert shown and play
    seat = play.people.index(shown.people[seat])  # an amendment's board may seat people differently
    send = partial(live.send, Uncover(seat), then)
    if seat in live.snapshot.seating.phones:  # whoever is at the kiosk is probably someone else
        title, why = Message("secrets.one", {"seat": seat}), Message("secrets.one_why", {"seat": seat})
        live.open(WarningPage(live, title, why, Message("secrets.one_key"), send))
    else:
        send()


def publish(host: Host, why: Message, key: Message, then: Press) -> None:
    """Ask before `then`, which shows everyone's hidden holdings."""
    host.open(WarningPage(host, Message("secrets.all"), why, key, then))


class WarningPage(Screen):
    def __init__(self, host: Host, title: Message, why: Message, key: Message, then: Press) -> None:
        super().__init__(host)
        self._title, self._why, self._key, self._then = title, why, key, then
        self._asked_at = (self.play.prompt_id, self.play.people)

    @property
    def finished(self) -> bool:
        """Play has gone on meanwhile, so the answer would be to another question."""
        return self._asked_at != (self.play.prompt_id, self.play.people)

    def draw(self, p: Painter, area: Rect) -> None:
        w, panel = self.w, area.middle(620, 400 if p.portrait else 320)
        p.box(panel, theme.PANEL, 12, theme.ALARM)
        title, why, keys = panel.inset(22).rows(68, None, 64, gap=10)
        p.paragraph(title, w.say(self._title), 26, align="centre", bold=True)
        p.paragraph(why, w.say(self._why), 20, align="centre", leading=1.4)
        agree, cancel = keys.grid(2, gap=14)
        p.key(agree, "agree", w.say(self._key), self._agree, look=Look(theme.ALARM), size=20)
        p.key(cancel, "back", w("key.cancel"), self.host.back, look=PRIMARY, size=20)

    def _agree(self) -> None:
        self.host.back()
        self._then()

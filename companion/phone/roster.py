"""The phones that are connected, and whether there is room for another."""

from collections.abc import Iterator
from contextlib import contextmanager

from companion.phone.link import Link
from companion.table.table import Table


class Roster:
    def __init__(self, table: Table, most: int) -> None:
        self._table = table
        self._most = most
        self._links: list[Link] = []  # the oldest first
        self._present = frozenset[str]()

    @contextmanager
    def holding(self, link: Link) -> Iterator[None]:
        self._links.append(link)
        try:
            yield
        finally:
            self._links.remove(link)
            self._tell_presence()

    def may_connect(self) -> bool:
        """Until its hello, any phone may be a seated one coming back."""
        return len(self._links) < self._most or bool(self._table.snapshot.seating.phones)

    def has_room_for(self, token: str) -> bool:
        return len(self._links) < self._most or self._knows(token)

    def admit(self, link: Link, token: str) -> bool:
        """At a full table, only a phone that has a seat or a link already. Its old link may be dead."""
        others = [other for other in self._links if other.token and other is not link]
        if len(others) >= self._most:
            if not self._knows(token):
                return False
            own = sorted((other for other in others if other.token == token), key=lambda each: each.heard_at)
            for old in own[:-1]:  # one stays, or two tabs would keep pushing each other out
                old.abort()
        link.token = token
        self._tell_presence()
        return True

    def supersede_older(self, link: Link, token: str) -> None:
        """A link that has yet to say hello may prove to be the same phone's."""
        for older in self._links[: self._links.index(link)]:
            if older.token in (token, None):
                older.superseded_for.add(token)

    def wake(self) -> None:
        for link in self._links:
            link.wake()

    def _knows(self, token: str) -> bool:
        return token in self._present or self._table.snapshot.seating.seat_of(token) is not None

    def _tell_presence(self) -> None:
        present = frozenset(link.token for link in self._links if link.token)
        if present != self._present:
            self._present = present
            self._table.presence.update(present)

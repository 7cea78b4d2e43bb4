"""The open pages. They lie over the board, and the last is on top."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from companion.kiosk.screen import Screen


class PageStack(list["Screen"]):
    @property
    def top(self) -> "Screen | None":
        return self[-1] if self else None

    def open(self, page: "Screen") -> None:
        self.append(page)
        page.opened()

    def back(self) -> None:
        self.pop().closed()

    def close_all(self) -> None:
        while self:
            self.back()

    def refresh(self) -> bool:
        """Close the top page if it has finished. True if it has something new to draw."""
        if not (page := self.top):
            return False
        news = page.refresh()
        if page.finished:
            self.back()
        return news

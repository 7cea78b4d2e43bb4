"""Shows the camera's pictures."""

from functools import lru_cache, partial
from typing import Any

from kivy.graphics.texture import Texture

from companion.camera.service import Camera, MatCamera
from companion.camera.status import Picture
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen

SOURCES = ("usb", "usb2", "pi", "none")


def _blank(width: int, height: int) -> Any:
    texture = Texture.create(size=(width, height), colorfmt="rgb")
    texture.flip_vertical()
    return texture


def _fitted(rect: Rect, width: int, height: int) -> Rect:
    scale = min(rect.w / width, rect.h / height)
    return rect.middle(width * scale, height * scale)


@lru_cache(maxsize=2)
def _texture(picture: Picture) -> Any:
    width, height, rgb = picture
    texture = _blank(width, height)
    texture.blit_buffer(rgb, colorfmt="rgb")
    return texture


def draw_still(p: Painter, rect: Rect, picture: Picture) -> None:
    p.image(_fitted(rect, *picture[:2]), _texture(picture))


class LivePage(Screen):
    """A page with the live picture. A new frame replaces the texture's pixels, with no repaint."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.camera = host.services.camera
        self._picture: Picture | None = None
        self._texture: Any = None

    @property
    def shows(self) -> Camera | MatCamera:
        return self.camera

    def refresh(self) -> bool:
        """Returns whether the page must be painted again."""
        before, picture = self._picture, self.shows.picture
        if picture is before:
            return False
        self._picture = picture
        resized = not (before and picture and before[:2] == picture[:2])
        if picture:
            self._texture = _blank(*picture[:2]) if resized else self._texture
            self._texture.blit_buffer(picture[2], colorfmt="rgb")
        return resized

    def draw_live(self, p: Painter, rect: Rect) -> Rect | None:
        """Returns where the picture is, if there is one."""
        self.refresh()
        p.box(rect, theme.SUNKEN)
        if not self._picture:
            p.text(rect, self.w("camera.no_picture"), 18, theme.FAINT, "centre")
            return None
        place = _fitted(rect, *self._picture[:2])
        p.image(place, self._texture)
        return place

    def draw_sources(self, p: Painter, rect: Rect, setting: str) -> None:
        """A key for each camera. One named in the settings file shows too, so that one is always lit."""
        chosen = self.shows.source
        sources = SOURCES if chosen in SOURCES else (chosen, *SOURCES)
        size = 16 if chosen in SOURCES else 14
        across = 3 if chosen not in SOURCES and not p.portrait else None
        for cell, source in zip(rect.grid(len(sources), across), sources, strict=True):
            name = source if source in SOURCES else "other"
            press = partial(self._use, setting, source)
            look = CHOSEN if source == chosen else PLAIN
            p.key(cell, f"camera.{name}", self.w(f"camera.source.{name}"), press, look=look, size=size)

    def _use(self, setting: str, source: str) -> None:
        self.shows.choose(source)
        self.host.device.files.save_setting(setting, source)

"""While a reveal builds, the prompt works but does not show whose it is."""

from contextlib import AbstractContextManager

from companion.games.eco.story.beats import Reveal
from companion.games.eco.story.reveal import STEP_SECONDS
from companion.kiosk.render import motion
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.table.telling import story


class Suspense:
    """For one frame. It is true until the reveal reaches its first place."""

    def __init__(self, screen: Screen, p: Painter) -> None:
        moment, self._p, self._ends = screen.host.timeline.moment, p, 0.0
        if isinstance(moment, Reveal) and any(beat is moment for beat in story.latest(screen.play)):
            self._ends = STEP_SECONDS * moment.steps

    def __bool__(self) -> bool:
        return self._ends > 0 and self._p.until(self._ends)

    def during(self, rect: Rect) -> AbstractContextManager[None]:
        return self._p.animated(rect, motion.between(-1, self._ends))

    def after(self, rect: Rect) -> AbstractContextManager[None]:
        return self._p.animated(rect, motion.pop(self._ends), when=self._ends > 0)

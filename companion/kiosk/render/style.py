"""How the screen suits those who read it: large text, readings, and the room on a larger display."""

from math import ceil
from typing import NamedTuple

from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.theme import Colour
from companion.text.readings import Glossary

ROOMY_INCHES = 9.5  # from here, a roomy layout's keys are still 9 mm
ROOMY_SCALE = 0.75  # of the usual unit, so the screen is about a third wider and higher
FULL_HD = 1920 * 1080
GROWTH, GROWN = 1.3, 22  # large text is so many times its usual size, and at least this
RUBY, LARGE_RUBY = 10, 12  # the size of readings
BLACK_LEVEL = 0.09  # with large text, a fill this dark is black


class Style(NamedTuple):
    large: bool = False
    inches: float | None = None  # the display's diagonal, if it is known
    glossary: Glossary | None = None  # of the terms that get readings

    def roomy(self, width: int, height: int) -> bool:
        """Large text spends the room on size. Of the displays that give no size, few in full HD are small."""
        big = self.inches >= ROOMY_INCHES if self.inches else width * height >= FULL_HD
        return big and not self.large and usual_unit(width, height) * ROOMY_SCALE >= 1

    @property
    def ruby(self) -> float:
        return 0 if not self.glossary else LARGE_RUBY if self.large else RUBY

    def unit(self, width: int, height: int) -> float:
        """In pixels. A roomy one makes small print a whole number of them, or rounding would widen it."""
        usual = usual_unit(width, height)
        return ceil(usual * ROOMY_SCALE * SMALLEST) / SMALLEST if self.roomy(width, height) else usual

    def grown(self, size: float) -> float:
        return max(GROWN, round(size * GROWTH)) if self.large else size

    def fill(self, colour: Colour) -> Colour:
        if not self.large:
            return colour
        red, green, blue = (max(0.0, part - BLACK_LEVEL) / (1 - BLACK_LEVEL) for part in colour[:3])
        return (red, green, blue, colour[3])

    def ink(self, colour: Colour) -> Colour:
        """With large text, light greys are nearly white. Hues stay, since paler ones would look alike."""
        low, high = min(colour[:3]), max(colour[:3])
        if not self.large or high - low > 0.16 or high < 0.5:
            return colour
        return theme.mix(colour, theme.WHITE, 0.8 if high > 0.7 else 0.3)


USUAL = Style()


def usual_unit(width: int, height: int) -> float:
    """The pixels to a unit at which the screen is just 800×480."""
    return min(max(width, height) / 800, min(width, height) / 480)

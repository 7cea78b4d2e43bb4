"""The fonts that a PDF embeds, and the widths of text in them."""

from functools import lru_cache

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from companion.art.lettering import BOLD, REGULAR, Lettering
from companion.printing import fallback
from companion.typeset import fonts


def load_fonts() -> None:
    fonts.find_font(None)
    for name, file in zip((REGULAR, BOLD), fonts.standard_files(), strict=True):
        pdfmetrics.registerFont(TTFont(name, file))


@lru_cache(maxsize=4000)  # fitting a text tries many sizes
def _measure(text: str, font: str) -> float:
    if fallback.is_needed(text, font):
        return fallback.shape(text, font).width
    return float(pdfmetrics.stringWidth(text, font, 1))


LETTERING = Lettering(_measure)

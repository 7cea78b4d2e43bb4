"""The fonts that a PDF embeds, and the widths of text in them."""

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from companion.art.lettering import BOLD, REGULAR, Lettering
from companion.core import Refusal
from companion.printing import fallback
from companion.typeset import fonts


def load_fonts() -> None:
    for regular, bold in fonts.japanese_fonts():
        try:
            faces = TTFont(REGULAR, regular), TTFont(BOLD, bold)
        except TTFError:  # ReportLab embeds only TrueType outlines, which Noto Sans CJK lacks
            continue
        for face in faces:
            pdfmetrics.registerFont(face)
        return
    raise Refusal("print.no_font", package=fonts.FONT_PACKAGE)


class PdfLettering(Lettering):
    def _measure(self, text: str, font: str) -> float:
        if self.falls_back(text, font):
            return fallback.measure(text, font)
        return float(pdfmetrics.stringWidth(text, font, 1))

    def falls_back(self, text: str, font: str) -> bool:
        return fallback.is_needed(text, font)


LETTERING = PdfLettering()

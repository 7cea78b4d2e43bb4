"""`python -m tests.kiosk.sheets DIR [LANG [WxH [TOUR [MODE]]]]` saves every screen, and contact sheets.

TOUR may be `all`. MODE is `large`, `roomy` or `furigana`, or several joined by `+`.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.helpers import LONG_NAMES, NAMES, open_table
from tests.kiosk import (
    tour,
    tour_amend,
    tour_analysis,
    tour_coach,
    tour_device,
    tour_drafts,
    tour_eco,
    tour_joining,
    tour_kabu,
    tour_mat,
    tour_past,
    tour_people,
    tour_readers,
    tour_received,
    tour_sides,
    tour_teaching,
)
from tests.kiosk.modes import in_mode
from tests.kiosk.overlaps import clashes, lines_of
from tests.system.pi import FakePi

ACROSS, DOWN, CAPTION = 3, 4, 20
TOURS = {
    "games": lambda ui, pi: tour.tour(ui, LONG_NAMES, 5),
    "device": tour_device.tour,
    "coach": lambda ui, pi: tour_coach.tour(ui, LONG_NAMES, 5),
    "joining-long": lambda ui, pi: tour_joining.tour(ui, LONG_NAMES),
    "readers": lambda ui, pi: tour_readers.tour(ui),
    "mat-long": lambda ui, pi: tour_mat.tour(ui, LONG_NAMES, 5),
    "amend-long": lambda ui, pi: tour_amend.tour(ui, LONG_NAMES, 5),
    "analysis-long": lambda ui, pi: tour_analysis.tour(ui, LONG_NAMES),
    "past": lambda ui, pi: tour_past.tour(ui, LONG_NAMES, 5),
    "people": lambda ui, pi: tour_people.tour(ui, LONG_NAMES),
    "received": lambda ui, pi: tour_received.tour(ui, LONG_NAMES, 5),
    "sides": lambda ui, pi: tour_sides.tour(ui, LONG_NAMES, 5),
    "teaching-long": lambda ui, pi: tour_teaching.tour(ui, LONG_NAMES, 5),
}
SHORT = {
    "drafts": lambda ui, pi: tour_drafts.tour(ui, NAMES[:4]),
    "drafts-long": lambda ui, pi: tour_drafts.tour(ui, LONG_NAMES),
    "teaching": lambda ui, pi: tour_teaching.tour(ui, NAMES, 3),
    "people-short": lambda ui, pi: tour_people.tour(ui, NAMES),
    "joining": lambda ui, pi: tour_joining.tour(ui, NAMES[:4]),
    "analysis": lambda ui, pi: tour_analysis.tour(ui, NAMES[:4]),
    "mat": lambda ui, pi: tour_mat.tour(ui, NAMES, 4),
    "amend": lambda ui, pi: tour_amend.tour(ui, NAMES, 4),
    "eco": lambda ui, pi: tour_eco.tour(ui, NAMES, 4),
    "eco-long": lambda ui, pi: tour_eco.tour(ui, LONG_NAMES, 5),
    "kabu": lambda ui, pi: tour_kabu.tour(ui, NAMES, 4),
    "kabu-long": lambda ui, pi: tour_kabu.tour(ui, LONG_NAMES, 5),
}


def pictures(stops, lang, size, mode=""):
    with tempfile.TemporaryDirectory() as data, open_table(Path(data)) as table:
        pi = FakePi(Path(data, "pi"))
        with tour_device.on_pi(pi, table, lang, size) as ui:
            for name in stops(ui, pi):
                with in_mode(ui, mode):
                    yield name, ui.screenshot()
                    if ui.kiosk.painter.cut:
                        print(name, "cuts", ui.kiosk.painter.cut)
                    if mode and (found := clashes(lines_of(ui), size)):
                        print(name, "overlaps", found)


def contact_sheet(named, size):
    width, height = size[0] + 4, size[1] + CAPTION
    sheet = Image.new("RGB", (ACROSS * width, DOWN * height), "white")
    for index, (name, picture) in enumerate(named):
        x, y = index % ACROSS * width, index // ACROSS * height
        ImageDraw.Draw(sheet).text((x + 2, y + 1), name, "black", font_size=16)
        sheet.paste(picture, (x, y + CAPTION))
    return sheet


def main(folder, lang="en", size="800x480", only="all", mode=""):
    Path(folder).mkdir(parents=True, exist_ok=True)
    size = tuple(map(int, size.split("x")))
    for title, stops in ({only: (TOURS | SHORT)[only]} if only != "all" else TOURS).items():
        named = list(pictures(stops, lang, size, mode))
        for index, (name, picture) in enumerate(named):
            picture.save(Path(folder, f"{title}-{index:03}-{name}.png"))
        for number, first in enumerate(range(0, len(named), ACROSS * DOWN), 1):
            sheet = contact_sheet(named[first : first + ACROSS * DOWN], size)
            sheet.save(Path(folder, f"sheet-{title}-{number:02}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])

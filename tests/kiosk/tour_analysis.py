"""Visits the analysis of each game."""

from companion.core import Message
from tests.analysis.helpers import InstantAnalyses, load, played


def tour(ui, names):
    analyses = ui.kiosk.services.analyses = InstantAnalyses()
    for game in ("eco", "kabu"):
        load(ui.table, played(game, names))
        ui.wait(60)
        ui.watch()
        yield f"{game}-results"
        analyses.status = 0.4
        ui.tap("analysis")
        yield "analysis-working"
        analyses.status = Message("analysis.failed") if game == "eco" else None
        yield f"{game}-analysis"
        analyses.status = None
        ui.tap("point.1")
        yield f"{game}-turning-point"
        ui.tap("back", "review.0")
        yield f"{game}-review"
        ui.tap("review.1")
        yield f"{game}-review"
        ui.tap("line.1")
        yield f"{game}-mistake"
        ui.tap("back", "chart")
        yield f"{game}-analysis"
        ui.tap("back")

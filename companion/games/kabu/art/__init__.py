"""Kabu Game's pictures.

    event.ID   tile.ID   stock.ID   back.event   back.tile   cover

All but the cover also have an `ID.small`. A stock's badge is the same in both forms.
For teaching, `ladder.ID` is a stock at the start, or with `.black`, `.orange` or `.top`, a marker there.
"""

from functools import partial

from companion.art.cards import COVER, backs, forms
from companion.art.palette import NAVY, TEAL
from companion.art.part import Art, Picture
from companion.games.kabu.art import faces, ladders, stocks
from companion.games.kabu.art.cover import cover
from companion.games.kabu.art.faces import TILE
from companion.games.kabu.art.icons import EMBLEMS, ICONS
from companion.games.kabu.rules.edition import Edition


def pictures(edition: Edition) -> dict[str, Picture]:
    found = {"cover": Picture(COVER, cover)}
    found |= backs("kabu", "event", "kabu.print.event", NAVY, "trend")
    found |= backs("kabu", "tile", "kabu.print.tile", TEAL, "clock", TILE)
    for event in edition.events:
        full, small = (
            partial(face, edition=edition, card=event) for face in (faces.event, faces.small_event)
        )
        found |= forms(f"event.{event.id}", full, small)
    for tile in edition.tiles:
        full, small = (partial(face, edition=edition, card=tile) for face in (faces.tile, faces.small_tile))
        found |= forms(f"tile.{tile.id}", full, small, TILE.inset(2))
    icons, badges = stocks.icons(edition), {}
    for stock in edition.stocks:
        colour = stocks.COLOURS[stock.sector]
        badge = partial(stocks.badge, icon=icons[stock.id], colour=colour)
        badges[f"stock.{stock.id}"] = Picture(stocks.BADGE, badge)
    return found | {f"{id}.small": badge for id, badge in badges.items()} | badges | ladders.pictures(edition)


PART = Art(pictures, ICONS | EMBLEMS)

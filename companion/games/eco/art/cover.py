"""A town that is going green, made from the cards' own parts."""

from companion.art.cards import COVER
from companion.art.palette import DOWN, GOLD, GREEN, NAVY, OCHRE, SKY, TEAL, WHITE, Colour, mix, pale
from companion.art.pen import Pen


def cover(pen: Pen) -> None:
    sky = mix(SKY, DOWN, 0.12)
    with pen.inside(COVER, 4):
        pen.box(COVER, sky)
        pen.rays(164, 24, 200, pale(sky, 0.5), 18)
        pen.disc(164, 24, 16, pale(GOLD, 0.55))
        pen.disc(164, 24, 12.5, GOLD)
        for x, y in ((22, 22), (62, 13)):
            for dx, dy, radius in ((0, 0, 4.5), (7, -2, 6.5), (14, 0, 4.5)):
                pen.disc(x + dx, y + dy, radius, WHITE)
        for icon, x, side in (("office", 17, 26), ("tower", 43, 38), ("factory", 72, 26)):
            _stand(pen, icon, x, 71, side, pale(NAVY, 0.4))
        pen.disc(40, 266, 200, pale(GREEN, 0.68))
        for x, side in ((142, 30), (184, 26)):
            _stand(pen, "turbine", x, 72, side, pale(DOWN, 0.35))
        pen.disc(170, 217, 150, pale(GREEN, 0.55))
        _stand(pen, "turbine", 108, 82, 72, DOWN)
        _stand(pen, "solar", 158, 88, 27, OCHRE)
        for x, ground, side in ((22, 92, 30), (44, 87, 20), (186, 92, 22)):
            _stand(pen, "tree", x, ground, side, TEAL)
        _stand(pen, "house", 72, 83, 20, OCHRE)
        pen.disc(100, 480, 400, pale(GREEN, 0.3))
        for x in (58, 92, 128):
            _stand(pen, "sprout", x, 96, 11, pale(GREEN, 0.85))
        pen.disc(100, 894, 800, GREEN)


def _stand(pen: Pen, icon: str, x: float, ground: float, side: float, colour: Colour) -> None:
    pen.icon(icon, x, ground - side / 2, side, colour)

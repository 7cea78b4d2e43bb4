"""Silhouettes in a square of 100.

M, L and C are as in SVG. `O x y r` is a circle and `R x y w h` a rectangle. Shapes that overlap cut holes
in each other, unless a bar parts them.
"""

import re
from functools import cache

from companion.art.geometry import Path

ICONS = {
    "trend": "R6 74 18 22 R30 60 18 36 R54 66 18 30 R78 44 18 52"
    "| M4 56 L38 24 L56 38 L74 18 L66 10 L96 4 L91 34 L83 26 L57 54 L39 40 L12 64",
    "coin": "O50 50 48 O50 50 41 O50 50 36 R40 40 20 20",
    "flag": "R12 2 8 96 | M20 8 L92 8 L76 32 L92 56 L20 56",
    "die": "M50 2 L99 38 L80 96 L20 96 L1 38 O50 54 8 O30 40 7 O70 68 7",
    "speaker": "M2 34 L22 34 L50 10 L50 90 L22 66 L2 66"
    "| M60 36 L66 30 C78 42 78 58 66 70 L60 64 C68 56 68 44 60 36"
    "| M73 22 L79 16 C100 36 100 64 79 84 L73 78 C90 62 90 38 73 22",
    "computer": "R8 28 84 64 O32 54 10 O68 54 10 R32 74 36 8 | R46 10 8 20 | O50 10 9",
    "bulb": "O50 36 34 | M28 58 L72 58 L64 76 L36 76 | R36 81 28 7 | R42 92 16 7",
    # The computer players' faces
    "cog": "O50 50 41 O35 44 9 O65 44 9 R34 64 32 8 | R41 0 18 12 | R41 88 18 12 | R0 41 12 18 | R88 41 12 18"
    "| M9 21 L21 9 L30 18 L18 30 | M91 21 L79 9 L70 18 L82 30 | M9 79 L21 91 L30 82 L18 70"
    "| M91 79 L79 91 L70 82 L82 70",
    "beep": "R8 28 84 68 R22 44 18 18 R60 44 18 18 M28 72 L72 72 L62 86 L38 86 | R46 12 8 18 | O50 10 10",
    "rivet": "M14 96 L14 44 C14 -8 86 -8 86 44 L86 96 R24 36 52 16 R28 68 10 18 R45 68 10 18 R62 68 10 18"
    "| R0 44 16 28 | R84 44 16 28",
    "widget": "M6 4 L32 26 L68 26 L94 4 L94 70 L70 96 L30 96 L6 70 O31 54 11 O69 54 11 M40 74 L60 74 L50 86",
    "fuse": "O50 44 43 O50 36 20 O50 36 9 R36 66 28 8 | R30 84 40 16",
    "scissors": "O22 78 17 O22 78 10 O78 78 17 O78 78 10 | M26 62 L80 2 L66 36 L36 70"
    "| M74 62 L20 2 L34 36 L64 70",
}


@cache
def layers(icon: str) -> list[Path]:
    steps = (re.findall("([A-Z])([^A-Z]+)", layer) for layer in icon.split("|"))
    return [[(letter, tuple(map(float, numbers.split()))) for letter, numbers in layer] for layer in steps]

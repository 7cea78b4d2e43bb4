"""A game's ledger as CSV, in the form that Excel opens correctly in any locale."""

import csv
import io
import unicodedata

from companion.play.play import Play
from companion.table.telling import story
from companion.text import Language, Words


def ledger_csv(play: Play, lang: Language) -> bytes:
    words, text = Words(lang, play.setup.players), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(words(f"{play.game.name}.csv.headings").split("|"))
    for move in reversed(list(play.head.back())):
        period = (move.parent or move).prompt.period
        words = Words(lang, story.names_at(play, move))
        for entry in move.entries:
            period = entry.opens or period
            cells: list[str | int] = ["", "", "", "", ""]
            if entry.figure and entry.change:
                name, seat, of = entry.figure
                subject = words.show(entry.change.values.get("of", of)) if isinstance(of, str) else of or ""
                player = "" if seat is None else words.player(seat)
                cells = [player, words(f"{play.game.name}.csv.{name}"), subject, entry.delta, entry.after]
            writer.writerow([period, *map(inert, cells), inert(words.say(entry.fact))])
    # Without the byte order mark, Japanese Excel would read it as Shift_JIS.
    return text.getvalue().encode("utf-8-sig")


def inert(cell: str | int) -> str | int:
    """Text that a spreadsheet would run as a formula gets a quote before it. Full-width signs count too."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).lstrip().startswith(
        ("=", "+", "-", "@", "−")
    ):
        return f"'{cell}"
    return cell

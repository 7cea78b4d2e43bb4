"""The stored games' results: in words, as one CSV, and with each game's record as a set of files."""

import csv
import io
from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from companion.core.registry import GAMES, title
from companion.table.stored.summary import GameSummary
from companion.table.telling.spreadsheet import inert
from companion.text import Words, printable

CSV_FILE = "results.csv"


def record_file(stored: GameSummary) -> str:
    return f"{stored.game}-{stored.id}.json"


def date(stored: GameSummary, w: Words) -> str:
    """As the clock at the table showed it."""
    return f"{stored.date:%Y-%m-%d %H:%M}" if stored.date else w("past.no_date")


def minutes(stored: GameSummary) -> int | None:
    return None if stored.seconds is None else stored.seconds // 60


def when(stored: GameSummary, w: Words) -> list[str]:
    """The date, and the time played if that is known."""
    count = minutes(stored)
    if count is None:
        return [date(stored, w)]
    return [date(stored, w), w("past.minutes", minutes=count) if count else w("past.under_a_minute")]


def state(stored: GameSummary, w: Words) -> list[str]:
    """Nothing for a game that was played to its end."""
    return [w("end.mark")] if stored.ended_early else [] if stored.winners else [w("past.unfinished")]


def score(stored: GameSummary, seat: int) -> str:
    return f"{stored.scores[seat]:,}".replace("-", "−") if stored.scores else ""


def house_rules(stored: GameSummary, w: Words) -> list[str]:
    """Those that differ from the rulebook."""
    usual = asdict(GAMES[stored.game].options()) if stored.game in GAMES else {}
    changed = {
        w(f"{stored.game}.option.{key}"): on for key, on in stored.options.items() if usual.get(key, on) != on
    }
    return [rule if on else w("past.rule_off", rule=rule) for rule, on in changed.items()]


def ranked(stored: GameSummary) -> list[int]:
    """The seats from first place to last, or in their own order until there are places."""
    return sorted(range(len(stored.players)), key=stored.places.__getitem__ if stored.places else int)


def results_csv(games: Iterable[GameSummary], w: Words) -> bytes:
    """One row for each player of each game, the oldest game first."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(w("past.csv.headings").split("|"))
    for stored in sorted(games, key=lambda stored: stored.id):
        writer.writerows(["" if cell is None else inert(cell) for cell in row] for row in _rows(stored, w))
    # Without the byte order mark, Japanese Excel would read it as Shift_JIS.
    return text.getvalue().encode("utf-8-sig")


def _rows(stored: GameSummary, w: Words) -> Iterator[list[str | int | None]]:
    for seat, name in enumerate(stored.seats):
        review, computer = stored.reviews.get(seat), stored.computers.get(seat)
        yield [
            stored.id,
            w.show(title(stored.game)),
            w.show(stored.edition),
            date(stored, w) if stored.date else None,
            minutes(stored),
            w.show(house_rules(stored, w)),
            w.show(state(stored, w)) or w("past.csv.finished"),
            len(stored.players),
            seat + 1,
            printable(name),
            w(f"simulate.bot.{computer}") if computer else None,
            stored.scores[seat] if stored.scores else None,
            stored.places[seat] if stored.places else None,
            int(seat in stored.winners) if stored.winners else None,
            review.rating if review else None,
            printable(review.note) if review else None,
            record_file(stored),
        ]

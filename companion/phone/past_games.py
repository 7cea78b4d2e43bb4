"""The finished games, as a phone lists them. docs/developing/phone-protocol.md describes the answer."""

from itertools import islice

import msgspec

from companion.core.registry import title
from companion.phone.messages import PastGame, PastGames
from companion.playtest import bg_stats, results
from companion.table.snapshot import Snapshot
from companion.table.stored.reviews import LONGEST_NOTE, reviewer
from companion.table.stored.summary import GameSummary, Review
from companion.text import Language, Words

PAGE = 5  # games


def past_games_for(snapshot: Snapshot, token: str, lang: Language, pages: int) -> bytes:
    """The one on the table comes first, and then the latest."""
    current = snapshot.play.id if snapshot.play else None
    finished = sorted((each for each in snapshot.stored if each.winners), key=lambda each: each.id != current)
    games = [_past_game(snapshot, token, lang, each) for each in islice(finished, pages * PAGE)]
    return msgspec.json.encode(PastGames(games, len(finished) > len(games), LONGEST_NOTE))


def _past_game(snapshot: Snapshot, token: str, lang: Language, stored: GameSummary) -> PastGame:
    w, seat = Words(lang, stored.players), reviewer(snapshot, token, stored)
    return PastGame(
        stored.id,
        w("compare.named", name=title(stored.game), source=stored.edition),
        " · ".join([*results.when(stored, w), *results.state(stored, w), *results.house_rules(stored, w)]),
        [(w.show(stored.credited(each)), results.score(stored, each)) for each in results.ranked(stored)],
        results.record_file(stored),
        bg_stats.link(stored, w, snapshot.clock.now()),
        None if seat is None else stored.reviews.get(seat, Review(None, "")),
        [
            (w.player(each), review)
            for each, review in sorted(stored.reviews.items())
            if review.rating or review.note
        ],
        stored.kind,
    )

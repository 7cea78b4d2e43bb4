"""Eco Crazy's results: where each score came from, the pardon and the tie-break."""

from collections import Counter

from companion.core import ByCorrection, Fact, Message
from companion.games.eco import EcoGame
from companion.games.eco.kiosk.columns import signed
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.view import EcoView, PlayerView
from companion.games.eco.story.beats import pardon, tie_break
from companion.kiosk.board.results import Result, draw_results
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.text import Words

Sums = Counter[type[Fact]]  # what each cause added to a score


def draw_eco_results(screen: Screen[EcoGame], p: Painter, rect: Rect, view: EcoView) -> None:
    sums = [Sums() for _ in view.players]
    for entry in screen.play.ledger():
        if entry.figure and entry.figure.seat is not None:
            if entry.figure.name == "ep":
                sums[entry.figure.seat][type(entry.fact)] += entry.delta
            elif isinstance(entry.fact, facts.Pardon | facts.PardonLost):
                sums[entry.figure.seat][facts.Pardon] -= entry.delta
    edition = screen.play.edition
    notes = list(tie_break(view))
    if pardons := {seat: each[facts.Pardon] for seat, each in enumerate(sums) if each[facts.Pardon]}:
        notes.append(pardon(pardons))
    elif edition.pardon:
        notes.append(Message("eco.results.no_pardon"))
    results = [
        _result(screen.w, edition, seat, player, sums[seat]) for seat, player in enumerate(view.players)
    ]
    draw_results(screen, p, rect, results, notes=[screen.w.say(note) for note in notes])


def _result(w: Words, edition: Edition, seat: int, player: PlayerView, sums: Sums) -> Result:
    bad, each = player.bad + sums[facts.Pardon], edition.shame_penalty  # before the pardon
    parts = [
        (w("eco.results.cards"), sums[facts.CardScored]),
        (w("eco.results.promotion"), sums[facts.Promotion]),
        (w("eco.results.bonds"), sums[facts.FromBond]),
        (w("eco.short.bad") if each == 1 else w("eco.results.bad", bad=bad, each=each), -each * bad),
        (w("eco.results.richest"), each * sums[facts.Pardon]),
        (w("why.correction"), sums[ByCorrection]),
    ]
    return Result(
        player.place,
        seat,
        [(caption, w.show(amount, "+")) for caption, amount in parts if amount],
        w("eco.results.score", score=signed(player.score)),
        w("eco.results.money", money=player.money),
    )

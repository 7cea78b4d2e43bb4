"""Kabu Game's prompts for chance: the roll, the tile and the event card. And the turn's story."""

from functools import partial

from companion.core import D12, Draw, Roll, facts_of
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk import colours
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import Edition, Event, Tile
from companion.games.kabu.rules.turns import FORCED_SALE, Finds
from companion.games.kabu.rules.view import KabuView
from companion.games.kabu.story import Happening, tell
from companion.kiosk import motion, theme
from companion.kiosk.board import Board
from companion.kiosk.pads import Pager
from companion.kiosk.paint import DIMMED, PRIMARY, Look, Painter, Span, part
from companion.kiosk.rect import TOUCH, Rect
from companion.kiosk.theme import Colour
from companion.text import Words


class Prompts:
    def __init__(self, board: Board[KabuGame]) -> None:
        self._board = board
        self._pager = Pager()

    def draw(self, p: Painter, rect: Rect, view: KabuView) -> None:
        if view.prompt.draw:
            self._which_card(p, rect, view, view.prompt.draw)
        else:
            self._roll(p, rect, view)

    def _roll(self, p: Painter, rect: Rect, view: KabuView) -> None:
        board, w, edition = self._board, self._board.w, self._board.play.edition
        at_risk = [edition.stock(stock.id).name for stock in view.stocks if stock.sudden_death]
        sale = [
            entry
            for entry in board.play.recent()
            if isinstance(entry.fact, facts.Liquidated | facts.NothingToSell)
        ]
        detail = (
            [Span(w("kabu.ask.sudden_death", stocks=at_risk) + "  ", theme.BAD, True, gives_way=True)]
            if at_risk
            else []
        )
        if sale or board.play.head.corrects:
            detail.append(Span(board.news(), gives_way=True))
        spare = board.room_for_readers(p)
        room, keys = board.ask(p, rect, view.turn, w("kabu.ask.roll"), detail, spare)
        board.reader_states(p, room)
        faces, auto = keys.rows(None, TOUCH) if p.portrait else keys.cols(None, 112)
        if board.play.die != D12:
            marked = [(landing.result, landing.faces[0], landing) for landing in view.landings]
            across = 4
        else:
            marked = sorted((face, face, landing) for landing in view.landings for face in landing.faces)
            across = 4 if p.portrait else 6
        for cell, (mark, face, landing) in zip(faces.grid(len(marked), across), marked, strict=True):
            _face(p, cell, w, mark, landing.position - view.position, landing.finds, landing.tile)
            p.touch(cell, f"face.{mark}", partial(board.answer, Roll(face)))
        p.key(auto, "auto", w("key.auto_roll"), board.chance, look=PRIMARY, size=19)

    def _which_card(self, p: Painter, rect: Rect, view: KabuView, draw: Draw) -> None:
        board, w = self._board, self._board.w
        edition = board.play.edition
        question = w("kabu.ask.tile" if draw.deck == "tile" else f"kabu.ask.event_{view.colour}")
        deal, keys = board.ask(p, rect, None, question, board.detail(), spare=100 if p.portrait else 140)
        p.key(deal, "deal", w("key.deal"), board.chance, look=PRIMARY, size=17)
        cards: tuple[Tile | Event, ...] = edition.tiles if draw.deck == "tile" else edition.events
        for cell, card in self._pager.cells(p, keys, cards, 5 if p.portrait else 8, tallest=80):
            _card(p, cell, w, card, card.id in draw.left)
            if card.id in draw.left:
                p.touch(
                    cell,
                    f"card.{card.id}",
                    partial(board.answer, board.play.game.draw(draw.deck, (card.id,))),
                )


@part
def _face(p: Painter, rect: Rect, w: Words, mark: int, steps: int, finds: Finds, tile: int | None) -> None:
    p.box(rect, theme.KEY)
    number, words = rect.inset(3, 7).cols(30, None, gap=4)
    p.text(number, str(mark), 24, align="centre", bold=True)
    top, bottom = words.grid(2, 1, gap=0)
    p.text(top, w("kabu.lands.go" if steps else "kabu.lands.stay", steps=steps), 13, theme.MUTED)
    colour = {"settlement": theme.GOLD, "finish": theme.GOLD, "sale": theme.BAD}.get(finds, theme.TEXT)
    p.text(bottom, w(f"kabu.lands.{finds}", tile=tile), 13, colour)


def _card(p: Painter, rect: Rect, w: Words, card: Tile | Event, left: bool) -> None:
    fill = colours.EVENTS[card.colour] if isinstance(card, Event) else colours.TILE
    look = Look(fill) if left else DIMMED
    p.box(rect, look.fill)
    number, name = rect.inset(3, 2).rows(22, None, gap=0)
    shape = w(f"kabu.shape.{card.colour}") if isinstance(card, Event) else ""
    p.text(number, [Span(str(card.id), bold=True), Span(f" {shape}", scale=0.55)], 20, look.text, "centre")
    p.paragraph(name, w.show(card.name), 12, look.text, "centre", leading=1.12)


def draw_story(board: Board[KabuGame], p: Painter, rect: Rect) -> None:
    """The die, and beside it a line for each thing that the roll brought."""
    play, w = board.play, board.w
    turn, fresh = play.this_period(), play.recent()
    if not turn:
        return
    [rolled] = facts_of(turn, facts.Rolled)
    die, lines = rect.cols(52, None, gap=6)
    p.die(die.middle(52, 52), rolled.result, spins=turn[0] in fresh)
    story = tell(turn, play.edition, play.table_options.hidden)
    if not story:
        p.paragraph(
            lines,
            w(
                "kabu.ask.sale_rule" if rolled.result == FORCED_SALE else "kabu.story.nothing",
                edition=play.edition,
            ),
            15,
            theme.MUTED,
        )
        return
    story = _merged(story)
    rows = lines.middle(lines.w, 100 * len(story)).grid(len(story), 1, gap=2)
    for index, (row, happening) in enumerate(zip(rows, story, strict=True)):
        chip, text = row.cols(100 if p.portrait else 132, None, gap=8)
        chip = chip.middle(chip.w, 52)
        with p.animated(
            chip, motion.flip(0.15 * index), when=any(entry.fact is happening.fact for entry in fresh)
        ):
            p.box(chip, _fill(happening, play.edition), 5)
            p.paragraph(chip.inset(4, 1), w.say(happening.title), 14, align="centre", bold=True, leading=1.1)
        line = _line(happening, w)
        if p.width(Span(line), 13) > 0.85 * text.w * (text.h // 15):  # too many names: their shapes must do
            line = _line(happening, Words(w.lang, [mark.shape for mark in board.marks]))
        p.paragraph(text, line, 15, leading=1.15)


def _line(happening: Happening, w: Words) -> str:
    return w("list.stop").join(map(w.say, happening.phrases))


def _merged(story: list[Happening]) -> list[Happening]:
    """All bankruptcies share a line."""
    ruined = [happening for happening in story if isinstance(happening.fact, facts.Bankrupt)]
    others = [happening for happening in story if happening not in ruined]
    phrases = [phrase for happening in ruined for phrase in happening.phrases]
    return [*others, ruined[-1]._replace(phrases=phrases)] if ruined else others


def _fill(happening: Happening, edition: Edition) -> Colour:
    match happening.fact:
        case facts.EventResolved(id):
            return colours.EVENTS[edition.event(id).colour]
        case facts.TileResolved():
            return colours.TILE
        case facts.Bankrupt():
            return theme.ALARM
        case facts.AnnualSettlement() | facts.InterimSettlement():
            return colours.SETTLEMENT
    return theme.KEY

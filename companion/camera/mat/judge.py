"""Decides whether what lies on the mat answers the game's prompt. It sees no picture and sends nothing."""

from collections import Counter
from typing import NamedTuple

from companion.art.pieces import Dials, Piece, Pieces
from companion.camera.mat.discards import Discards
from companion.camera.mat.sightings import Bid
from companion.camera.mat.tracker import DIALS, REST_SECONDS, Look, Lying, Tracker
from companion.camera.status import MatQuestion
from companion.core import Action, Card, Draw, Message, Refusal
from companion.play.play import Play
from companion.table.snapshot import Snapshot

DOUBT_SECONDS = 0.6  # a card that is being sorted, or a pointer that is being turned, is no fault yet


class Finding(NamedTuple):
    actions: tuple[Action, ...] = ()  # to send
    hint: Message | None = None  # what the players should do
    cards: int = 0  # how many of a draw are there so far
    problem: Message | None = None  # something on the mat can never count as it is
    question: MatQuestion | None = None  # that the kiosk puts about the problem


class Due(NamedTuple):
    play: Play
    place: str
    phones: frozenset[int]

    @staticmethod
    def of(snapshot: Snapshot, pieces: Pieces) -> "Due | None":
        if not (play := snapshot.play):
            return None
        prompt, phones = play.head.prompt, frozenset(snapshot.seating.phones)
        room = {place.deck: place.holds for place in pieces.mat.places}
        if prompt.draw and prompt.draw.count <= room.get(prompt.draw.deck, 0):
            return Due(play, prompt.draw.deck, phones)
        bidding = pieces.dials and prompt.kind == pieces.dials.action(0, 0, True).kind
        return Due(play, DIALS, phones) if bidding and set(prompt.seats) - play.computers.keys() else None

    def may_be_used(self, what: Piece | Bid) -> bool:
        """Whether this could be a piece that has counted before, or one whose draw was undone."""
        draw = self.play.head.prompt.draw
        if isinstance(what, Bid) or self.play.redo:
            return True
        if draw and draw.deck == what.deck:
            return draw.shuffle > 0 or draw.left.count(what.card) < draw.cards.count(what.card)
        return self.play.begun


class Judge:
    def __init__(self, pieces: Pieces, discards: Discards) -> None:
        self.due: Due | None = None
        self._pieces, self._discards = pieces, discards
        self._tracker = Tracker()

    def expect(self, due: Due | None) -> None:
        before, self.due = self.due, due
        if not before and not due:
            return
        if not before or not due or before.play.id != due.play.id:
            self._tracker.look_away()
        elif due.play.prompt_id != before.play.prompt_id:
            if due.play.redo:  # an undo
                self._tracker.look_away()
            elif due.play.head.prompt.stage != before.play.head.prompt.stage:
                # However the last prompt was answered, its cards are used. Dials wait for the bidding.
                self._tracker.retire(lambda each: each.place in (before.place, DIALS))

    def see(self, look: Look, now: float) -> Finding:
        due = self.due
        self._tracker.see(look, now, due.may_be_used if due else lambda _: True)
        if due and (draw := due.play.head.prompt.draw):
            return self._cards(due.play, draw)
        if due and self._pieces.dials:
            self._note_tapped_cards(due.play)
            return self._bids(due, self._pieces.dials)
        return Finding()

    def _note_tapped_cards(self, play: Play) -> None:
        """While people bid, the mat holds the last draw from each deck, even if that was tapped in."""
        for deck, _, _ in self._pieces.mat.places:
            asked = (move.prompt.draw for move in play.head.back())
            if draw := next((each for each in asked if each and each.deck == deck), None):
                lying = (each.what for each in (*self._tracker.new(deck), *self._tracker.old(deck)))
                pieces = {each for each in lying if isinstance(each, Piece)}
                pieces -= self._discards.before(play, draw)
                if len(pieces) == draw.count:
                    self._discards.remember(play, draw, pieces)

    def _cards(self, play: Play, draw: Draw) -> Finding:
        tracker, discards = self._tracker, self._discards.before(play, draw)
        lying = [each for each in tracker.new(draw.deck) if each.what not in discards]
        still = [(each, each.what) for each in lying if tracker.rest(each) >= REST_SECONDS]
        pieces = [piece for _, piece in still if isinstance(piece, Piece)]
        cards = tuple(piece.card for piece in pieces)
        if len(cards) > draw.count:
            return Finding(hint=Message("mat.hint.too_many", {"count": draw.count}))
        if missing := Counter(cards) - Counter(draw.left):
            if min(tracker.rest(each) for each, _ in still) < DOUBT_SECONDS:
                return Finding()
            stray = next(piece for piece in pieces if piece.card in missing)
            why = self._not_in_deck(play, stray.card, draw)
            picture = f"{stray.kind}.{stray.card}"
            return Finding(hint=why, problem=why, question=MatQuestion(why, picture=picture))
        if len(cards) == draw.count == len(lying):
            self._discards.remember(play, draw, pieces)
            return Finding((play.game.draw(draw.deck, cards),))
        for each in tracker.new(draw.deck):
            if isinstance(each.what, Piece) and each.what in discards:
                name = self._pieces.name(play.edition, each.what.card)
                return Finding(hint=Message("mat.hint.discard", {"card": name}), cards=len(cards))
        return Finding(hint=self._progress(play, draw, cards), cards=len(cards))

    def _progress(self, play: Play, draw: Draw, cards: tuple[Card, ...]) -> Message | None:
        """An old card is worth a word only if it could be taken for one just drawn."""
        old = [each.what for each in self._tracker.old(draw.deck) if isinstance(each.what, Piece)]
        has_old, more = any(piece.card in draw.left for piece in old), draw.count - len(cards)
        if cards:
            values = {"cards": [self._pieces.name(play.edition, card) for card in cards], "more": more}
            return Message("mat.hint.some_old" if has_old else "mat.hint.some", values) if more else None
        if has_old:
            return Message("mat.hint.undone" if play.redo else "mat.hint.old")
        return Message("mat.hint.lay", {"count": draw.count})

    def _not_in_deck(self, play: Play, card: Card, draw: Draw) -> Message:
        values = {"card": self._pieces.name(play.edition, card), "count": draw.left.count(card)}
        return Message("mat.problem.too_few" if card in draw.left else "mat.problem.drawn", values)

    def _bids(self, due: Due, dials: Dials) -> Finding:
        """Until every awaited dial is up, the finding is the same whichever of them are."""
        play, tracker = due.play, self._tracker
        people = [seat for seat in play.head.prompt.seats if seat not in play.computers]
        # A player with a phone may use a dial too, and is waited for only once the others have bid.
        awaited = [seat for seat in people if seat not in due.phones] or people
        up, old = (_by_seat(play, people, found(DIALS)) for found in (tracker.new, tracker.old))
        if any(seat not in up for seat in awaited):
            unmoved = all(seat in up or seat in old for seat in awaited)
            hint = "mat.hint.old_dials" if unmoved else "mat.hint.dials"
            return Finding(hint=Message(hint) if unmoved or not due.phones.issuperset(awaited) else None)
        rest = min(tracker.rest(lying) for lying, _ in up.values())
        if rest < REST_SECONDS:
            return Finding(hint=None if due.phones.issuperset(awaited) else Message("mat.hint.dials"))
        # Whoever has yet to bid on a phone must not be shown these, and nor must a computer.
        is_open = up.keys() >= set(play.head.prompt.seats)
        options = {
            seat: {
                n: action for n in bid.amounts if _is_allowed(play, action := dials.action(seat, n, is_open))
            }
            for seat, (_, bid) in up.items()
        }
        clear = [seat for seat, (_, bid) in up.items() if len(bid.amounts) == 1 and options[seat]]
        if clear:
            return Finding(tuple(action for seat in clear for action in options[seat].values()))
        if rest < DOUBT_SECONDS:
            return Finding()
        seat, answers = next(iter(options.items()))
        why = Message("mat.problem.between" if answers else "mat.problem.too_high", {"seat": seat})
        question = MatQuestion(why, seat, answers=tuple(answers.items())) if answers else None
        return Finding(hint=why, problem=why, question=question)


def _by_seat(play: Play, seats: list[int], lying: list[Lying]) -> dict[int, tuple[Lying, Bid]]:
    """Of two dials with the same shape, neither is taken."""
    dials = [(each, each.what) for each in lying if isinstance(each.what, Bid)]
    own = {seat: [dial for dial in dials if dial[1].mark == play.marks[seat]] for seat in seats}
    return {seat: found[0] for seat, found in own.items() if len(found) == 1}


def _is_allowed(play: Play, action: Action) -> bool:
    try:
        play.preview(action)
    except Refusal:
        return False
    return True

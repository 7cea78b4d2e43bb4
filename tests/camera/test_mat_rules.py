"""When a read counts. The mat is described, not pictured: each piece has a slot and an offset from it."""

import pytest
from msgspec.structs import replace

from companion.art.pieces import Piece, Pieces
from companion.camera.mat.discards import Discards
from companion.camera.mat.judge import Due, Judge
from companion.camera.mat.sightings import Bid as Dial
from companion.camera.mat.tracker import Look, Lying
from companion.core import Roll, TableOptions
from companion.core.registry import load_part
from companion.games.eco.rules.actions import Bid, Correct, CorrectCard, Fund, Offer
from companion.games.kabu.rules.actions import CorrectEvent, Done, DrawEvent, TurnTile
from companion.storage.record import new_setup
from companion.table.commands import Answer, Claim, Rematch, Seat, SetTableOptions, Start, Undo
from companion.text import Words
from tests.drafts import SUBSIDY, with_bonds
from tests.helpers import NAMES, answer, start

FPS = 15
LOAN = "Loan"
UNTRACKED = {"track_cards": False}


class Mat:
    """`slots` has what lies in each slot, by its place and number. Time passes only in `wait`."""

    def __init__(self, table, game, **settings):
        start(table, game, **settings)
        self.table, self.pieces = table, load_part(game, "pieces", Pieces)
        self.slots, self.hands, self.now = {}, set(), 0
        self.restart()
        self.boxes = {(p.deck, n): box for p in self.pieces.mat.places for n, box in enumerate(p.slots)}
        self.boxes |= {("dials", n): box for n, box in enumerate(self.pieces.mat.dial_slots)}
        self.finding = None
        self.wait(0)

    def restart(self):
        self.judge = Judge(self.pieces, Discards(self.table.folder / "camera" / "discards.json"))

    def lay(self, deck, *cards, first=0, off=0, degrees=0):
        """A pair is a card and which copy of it."""
        for number, card in enumerate(cards, first):
            kind = {"fund": "bond", "offer": "card"}.get(deck, deck)
            piece = Piece(kind, deck, *card) if isinstance(card, tuple) else Piece(kind, deck, card)
            self._put((deck, number), piece, off, degrees)
        return self

    def dials(self, amounts, off=0):
        """By mark: an amount, those that an unclear dial may mean, or None for one that is face down."""
        for mark, amount in amounts.items():
            dial = None if amount is None else Dial(mark, amount if isinstance(amount, tuple) else (amount,))
            self._put(("dials", mark), dial, off, 0)
        return self

    def _put(self, slot, what, off, degrees):
        x, y = self.boxes[slot].centre
        self.slots[slot] = what and Lying(what, (x + off, y), degrees)

    def clear(self, place):
        self.slots = {slot: lying for slot, lying in self.slots.items() if slot[0] != place}
        return self

    def wait(self, seconds=1):
        """Returns the actions that the camera sent."""
        sent = []
        for _ in range(round(seconds * FPS) + 1):
            self.now += 1 / FPS
            self.judge.expect(Due.of(self.table.snapshot, self.pieces))
            if self.judge.due:
                lying = [each for slot, each in self.slots.items() if each and slot not in self.hands]
                bare = [box for slot, box in self.boxes.items() if slot not in {*self.slots, *self.hands}]
                self.finding = self.judge.see(Look(tuple(lying), tuple(bare)), self.now)
                if actions := self.finding.actions:
                    self.table.do(Answer(self.judge.due.play.prompt_id, actions, source="camera"))
                    sent += actions
        return sent

    def cover(self, *slots, seconds=3):
        self.hands = set(slots)
        sent = self.wait(seconds)
        self.hands = set()
        return sent + self.wait()

    @property
    def hint(self):
        return self.finding.hint and Words("en", NAMES).say(self.finding.hint)


@pytest.fixture
def eco(table):
    return Mat(table, "eco")


@pytest.fixture
def bids(table):
    return Mat(table, "eco", options=UNTRACKED)


@pytest.fixture
def kabu(table):
    return Mat(table, "kabu")


def finish_round(table):
    """The first choice each time."""
    while (play := table.snapshot.play).head.prompt.kind in ("place", "act"):
        answer(table, play.choices()[0].action)


def next_event(mat):
    if mat.table.snapshot.play.head.prompt.kind == "trade":
        mat.wait(0)
        answer(mat.table, *map(Done, mat.table.snapshot.play.head.state.traders))
    answer(mat.table, Roll(5))


def open_bids(*amounts):
    return [Bid(seat, amount, open=True) for seat, amount in enumerate(amounts)]


# Cards


def test_a_draw_counts_once_all_of_it_lies_still_and_each_card_is_shown_as_it_comes(eco):
    assert eco.hint == "Or just lay them face up on the mat."
    assert eco.lay("fund", "loan").wait() == []
    assert (eco.hint, eco.finding.cards) == (f"On the mat: {LOAN}. 2 more.", 1)
    for off in range(0, 20, 2):
        assert eco.lay("fund", "loan", "trend", first=1, off=off).wait(0) == []
    assert eco.wait(0.2) == [Fund(("loan", "loan", "trend"))]


def test_the_offer_waits_its_turn_and_a_new_game_may_find_its_cards_laid_out(table):
    mat = Mat(table, "eco")
    mat.restart()
    assert mat.lay("offer", 4, 4).lay("fund", "loan", "image").wait() == []
    assert mat.lay("fund", "trend", first=2).wait() == [Fund(("loan", "image", "trend")), Offer((4, 4))]


def test_a_card_that_is_carried_past_never_counts(kabu):
    next_event(kabu)
    assert kabu.lay("event", 7).wait(0.1) == kabu.clear("event").wait() == []


def test_a_card_of_another_deck_does_not_count(kabu):
    answer(kabu.table, Roll(1))
    assert kabu.lay("event", 3).wait() == []
    assert kabu.lay("tile", 3).wait(0.3)[0] == TurnTile(3)


def test_too_many_cards_are_not_chosen_from(kabu):
    next_event(kabu)
    kabu.lay("event", 3).slots["extra", 0] = Lying(Piece("event", "event", 4), (100, 100))
    assert (kabu.wait(), kabu.hint) == ([], "Too many on the mat. Leave only 1.")


@pytest.mark.parametrize("entered", ["read", "tapped, then laid", "before a restart", "nudged unseen"])
def test_last_rounds_cards_never_count_but_the_same_cards_drawn_again_do(eco, entered):
    fund, offer = ("loan", "trend", "image"), (2, 3)
    if entered != "tapped, then laid":
        eco.lay("fund", *fund).lay("offer", *offer).wait()
    else:
        answer(eco.table, Fund(fund), Offer(offer))
    answer(eco.table, *open_bids(1, 2, 3, 4))
    eco.wait(0)
    finish_round(eco.table)
    eco.lay("fund", *fund, off=15 * (entered == "nudged unseen")).lay("offer", *offer)
    if entered == "before a restart":
        eco.restart()
    assert eco.cover(("fund", 1), seconds=0.5) == eco.cover(*eco.boxes) == []
    assert eco.hint == "Clear the old cards off the mat, then draw."
    eco.clear("fund").wait(0.1)
    assert eco.lay("fund", *fund).wait() == [Fund(fund)]
    eco.clear("offer").wait(0.1)
    assert eco.lay("offer", *offer).wait() == [Offer(offer)]


def test_a_card_left_lying_does_not_make_up_the_number(eco):
    eco.lay("fund", "loan", "trend", "image").lay("offer", 2, 3).wait()
    answer(eco.table, *open_bids(1, 2, 3, 4))
    eco.wait(0)
    finish_round(eco.table)
    eco.clear("offer").clear("fund").lay("fund", "loan")
    eco.cover(("fund", 0), seconds=5)  # from the very first look
    assert eco.lay("fund", "refund", "loan", first=1).lay("fund", "loan", off=4).wait() == []
    assert eco.hint.endswith("1 more: old cards do not count.")


def test_a_card_on_top_of_the_last_one_counts_and_the_last_one_is_not_remarked_on(kabu):
    next_event(kabu)
    assert kabu.lay("event", 7).wait() == [DrawEvent(7)]
    next_event(kabu)
    assert (kabu.wait(3), kabu.hint) == ([], "Or just lay it face up on the mat.")
    assert kabu.lay("event", 8).wait() == [DrawEvent(8)]
    kabu.table.do(Undo())
    assert (kabu.lay("event", 7).wait(3), kabu.finding.problem) == ([], None)


def test_a_card_laid_before_the_roll_was_entered_counts(kabu):
    kabu.lay("tile", 3)
    answer(kabu.table, Roll(1))
    assert kabu.wait() == [TurnTile(3)]


def test_the_last_games_card_left_lying_does_not_count(kabu):
    next_event(kabu)
    kabu.lay("event", 7).wait()
    kabu.table.do(Rematch())
    next_event(kabu)
    assert kabu.wait(3) == []


def test_tapping_what_lies_on_the_mat_counts_it_once(eco):
    eco.lay("fund", "loan", "trend", "image").wait(0)
    answer(eco.table, Fund(("loan", "trend", "image")))
    eco.lay("offer", 4, 4).wait(0)
    answer(eco.table, Offer((4, 4)))
    assert eco.wait(3) == []


@pytest.mark.parametrize("entered", ["read", "tapped, then laid"])
@pytest.mark.parametrize("move", [{"off": 8}, {"degrees": 20}, None], ids=["slid", "turned", "lifted"])
def test_after_an_undo_a_card_is_not_read_again_until_it_has_been_moved(kabu, entered, move):
    next_event(kabu)
    if entered == "read":
        kabu.lay("event", 7).wait()
    else:
        answer(kabu.table, DrawEvent(7))
    kabu.lay("event", 7).wait()
    kabu.table.do(Undo())
    assert kabu.wait(0.3) == kabu.lay("event", 7, off=3).wait() == kabu.cover(("event", 0)) == []
    assert kabu.hint == "To read a card again, lift it and lay it down."
    if not move:
        kabu.clear("event").wait(0)
    assert kabu.lay("event", 7, **move or {}).wait() == [DrawEvent(7)]


def test_an_undo_between_two_frames_is_noticed(eco):
    eco.lay("fund", "loan", "trend", "image")
    while not eco.wait(0):
        pass
    eco.table.do(Undo())
    assert eco.wait(3) == []


def test_a_card_that_cannot_be_in_the_deck_is_pointed_out_and_counts_once_the_table_is_corrected(kabu):
    next_event(kabu)
    answer(kabu.table, DrawEvent(7))
    next_event(kabu)
    kabu.wait(0)
    assert (kabu.lay("event", 7).wait(0.3), kabu.finding.question) == ([], None)
    assert (kabu.wait(), kabu.finding.question.picture) == ([], "event.7")
    assert kabu.hint == '"7" cannot be in the deck: by the app\'s count, none is left.'
    answer(kabu.table, CorrectEvent(7, 9))
    assert kabu.wait(0) == [DrawEvent(7)]


def test_more_copies_than_the_deck_has_left_are_pointed_out(eco):
    answer(eco.table, Fund(("loan", "loan", "trend")), Offer((2, 3)), *open_bids(1, 2, 3, 4))
    finish_round(eco.table)
    eco.wait(0)
    assert eco.lay("fund", "loan", "image", "loan").wait() == []
    assert eco.hint == f'By the app\'s count, the deck had only 1 of "{LOAN}" left.'


def to_next_offer(mat, fund=("image", "image", "refund")):
    answer(mat.table, *open_bids(1, 2, 3, 4))
    mat.clear("offer").clear("fund").wait(0)
    finish_round(mat.table)
    answer(mat.table, Fund(fund))
    mat.wait(2)


@pytest.mark.parametrize("entered", ["read", "tapped, then laid", "before a restart"])
def test_a_discard_laid_on_the_mat_does_not_count_but_another_copy_does(eco, entered):
    answer(eco.table, Fund(("loan", "trend", "trend")))
    if entered == "tapped, then laid":
        answer(eco.table, Offer((4, 6)))
    eco.wait(2)
    eco.lay("offer", (4, 0), (6, 3)).wait()
    if entered == "before a restart":
        eco.restart()
    to_next_offer(eco)
    assert eco.lay("offer", (2, 0), (4, 0)).wait() == []
    assert eco.hint == 'That "4" is a discard. Draw from the deck.'
    assert eco.lay("offer", (2, 0), (4, 1)).wait() == [Offer((2, 4))]


@pytest.mark.parametrize("back", ["undone", "corrected", "rematch", "unreadable"])
def test_a_copy_that_may_be_back_in_the_deck_counts(eco, back):
    answer(eco.table, Fund(("loan", "trend", "trend")))
    eco.wait(2)
    assert eco.lay("offer", (4, 0), (6, 3)).wait() == [Offer((4, 6))]
    if back == "undone":
        eco.table.do(Undo())
    elif back == "rematch":
        eco.table.do(Rematch())
        answer(eco.table, Fund(("loan", "trend", "trend")))
    elif back == "corrected":
        answer(eco.table, CorrectCard("offer", 4, 3))
        to_next_offer(eco)
    else:
        (eco.table.folder / "camera" / "discards.json").write_text("[{")
        eco.restart()
        to_next_offer(eco)
    eco.clear("offer").wait(2)
    assert eco.lay("offer", (2, 0), (4, 0)).wait() == [Offer((2, 4))]


def test_a_bond_is_a_discard_until_the_reshuffle(eco):
    def next_round():
        answer(eco.table, Offer(eco.table.snapshot.play.head.prompt.draw.left[:2]), *open_bids(0, 0, 0, 0))
        finish_round(eco.table)
        eco.clear("fund").wait(2)

    first = ("loan", 0), ("trend", 0), ("image", 0)
    assert eco.lay("fund", *first).wait() == [Fund(("loan", "trend", "image"))]
    for fund in (("loan", "trend", "image"), ("loan", "trend", "image")):
        next_round()
        assert eco.lay("fund", *first).wait() == []
        answer(eco.table, Fund(fund))
    next_round()  # in which the app enters the three refunds itself
    next_round()
    assert eco.lay("fund", *first).wait() == [Fund(("loan", "trend", "image"))]


def test_nothing_is_due_while_players_choose_or_the_app_deals(kabu, table):
    assert Due.of(table.snapshot, kabu.pieces) is None
    table.do(SetTableOptions(replace(table.snapshot.play.table_options, cards="app")))
    answer(table, Roll(5))
    assert Due.of(table.snapshot, kabu.pieces) is None


# Dials


def test_bids_count_only_when_every_dial_is_up_together_and_an_early_one_leaves_no_trace(bids, table):
    before, quiet = table.snapshot, bids.finding
    for up in ({0: 9}, {0: None, 1: 3, 2: 4, 3: 5}, {0: (4, 5), 3: None}, {0: 99}):
        assert (bids.dials(up).wait(2), bids.finding) == ([], quiet)
    assert table.snapshot is before
    assert bids.dials({0: 7, 3: 0}).wait() == open_bids(7, 3, 4, 0)


def test_last_rounds_dials_never_count_but_the_same_bids_made_again_do(bids):
    amounts = {0: 1, 1: 2, 2: 3, 3: 4}
    bids.dials(amounts).wait()
    finish_round(bids.table)
    assert bids.wait(3) == bids.cover(*bids.boxes) == bids.dials({0: (1, 2)}).wait() == []
    assert bids.hint == "Pick every dial up, set it, and lay it down."
    bids.clear("dials").wait(0)
    assert bids.dials(dict.fromkeys(amounts)).wait() == []
    assert sorted(bids.dials(amounts).wait(), key=lambda bid: bid.seat) == open_bids(1, 2, 3, 4)


def test_dials_put_out_before_the_bidding_are_not_bids(eco):
    eco.wait(2)
    eco.dials(dict.fromkeys(range(4), 0)).wait()
    assert len(eco.lay("fund", "loan", "trend", "image").lay("offer", 2, 3).wait(3)) == 2


def test_dials_lying_face_down_while_the_virtual_player_rolls_count_when_turned(table):
    mat = Mat(table, "eco", seats=3, options=UNTRACKED).dials(dict.fromkeys(range(3)))
    answer(table, Roll(4))
    mat.wait(2)
    assert mat.dials({0: 1, 1: 2, 2: 3}).wait() == open_bids(1, 2, 3)


def test_each_dial_stays_with_its_player_in_a_rematch_and_a_spare_is_ignored(table):
    mat = Mat(table, "eco", options=UNTRACKED, first_mark=1)
    assert mat.dials({0: 4, 1: 1, 2: 2, 3: 3, 4: 9}).wait() == open_bids(1, 2, 3, 4)


def test_each_dial_bids_for_the_player_who_picked_its_colour(table):
    mat = Mat(table, "eco", options=UNTRACKED, chosen_marks=(4, 0, 2, 1))
    assert mat.dials({0: 4, 1: 1, 2: 2, 3: 3, 4: 9}).wait() == open_bids(9, 4, 2, 1)


def test_undone_bids_are_not_read_again(bids):
    bids.dials({0: 1, 1: 2, 2: 3, 3: 4}).wait()
    bids.table.do(Undo())
    assert bids.wait(3) == []


def test_dials_are_sealed_until_the_phone_and_the_computer_have_bid(table):
    mat = Mat(table, "eco")
    table.do(Claim(1, "phone"))
    table.do(Seat(2, "easy"))
    answer(table, Fund(("loan", "trend", "image")), Offer((2, 3)))
    mat.wait(0)
    assert mat.dials({0: 5, 2: 8}).wait() == []
    assert mat.dials({3: 6}).wait() == [Bid(0, 5), Bid(3, 6)]
    assert (mat.hint, table.snapshot.play.head.prompt.sealed) == (None, (0, 3))
    assert mat.dials({1: 7}).wait() == [Bid(1, 7)]  # a player with a phone may use a dial after all
    assert mat.judge.due is None


def test_a_bid_that_was_tapped_is_not_awaited_or_replaced(bids):
    answer(bids.table, Bid(0, 2, open=True))
    assert bids.dials({0: 9, 1: 3, 2: 4, 3: 5}).wait() == open_bids(2, 3, 4, 5)[1:]


def test_a_pointer_between_two_digits_is_asked_about_until_it_is_turned(bids):
    assert bids.dials({0: 1, 1: (4, 5), 2: 3, 3: 2}).wait() == [
        Bid(0, 1, True),
        Bid(2, 3, True),
        Bid(3, 2, True),
    ]
    question = bids.finding.question
    assert (question.seat, question.answers) == (1, ((4, Bid(1, 4, True)), (5, Bid(1, 5, True))))
    assert bids.dials({1: 5}).wait() == [Bid(1, 5, True)]


def test_an_unclear_dial_is_asked_about_even_if_only_one_amount_is_affordable(bids):
    bids.dials({0: (5, 95), 1: 4, 2: 3, 3: 2}).wait()
    assert bids.finding.question.answers == ((5, Bid(0, 5, True)),)


def test_a_dial_over_the_players_money_is_pointed_out_and_counts_once_that_is_corrected(bids):
    assert len(bids.dials({0: 1, 1: 25, 2: 3, 3: 2}).wait()) == 3
    assert bids.hint == "Ben's dial shows more than they can bid."
    answer(bids.table, Correct("money", 30, 1))
    assert bids.wait(0) == [Bid(1, 25, True)]


def test_an_editions_own_bond_is_named_and_a_fund_too_large_for_the_mat_is_left_to_taps(table):
    def begin(size):
        edition = with_bonds(SUBSIDY, fund_size=size)
        table.do(Start(new_setup("eco", NAMES[:4], edition=edition), TableOptions()))

    mat = Mat(table, "eco")
    begin(2)
    mat.wait(1)
    mat.lay("fund", "subsidy").wait(1)
    assert mat.hint == "On the mat: Subsidy. 1 more."
    begin(4)
    assert Due.of(table.snapshot, mat.pieces) is None

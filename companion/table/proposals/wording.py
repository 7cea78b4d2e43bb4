"""A proposal as a viewer is told it."""

from typing import NamedTuple, assert_never

from companion.core import Message
from companion.core.registry import title
from companion.play.moves import cancelled
from companion.table import commands
from companion.table.proposals import take_back
from companion.table.snapshot import Snapshot


class Question(NamedTuple):
    text: Message
    details: list[Message]  # what Allow would bring, such as each move that would go


def question(snapshot: Snapshot, viewer: int | None = None) -> Question:
    proposal, play = snapshot.proposal, snapshot.play
    assert proposal and play
    asker = {"name": snapshot.name_of(proposal.phone)}
    match wish := proposal.wish:
        case commands.TakeBack():
            assert proposal.move
            what = play.veiled(
                Message("proposal.take_back", asker | {"what": [*proposal.move.headlines]}), viewer
            )
            others = (move for move in take_back.taken(play, proposal.move) if move is not proposal.move)
            seen = (each for each in cancelled(others) if play.sees(each, viewer))
            details = [Message("proposal.cancels", {"what": each}) for each in seen]
            return Question(what, details + [Message("proposal.cancels_hidden")] * play.hidden)
        case commands.EndNow():
            return Question(
                Message("proposal.end", asker), [Message("proposal.shows_holdings")] * play.hidden
            )
        case commands.HandOver(seat):
            return Question(Message("proposal.hand_over", asker | {"seat": seat}), [])
        case commands.Start() | commands.Rematch():
            setup = wish.setup if isinstance(wish, commands.Start) else play.setup
            details = [Message("proposal.players", {"names": setup.players}), Message("proposal.sets_aside")]
            return Question(Message("proposal.new_game", asker | {"game": title(setup.game)}), details)
        case _:
            assert_never(wish)

"""What the analysis needs to know of Eco Crazy."""

from companion.analysis.part import Analyst, Features
from companion.core import Message
from companion.games.eco.analysis import positions, words

PART = Analyst(
    features=Features(positions.opens_round, positions.left, positions.score, positions.assets),
    alternatives=positions.alternatives,
    uncover=positions.uncover,
    describe=words.describe,
    explain=words.explain,
    when=lambda period: Message("eco.analysis.round", {"period": period}),
    contests=words.contests,
)

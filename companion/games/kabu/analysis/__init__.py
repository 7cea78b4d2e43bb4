"""What the analysis needs to know of Kabu Game."""

from companion.analysis.part import Analyst, Features
from companion.games.kabu.analysis import positions, words

PART = Analyst(
    features=Features(positions.opens_trading, positions.left, positions.score, positions.assets, doubt=0.03),
    alternatives=positions.alternatives,
    imagine=positions.imagine,
    describe=words.describe,
    explain=words.explain,
    amount=words.amount,
    contests=words.contests,
)

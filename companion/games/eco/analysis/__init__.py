"""What the analysis needs to know of Eco Crazy."""

from companion.analysis.part import Analyst, Features
from companion.core import Message
from companion.games.eco.analysis import positions, words

PART = Analyst(
    features=Features(
        positions.opens_round, positions.left, positions.score, positions.assets, doubt=1.5, trust=0.62
    ),
    field=("easy", "hard", "hard", "hard"),  # easy would throw away the income that a good placing kept
    slow_prompts=("bid",),
    alternatives=positions.alternatives,
    uncover=positions.uncover,
    describe=words.describe,
    explain=words.explain,
    when=lambda period: Message("eco.analysis.round", {"period": period}),
    contests=words.contests,
)

"""What every game is made of: actions in, a new state and ledger entries out."""

from companion.core.actions import (
    Action,
    Card,
    Correction,
    Decision,
    Draw,
    Prompt,
    Roll,
    check_due,
    check_face,
    check_range,
    check_seat,
)
from companion.core.dice import D12, FACES, Die
from companion.core.game import AutoPassRule, Choice, Game, GameT, Outcome, Setup, TableOptions
from companion.core.ledger import (
    ByCorrection,
    Draft,
    Entry,
    Fact,
    Figure,
    GameOver,
    NumberCorrected,
    facts_of,
)
from companion.core.messages import Data, Message, Name, Refusal
from companion.core.sequences import clockwise, places_of, put, without

__all__ = [
    "D12",
    "FACES",
    "Action",
    "AutoPassRule",
    "ByCorrection",
    "Card",
    "Choice",
    "Correction",
    "Data",
    "Decision",
    "Die",
    "Draft",
    "Draw",
    "Entry",
    "Fact",
    "Figure",
    "Game",
    "GameOver",
    "GameT",
    "Message",
    "Name",
    "NumberCorrected",
    "Outcome",
    "Prompt",
    "Refusal",
    "Roll",
    "Setup",
    "TableOptions",
    "check_due",
    "check_face",
    "check_range",
    "check_seat",
    "clockwise",
    "facts_of",
    "places_of",
    "put",
    "without",
]

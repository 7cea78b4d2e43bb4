"""Dare, a toy game. Everyone seals a number, a d12 is rolled, and each dare that the roll reaches scores."""

from companion.core import Game

from . import rules

DareGame = Game[rules.State, rules.DareAction, rules.View, rules.Own, rules.Edition, rules.Options]

GAME: DareGame = Game(
    name="dare",
    seats=range(2, 6),
    usual_seats=range(2, 4),
    options=rules.Options,
    edition=rules.Edition,
    actions=rules.DareAction,
    begin=rules.begin,
    act=rules.act,
    advance=rules.advance,
    prompt=rules.prompt,
    choices=rules.choices,
    figures=rules.figures,
    view=rules.view,
    own=rules.own,
    standing=lambda state: list(state.scores),
    winners=rules.winners,
    summary=rules.summary,
)

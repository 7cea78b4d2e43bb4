"""Eco Crazy (エコクレイジー): sealed-bid auctions for three to five."""

from msgspec.structs import replace

from companion.core import Game
from companion.games.eco.rules import actions, edition, rounds, state, view

EcoGame = Game[state.State, actions.EcoAction, view.EcoView, view.Own, edition.Edition, state.Options]


def _rule_matters(rule: str, seats: int, tracking: bool) -> bool:
    matters = {"track_cards": not tracking, "virtual_wins_ties": seats == 3, "shame_fourth_too": seats == 5}
    return matters[rule]


GAME: EcoGame = Game(
    name="eco",
    seats=range(3, 6),
    usual_seats=range(3, 5),
    options=state.Options,
    edition=edition.Edition,
    actions=actions.EcoAction,
    check_edition=edition.check_edition,
    in_full=edition.Edition.in_full,
    begin=rounds.begin,
    act=rounds.act,
    advance=rounds.advance,
    prompt=rounds.prompt,
    choices=view.choices,
    figures=state.figures,
    view=view.view,
    own=view.own,
    standing=lambda state: [player.score for player in state.players],
    winners=lambda state: state.winners,
    places=lambda state: state.places,
    summary=view.summary,
    drawn=rounds.drawn,
    turn=lambda state: state.start,
    tracking_cards=lambda options: replace(options, track_cards=True),
    rule_matters=_rule_matters,
    seals_answers=True,
)

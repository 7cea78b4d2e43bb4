"""`companion games`."""

import json
from datetime import datetime
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec.structs import asdict

from companion.cli.terminal import data_option, lang_option, words
from companion.core.registry import title
from companion.playtest import results
from companion.storage import editions
from companion.table.stored import archive
from companion.table.stored.summary import GameSummary


@click.command()
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@lang_option
def games(data: Path, as_json: bool, lang: str | None) -> None:
    """List the stored games, the latest first, even while the app runs."""
    stored, current = archive.list_games(data)
    if as_json:
        click.echo(json.dumps([_summary(each, each.id == current) for each in stored]))
    elif stored:
        for each in stored:
            click.echo(_line(each, each.id == current))
    else:
        click.echo(words()("storage.empty", path=str(data)))


def _summary(stored: GameSummary, current: bool) -> dict[str, Any]:
    return {
        "id": stored.id,
        "game": stored.game,
        "edition": msgspec.to_builtins(stored.edition),
        "players": stored.players,
        "started": datetime.fromtimestamp(stored.started).astimezone().isoformat(),
        "over": bool(stored.winners),
        "winners": stored.winners,
        "current": current,
        "date": stored.date.isoformat() if stored.date else None,
        "seconds": stored.seconds,
        "options": stored.options,
        "scores": stored.scores,
        "places": stored.places,
        "ended_early": stored.ended_early,
        "reviews": [{"seat": seat, **asdict(review)} for seat, review in sorted(stored.reviews.items())],
    }


def _line(stored: GameSummary, current: bool) -> str:
    say, winners = words(stored.players), stored.winners
    outcome = (
        say("game.winners", seats=winners, count=len(winners)) if winners else say("cli.games.unfinished")
    )
    own = [stored.edition] if editions.is_own(stored.game, stored.edition) else []
    return say(
        "cli.games.current" if current else "cli.games.other",
        id=stored.id,
        started=results.date(stored, say),
        game=[title(stored.game), *own],
        players=stored.players,
        outcome=outcome,
    )

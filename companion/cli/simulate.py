"""`companion simulate`."""

import json
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import click
import msgspec
from msgspec.structs import asdict, replace

from companion.autoplay.bots import BOTS, Bot, Section
from companion.autoplay.statistics import Statistics
from companion.cli.simulation import house_rules_line, play_all, print_sections
from companion.cli.terminal import FILE, data_option, edition_option, lang_option, words
from companion.core import Refusal, Setup
from companion.core.registry import GAMES, title
from companion.storage import editions
from companion.storage.record import check_number, new_setup
from companion.text import Words

SWITCH = {"true": True, "false": False}


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--games", type=int, default=1000, show_default=True, metavar="N", help="How many to play.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same report.")
@edition_option
@click.option("--against", type=FILE, metavar="FILE", help="Compare it with this edition.")
@click.option(
    "--html", type=FILE, metavar="FILE", help="Also write the comparison as a web page, with charts."
)
@data_option
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY",
    help="Change a house rule from its default, or give KEY=true or KEY=false. May be repeated.",
)
@click.option(
    "--bots",
    metavar="LIST",
    help="Who plays: hard, easy or random for each player. Their seats rotate. By default, all are easy.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@lang_option
def simulate(
    game: str,
    games: int,
    seed: int,
    edition: Path | None,
    against: Path | None,
    html: Path | None,
    data: Path,
    options: tuple[str, ...],
    bots: str | None,
    as_json: bool,
    lang: str | None,
) -> None:
    """Let computer players play many games, and report on the balance."""
    if games < 1:
        raise Refusal("simulate.refuse.games", games=games)
    if html and not against:
        raise Refusal("compare.refuse.html")
    line_up = _line_up(",".join(["easy"] * GAMES[game].usual_seats[-1]) if bots is None else bots)
    setup = new_setup(game, line_up, _house_rules(game, options))
    if edition:
        setup = replace(setup, edition=editions.load(edition, game)[1])
    if against:
        from companion.cli.compare import compare_editions  # on use, so that the kiosk starts no slower

        sides = [(setup, edition), (replace(setup, edition=editions.load(against, game)[1]), against)]
        compare_editions(sides, line_up, games, seed, data, html, as_json)
        return
    statistics = play_all(Statistics, setup, line_up, games, seed)
    check_number(int(statistics.scores["winner"].most))
    report = {
        "game": game,
        "games": games,
        "seed": seed,
        "edition": msgspec.to_builtins(setup.edition.name),
        "options": asdict(setup.options),
        "bots": line_up,
        **statistics.report(),
    }
    if as_json:
        click.echo(json.dumps(report))
    else:
        _print(setup, statistics, report)


def _line_up(text: str) -> list[Bot]:
    known: dict[str, Bot] = {bot: bot for bot in BOTS}
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in known:
            raise Refusal("simulate.refuse.bot", name=name[:80], known=BOTS)
    return [known[name] for name in names]


def _house_rules(game: str, options: Sequence[str]) -> dict[str, bool]:
    defaults, chosen = asdict(GAMES[game].options()), {}
    for option in options:
        key, given, value = option.partition("=")
        if key not in defaults:
            raise Refusal("simulate.refuse.option", key=key[:80], game=title(game), known=list(defaults))
        if given and value.lower() not in SWITCH:
            raise Refusal("simulate.refuse.value", key=key, value=value[:80])
        chosen[key] = SWITCH[value.lower()] if given else not defaults[key]
    return chosen


def _print(setup: Setup, statistics: Statistics, report: dict[str, Any]) -> None:
    say, game, games, seed = words(), title(setup.game), report["games"], report["seed"]
    heading = say("simulate.title", game=game, edition=setup.edition.name, games=games, seed=seed)
    click.echo("\n".join([heading, *house_rules_line(say, setup)]))
    print_sections(_sections(say, setup, statistics, report))


def _sections(say: Words, setup: Setup, statistics: Statistics, report: dict[str, Any]) -> Iterator[Section]:
    def headings(*keys: str) -> list[str]:
        return [say(f"simulate.heading.{key}") for key in keys]

    seats = enumerate(report["wins_by_seat"], 1)
    yield Section(
        headings("seat", "wins", "rate", "interval"), [(str(seat), *_wins(wins)) for seat, wins in seats]
    )
    yield Section(
        headings("strength", "players", "wins", "rate_each", "interval"),
        [
            (say(f"simulate.bot.{bot}"), str(wins["players"]), *_wins(wins))
            for bot, wins in report["wins_by_strength"].items()
        ],
    )
    own = statistics.own
    for part, heading, digits in (
        ("length", "simulate.heading.length", 1),
        ("scores", f"{setup.game}.simulate.score", own.decimals),
    ):
        yield Section(
            [say(heading), *headings("mean", "sd", "min", "max")],
            [
                (say(_row_key(setup.game, own.period, name)), *_spread(of, digits))
                for name, of in report[part].items()
            ],
        )
    yield from own.sections(say, report["games"])


def _row_key(game: str, period: str, name: str) -> str:
    return f"{game}.simulate.length" if name == period else f"simulate.row.{name}"


def _wins(wins: dict[str, float]) -> tuple[str, ...]:
    return f"{wins['wins']:,.1f}", f"{wins['rate']:.1%}", f"{wins['low']:.1%} - {wins['high']:.1%}"


def _spread(of: dict[str, float], digits: int) -> tuple[str, ...]:
    mean, sd = Decimal(of["mean"]), Decimal(of["sd"])  # a runaway edition's are too large for a float
    return f"{mean:,.{digits}f}", f"{sd:,.{digits}f}", f"{of['min']:,}", f"{of['max']:,}"

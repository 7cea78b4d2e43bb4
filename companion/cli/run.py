"""`companion run`: the Table, with the kiosk or a terminal in front of it."""

import re
import shlex
import signal
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from functools import cache
from pathlib import Path

import click
from click.core import ParameterSource
from msgspec.structs import replace

from companion import settings as settings_file
from companion.autoplay.bots import Strength
from companion.cli import fallbacks
from companion.cli.services import Services, listen
from companion.cli.terminal import data_option, edition_option, lang_option, warn, words
from companion.core import Message, Refusal, TableOptions
from companion.core.registry import GAMES, title
from companion.play.events import RECORD
from companion.settings import Settings
from companion.storage import editions, record, shift_jis
from companion.storage.journal import open_journal
from companion.storage.names import check_new_name
from companion.system.appliance import appliance_root
from companion.table.commands import Reopen, Start
from companion.table.computers import computers
from companion.table.stored.archive import check_stored
from companion.table.table import Table
from companion.text import Language

config_option = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file."
)


def _size(_: click.Context, __: click.Parameter, size: str | None) -> str | None:
    if size is None:
        return None
    size = settings_file.plain_size(size)
    if not re.search(settings_file.SIZE, size):
        raise click.BadParameter("give a width and a height from 100 to 9999, as in 800x480")
    return size


@click.command()
@data_option
@config_option
@click.option("--host", metavar="ADDRESS", help="The address to serve phones on. By default, all.")
@click.option("--port", type=click.IntRange(0, 65535), help="The port for phones; 0 takes a free one.")
@click.option("--size", callback=_size, metavar="WxH", help="A window of this size, not the whole screen.")
@lang_option
@click.option("--serial", multiple=True, metavar="PORT|none", help="A dice reader's port. May be repeated.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Start a new game.")
@click.option("--players", metavar="A,B,C", help="Its players, clockwise from the start player.")
@edition_option
@click.option("--load", type=click.Path(path_type=Path), metavar="FILE", help="Go on from a record.")
@click.option("--resume", type=int, metavar="ID", help='Go on with a game that "companion games" lists.')
@click.option("--demo", is_flag=True, help="Let the computer play every seat of a new or loaded game.")
@click.option("--headless", is_flag=True, help="No kiosk: show the QR code here, and let the app deal.")
@click.option(
    "--phone-entry/--no-phone-entry", default=None, help="Play with a real die and cards, entered on phones."
)
def run(
    data: Path,
    config: Path | None,
    host: str | None,
    port: int | None,
    size: str | None,
    lang: Language | None,
    serial: tuple[str, ...],
    game: str | None,
    players: str | None,
    edition: Path | None,
    load: Path | None,
    resume: int | None,
    demo: bool,
    headless: bool,
    phone_entry: bool | None,
) -> None:
    """Run the kiosk, the phone server and the dice readers. A game in progress resumes."""
    if resume is not None and (game or players or load or demo):
        raise click.UsageError("--resume has its own game and players.")
    if load and (game or players):
        raise click.UsageError("--load has its own game and players.")
    if edition and (load or resume is not None):
        raise click.UsageError("--edition is for a new game. A stored or loaded game has its own.")
    if demo and phone_entry:
        raise click.UsageError("--demo has nobody to enter cards.")
    if players is not None and not (game or edition):
        raise click.UsageError("--players needs --game or --edition.")
    shift_jis.convert_folder(data)  # before the settings are read
    path, settings, fault = fallbacks.read_settings(data, config)
    if fault:
        warn(fault)
    settings = _overridden(settings, host, port, size, lang, serial)
    game, own_edition = editions.load(edition, game) if edition else (game, None)
    start = _loaded(load) if load else _new_game(game, players, own_edition) if game else None
    if demo:
        start = start or _new_game(max(GAMES, key=lambda name: GAMES[name].good_to_watch), None)
        # Hard players would all make the same trades, which is dull to watch.
        seats: dict[int, Strength] = {
            seat: "easy" if seat else "hard" for seat in range(len(start.setup.players))
        }
        start = replace(start, table_options=TableOptions(cards="app"), computers=seats)

    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        # An appliance opens its window first, to say what goes wrong. Elsewhere the terminal says it.
        has_window = cache(lambda: not headless and fallbacks.open_window(settings.screen))
        unattended = appliance_root() is not None and has_window()
        with fallbacks.refusal_on_screen(unattended, settings):
            settings, bad_font = fallbacks.with_usable_font(settings, has_window)
            journal = stack.enter_context(open_journal(data))
        if unattended:
            phones, moved = fallbacks.nearest_free(settings.phones, any_host=not host, any_port=port is None)
            settings, fault = replace(settings, phones=phones), fault or moved
        listener = stack.enter_context(listen(settings.phones))
        if not headless and not has_window():
            warn(Message("cli.no_screen"))
            headless = True
        with fallbacks.refusal_on_screen(unattended, settings):
            table = stack.enter_context(closing(Table(journal, headless, phone_entry)))
        if resume is not None:
            check_stored(resume, table.snapshot.stored)
            _switch(table, Reopen(resume, source="command line"))
        elif start or (headless and not table.snapshot.play):
            _switch(table, start or _new_game(next(iter(GAMES)), None))
        if table.snapshot.notice:
            warn(table.snapshot.notice)
        quiet = threading.Event()  # while the voice is not speaking
        quiet.set()
        stack.enter_context(computers(table, quiet=quiet))
        services = stack.enter_context(Services(table, settings, listener, words(), draw_qr=headless))
        if headless:
            services.start()
            while True:
                time.sleep(0.5)  # signal.pause() would sleep through a signal that another thread took
        else:
            from companion.kiosk.app import run_kiosk

            run_kiosk(table, services, fallbacks.with_display_size(settings), path, quiet, fault or bad_font)


def _switch(table: Table, command: Start | Reopen) -> None:
    """People rerun their last command after a crash, so say how to get back a game that it replaces."""
    before, after = table.snapshot.play, table.do(command).play
    if not before or before.over or (after and after.id == before.id):
        return
    way_back = ["companion", "run", "--resume", str(before.id)]
    if click.get_current_context().get_parameter_source("data") is not ParameterSource.DEFAULT:
        way_back += ["--data", str(table.folder)]
    game, players = title(before.setup.game), before.setup.players
    values = {"id": before.id, "game": game, "players": players, "command": shlex.join(way_back)}
    warn(Message("cli.set_aside", values))


def _overridden(
    settings: Settings,
    host: str | None,
    port: int | None,
    size: str | None,
    lang: Language | None,
    serial: tuple[str, ...],
) -> Settings:
    phones = settings.phones
    return replace(
        settings,
        lang=lang or settings.lang,
        serial="none" if "none" in serial else serial or settings.serial,
        screen=replace(settings.screen, size=size or settings.screen.size),
        phones=replace(phones, host=host or phones.host, port=phones.port if port is None else port),
    )


def _new_game(game: str, players: str | None, edition: object = None) -> Start:
    if players is None:
        names = [words()("game.player", number=seat + 1) for seat in range(GAMES[game].usual_seats[-1])]
    else:
        names = [name.strip() for name in re.split("[,，、]", players)]
        for name in filter(None, names):
            check_new_name(name)
    setup = record.new_setup(game, names)
    return Start(replace(setup, edition=edition or setup.edition), source="command line")


def _loaded(path: Path) -> Start:
    say = words()
    try:
        setup, data = record.read(path)
        say = words(setup.players)
        actions = [action for action, _ in record.replay(setup, data) if action]
    except Refusal as refusal:
        raise Refusal("file.fault", path=str(path), fault=say.say(refusal.message)) from None
    return Start(setup, actions=actions, source=RECORD)

"""Each release's files give the values in its `expected.toml`."""

import json
import tomllib
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from companion import settings
from companion.camera.die.matching import Pattern
from companion.camera.die.reading import Reader
from companion.camera.die.store import Store
from companion.cli import main
from companion.core.registry import GAMES
from companion.storage import editions, record
from companion.storage.journal import open_journal
from companion.table.commands import Reopen
from tests.camera.helpers import photo_of
from tests.camera.render import Die, Scene
from tests.helpers import open_table

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.toml"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return tomllib.loads((release / "expected.toml").read_text("utf-8"))


@pytest.fixture
def data(release, copy_of):
    return copy_of(release / "data")


@pytest.fixture
def upgraded(data):
    with open_journal(data):
        return data


def plain(value):
    return json.loads(msgspec.json.encode(value))


def part_of(found, wanted):
    """Only the keys that are wanted, since a later release may add others."""
    return {key: part_of(found[key], wanted[key]) for key in wanted} if isinstance(wanted, dict) else found


def described(number, setup, actions, state):
    game = GAMES[setup.game]
    return {
        "id": number,
        "players": list(setup.players),
        "edition": setup.edition.name.en,
        "actions": len(actions),
        "standing": list(game.standing(state)),
        "winners": list(game.summary(state)["winners"]),
    }


def reopened(table, number):
    play = table.snapshot.play
    play = play if play.id == number else table.do(Reopen(number)).play
    return described(play.id, play.setup, play.record.actions, play.head.state)


def test_every_stored_game_opens_as_it_was_left(data, expected):
    games = expected["games"]
    with open_table(data) as table:
        assert table.snapshot.play.id == games[expected["current"]]["id"]
        assert table.snapshot.notice is None
        assert {stored.id: list(stored.winners) for stored in table.snapshot.stored} == {
            game["id"]: game["winners"] for game in games.values()
        }
        assert {name: reopened(table, game["id"]) for name, game in games.items()} == games
    assert not (data / "damaged").exists()


def test_the_current_game_is_exported_as_the_release_exported_it(release, data, expected):
    result = CliRunner().invoke(main, ["export", "--data", str(data)])
    then = json.loads((release / "records" / f"{expected['current']}.json").read_bytes())
    assert part_of(json.loads(result.stdout), then) == then


def test_every_record_replays_to_the_same_end(release, expected):
    for name, game in expected["games"].items():
        setup, actions = record.read(release / "records" / f"{name}.json")
        *_, (_, outcome) = record.replay(setup, actions)
        assert described(game["id"], setup, actions, outcome.state) == game


def test_editions_keep_their_values(upgraded, expected):
    for game, wanted in expected["editions"].items():
        found, edition = editions.read(upgraded / "editions" / f"{game}.toml")
        assert (found, part_of(plain(edition), wanted)) == (game, wanted)


def test_settings_keep_their_values_and_can_still_be_changed(upgraded, expected):
    path, wanted = upgraded / "settings.toml", expected["settings"]
    assert part_of(plain(settings.load(path)), wanted) == wanted
    settings.save(path, "lang", "ja")
    assert part_of(plain(settings.load(path)), wanted) == wanted | {"lang": "ja"}


def test_the_taught_die_still_reads_new_throws(data, expected):
    store = Store(data / "camera")
    photos = store.dice["d12"].photos
    assert store.faults == {}
    assert expected["die"] == {
        "faces": [photo.face for photo in photos],
        "learnt": [photo.face for photo in photos if photo.learnt],
        "tray": [round(edge, 3) for edge in store.marks.box],
    }
    reader = Reader([(photo.face, Pattern(photo.image)) for photo in photos])
    assert [reader.read(photo_of(Scene((Die(face, 300, 220, 40),)))).face for face in (4, 7, 12)] == [
        4,
        7,
        12,
    ]

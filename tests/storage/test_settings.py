import pytest

from companion import settings
from companion.core import Refusal
from companion.text import Words


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.mark.parametrize(("key", "value"), [("lang", "ja"), ("screen.rotation", 270), ("gpio", {"off": []})])
@pytest.mark.parametrize(
    "text",
    [
        b'format = 2\nlang = "fr"\n',
        b'lang = "en"\ncolour = 1\n',
        b"[screen]\nrotation = 45\n",
        b"screen = {rotation = 90, rotation = 180}\n",
        b"screen = 3\n",
        b"[screen\n",
        "# Renée\n".encode("cp1252"),
    ],
)
def test_a_broken_or_newer_file_is_never_written(path, text, key, value):
    path.write_bytes(text)
    with pytest.raises(Refusal) as refused:
        settings.save(path, key, value)
    assert Words("en").say(refused.value.message).startswith(f"The change was not saved. {path}: ")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (text, [path])


def test_a_change_that_would_break_the_file_is_refused(path):
    path.write_text(text := '[gpio]\nlight = 17\noff = ["roll"]\n')
    with pytest.raises(Refusal):
        settings.save(path, "gpio", {"off": []})
    assert path.read_text() == text


@pytest.mark.parametrize(
    "screen", ["[screen]\nbrightness = 50", "screen.brightness = 50", "screen = {brightness = 50}"]
)
def test_a_change_keeps_the_rest_and_follows_a_link(path, screen):
    real = path.with_name("real.toml")
    real.write_text(f"# mine\n{screen}\n")
    path.symlink_to(real)
    for key, value in {"screen.rotation": 90, "lang": "en", "phones.hotspot": "on"}.items():
        settings.save(path, key, value)
    assert settings.load(real) == settings.Settings(
        lang="en", screen=settings.Screen(rotation=90, brightness=50), phones=settings.Phones(hotspot="on")
    )
    assert "# mine" in real.read_text()


@pytest.mark.parametrize("size", ["800×480", "800 x 480", "800X480", "８００ｘ４８０", "800*480"])
def test_a_size_as_people_write_it(path, size):
    path.write_text(f'[screen]\nsize = "{size}"', "utf-8")
    assert settings.load(path).screen.size == "800x480"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('serial = "/dev/ttyUSB0"', 'auto, none, or a list in square brackets: ["/dev/ttyUSB0"]'),
        ('sound.volume = "50%"', "not text. Write it with no quotes, as in 90."),
        ('sound.mute = "yes"', "not text. Write it with no quotes, as in true."),
        ('[gpio]\noff = "keys"', 'gpio.off: this must be a list. Write it in square brackets: ["keys"]'),
    ],
)
def test_a_mistake_says_how_to_fix_it(path, text, said):
    path.write_text(text, "utf-8")
    with pytest.raises(Refusal) as refused:
        settings.load(path)
    assert said in Words("en").say(refused.value.message)


def test_a_name_that_notepad_has_lengthened_is_found(path):
    assert settings.file_in(path.parent) == path
    (longer := path.with_name("settings.toml.txt")).touch()
    assert settings.file_in(path.parent) == longer
    path.touch()
    assert settings.file_in(path.parent) == path

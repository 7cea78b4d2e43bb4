import re
from string import Formatter

from companion.text import LANGUAGES, Words, catalogue
from tests.helpers import ROOT

ALL = catalogue() | catalogue("eco") | catalogue("kabu")


def gaps(text):
    """A gap that only chooses a plural has no part in Japanese."""
    return {name for _, name, form, _ in Formatter().parse(text) if name and "|" not in form}


def test_both_languages_say_everything_with_the_same_gaps():
    for key, wording in ALL.items():
        assert wording.keys() == set(LANGUAGES), key
        assert gaps(wording["en"]) == gaps(wording["ja"]), key


def test_every_key_written_out_in_the_source_exists():
    python = re.compile(r'\b(?:w|words|Message|Refusal|note)\(\s*"([a-z_]+\.[a-z_.0-9]+)"')
    used = {key for path in ROOT.glob("companion/**/*.py") for key in python.findall(path.read_text())}
    for path in ROOT.glob("companion/phone/static/*.js"):
        used |= {f"page.{key}" for key in re.findall(r'\bt\("([\w.]+)"', path.read_text())}
    assert len(used) > 300
    assert used - ALL.keys() == set()


def test_forms():
    words = Words("en", ["{0}"])
    assert words("kabu.change.cash", seat=0, delta=-1000, after=59000) == "{0} −¥1,000 → ¥59,000"
    assert [words("kabu.fix.shares", shares=count) for count in (0, 1)] == ["0 shares", "1 share"]

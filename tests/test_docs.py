"""The manual is short, its links resolve, and its reference pages leave nothing out."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
import msgspec
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import asdict

from companion.cli import main
from companion.settings import Section, Settings

ROOT = Path(__file__).parent.parent
PAGES = sorted(
    str(path.relative_to(ROOT))
    for pattern in ("README*.md", "docs/**/*.md", "hardware/**/*.md")
    for path in ROOT.glob(pattern)
)
COMMAND_LINE = "docs/hosting/command-line.md"
SETTINGS = "docs/hosting/settings.md"
OWN_PAGES = {
    "companion print": "docs/designing/printing.md",
    "companion simulate": "docs/designing/simulator.md",
}
MARKDOWN = MarkdownIt().enable("table")


def read(page: str | Path) -> str:
    return (ROOT / page).read_text("utf-8")


def links(text: str) -> list[str]:
    inline = [child for token in MARKDOWN.parse(text) for child in token.children or ()]
    return [str(target) for token in inline if (target := token.attrGet("href") or token.attrGet("src"))]


def anchors(text: str) -> set[str]:
    """As GitHub makes them from headings."""
    tokens = MARKDOWN.parse(text)
    headings = [tokens[at + 1].content for at, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def resolves(page: Path, link: str) -> bool:
    url = urlsplit(link)
    if url.scheme:
        return True
    target = page.parent / unquote(url.path) if url.path else page
    return target.exists() and (not url.fragment or unquote(url.fragment) in anchors(read(target)))


def commands(command: click.Command, name: str) -> Iterator[tuple[str, click.Command]]:
    if isinstance(command, click.Group):
        for word, child in command.commands.items():
            yield from commands(child, f"{name} {word}")
    else:
        yield name, command


def section(page: str, heading: str) -> str:
    """The text under that heading, or nothing if the page lacks it."""
    return read(page).partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


COMMANDS = dict(commands(main, "companion"))


@pytest.mark.parametrize("page", [*PAGES, "CHANGELOG.md"])
def test_links_resolve(page):
    assert [link for link in links(read(page)) if not resolves(ROOT / page, link)] == []


def test_the_readme_lists_every_page():
    assert set(PAGES) - set(links(read("README.md"))) == {"README.md"}


def test_the_manual_stays_short():
    assert sum(len(read(page).split()) for page in PAGES) < 20_000


def test_every_picture_is_shown():
    shown = {Path(link).name for page in PAGES for link in links(read(page))}
    assert {path.name for path in (ROOT / "docs/pictures").iterdir()} <= shown


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_described(name):
    rows = [line for line in read(COMMAND_LINE).splitlines() if line.startswith(f"| `{name} ")]
    text = section(COMMAND_LINE, f"`{name}`") + "".join(rows)
    assert text
    text += read(OWN_PAGES[name]) if name in OWN_PAGES else ""
    described = {"--lang", *re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)}  # every command takes --lang
    options = [param.opts for param in COMMANDS[name].params if isinstance(param, click.Option)]
    assert [spellings for spellings in options if described.isdisjoint(spellings)] == []


def test_the_settings_page_has_exactly_the_settings():
    top = asdict(Settings())
    tables = {key: list(asdict(value)) for key, value in top.items() if isinstance(value, Section)}
    expected = {f"`[{key}]`": keys for key, keys in tables.items()}
    expected["Top level"] = [key for key in top if key not in tables]
    for heading, keys in expected.items():
        listed = re.findall(r"^- `(\w+)", section(SETTINGS, heading), re.MULTILINE)
        assert sorted(listed) == sorted(keys), heading


def test_the_settings_page_gives_the_real_defaults():
    lines = re.findall(r"^(?:##|-) `(\[\w+\]|\w+ = [^`]+)`", read(SETTINGS), re.MULTILINE)
    assert len(lines) > 25
    assert msgspec.convert(tomllib.loads("\n".join(lines)), Settings) == Settings()

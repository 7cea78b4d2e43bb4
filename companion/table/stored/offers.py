"""What set-up offers for a new game, at the kiosk and on a phone."""

from pathlib import Path

from msgspec.structs import replace

from companion.core import D12, Game, Message, Refusal
from companion.storage.editions import EditionChoice, contents, in_folder, true_name
from companion.storage.read_only import read_journal
from companion.table.stored.replay import read_setup
from companion.table.stored.summary import GameSummary


def questions(game: Game) -> dict[str, dict[str, str]]:
    """The table options that matter in this game: each one's answers, with the key of their wording."""
    asked = {}
    if game.drawn:
        asked["cards"] = {value: f"style.cards.{value}" for value in ("real", "app")}
    if game.seals_answers:
        asked["bids"] = {value: f"style.bids.{value}" for value in ("open", "secret")}
    if game.dice:
        asked["die"] = {die.name: f"{die.wording}.name" for die in (D12, *game.dice)}
    return asked


def editions_on_offer(folder: Path, game: str, last: GameSummary | None) -> list[EditionChoice]:
    """Those in the folder, with the last game's marked. It is added if no file holds it any more."""
    found = in_folder(folder, game)
    if not last:
        return found
    try:
        with read_journal(folder) as journal:
            played = read_setup(journal, last.id).edition
    except Refusal as refusal:
        lost = Message("edition.last.lost", {"fault": refusal.message})
        return [*found, EditionChoice(None, None, lost, last=True)]
    # By contents, because a file keeps its name while its numbers change.
    wanted = contents(game, played)
    same = next((each for each in found if each.edition and contents(game, each.edition) == wanted), None)
    if not same:
        played = replace(played, name=true_name(game, played))
        return [*found, EditionChoice(None, played, None, last=True, stored_only=True)]
    return [each._replace(last=each is same) for each in found]

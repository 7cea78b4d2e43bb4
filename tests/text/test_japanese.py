"""The Japanese keeps to one spelling of each word, and names never run into the words around them."""

import re

import pytest

from companion.core.registry import GAMES
from companion.text import Words, catalogue

JAPANESE = {key: texts["ja"] for game in (None, *GAMES) for key, texts in catalogue(game).items()}
NOT_OURS = "だれ|全て|CPU|リーダー|バリアント|修正|訂正|入札"
BARE_NAME = r":(and )?name\}[ぁ-ん]|[ぁ-ん]\{[\w.]+:(and )?name\}|\{(names?|old|other|asker)\}[ぁ-ん]|\}さん"


@pytest.mark.parametrize("fault", [NOT_OURS, BARE_NAME], ids=["spelling", "bare name"])
def test_no_wording_has(fault):
    assert {key: text for key, text in JAPANESE.items() if re.search(fault, text)} == {}


def test_a_name_gets_one_honorific_and_the_virtual_player_none():
    words = Words("ja", ["はな", "お母さん"])
    assert words("game.winners", seats=[0], count=1) == "はなさんの勝ち"
    assert words.show([0, 1, -1], "さん") == "はなさん、お母さん、仮想プレイヤー"

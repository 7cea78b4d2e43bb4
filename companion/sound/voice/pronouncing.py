"""Helps each engine with names in the other language, which it would spell out or skip."""

import re
import unicodedata
from contextlib import closing
from functools import cache

LATIN_WORD = re.compile("[A-Za-z]{3,}|[A-Za-z][a-z]")  # not initials, such as EP
JAPANESE_WORD = re.compile("[ぁ-ヺー々一-鿿]+")
# By Open JTalk.
MISREAD = {
    "山札": "ヤマフダ",
    "の勝ち": "のカチ",
    "捨て札": "ステフダ",
    "空のベース": "カラのベース",
    "か紙で": "かカミで",
    "七海": "ナナミ",
}
# The phonetic letters that come nearest to romaji.
SOUNDS = {
    "sh": "ʃ", "ch": "tʃ", "j": "dʒ", "y": "j", "r": "ɹ", "g": "ɡ",
    "ai": "aɪ", "ei": "eɪ", "ou": "əʊ", "uu": "uː", "a": "ɑː", "i": "iː", "u": "uː", "e": "ɛ", "o": "əʊ",
}  # fmt: skip
SOUND = re.compile("|".join(SOUNDS))
VOWEL = re.compile("ai|ei|ou|uu|[aiueo]")


def for_japanese(clause: str) -> str:
    import kanalizer

    for word, reading in MISREAD.items():
        clause = clause.replace(word, reading)
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", clause))  # Zoë is Zoe
    clause = unicodedata.normalize("NFC", plain)
    return LATIN_WORD.sub(lambda word: kanalizer.convert(word[0].lower()), clause)


def for_english(clause: str) -> str:
    """Piper takes what is in [[ ]] for phonetic letters, so the clause's own brackets go."""
    return JAPANESE_WORD.sub(lambda word: f" [[{_phonetic(word[0])}]] ", re.sub(r"[][]", " ", clause))


@cache
def _phonetic(word: str) -> str:
    import jaconv
    from sudachipy import Dictionary

    with closing(Dictionary()) as dictionary:
        parts = dictionary.tokenizer().tokenize(word)
        kana = "".join(part.reading_form() or part.surface() for part in parts)
    romaji = re.sub("[^a-z]", "", jaconv.kata2alphabet(kana))
    if vowels := [*VOWEL.finditer(romaji)]:
        stress = vowels[-2:][0].start()  # where English speakers put it
        romaji = f"{romaji[:stress]}ˈ{romaji[stress:]}"
    return SOUND.sub(lambda sound: SOUNDS[sound[0]], re.sub("e$", "ei", romaji))

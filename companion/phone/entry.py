"""What a phone is shown when it may enter the real die or the real cards."""

from companion.core import FACES, Draw
from companion.phone.messages import Asked, Face
from companion.phone.part import page_of
from companion.play.play import Play
from companion.table.telling import story
from companion.text import Words


def asked(play: Play, words: Words) -> Asked:
    if draw := play.head.prompt.draw:
        return _cards(play, draw, words)
    die = play.die
    faces = [Face(face, str(die.mark(face))) for face in FACES if die.first_alike(face) == face]
    return Asked(words("phone.entry.roll"), 1, faces)


def _cards(play: Play, draw: Draw, words: Words) -> Asked:
    page, faces = page_of(play.game.name), []
    for card in dict.fromkeys(draw.cards):
        name, picture = page.card(play.edition, draw.deck, card)
        faces.append(Face(card, words.show(name), draw.left.count(card), picture))
    sentences = [*story.to_lay_out(play), page.turn_up(play.view(), draw)]
    return Asked(" ".join(map(words.say, sentences)), draw.count, faces)

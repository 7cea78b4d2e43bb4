"""Dare on the phone. Its views say all that the page needs."""

from companion.phone.part import Page

from .. import GAME

PART = Page(GAME)

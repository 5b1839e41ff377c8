"""Sheets that hold one given move."""

from dataclasses import replace

from characters.rules.moves import MoveIdea, Slot
from characters.rules.shelves import Shelves
from characters.sheet_files import files
from tests.characters.books import BUILT


def read(text):
    return files.read(text, Shelves.starting())


PIP = read(BUILT).dossier


def having(move):
    return replace(PIP, moves=(Slot(MoveIdea(move.name), move),))

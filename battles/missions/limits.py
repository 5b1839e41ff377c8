"""How much a mission accepts. These guard the server and the page; they are not game rules."""

from characters.rules.limits import POOL

WRITING = 50_000  # a briefing, its secret notes, or a recap
SENTENCE = 300  # a caption, a trap, or where loot is found
SCENES = 100
PARTS = 50  # of a scene
LOOT_LINES = 20
TARGET = 2 * POOL  # the most that any roll can score
YEARS = range(2000, 2200)

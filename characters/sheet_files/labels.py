"""The words that people use for each part of a sheet."""

import re
from collections.abc import Mapping
from enum import StrEnum

from characters.rules.abilities import Ability

SEPARATOR = r"(?: ?[:=：|]+ ?| [-–—] | ?\.{2,} ?)"


class Figure(StrEnum):
    HP = "HP"
    THRESHOLD = "H%"
    EXP = "EXP"
    BP = "BP"
    COINS = "Coins"
    TOKENS = "Wario Tokens"


class Part(StrEnum):
    TOP = "top"
    NAME = "name"
    ABILITIES = "abilities"
    FAVORED = "favored"
    SPECIALTIES = "specialties"
    MOVES = "moves"
    WEAPON = "weapon"
    SPARE_WEAPONS = "spare weapons"
    BADGES = "badges"
    ITEMS = "items"
    ABOUT = "about"


class Labels[T]:
    """Each meaning with a pattern for its spellings, in which a space is optional."""

    def __init__(self, spellings: Mapping[T, str]) -> None:
        self._spellings = {
            meaning: re.compile(words.replace(" ", "[ _-]?"), re.I)
            for meaning, words in spellings.items()
        }
        either = "|".join(spelling.pattern for spelling in self._spellings.values())
        self.pattern = rf"(?:{either})(?![^\W\d_])"
        self._start = re.compile(self.pattern, re.I)

    def split(self, text: str) -> tuple[T, str] | None:
        """The label that the text begins with, and the rest of the text."""
        if not (match := self._start.match(text)):
            return None
        meaning = next(m for m, words in self._spellings.items() if words.fullmatch(match[0]))
        return meaning, text[match.end() :]


_ABILITIES = {ability: ability.short_label for ability in Ability} | {
    Ability.MELEE: "melee(?: attacks?| atk)?",
    Ability.RANGED: "ranged?(?: attacks?| atk)?",
    Ability.DEFENSE: "defen[sc]e|def",
    Ability.COMPUTER_USE: "computer use|computers?",
    Ability.INITIATIVE: "initiative|init",
    Ability.PILOT: "pilot(?:ing)?",
    Ability.WILL: "will(?:power)?",
}
_FIGURES = {
    Figure.THRESHOLD: "(?:h %/)?(?:health )?threshold|h(?:ealth)? %",
    Figure.HP: "(?:max(?:imum)? )?(?:hp|hit points|health)",
    Figure.EXP: "e?xp|experience(?: points)?",
    Figure.BP: "(?:bp/)?badge points|bp",
    Figure.COINS: "coins?",
    Figure.TOKENS: "(?:wario (?:ware )?)?(?:tokens?|credits?)",
}
ABILITIES = Labels(_ABILITIES)
FIGURES = Labels(_FIGURES)
NUMBERED = Labels[Ability | Figure](dict([*_ABILITIES.items(), *_FIGURES.items()]))
HEADINGS = Labels(
    {
        Part.NAME: "(?:character |quester )?name|character|quester",
        Part.TOP: "stats",
        Part.FAVORED: "favou?r(?:ed|ites)(?: abilities| skills)?",
        Part.SPARE_WEAPONS: "(?:spare|other) weapons?",
        Part.ABILITIES: "(?:(?:non )?combat |other )?(?:abilities|skills)|(?:non )?combat",
        Part.SPECIALTIES: "speciali?t(?:ies|y)",
        Part.MOVES: "(?:brawl |melee |special )?moves",
        Part.WEAPON: "weapons?",
        Part.BADGES: "badges?",
        Part.ITEMS: "items?|inventory",
        Part.ABOUT: "about|bio(?:graphy)?|notes?|back story|background",
    }
)
FAVORED_MARK = re.compile(r"[*★☆]|[(\[]f[)\]]|\bfav(?:ou?red|ou?rite|e)?\b\.?", re.I)
NOTHING = re.compile(
    r"\(?(?:none(?: yet)?|nothing|empty|n/?a|tbd|\?+|[-–—]+)\)?\.?|\(no .*\)", re.I
)

"""What came of reading a file."""

from dataclasses import dataclass, field, replace

from characters.rules import arrival, redrafting
from characters.rules.abilities import Ability
from characters.rules.dossier import Dossier
from characters.rules.options import Options
from characters.rules.shelves import Shelves


@dataclass(frozen=True)
class ParsedSheet:
    dossier: Dossier
    shelves: Shelves
    warnings: list[str] = field(default_factory=list)  # what was not read, or not as written
    assumed: list[str] = field(default_factory=list)  # what was left out, and its default
    flaws: list[str] = field(default_factory=list)  # where the file contradicts the rules

    @property
    def verdict(self) -> arrival.Verdict:
        verdict = arrival.judge(self.dossier, self.shelves)
        return replace(verdict, flaws=[*self.flaws, *verdict.flaws])

    def left_behind(self, options: Options) -> list[str]:
        """By going on in the builder."""
        return redrafting.left_behind(self.dossier, self.shelves, options)

    def favoring(self, favored: tuple[Ability, ...]) -> ParsedSheet:
        build = replace(self.dossier.build, favored=favored)
        return replace(self, dossier=replace(self.dossier, build=build))

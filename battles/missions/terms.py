"""What a test asks, whether it is called now or prepared in a scene."""

from dataclasses import dataclass

from django.db import models

from characters.rules.abilities import Ability
from characters.rules.dice import Target
from ssq_site.core.stored import Format


class Manner(models.TextChoices):
    OPEN = "open", "Open target"
    HIDDEN = "hidden", "Hidden target"
    SECRET = "secret", "Secret result"
    CONTEST = "contest", "Contest"


@dataclass(frozen=True)
class Terms:
    ability: Ability
    target: int = Target.STANDARD.value
    purpose: str = ""
    manner: Manner = Manner.OPEN
    rival: str = ""  # in a contest; with none, the Questers vie with each other
    rival_dice: int = 0

    def __str__(self) -> str:
        if self.manner is not Manner.CONTEST:
            return f"{self.ability.label}, target {self.target} ({self.manner.label.lower()})"
        rival = f"{self.rival} ({self.rival_dice} dice)" if self.rival else "each other"
        return f"{self.ability.label}, against {rival}"


TERMS = Format(Terms)

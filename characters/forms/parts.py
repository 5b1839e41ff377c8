"""A whole move: its parts, and the recipe that sets them."""

from typing import Any

from crispy_forms.layout import HTML
from django.http import QueryDict

from characters.rules.abilities import Ability
from characters.rules.attacks import Trait, describe
from characters.rules.gear import Can
from characters.rules.moves import Move
from characters.rules.outcome_limit import get_outcome_error
from characters.services.kit import conditions_of, recipes_of
from ssq_site.campaigns.models import Campaign

from .attacks import ATTACK_LAYOUT, PRESETS, AttackFields, attack_initial
from .effects import EffectList
from .recipes import RecipeForm, made_from

PARTS_LAYOUT = (
    PRESETS,
    *ATTACK_LAYOUT,
    HTML('{% include "characters/effects.html" with effects=form.effects %}'),
    HTML('{% include "characters/dials.html#new_condition" %}'),
)
_CAN: Can = {"worn": True, "used": True, "hits": True}


class PartsForm(AttackFields):
    """On its own, it reads or redraws a part of the GM's form."""

    layout: tuple[Any, ...] = PARTS_LAYOUT
    sends_csrf = False

    def __init__(
        self, data: QueryDict | None, move: Move, campaign: Campaign, better_attack: Ability | None
    ) -> None:
        """A newly picked recipe rolls `better_attack`, which is that of the move's owner."""
        super().__init__(data, initial=attack_initial(move.attack))
        self.effects = EffectList(
            data, move.effects, conditions_of(campaign), delivery=self.get_targeting(), **_CAN
        )
        self.recipe = RecipeForm(data, move, recipes_of(campaign))
        self.campaign, self._start, self._better_attack = campaign, move, better_attack

    def clean(self) -> None:
        if self.recipe.newly_picked:  # its parts take the place of these
            for name in AttackFields.base_fields:
                self.errors.pop(name, None)

    def is_valid(self) -> bool:
        return super().is_valid() and not self.obstacle

    @property
    def obstacle(self) -> str:
        """Why it makes no move yet, whatever else the form asks for."""
        if not self.is_bound:
            return ""
        if self.recipe.errors:
            return self.recipe.problems
        if wrong := self.wrong_parts:
            return " ".join(wrong)
        # A dial's range is wider than some effects allow.
        move = self.move
        objections = [effect.objection(**_CAN) for effect in move.effects]
        objections.append(get_outcome_error(move.attack, move.effects))
        return next(filter(None, objections), "")

    @property
    def wrong_parts(self) -> list[str]:
        own = [self[name] for name in AttackFields.base_fields]
        wrong = [f"{field.label}: {error}" for field in own for error in field.errors]
        rows = [] if self.recipe.newly_picked else self.effects.forms
        return wrong + [row.problems for row in rows if row.errors]

    @property
    def move(self) -> Move:
        """Ask for `obstacle` first, or `is_valid`."""
        if not self.is_bound:
            return self._start
        name = self.cleaned_data.get("name", self._start.name)
        if picked := self.recipe.newly_picked:
            is_recovery = Trait.RECOVERY in self.cleaned_data.get("traits", ())
            return made_from(picked, name, is_recovery=is_recovery).with_ability(
                self._better_attack
            )
        return self.recipe.applied_to(Move(self.attack(name), self.effects.effects))

    @property
    def sentences(self) -> list[str]:
        """What the move will do."""
        move = self.move
        said = [f"{describe(move.attack)}.", *move.sentences, move.attack.other_sentence]
        return list(filter(None, said))

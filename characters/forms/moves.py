from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from crispy_forms.layout import HTML, Div
from django import forms
from django.http import QueryDict

from characters.models import BrawlMove
from characters.rules import limits
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.moves import MOVE_SLOTS, MoveIdea
from characters.rules.options import Options
from characters.rules.recipes import Recipe
from characters.services.kit import recipes_of
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.forms import Fold, OnceForm, row

from .attacks import LAB
from .kinds import KindField
from .parts import PARTS_LAYOUT, PartsForm

IDEA_FIELDS = (
    *("name", "description", "preset", "recipe_ability"),
    *("is_recovery", "damage", "speed", "rate"),
)
_LEFT_TO_THE_GM = "Let the GM pick"


def idea_fields(
    idea: MoveIdea,
    options: Options,
    recipes: Sequence[Recipe],
    better_attack: Ability | None,
    neither: str = _LEFT_TO_THE_GM,
) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {
        "name": LineField(),
        "description": TextField(label="What does it look like?", rows=2),
        "preset": KindField(idea, options, recipes, better_attack, neither),
        "recipe_ability": forms.TypedChoiceField(
            label="It rolls",
            choices=[("", "My better attack"), *((a.value, a.label) for a in ATTACKING)],
            coerce=Ability,
            empty_value=None,
        ),
        "is_recovery": forms.BooleanField(label="It also carries me back to the stage (Up+B)"),
        "damage": NumberField(0, limits.DAMAGE),
        "speed": NumberField(1, limits.SPEED),
        "rate": NumberField(0, limits.RATE),
    }
    for name, field in fields.items():
        field.label, field.required = field.label or name.title(), False
        if name != "preset":
            field.initial = getattr(idea, name)
    return fields


def read_idea(values: dict[str, Any], kind: forms.Field) -> MoveIdea:
    """From the values of `idea_fields`."""
    assert isinstance(kind, KindField)
    idea = MoveIdea(**values | kind.read(values["preset"]))
    return idea if idea.recipe and idea.is_attack else replace(idea, recipe_ability=None)


class VersionedForm(OnceForm):
    """Says which version of the move it answers."""

    version = forms.IntegerField(widget=forms.HiddenInput)


class SeveralForm(OnceForm):
    """Says which moves it answers, and which version of each."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        for slot in range(1, MOVE_SLOTS + 1):
            self.fields[str(slot)] = forms.IntegerField(required=False)

    @property
    def versions(self) -> dict[int, int]:
        return {int(slot): version for slot, version in self.arguments().items() if version}


class ProposalForm(VersionedForm):
    layout = (
        "name",
        "description",
        HTML('{% include "characters/move.html#kind" %}'),
        "is_recovery",
        row("damage", "speed", "rate"),
        "comment",
    )

    comment = TextField(
        label="A word for the GM",
        required=False,
        rows=2,
        help_text="Ask for a change, or point out a mistake.",
    )

    def __init__(self, data: QueryDict | None, brawl_move: BrawlMove, options: Options) -> None:
        super().__init__(data, initial={"version": brawl_move.version})
        self._now, self._options = brawl_move.numbers, options
        idea, recipes = _to_revise(brawl_move, options), recipes_of(brawl_move.quester.campaign)
        neither = "As it is" if self._now else _LEFT_TO_THE_GM
        better_attack = brawl_move.quester.better_attack
        self.fields.update(idea_fields(idea, options, recipes, better_attack, neither))
        self.fields["name"].required = True
        self.placeholders = self._get_placeholders()
        for name, placeholder in self.placeholders.items():
            self.fields[name].widget.attrs["placeholder"] = placeholder

    def _get_placeholders(self) -> dict[str, str]:
        """Return, by field name, the number that the selected kind gives an empty field.

        All are empty if the kind is invalid, or if the GM will pick the numbers.
        """
        names = ("damage", "speed", "rate")
        field, value = self.fields["preset"], self["preset"].value() or ""
        assert isinstance(field, KindField)
        if not (field.valid_value(value) and (value or self._now)):
            return dict.fromkeys(names, "")
        move = MoveIdea(**field.read(value)).laid_over(self._now, self._options)
        numbers = (move.get_strength(), move.attack.speed, move.attack.rate)
        return dict(zip(names, map(str, numbers), strict=True))

    def clean(self) -> None:
        if self.errors or not (damage := self.idea.damage):
            return
        if self.idea.laid_over(self._now, self._options).get_strength() != damage:
            message = f"This move deals no damage, and has no strength that can be {damage}."
            self.add_error("damage", message)

    @property
    def idea(self) -> MoveIdea:
        values = {name: self.cleaned_data[name] for name in IDEA_FIELDS}
        idea = read_idea(values, self.fields["preset"])
        was_recovery = bool(self._now and self._now.is_recovery)
        return replace(idea, ends_recovery=was_recovery and not idea.is_recovery)


def _to_revise(brawl_move: BrawlMove, options: Options) -> MoveIdea:
    """A move that has numbers starts with none filled in, since any that are will replace them."""
    version = brawl_move.pending or brawl_move.in_play
    if not version:
        return MoveIdea()
    idea = version.idea.words if version.move or version.brought else version.idea
    return replace(idea, is_recovery=brawl_move.as_asked(options).is_recovery)


class VerdictForm(VersionedForm):
    """A comment alone, which is enough to send a move back unedited."""

    comment = TextField(
        label="Comment for the player",
        required=False,
        rows=2,
        help_text="Needed if you send the move back.",
    )


class ApprovalForm(VerdictForm, PartsForm):
    sends_csrf = True

    name = LineField()
    description = TextField(required=False, rows=2)

    def __init__(self, data: QueryDict | None, brawl_move: BrawlMove, campaign: Campaign) -> None:
        requested = brawl_move.as_asked(campaign.options)
        super().__init__(data, requested, campaign, brawl_move.quester.better_attack)
        saved = brawl_move.pending or brawl_move.in_play
        idea = saved.idea if saved else MoveIdea()
        words = {"name": idea.name, "description": idea.description}
        self.initial = {**self.initial, **words, "version": brawl_move.version}
        parts = Fold(
            "Its parts",
            Div(*PARTS_LAYOUT, css_class="stack parts"),
            starts_open=not self.recipe["recipe"].value() or bool(self.wrong_parts),
        )
        recipe = HTML('{% include "characters/dials.html" %}')
        self.layout = (recipe, parts, LAB, "name", "description", "comment")

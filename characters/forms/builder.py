"""One form for each step of the builder.

A step saves whatever it can read, even when another field is wrong or a rule is broken.
"""

import json
from collections.abc import Iterator
from typing import Any, ClassVar
from uuid import uuid4

from django import forms
from django.http import QueryDict

from characters.models import COLOURS, Quester
from characters.rules import creation, limits
from characters.rules.abilities import FIRST_LEVEL, OTHERS, Ability, Specialty, find_specialty
from characters.rules.moves import MOVE_SLOTS, MoveIdea
from characters.rules.review import level_objection
from characters.services.drafts import Stamp, step_version
from characters.services.kit import recipes_of
from ssq_site.core import figures
from ssq_site.core.fields import LineField, NumberField, Stepper, TextField
from ssq_site.core.forms import Form

from .moves import IDEA_FIELDS, idea_fields, read_idea
from .wardrobe import PART_FIELDS, Wardrobe, part_fields, shown_code


def _stepper(of: str, too_high: str, costs: dict[int, int]) -> Stepper:
    """With the points that each value takes, so that + can stop at the budget between saves."""
    stepper = Stepper(of, too_high)
    stepper.attrs["data-costs"] = json.dumps(costs)
    return stepper


class StepForm(Form):
    step: ClassVar[str]
    title: ClassVar[str]
    abouts: ClassVar[tuple[str, ...]]  # how the notes that belong on this step begin
    is_live = True
    marks_optional = False

    version = forms.IntegerField(widget=forms.HiddenInput)
    tab = forms.UUIDField(widget=forms.HiddenInput, initial=uuid4)
    count = forms.IntegerField(widget=forms.HiddenInput, initial=0)

    def __init__(self, quester: Quester, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"version": step_version(quester, self.step)})
        self.quester, self.draft = quester, quester.draft
        self.prepare()

    def prepare(self) -> None:
        """Add the step's fields, each with the saved choice as its initial value."""

    def choices(self) -> dict[str, Any]:
        return {}

    def value(self, name: str) -> Any:
        """What was typed, or what was saved before if that cannot be read."""
        return self.cleaned_data.get(name, self[name].initial)

    def find(self, name: str) -> forms.BoundField | None:
        return self[name] if name in self.fields else None

    @property
    def stamp(self) -> Stamp | None:
        self.is_valid()
        if any(field.errors for field in self.hidden_fields()):
            return None
        return Stamp(self.value("version"), str(self.value("tab")), self.value("count"))


class WhoForm(StepForm):
    step, title, abouts = "who", "Who", ("name",)
    _PLAIN = ("name", "colour", "bio")

    name = LineField(label="Your Quester’s name", required=False)
    colour = forms.ChoiceField(
        choices=[(colour, colour.title()) for colour in COLOURS], widget=forms.RadioSelect
    )
    bio = TextField(
        label="Who are they?",
        required=False,
        help_text="Optional. A line or two is plenty: looks, home world, why they fight.",
    )

    def prepare(self) -> None:
        self.initial.update({name: getattr(self.quester, name) for name in self._PLAIN})
        self.fields.update(part_fields(shown_code(self.quester)))

    def choices(self) -> dict[str, Any]:
        return {name: self.value(name) for name in self._PLAIN} | {"figure": self._figure()}

    def _figure(self) -> str:
        if "shuffle" in self.data:
            return figures.any_code()
        if not any(name in self.data for name in PART_FIELDS):
            return self.quester.figure
        code = "".join(self.value(name) or self[name].initial for name in PART_FIELDS)
        is_unpicked = not self.quester.figure and code == figures.code_of(self.value("name"))
        return "" if is_unpicked else code

    def wardrobe(self) -> Wardrobe:
        return Wardrobe(self, self.quester)


class StatsForm(StepForm):
    step, title, abouts = "stats", "Stats", ("stats",)
    _STATS = {"hp_points": "HP", "bp_points": "BP", "token_points": "Wario Tokens"}

    def prepare(self) -> None:
        most = creation.STAT_POINTS
        for name, stat in self._STATS.items():
            self.fields[name] = NumberField(
                0,
                most,
                label=f"Points in {stat}",
                initial=getattr(self.draft.build, name),
                widget=_stepper(
                    stat, f"You have only {most} stat points.", {n: n for n in range(most + 1)}
                ),
            )

    def choices(self) -> dict[str, Any]:
        return {name: self.value(name) for name in self._STATS}


class AbilitiesForm(StepForm):
    step, title = "abilities", "Abilities"
    abouts = ("abilities", "combat", "favored", "level_", "specialty_")

    def prepare(self) -> None:
        build, highest = self.draft.build, creation.HIGHEST_STARTING_LEVEL
        costs = {level: creation.starting_cost(level) for level in range(FIRST_LEVEL, highest + 1)}
        for ability in Ability:
            too_high = level_objection(ability, highest + 1) or ""
            self.fields[f"level_{ability}"] = NumberField(
                FIRST_LEVEL,
                highest,
                label=ability.label,
                initial=build.level(ability),
                widget=_stepper(ability.label, too_high, costs),
                error_messages={"max_value": too_high},
            )
        for ability in OTHERS:
            self.fields[f"favor_{ability}"] = forms.BooleanField(
                label="Favored",
                required=False,
                initial=ability in build.favored,
                widget=forms.CheckboxInput({"aria-label": f"Favored: {ability.label}"}),
            )
        sent = sum(name.startswith("specialty_name_") for name in self.data)
        self.rows = min(sent or len(build.specialties) + 2, limits.SPECIALTIES)
        for row in range(self.rows):
            saved = build.specialties[row] if row < len(build.specialties) else None
            self.fields[f"specialty_ability_{row}"] = forms.ChoiceField(
                label="Ability",
                required=False,
                choices=[("", "None"), *((ability.value, ability.label) for ability in Ability)],
                initial=saved.ability.value if saved else "",
            )
            self.fields[f"specialty_name_{row}"] = LineField(
                label="Specialty", required=False, initial=saved.name if saved else ""
            )

    def clean(self) -> None:
        for row in range(self.rows):
            if self.value(f"specialty_name_{row}") and not self.value(f"specialty_ability_{row}"):
                self.add_error(f"specialty_name_{row}", "Pick the ability that this belongs to.")

    def choices(self) -> dict[str, Any]:
        levels = {ability: self.value(f"level_{ability}") for ability in Ability}
        return {
            "levels": {ability: level for ability, level in levels.items() if level != FIRST_LEVEL},
            "favored": tuple(ability for ability in OTHERS if self.value(f"favor_{ability}")),
            "specialties": tuple(
                self._specialty(Ability(ability), self.value(f"specialty_name_{row}"))
                for row in range(self.rows)
                if (ability := self.value(f"specialty_ability_{row}"))
            ),
        }

    def _specialty(self, ability: Ability, name: str) -> Specialty:
        """One that was left as it is still points at its attack."""
        saved = find_specialty(self.draft.build.specialties, ability, name)
        return Specialty(ability, name, saved.attack if saved else "")

    def specialty_rows(self) -> Iterator[tuple[forms.BoundField, forms.BoundField, str]]:
        """Each row's fields, and what the notes call it: they do not count empty rows."""
        filled = 0
        for row in range(self.rows):
            ability = self[f"specialty_ability_{row}"]
            about = f"specialty_{filled}" if ability.value() else ""
            filled += bool(about)
            yield ability, self[f"specialty_name_{row}"], about


class MovesForm(StepForm):
    step, title, abouts = "moves", "Moves", ("move",)

    def prepare(self) -> None:
        saved = dict(enumerate(self.draft.moves))
        options, recipes = self.quester.campaign.options, recipes_of(self.quester.campaign)
        better_attack = self.quester.better_attack
        for slot in range(MOVE_SLOTS):
            fields = idea_fields(saved.get(slot, MoveIdea()), options, recipes, better_attack)
            self.fields.update({f"{name}_{slot}": field for name, field in fields.items()})

    def choices(self) -> dict[str, Any]:
        ideas = [
            read_idea({name: self.value(f.name) for name, f in slot.items()}, slot["preset"].field)
            for slot in self.slots()
        ]
        return {"moves": tuple(ideas)}

    def slots(self) -> list[dict[str, forms.BoundField]]:
        return [
            {name: self[f"{name}_{slot}"] for name in IDEA_FIELDS} for slot in range(MOVE_SLOTS)
        ]


class ReviewForm(StepForm):
    step, title, abouts = "review", "Review", ()


def steps_for(quester: Quester) -> dict[str, type[StepForm]]:
    """Once a Quester is in play, its moves go through the GM instead."""
    steps: list[type[StepForm]] = [WhoForm]
    if quester.is_open:
        steps += [StatsForm, AbilitiesForm, *([] if quester.is_built else [MovesForm]), ReviewForm]
    return {form.step: form for form in steps}

"""The stage editor's forms."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict
from django.templatetags.static import static
from django.utils.html import format_html

from battles.ticks.engine.stages import HAZARD_WHENS, Hazard, Scene, Stage, objection_to
from battles.ticks.models import OwnStage
from characters.forms.attacks import AttackFields, attack_initial
from characters.forms.effects import EffectList
from characters.forms.gear import Among, GearField, GearMenu
from characters.forms.questers import PortraitField
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.effects import Effect, When, Whom
from characters.rules.effects.instant import RollDie
from characters.rules.moves import Move
from characters.services.kit import conditions_of
from characters.services.pictures import whole_of
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.forms import OnceForm, row

_BLANK = Hazard(
    Move(Attack("", Ability.RANGED, 8, Bonus(1, 1), 1, 0, delivery=Delivery(Aim.EVERYONE_ELSE))),
    dice=5,
    first=10,
    every=12,
    notice=4,
    warning="",
)
_AIMS = {Aim.EVERYONE_ELSE: "Everyone", Aim.RANDOM_FOE: "Any one"}
_METHODS = {Method.ATTACK: "An attack", Method.CERTAIN: "No roll"}
_TRAITS = (Trait.HIGH_POWER, Trait.UNBLOCKABLE, Trait.HOMING)
_OF_A_HAZARD = {
    *("aim", "method", "ability", "damage", "bonus_amount", "bonus_per"),
    *("traits", "tags", "other"),
}


def _backdrops() -> list[tuple[str, str]]:
    label = '<img class="stage-preview" src="{}" alt="">{}'
    return [
        (s.value, format_html(label, static(f"art/stages/{s.value}.svg"), s.label)) for s in Scene
    ]


class CopyStageForm(OnceForm):
    stage = LineField()


class StageForm(OnceForm):
    marks_optional = False

    name = LineField()
    backdrop = forms.ChoiceField(choices=_backdrops, widget=forms.RadioSelect)
    picture = PortraitField(
        label="Or a picture of your own",
        required=False,
        help_text="A wide one is best. Players and spectators see it.",
        shape=whole_of,
    )
    no_picture = forms.BooleanField(label="Remove my picture", required=False)
    drops = forms.MultipleChoiceField(
        label="Items that drop",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="One falls at random, for anyone to use. It lasts for the battle only.",
    )
    drops_every = NumberField(1, limits.TICKS, label="Ticks between drops")
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(
        self, data: QueryDict | None, files: Any, campaign: Campaign, own: OwnStage | None
    ) -> None:
        self._old = old = own.stage if own else Stage("")
        initial = {
            "name": old.name,
            "backdrop": old.backdrop.value,
            "drops": [design.name for design in old.drops],
            "drops_every": old.drops_every,
            "version": own.version if own else 0,
        }
        super().__init__(data, files if data is not None else None, initial=initial)
        menu = GearMenu(campaign, Among.ITEMS)
        listed = menu.gear.starting() if menu.is_long else menu.gear
        self._items = {design.name: design for design in (*old.drops, *(g.design for g in listed))}
        if menu.is_long:
            self.fields["another"] = GearField(menu, label="Another item that drops", blank="None")
            self.order_fields(["name", "backdrop", "picture", "no_picture", "drops", "another"])
        self.fields["drops"].choices = [(n, n) for n in sorted(self._items)]  # type: ignore[attr-defined]
        if not old.backdrop_url:
            del self.fields["no_picture"]

    @property
    def stage(self) -> Stage:
        data = self.cleaned_data
        drops = {name: self._items[name] for name in data["drops"]}
        if another := data.get("another"):
            drops[another.design.name] = another.design
        return Stage(
            data["name"],
            Scene(data["backdrop"]),
            "" if data.get("no_picture") else self._old.backdrop_url,
            drops=tuple(drops.values()),
            drops_every=data["drops_every"],
        )


class HazardForm(OnceForm, AttackFields):
    """The move editor, without what only a fighter has."""

    layout = (
        "name",
        "warning",
        row("first", "every", "notice"),
        row("aim", "method"),
        "spares_enemies",
        row("ability", "dice"),
        row("damage", "bonus_amount", "bonus_per"),
        "traits",
        "tags",
        "other",
    )

    name = LineField()
    warning = TextField(rows=2, help_text="What everyone sees or hears coming.")
    first = NumberField(1, limits.TICKS, label="First tick")
    every = NumberField(0, limits.TICKS, label="Then every", help_text="0: only once.")
    notice = NumberField(0, limits.TICKS, label="Notice", help_text="In ticks.")
    dice = NumberField(1, limits.POOL)
    spares_enemies = forms.BooleanField(label="It spares enemies", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, own: OwnStage, place: int) -> None:
        hazard = (*own.stage.hazards, _BLANK)[place]
        own_fields = ("name", "warning", "first", "every", "notice", "dice", "spares_enemies")
        initial = {name: getattr(hazard, name) for name in own_fields} | {"version": own.version}
        super().__init__(data, initial=attack_initial(hazard.move.attack) | initial)
        for name in AttackFields.base_fields.keys() - _OF_A_HAZARD:
            self.fields[name].disabled = True
        _offer(self.fields["aim"], _AIMS, "It strikes")
        _offer(self.fields["method"], _METHODS, "Roll")
        _offer(
            self.fields["ability"], {a: a.label for a in (Ability.RANGED, Ability.MELEE)}, "Kind"
        )
        _offer(self.fields["traits"], {trait: trait.label for trait in _TRAITS}, "Traits")
        self.fields["aim"].required = True
        conditions, effects = conditions_of(own.campaign), hazard.move.effects
        self.effects = EffectList(data, effects, conditions, worn=False, used=True, hits=True)
        for form in self.effects.forms:
            form.fields["whom"].widget = forms.HiddenInput()
            form.fields["when"].widget.choices = [(when, when.label) for when in HAZARD_WHENS]
            form.initial = {**form.initial, "whom": ""}

    def is_valid(self) -> bool:
        for form in self.effects.forms:
            if form.is_valid() and form.effect and (why := objection_to(_aimed(form.effect))):
                form.add_error("does", why)
        has_valid_parts = self.effects.is_valid() & super().is_valid()
        return has_valid_parts and self.check_outcomes(
            self.hazard.move.attack, self.hazard.move.effects
        )

    @property
    def hazard(self) -> Hazard:
        data = self.cleaned_data
        move = Move(self.attack(data["name"]), tuple(map(_aimed, self.effects.effects)))
        timing = data["first"], data["every"], data["notice"]
        return Hazard(move, data["dice"], *timing, data["warning"], data["spares_enemies"])


def _offer(field: Any, choices: dict[Any, str], label: str) -> None:
    field.choices, field.label = [(key.value, text) for key, text in choices.items()], label


def _aimed(effect: Effect) -> Effect:
    """Nothing happens to a hazard, so there is no need to ask on whom."""
    is_its_own = effect.when is When.WITH_ATTACK or isinstance(effect.kind, RollDie)
    return replace(effect, whom=Whom.SELF if is_its_own else Whom.TARGET)

"""The bestiary's forms."""

from typing import Any

from django import forms
from django.http import QueryDict

from battles.ticks import drawings
from battles.ticks.engine.enemies import MAIN_ABILITIES
from battles.ticks.engine.fighters import Profile
from battles.ticks.models import Enemy
from characters.forms.attacks import ATTACK_LAYOUT, AttackFields, attack_initial
from characters.forms.effects import EffectList
from characters.forms.questers import PortraitField
from characters.models import COLOURS
from characters.rules import limits
from characters.rules.abilities import FIRST_LEVEL, Ability
from characters.rules.health import ENEMY_ATHLETICS, ENEMY_LIVES
from characters.rules.moves import Move, MoveIdea
from characters.rules.recipes import Recipe
from characters.services.kit import conditions_of
from ssq_site.core.fields import LineField, NumberField, TextField
from ssq_site.core.forms import Fold, OnceForm, row


class EnemyForm(OnceForm):
    marks_optional = False

    name = LineField()
    colour = forms.ChoiceField(
        choices=[(colour, colour.title()) for colour in ("slate", *COLOURS)],
        initial="slate",
        widget=forms.RadioSelect,
    )
    hp = NumberField(1, limits.HP, label="HP", initial=50)
    lives = NumberField(1, limits.LIVES, initial=ENEMY_LIVES)
    is_boss = forms.BooleanField(label="A boss, with a large health bar", required=False)
    about = TextField(label="What a scan tells", required=False, rows=2)
    figure = forms.ChoiceField(label="Drawing", required=False)
    picture = PortraitField(label="Or a portrait", required=False)
    no_portrait = forms.BooleanField(label="Remove the portrait", required=False)
    version = forms.IntegerField(widget=forms.HiddenInput, initial=0)

    def __init__(self, data: QueryDict | None, files: Any, enemy: Enemy | None) -> None:
        super().__init__(data, files if data is not None else None)
        levels = dict.fromkeys(MAIN_ABILITIES, 3) | {Ability.ATHLETICS: ENEMY_ATHLETICS}
        if enemy:
            profile, levels = enemy.profile, enemy.profile.levels
            self.initial = {
                name: getattr(profile, name)
                for name in ("name", "colour", "hp", "about", "is_boss", "figure")
            }
            self.initial |= {"lives": enemy.lives, "version": enemy.version}
        figure = self.initial.get("figure", "")
        self.fields["figure"].choices = drawings.choices(figure, {"": "One made from its name"})  # type: ignore[attr-defined]
        for ability in Ability:
            level = levels.get(ability, FIRST_LEVEL)
            self.fields[ability] = NumberField(
                1, limits.POOL, label=ability.short_label, initial=level
            )
        others = Fold(
            "Other abilities", row(*(a.value for a in Ability if a not in MAIN_ABILITIES))
        )
        main = row(*(ability.value for ability in MAIN_ABILITIES))
        self.layout = (
            "name",
            row("hp", "lives"),
            "is_boss",
            main,
            others,
            "about",
            "colour",
            "figure",
            "picture",
        )
        if enemy and enemy.profile.portrait_url:
            self.layout += ("no_portrait",)
        else:
            del self.fields["no_portrait"]

    def profile(self, portrait_url: str) -> Profile:
        data = self.cleaned_data
        levels = {a: data[a] for a in Ability if a in MAIN_ABILITIES or data[a] != FIRST_LEVEL}
        return Profile(
            data["name"],
            data["hp"],
            levels,
            data["colour"],
            portrait_url,
            is_enemy=True,
            about=data["about"],
            is_boss=data["is_boss"],
            figure=data["figure"],
        )


class EnemyAttackForm(OnceForm, AttackFields):
    layout = ("name", *ATTACK_LAYOUT)

    name = LineField()
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(
        self,
        data: QueryDict | None,
        enemy: Enemy,
        moves: tuple[Move, ...],
        place: int,
        recipe: Recipe | None = None,
    ) -> None:
        blank = recipe.move if recipe else Move(MoveIdea().starting_point(enemy.campaign.options))
        move = (*moves, blank)[place]
        initial = attack_initial(move.attack) | {"name": move.name, "version": enemy.version}
        super().__init__(data, initial=initial)
        self._recipe = move.recipe
        conditions = conditions_of(enemy.campaign)
        self.effects = EffectList(
            data,
            move.effects,
            conditions,
            worn=True,
            used=True,
            hits=True,
            delivery=self.get_targeting(),
        )

    def is_valid(self) -> bool:
        has_valid_parts = self.effects.is_valid() & super().is_valid()
        return has_valid_parts and self.check_outcomes(self.move.attack, self.move.effects)

    @property
    def move(self) -> Move:
        return Move(self.attack(self.cleaned_data["name"]), self.effects.effects, self._recipe)

"""The GM's last word on one fighter."""

import re
from typing import Any

from django import forms

from battles.ticks.drawings import figure_of
from battles.ticks.engine import commands
from battles.ticks.forms.players import TARGET_SCALE, FighterForm, Someone, one_of
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.dice import MOST_STYLE
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from characters.services.kit import conditions_of
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import row

from .base import GMForm, SidedForm, side_field

MOST_TICK = 99_999


class OnFighterForm(GMForm, FighterForm):
    pass


class RemoveForm(OnFighterForm):
    makes = commands.Remove


class RenameForm(OnFighterForm):
    makes = commands.Rename
    name = LineField(label="New name", help_text="For this battle only. It keeps its picture.")

    def arguments(self) -> dict[str, Any]:
        fighter = self.state.fighters.get(self.cleaned_data["fighter"])
        return super().arguments() | {"figure": figure_of(fighter.name) if fighter else ""}


class GrantCounterForm(OnFighterForm):
    makes = commands.GrantCounter


class SetFreeForm(OnFighterForm):
    makes = commands.SetFree


class HideForm(OnFighterForm):
    makes = commands.SetHidden
    is_hidden = forms.BooleanField(required=False)


class HurtForm(OnFighterForm):
    layout = ("amount",)

    amount = NumberField(1, limits.HP)
    heals = forms.BooleanField(required=False)

    def command(self) -> commands.Hurt:
        data = self.cleaned_data
        return commands.Hurt(
            -data["amount"] if data["heals"] else data["amount"], fighter=data["fighter"]
        )


class OverrideForm(SidedForm, OnFighterForm):
    """A field left empty stays as it is, so that a dialog left open undoes nothing."""

    makes = commands.Override
    layout = (row("health", "dv", "tick", "lives"), "side")

    health = NumberField(0, limits.HP, required=False)
    dv = NumberField(0, limits.POOL, label="DV", required=False)
    tick = NumberField(0, MOST_TICK, required=False)
    lives = NumberField(0, limits.LIVES, required=False)
    side = side_field()

    def prepare(self) -> None:
        is_hp = self.state.mode is Mode.HP
        self.fields["health"].label = "HP" if is_hp else "Damage %"
        if fighter := self.subject:
            now = {"health": fighter.hp if is_hp else fighter.damage, "dv": fighter.dv.size}
            for name in ("health", "dv", "tick", "lives", "side"):
                shown = now[name] if name in now else getattr(fighter, name)
                self.fields[name].widget.attrs["placeholder"] = shown

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments() | {"side": self.cleaned_data["side"] or None}
        if all(value is None for name, value in arguments.items() if name != "fighter"):
            raise Refusal("Fill in what you want to change.")
        return arguments


class ConditionForm(OnFighterForm):
    makes = commands.AddCondition
    layout = (row("condition", "turns"), "text", "others")

    condition = forms.ChoiceField(required=False)
    turns = NumberField(0, limits.TURNS, required=False, help_text="0: until something ends it.")
    text = LineField(label="Or a mark in your own words", required=False)
    others = forms.TypedMultipleChoiceField(
        label="Also on", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        self.known = {each.name: each for each in conditions_of(self.onlooker.battle.campaign)}
        others = (f for f in self.onlooker.state.order if f.id != self.initial.get("fighter"))
        self.offer("condition", [("", "None"), *((name, name) for name in self.known)])
        self.offer("others", [(f.id, f.name) for f in others if f.is_present])
        self.fields["turns"].widget.attrs["placeholder"] = "As usual"

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["condition"] or self.cleaned_data["text"]):
            self.add_error("condition", "Pick a condition, or write a mark.")

    def arguments(self) -> dict[str, Any]:
        given = super().arguments()
        condition, turns = self.known.get(given["condition"]), given["turns"]
        usual = condition.turns if condition else 1
        return given | {
            "condition": condition,
            "text": condition.name if condition else given["text"],
            "turns": usual if turns is None else turns,
            "others": tuple(given["others"]),
        }


class EndConditionForm(OnFighterForm):
    makes = commands.EndCondition
    text = LineField()


class StyleForm(OnFighterForm):
    makes = commands.GiveStyle
    dice = NumberField(1, MOST_STYLE)
    on_defence = forms.BooleanField(required=False)


class GiveDiceForm(OnFighterForm):
    makes = commands.GiveDice
    dice = NumberField(
        -limits.POOL,
        limits.POOL,
        label="Dice on its next roll",
        help_text="Negative takes dice away.",
    )


class EnterDiceForm(OnFighterForm):
    makes = commands.EnterDice
    faces = LineField(
        label="Faces rolled at the table",
        max_length=limits.TEXT,
        help_text="For its next roll, as in 7 10 2 9. Extra faces are ignored, "
        "and missing ones are rolled here.",
    )

    def clean_faces(self) -> tuple[int, ...]:
        faces = re.split(r"[\s,;]+", self.cleaned_data["faces"].strip(" ,;"))
        if not all(re.fullmatch(r"[0-9]{1,2}", face) for face in faces):
            raise forms.ValidationError("Give numbers from 1 to 10, with spaces between them.")
        return tuple(int(face) or 10 for face in faces)  # most d10s print their 10 as 0


class SwapForm(OnFighterForm):
    makes = commands.Swap
    other = Someone()


class CallTestForm(OnFighterForm):
    makes = commands.CallTest
    layout = (row("ability", "needs"), "is_secret")

    ability = one_of(Ability, initial=Ability.ATHLETICS)
    needs = NumberField(1, limits.POOL, label="Target", initial=1, help_text=TARGET_SCALE)
    is_secret = forms.BooleanField(label="Roll it in secret", required=False)


class CallRecoveryForm(OnFighterForm):
    makes = commands.CallRecovery
    needs = NumberField(
        1, limits.POOL, label="Recovery target", required=False, help_text="Empty: from its damage."
    )

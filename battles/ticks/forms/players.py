"""The commands that a fighter's player can send."""

from enum import StrEnum
from typing import Any

from django import forms

from battles.live.forms import CommandForm, Numbers, hidden_number
from battles.ticks.engine import commands, pools
from battles.ticks.engine.fighters import Fighter, Way
from battles.ticks.engine.state import State
from characters.rules import limits
from characters.rules.abilities import Ability, Specialty
from characters.rules.actions import MOST_CHARGE, Rest
from characters.rules.dice import Target
from characters.rules.words import counted
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import row

TARGET_SCALE = f"House scale: {', '.join(f'{target} {target.label}' for target in Target)}."


def one_of(kind: type[StrEnum], *, none: str = "", **kwargs: Any) -> forms.TypedChoiceField:
    """A member of an enum. `none` names the empty choice, if there is to be one."""
    choices = [(member.value, getattr(member, "label", member.value)) for member in kind]
    return forms.TypedChoiceField(
        choices=[("", none), *choices] if none else choices,
        coerce=kind,
        empty_value=None,
        required=not none,
        **kwargs,
    )


def optional_text(**kwargs: Any) -> LineField:
    return LineField(max_length=limits.TEXT, required=False, **kwargs)


class Someone(forms.TypedChoiceField):
    """Whether the fighter can be picked is the engine's question."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)

    def valid_value(self, value: str) -> bool:
        return True


class FighterForm(CommandForm):
    fighter = hidden_number()

    @property
    def state(self) -> State:
        state: State = self.onlooker.state
        return state

    @property
    def subject(self) -> Fighter | None:
        """The fighter that a blank form is being drawn for."""
        return self.state.fighters.get(self.initial.get("fighter", 0))

    def offer_targets(self, name: str, none: str) -> None:
        others = [f for f in self.state.order if f.can_be_targeted and f is not self.subject]
        self.offer(name, [("", none), *((other.id, other.name) for other in others)])


class InitiativeForm(FighterForm):
    makes = commands.RollInitiative
    specialty = optional_text()


class StandingForm(FighterForm):
    makes = commands.SetStanding
    way = one_of(Way)


class ReadyForm(FighterForm):
    makes = commands.Ready
    weapon = LineField()


class TurnForm(FighterForm):
    turn = hidden_number()
    words = optional_text(widget=forms.HiddenInput)

    @property
    def answers_to_the_gm(self) -> bool:
        return not (self.onlooker.is_gm or self.onlooker.battle.is_practice)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"may_wait": self.answers_to_the_gm}


class WaitForm(TurnForm):
    makes = commands.Wait


class EndForm(TurnForm):
    makes = commands.EndTurn


class AimedForm(TurnForm):
    targets = Numbers(required=False)
    also = Numbers(required=False)  # those ticked for an attack on several
    helped = Numbers(required=False)  # picked apart, so that a heal never re-aims an attack

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        arguments["several"] = arguments.pop("also")
        return arguments


class RepeatForm(AimedForm):
    makes = commands.RepeatCombo


class UsingForm(CommandForm):
    """The engine calls it `key`, which on a form is the request's."""

    using = optional_text()

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        arguments["key"] = arguments.pop("using")
        return arguments


class ActForm(UsingForm, AimedForm):
    makes = commands.Act


class ScanForm(TurnForm):
    makes = commands.Scan
    targets = Numbers(error_messages={"required": "Pick someone to scan."})

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        arguments["target"] = arguments.pop("targets")[0]
        return arguments


class ChargeForm(TurnForm):
    makes = commands.Charge
    ticks = NumberField(1, MOST_CHARGE)


class RestForm(TurnForm):
    makes = commands.TakeRest
    rest = one_of(Rest)


class EscapeForm(TurnForm):
    makes = commands.Escape
    ability = one_of(Ability)


class EquipForm(TurnForm):
    makes = commands.Equip
    weapon = LineField()


class SkillForm(TurnForm):
    makes = commands.UseSkill
    layout = ("ability", "words", "needs", row("opponent", "opposed_by"))

    ability = forms.ChoiceField()
    words = optional_text(label="What do you try?")
    needs = NumberField(
        1, limits.POOL, label="Successes needed", initial=1, help_text=f"Ask the GM. {TARGET_SCALE}"
    )
    opponent = Someone(label="Or against", required=False)
    opposed_by = one_of(Ability, none="The same ability", label="who rolls")

    def prepare(self) -> None:
        self.offer_targets("opponent", "Nobody")
        fighter = self.state.active
        if not fighter or not self.onlooker.may_act_for(fighter.id):
            return
        choices = []
        for ability in Ability:
            for name in ("", *fighter.profile.specialties_in(ability)):
                dice = counted(pools.skill(self.state, fighter, ability, name).size, "die", "dice")
                what = Specialty(ability, name) if name else ability.label
                choices.append((f"{ability}:{name}" if name else ability.value, f"{what} ({dice})"))
        self.offer("ability", choices)

    def arguments(self) -> dict[str, Any]:
        ability, _, specialty = self.cleaned_data["ability"].partition(":")
        return super().arguments() | {"ability": Ability(ability), "specialty": specialty}


class CustomForm(TurnForm):
    makes = commands.Custom
    layout = ("name", "words", row("ability", "target"), row("damage", "speed", "rate"))

    name = LineField(label="Call it")
    words = optional_text(label="What do you do?")
    ability = one_of(Ability, none="No roll", label="Roll")
    target = Someone(label="Attacking", required=False)
    damage = NumberField(0, limits.DAMAGE, initial=0)
    speed = NumberField(1, limits.SPEED, initial=5)
    rate = NumberField(0, limits.RATE, initial=2)

    def prepare(self) -> None:
        self.offer_targets("target", "Nobody")

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"needs_ruling": self.answers_to_the_gm}


class AnswerForm(FighterForm):
    prompt = hidden_number()
    words = optional_text()


class DefendForm(UsingForm, AnswerForm):
    makes = commands.Defend
    way = one_of(Way, none="Oppose")
    specialty = optional_text()
    whole_combo = forms.BooleanField(required=False)

    def clean_way(self) -> Way:
        return self.cleaned_data["way"] or Way.OPPOSE


class RecoverForm(AnswerForm):
    makes = commands.Recover


class WithdrawForm(AnswerForm):
    makes = commands.Withdraw


class UpBForm(UsingForm, AnswerForm):
    makes = commands.UpB


class CounterForm(UsingForm, AnswerForm):
    makes = commands.Counter
    ability = one_of(Ability, none="None")


class TakeTestForm(AnswerForm):
    makes = commands.TakeTest
    specialty = optional_text()


FORMS: dict[str, type[CommandForm]] = {
    "initiative": InitiativeForm,
    "standing": StandingForm,
    "ready": ReadyForm,
    "act": ActForm,
    "repeat": RepeatForm,
    "scan": ScanForm,
    "charge": ChargeForm,
    "rest": RestForm,
    "wait": WaitForm,
    "end": EndForm,
    "escape": EscapeForm,
    "equip": EquipForm,
    "skill": SkillForm,
    "custom": CustomForm,
    "defend": DefendForm,
    "recover": RecoverForm,
    "withdraw": WithdrawForm,
    "up-b": UpBForm,
    "counter": CounterForm,
    "take-test": TakeTestForm,
}

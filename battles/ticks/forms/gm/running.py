"""Starting, setting and ending a battle, and answering its prompts."""

from decimal import Decimal
from typing import Any

from django import forms

from battles.live.forms import hidden_number
from battles.ticks import questers, stages
from battles.ticks.engine import commands
from battles.ticks.engine.state import PLAIN_SHOCK
from battles.ticks.forms.players import one_of
from characters.rules import limits
from characters.rules.dice import MOST_STYLE
from characters.rules.health import Mode
from ssq_site.core.fields import NumberField
from ssq_site.core.forms import row

from .base import GMForm


class ConfigureForm(GMForm):
    makes = commands.Configure
    layout = (row("mode", "shock"),)

    mode = one_of(Mode, label="Damage counts as")
    shock = forms.DecimalField(
        min_value=Decimal("0.1"), max_value=10, decimal_places=2, help_text="Multiplies all damage."
    )

    def clean_shock(self) -> int:
        return int(self.cleaned_data["shock"] * PLAIN_SHOCK)


class SetStageForm(GMForm):
    stage = forms.ChoiceField(label="Move the battle to")

    def prepare(self) -> None:
        self.stages = stages.offered(self.onlooker.battle.campaign)
        self.offer("stage", [(key, stages.label_of(each)) for key, each in self.stages.items()])

    def command(self) -> commands.SetStage:
        return commands.SetStage(self.stages[self.cleaned_data["stage"]])


class RefreshForm(GMForm):
    makes = commands.Refresh

    def arguments(self) -> dict[str, Any]:
        profiles = questers.fresh_profiles(self.onlooker.state)
        return {"profiles": profiles, "options": self.onlooker.battle.campaign.options}


class StartForm(RefreshForm):
    makes = commands.CallInitiative


class RollForAllForm(GMForm):
    makes = commands.RollForAll


class CallOffForm(GMForm):
    makes = commands.CallOff


class WaiveForm(GMForm):
    makes = commands.Waive
    prompt = hidden_number()


class StyleSettingForm(GMForm):
    makes = commands.SetStyleWait
    is_on = forms.BooleanField(required=False)


class StyleWaitForm(GMForm):
    makes = commands.AnswerStyle
    prompt = hidden_number()
    dice = NumberField(0, MOST_STYLE)


class RuleForm(GMForm):
    makes = commands.Rule
    layout = (row("damage", "speed", "rate"),)

    prompt = hidden_number()
    accepted = forms.BooleanField(required=False)
    damage = NumberField(0, limits.DAMAGE)
    speed = NumberField(1, limits.SPEED)
    rate = NumberField(0, limits.RATE)

"""Forms for what comes before a battle: its party, a practice fight and a forecast."""

from typing import Any

from django import forms
from django.http import QueryDict

from battles.log.models import Battle
from battles.missions.models import Mission
from battles.ticks import stages
from battles.ticks.setup import last_battle_of
from characters.rules import limits
from characters.rules.health import QUESTER_LIVES, Mode
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField, NumberField
from ssq_site.core.forms import OnceForm

from .players import one_of

AGAIN = " again"


def name_of_copy(name: str) -> str:
    return f"{name[: limits.NAME - len(AGAIN)].removesuffix(AGAIN)}{AGAIN}"


class NewBattleForm(OnceForm):
    name = LineField(label="Name of the battle", help_text="Players see this.")
    party = forms.TypedMultipleChoiceField(
        label="Questers", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )
    mode = one_of(
        Mode,
        label="Damage counts as",
        widget=forms.RadioSelect,
        help_text="HP counts down to a knock-out. Health % counts up until you fly off the stage.",
    )
    stage = forms.ChoiceField(required=False, help_text="You can change it in the battle.")
    lives = NumberField(1, limits.LIVES, label="Lives for each Quester", initial=QUESTER_LIVES)
    free_for_all = forms.BooleanField(label="Every Quester for themselves", required=False)

    def __init__(self, data: QueryDict | None, campaign: Campaign, mission: Mission | None) -> None:
        self.questers, self.mission = campaign.questers.in_play(), mission
        party = (mission.party if mission else self.questers).values_list("pk", flat=True)
        initial = {
            "name": f"Battle {campaign.battles.count() + 1}",
            "party": list(party),
            "mode": mission.mode if mission else Mode.HP,
        }
        super().__init__(data, initial=initial)
        field = self.fields["party"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(self.questers.values_list("pk", "name"))
        self.stages = stages.offered(campaign)
        picker = self.fields["stage"]
        assert isinstance(picker, forms.ChoiceField)
        picker.choices = [(key, stages.label_of(stage)) for key, stage in self.stages.items()]
        self.last_battle = last_battle_of(mission) if mission else None
        if self.last_battle:
            label = f"Carry damage over from {self.last_battle}"
            self.fields["carry_over"] = forms.BooleanField(label=label, required=False)
        if mission and mission.keeps_health:
            field.help_text = "At Initiative, each takes its damage and lives from the mission."
            for name in self.fields.keys() & {"lives", "carry_over"}:
                self.fields[name].widget = forms.HiddenInput()

    def choices(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {name: data[name] for name in ("name", "mode", "lives", "free_for_all")} | {
            "party": self.questers.with_sheets().filter(pk__in=data["party"]),
            "stage": self.stages.get(data["stage"]),
            "mission": self.mission,
            "carry_from": self.last_battle if data.get("carry_over") else None,
        }


class CopyBattleForm(OnceForm):
    name = LineField(label="Name of the copy", help_text="Players see this.")
    mission: forms.ModelChoiceField[Mission] = forms.ModelChoiceField(
        None, label="Part of", empty_label="No mission", required=False
    )

    def __init__(self, data: QueryDict | None, battle: Battle) -> None:
        name = name_of_copy(battle.name)
        super().__init__(data, initial={"name": name, "mission": battle.mission_id})
        field = self.fields["mission"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = battle.campaign.missions.planned().only("campaign", "name")


class PracticeForm(OnceForm):
    mode = forms.ChoiceField(choices=[(mode, mode.label) for mode in Mode], required=False)

    def clean_mode(self) -> Mode:
        return Mode(self.cleaned_data["mode"] or Mode.HP)


class ForecastForm(OnceForm):
    marks_optional = False

    with_items = forms.BooleanField(label="Questers use their items", required=False, initial=True)

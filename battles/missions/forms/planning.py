from datetime import UTC
from typing import Any
from zoneinfo import ZoneInfo

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict

from battles.missions.models import Mission
from battles.missions.services.planning import Plan
from characters.forms.party import QuestersField, offer
from characters.rules.health import Mode
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import LineField
from ssq_site.core.forms import Form, OnceForm

from .fields import ClockTimeField, MarkdownField, previewed, zone_choices


class _PlanFields(Form):
    layout = (
        "name",
        Div("starts_at", "zone", css_class="grid"),
        "party",
        "mode",
        "starts_fresh",
        previewed("briefing"),
        Div("secret_notes", css_class="note warning"),
    )

    name = LineField(label="Name of the mission")
    starts_at = ClockTimeField(
        label="When", required=False, help_text="Each reader sees it in their own time zone."
    )
    zone = forms.ChoiceField(label="Time zone", choices=zone_choices)
    party = QuestersField(
        label="Who is going?", required=False, help_text="You can change this until you close it."
    )
    mode = forms.ChoiceField(
        label="Its battles count",
        choices=[(mode.value, mode.label) for mode in Mode],
        initial=Mode.HP.value,
        widget=forms.RadioSelect,
        help_text="HP counts down to 0. Health % counts up until a big hit knocks you off. "
        "Each battle can still differ.",
    )
    starts_fresh = forms.BooleanField(
        label="Start each battle at full health",
        required=False,
        help_text="Otherwise damage and lives last through the mission, and traps can hurt.",
    )
    briefing = MarkdownField(required=False, rows=8, help_text="Every player can read this.")
    secret_notes = MarkdownField(required=False, rows=4, help_text="Only GMs can read these.")

    def clean(self) -> None:
        clock, zone = self.cleaned_data.get("starts_at"), self.cleaned_data.get("zone")
        if not (clock and zone):
            return
        moment = clock.replace(tzinfo=ZoneInfo(zone)).astimezone(UTC)
        self.cleaned_data["starts_at"] = moment
        if moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None) != clock:
            self.add_error("starts_at", f"The clocks in {zone} skip that time. Pick another.")

    def _ask_the_browser_for_the_zone(self) -> None:
        self.fields["zone"].widget.attrs["data-own-zone"] = not self.is_bound

    @property
    def plan(self) -> Plan:
        data = {name: self.cleaned_data[name] for name in _PlanFields.base_fields}
        data["keeps_health"] = not data.pop("starts_fresh")
        data.update(party=frozenset(data["party"]), mode=Mode(data["mode"]))
        return Plan(**data)


class PlanForm(OnceForm, _PlanFields):
    def __init__(self, data: QueryDict | None, campaign: Campaign) -> None:
        super().__init__(data)
        questers = campaign.questers.in_play()
        offer(self, "party", questers)
        if not questers:
            self.fields["party"].help_text = "Nobody has a Quester yet. Add them here later."
        self._ask_the_browser_for_the_zone()


class EditPlanForm(_PlanFields):
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        plan = Plan.of(mission)
        initial: dict[str, Any] = plan.columns | {"party": [q.pk for q in plan.party]}
        initial["starts_fresh"] = not plan.keeps_health
        super().__init__(data, initial=initial | {"version": mission.version})
        in_play = mission.campaign.questers.in_play()
        offer(self, "party", sorted({*in_play, *plan.party}, key=lambda quester: quester.pk))
        if plan.starts_at:
            self.initial["starts_at"] = plan.starts_at.astimezone(ZoneInfo(plan.zone))
        else:
            self._ask_the_browser_for_the_zone()
        for name in ("party", "mode") if mission.is_closed else ():
            self.fields[name].disabled = True
            self.fields[name].help_text = "This was settled when the mission closed."

"""One form for a whole party's pay: the same for all, each Quester's exceptions, and loot."""

from collections.abc import Sequence

from crispy_forms.layout import Div
from django import forms
from django.http import QueryDict

from battles.missions import limits
from battles.missions.models import Mission
from battles.missions.services.closing import PARTY_CHANGED
from battles.rooms.limits import PIECES
from battles.rooms.services.giving import Reward
from characters.forms.gear import GearField, GearMenu
from characters.forms.party import QuestersField, offer
from characters.models import Quester
from characters.rules.limits import MISSION_COINS
from ssq_site.core.fields import ExpField, NumberField
from ssq_site.core.forms import Form, OnceForm, row

FIRST_LOOT_LINES = 3


class ShareForm(Form):
    """One Quester's pay, where it differs from everyone's."""

    marks_optional = False
    sends_csrf = False
    layout = (row("exp", "coins"),)

    exp = ExpField(label="EXP", required=False)
    coins = NumberField(0, MISSION_COINS, required=False)

    def __init__(self, data: QueryDict | None, quester: Quester, everyone: Form) -> None:
        super().__init__(data, prefix=f"quester{quester.pk}")
        self.quester = quester
        for name, field in self.fields.items():
            usual = everyone[name]
            field.widget.attrs |= {"placeholder": str(usual.value()), "data-follows": usual.auto_id}


class LootForm(Form):
    marks_optional = False
    sends_csrf = False
    layout = ("gear", Div("pieces", "finders", css_class="stack tight once-chosen"))

    pieces = NumberField(1, PIECES, label="How many each?", initial=1)
    finders = QuestersField(label="Who gets it?")

    def __init__(
        self, data: QueryDict | None, prefix: str, party: Sequence[Quester], menu: GearMenu
    ) -> None:
        super().__init__(data, prefix=prefix)
        self.fields["gear"] = GearField(menu, label="Item, weapon or badge")
        offer(self, "finders", party)
        self.fields["pieces"].required = self.fields["finders"].required = bool(
            self["gear"].value()
        )


class EndBattlesForm(Form):
    """A checkbox for each running battle of a mission."""

    marks_optional = False
    sends_csrf = False

    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        super().__init__(data, prefix="end_battle")
        for pk, name in mission.get_running_battles().values_list("pk", "name"):
            self.fields[str(pk)] = forms.BooleanField(label=f"End {name} now", required=False)

    def get_battle_ids(self) -> list[int]:
        return [int(name) for name in self.fields if self[name].value()]


class CloseForm(OnceForm):
    layout = (row("exp", "coins"),)

    exp = ExpField(label="EXP", help_text="Halves are fine: 2.5.")
    coins = NumberField(0, MISSION_COINS)
    party = forms.CharField(widget=forms.HiddenInput, required=False)  # the one that was shown

    def __init__(self, data: QueryDict | None, mission: Mission) -> None:
        options, party = mission.campaign.options, list(mission.party.all())
        shown = ",".join(str(quester.pk) for quester in party)
        suggested = {"exp": options.mission_exp, "coins": options.mission_coins}
        super().__init__(data, initial=suggested | {"party": shown})
        self.shares = [ShareForm(data, quester, self) for quester in party]
        self.battles = EndBattlesForm(data, mission)
        self.wants_more_loot = "more_loot" in self.data

        sent = sum(f"loot{line}-gear" in self.data for line in range(limits.LOOT_LINES))
        lines = sent + FIRST_LOOT_LINES if self.wants_more_loot or data is None else sent
        menu = GearMenu(mission.campaign)
        self.loot = [
            LootForm(data if line < sent else None, f"loot{line}", party, menu)
            for line in range(min(lines, limits.LOOT_LINES))
        ]

    @property
    def is_full_of_loot(self) -> bool:
        return len(self.loot) == limits.LOOT_LINES

    def clean(self) -> None:
        if self.cleaned_data.get("party") != self.initial["party"]:
            raise forms.ValidationError(PARTY_CHANGED)
        if any(form.errors for form in (*self.shares, *self.loot)):
            raise forms.ValidationError("Nothing was paid. Mend what is marked below.")

    @property
    def rewards(self) -> dict[int, Reward]:
        return {share.quester.pk: self._reward(share) for share in self.shares}

    def _reward(self, share: ShareForm) -> Reward:
        own = {name: value for name, value in share.cleaned_data.items() if value is not None}
        pay = self.cleaned_data | own
        loot = tuple(
            (line["gear"], line["pieces"])
            for line in (form.cleaned_data for form in self.loot)
            if line["gear"] and share.quester in line["finders"]
        )
        return Reward(pay["exp"], pay["coins"], loot)

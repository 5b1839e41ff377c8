"""A scene, each kind of its parts, and revealing one."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from battles.log.models import Battle
from battles.missions import limits
from battles.missions.models import Mission, Part
from battles.missions.terms import TERMS
from battles.rooms.forms.gm import RewardFields
from battles.rooms.models import CastMember
from characters.forms.party import QuestersField, offer
from characters.forms.questers import PortraitField
from characters.rules.limits import DAMAGE
from characters.services.pictures import whole_of
from ssq_site.core.fields import LineField, NumberField, TalkField
from ssq_site.core.forms import OnceForm

from .calls import TermsFields
from .fields import MarkdownField


class SceneForm(OnceForm):
    title = LineField(
        label="Title of the scene", help_text="The players see it as the scene opens."
    )


class PartForm(OnceForm):
    """By default, each field is the part's own of that name."""

    version = forms.IntegerField(widget=forms.HiddenInput, initial=1, required=False)

    def __init__(
        self, mission: Mission, part: Part | None, data: QueryDict | None, files: Any
    ) -> None:
        super().__init__(data, files, initial=self.initial_from(part) if part else {})
        self.part = part
        self.prepare(mission)

    def initial_from(self, part: Part) -> dict[str, Any]:
        return {name: getattr(part, name, None) for name in self.base_fields if name != "key"}

    def prepare(self, mission: Mission) -> None:
        """Fill in choices that depend on the mission."""

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "version"}


class PictureForm(PartForm):
    picture = PortraitField(label="Picture", help_text="It is shown whole.", shape=whole_of)
    text = LineField(
        label="Caption",
        max_length=limits.SENTENCE,
        required=False,
        help_text="It also tells someone who cannot see the picture what is in it.",
    )

    def prepare(self, mission: Mission) -> None:
        self.fields["picture"].required = not self.part


class WordsForm(PartForm):
    text = TalkField(label="Words to read out", rows=8, help_text="They are posted as narration.")


class NotesForm(PartForm):
    text = MarkdownField(label="Secret notes", rows=8, help_text="Only GMs ever see these.")


class CastForm(PartForm):
    cast_member: forms.ModelChoiceField[CastMember] = forms.ModelChoiceField(
        None, label="Who enters?", empty_label="Choose one"
    )

    def prepare(self, mission: Mission) -> None:
        self.fields["cast_member"].queryset = mission.campaign.cast.all()  # type: ignore[attr-defined]


class TestForm(PartForm, TermsFields):
    layout = TermsFields.terms_layout

    def initial_from(self, part: Part) -> dict[str, Any]:
        return {"version": part.version, **(asdict(part.terms) if part.terms else {})}

    def arguments(self) -> dict[str, Any]:
        return {"terms_data": TERMS.pack(self.terms)}


class TrapForm(PartForm):
    text = LineField(
        label="What happens?", max_length=limits.SENTENCE, help_text="The players see this."
    )
    damage = NumberField(1, DAMAGE)


class BattleForm(PartForm):
    battle: forms.ModelChoiceField[Battle] = forms.ModelChoiceField(
        None, label="Or choose one that is prepared", empty_label="Choose one"
    )

    def prepare(self, mission: Mission) -> None:
        self.fields["battle"].queryset = mission.battles.defer("state_data")  # type: ignore[attr-defined]


class LootForm(PartForm, RewardFields):
    layout = ("text", *RewardFields.reward_layout)

    text = LineField(label="Where is it found?", max_length=limits.SENTENCE, required=False)

    def initial_from(self, part: Part) -> dict[str, Any]:
        return super().initial_from(part) | {"exp": part.exp_halves / 2, "gear": part.gear_id}

    def prepare(self, mission: Mission) -> None:
        self.offer_gear(mission.campaign)

    def clean(self) -> None:
        if not (self.errors or self.reward.things):
            raise forms.ValidationError("Give it some coins, EXP or loot.")

    def arguments(self) -> dict[str, Any]:
        data, reward = self.cleaned_data, self.reward
        amounts = {"coins": reward.coins, "exp_halves": int(reward.exp * 2)}
        return {
            "text": data["text"],
            "gear": data["gear"],
            "pieces": data["pieces"] or 1,
            **amounts,
        }


PART_FORMS: dict[str, type[PartForm]] = {
    Part.Kind.PICTURE: PictureForm,
    Part.Kind.WORDS: WordsForm,
    Part.Kind.NOTES: NotesForm,
    Part.Kind.CAST: CastForm,
    Part.Kind.TEST: TestForm,
    Part.Kind.TRAP: TrapForm,
    Part.Kind.BATTLE: BattleForm,
    Part.Kind.LOOT: LootForm,
}


class RevealForm(OnceForm):
    questers = QuestersField(label="Who", required=False)
    is_private = forms.BooleanField(required=False)
    is_for_some = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, mission: Mission) -> None:
        super().__init__(data)
        offer(self, "questers", mission.campaign.questers.in_play())

    def clean(self) -> None:
        if self.cleaned_data.pop("is_for_some") and self.cleaned_data.get("questers") == []:
            raise forms.ValidationError("Choose at least one Quester.")

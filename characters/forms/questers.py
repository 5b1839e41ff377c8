from functools import partial
from typing import Any

from django import forms
from django.http import QueryDict

from characters.models import Portrait, Quester
from characters.rules import limits
from characters.rules.refusal import Refusal
from characters.rules.starters import STARTERS
from characters.services import portraits
from characters.services.pictures import square_of
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Member
from ssq_site.core.forms import Form, OnceForm

from .framing import FramedInput, FramedUpload

BLANK, SURPRISE = "blank", "surprise"
_NOT_IN_PLAY = "Pick a campaign that is in play. An archived one takes no new Quester."


class StartForm(OnceForm):
    start = forms.ChoiceField(choices=[(key, key) for key in (*STARTERS, BLANK, SURPRISE)])


class CopyForm(OnceForm):
    member: forms.ModelChoiceField[Member] = forms.ModelChoiceField(
        None,
        label="Into which campaign?",
        empty_label=None,
        error_messages=dict.fromkeys(["required", "invalid_choice"], _NOT_IN_PLAY),
    )

    def __init__(self, data: QueryDict | None, user: User, here: Member) -> None:
        super().__init__(data, initial={"member": here})
        field = self.fields["member"]
        assert isinstance(field, forms.ModelChoiceField)
        in_play = user.memberships.filter(campaign__archived_at=None, campaign__deleted_at=None)
        field.queryset = in_play.select_related("campaign").order_by("id")
        field.label_from_instance = lambda obj: obj.campaign.name  # type: ignore[method-assign]


_KEPT = "You choose which part is kept. A battle keeps the picture that it was fought with."


class PortraitField(forms.FileField):
    """Cleans to the re-encoded picture."""

    widget = forms.FileInput({"accept": "image/*"})

    def __init__(
        self,
        *,
        required: bool = True,
        label: str = "Portrait",
        help_text: str = _KEPT,
        shape: portraits.Shape = square_of,
    ) -> None:
        self.shape = shape
        help_text = f"Any picture up to {limits.PORTRAIT_BYTES // 2**20} MB. {help_text}"
        widget = FramedInput if shape is square_of else None
        super().__init__(label=label, required=required, help_text=help_text, widget=widget)

    def clean(self, data: object, initial: object = None) -> bytes | None:
        shape = self.shape
        if isinstance(data, FramedUpload):
            shape = partial(square_of, frame=data.frame())
            data = data.file
        upload = super().clean(data, initial)
        try:
            return portraits.encode(upload, upload.size, shape) if upload else None
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class PortraitForm(Form):
    field = "portrait"  # of the Quester
    is_live = True

    picture = PortraitField()

    def __init__(self, quester: Quester, *sent: Any) -> None:
        super().__init__(*sent)
        self.quester = quester

    @property
    def url(self) -> str:
        """Of the picture that it has now."""
        return Portrait.url(getattr(self.quester, f"{self.field}_id"))


class FormPortraitForm(PortraitForm):
    """For a Quester that transforms."""

    field = prefix = "form_portrait"

    picture = PortraitField(label="Portrait in its second form")

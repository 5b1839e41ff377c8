"""Choosing some of a campaign's Questers."""

from collections.abc import Iterable
from typing import Any

from django import forms

from characters.models import Quester


class QuestersField(forms.MultipleChoiceField):
    """A key to press for each Quester on offer. Cleans to those chosen."""

    widget = forms.CheckboxSelectMultiple
    default_error_messages = {
        "required": "Choose at least one Quester.",
        "invalid_choice": "One of those Questers is no longer on offer. Check them and send again.",
    }

    def offer(self, questers: Iterable[Quester]) -> None:
        self.questers = {str(quester.pk): quester for quester in questers}
        self.choices = [(pk, str(quester)) for pk, quester in self.questers.items()]
        self.initial = list(self.questers)

    def clean(self, value: Any) -> list[Quester]:
        chosen = set(super().clean(value))
        return [quester for pk, quester in self.questers.items() if pk in chosen]


def offer(form: forms.BaseForm, name: str, questers: Iterable[Quester]) -> None:
    field = form.fields[name]
    assert isinstance(field, QuestersField)
    field.offer(questers)

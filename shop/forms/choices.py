from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Model


class PickField(forms.TypedChoiceField):
    """One of some rows that are already loaded, each with its label. `blank` labels none."""

    default_error_messages = {"invalid_choice": "That is no longer there. Pick again."}

    def __init__(
        self, rows: Iterable[tuple[Model, str]], *, blank: str = "", **kwargs: Any
    ) -> None:
        labelled = {str(row.pk): (row, label) for row, label in rows}
        choices = [(pk, label) for pk, (_, label) in labelled.items()]
        super().__init__(
            choices=[("", blank), *choices] if blank else choices,
            coerce=lambda pk: labelled[pk][0],
            empty_value=None,
            required=not blank,
            **kwargs,
        )

from hashlib import file_digest
from uuid import UUID, uuid5

from django import forms

from ssq_site.core.forms import OnceForm


class ImportForm(OnceForm):
    file = forms.FileField(
        label="Campaign file",
        widget=forms.FileInput,
        help_text="The .zip, as it was downloaded.",
        error_messages={"required": "Choose the campaign’s file.", "empty": "That file is empty."},
    )

    @property
    def request_key(self) -> UUID:
        file = self.cleaned_data["file"].open()
        return uuid5(super().request_key, file_digest(file.file, "sha256").hexdigest())

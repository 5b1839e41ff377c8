"""The fields of an "only if", for a move or for one effect. A prefix tells the two apart."""

from typing import Any

from django import forms
from msgspec.structs import asdict

from characters.rules.provisos import Proviso, Whom
from ssq_site.core.fields import LineField

# "characters/effects.html" has these lists of suggestions.
_CONDITION_NAMES, _TAG_NAMES = "condition-names", "tag-names"


def about_field() -> forms.Field:
    choices = [(Whom.SELF.value, "Its user"), (Whom.TARGET.value, "The target")]
    return forms.ChoiceField(label="Only if", choices=choices, initial=Whom.SELF, required=False)


def condition_name_field(label: str) -> forms.Field:
    widget = forms.TextInput({"list": _CONDITION_NAMES})
    return LineField(label=label, required=False, widget=widget)


def tag_field(label: str, help_text: str = "") -> forms.Field:
    widget = forms.TextInput({"list": _TAG_NAMES, "autocapitalize": "none"})
    return LineField(label=label, required=False, help_text=help_text, widget=widget)


def proviso_from(data: dict[str, Any], prefix: str) -> Proviso:
    sent = {name: data.get(prefix + name) for name in Proviso.__struct_fields__}
    given: dict[str, Any] = {name: value for name, value in sent.items() if value}
    given["about"] = Whom(given.get("about", Whom.SELF))
    return Proviso(**given)


def proviso_initial(proviso: Proviso, prefix: str) -> dict[str, Any]:
    return {prefix + name: value for name, value in asdict(proviso).items() if value}

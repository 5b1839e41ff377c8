"""What the GM's forms share."""

from django import forms

from battles.live.forms import CommandForm
from characters.rules.words import folded
from ssq_site.core.fields import LineField


def side_field(initial: str = "") -> LineField:
    return LineField(
        initial=initial,
        required=False,
        widget=forms.TextInput({"list": "sides", "placeholder": "On its own"}),
    )


class GMForm(CommandForm):
    is_for_gm = True


class SidedForm(GMForm):
    def clean_side(self) -> str:
        """A side typed in another letter case is the same side."""
        side: str = self.cleaned_data["side"]
        known = self.onlooker.state.side_names
        return next((name for name in known if folded(name) == folded(side)), side)

from django import forms
from django.http import QueryDict

from characters.odds_page import Odds
from characters.rules import limits
from characters.rules.balance import STANDARD_DICE
from characters.rules.dice import SIDES, Target, face_successes
from ssq_site.core.fields import NumberField, Stepper
from ssq_site.core.forms import Form, row

_MOST_SUCCESSES = limits.POOL * face_successes(SIDES)
_FIRST_ROLL = {"kind": "target", "dice": STANDARD_DICE, "against": Target.DIFFICULT.value}


class OddsForm(Form):
    sends_csrf = False
    is_live = True
    layout = ("kind", row("dice", "against"), "needs_a_success")

    kind = forms.ChoiceField(
        label="Roll against",
        choices=[("target", "A target"), ("pool", "Another pool")],
        widget=forms.RadioSelect,
    )
    dice = NumberField(0, limits.POOL, label="Your dice", widget=Stepper("your dice"))
    against = NumberField(0, _MOST_SUCCESSES, widget=Stepper("what you roll against"))
    needs_a_success = forms.BooleanField(label="A hit needs a success", required=False)

    def __init__(self, query: QueryDict) -> None:
        super().__init__(_FIRST_ROLL | query.dict())

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") == "pool" and data.get("against", 0) > limits.POOL:
            self.add_error("against", f"A pool holds at most {limits.POOL} dice.")

    @property
    def odds(self) -> Odds:
        data = self.cleaned_data
        return Odds(data["dice"], data["against"], data["kind"] == "pool", data["needs_a_success"])

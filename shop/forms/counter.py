"""What a player fills in."""

from django import forms
from django.http import QueryDict

from characters.models import Gear, Quester
from characters.models.gear import GearQuerySet
from characters.rules.gear import Kind
from shop import limits
from ssq_site.core.fields import NumberField, Stepper
from ssq_site.core.forms import Form, OnceForm, row
from ssq_site.core.http import number_in

from .choices import PickField


class SearchForm(Form):
    sends_csrf = False
    marks_optional = False

    q = forms.CharField(
        label="Search", required=False, widget=forms.SearchInput({"placeholder": "heal, dodging…"})
    )
    kind = forms.ChoiceField(
        label="Show",
        required=False,
        choices=[("", "All"), *((kind.value, f"{kind.label}s") for kind in Kind)],
        widget=forms.RadioSelect,
    )
    buyable = forms.BooleanField(label="Only what I can buy", required=False)

    def __init__(self, data: QueryDict, *, has_buyer: bool = False) -> None:
        super().__init__({"kind": "", **data.dict()})
        if not has_buyer:
            del self.fields["buyable"]
        self.is_valid()

    def among(self, gear: GearQuerySet) -> GearQuerySet:
        """A filter that makes no sense is left off."""
        found, kind = gear.search(self.cleaned_data.get("q", "")), self.cleaned_data.get("kind")
        return found.filter(kind=kind) if kind else found


class PayForm(OnceForm):
    """Carries the price that the buyer saw."""

    price = forms.IntegerField(widget=forms.HiddenInput)


class BuyForm(PayForm):
    marks_optional = False

    count = NumberField(
        1, limits.AT_ONCE, label="How many", required=False, initial=1, widget=Stepper("how many")
    )


class BundleForm(OnceForm):
    """Carries the badges and prices that the buyer saw."""

    terms = forms.CharField(widget=forms.HiddenInput)


class GiftForm(OnceForm):
    marks_optional = False
    layout = ("receiver", "coins", row("gear", "count"))

    coins = NumberField(0, limits.COINS, required=False)
    count = NumberField(1, limits.AT_ONCE, label="How many", initial=1)

    def __init__(self, data: QueryDict | None, giver: Quester, party: list[Quester]) -> None:
        super().__init__(data)
        held = giver.holdings
        things = [(h.gear, f"{h.gear} (has {h.pieces})") for h in (*held.items, *held.weapons)]
        if sent := number_in(data or QueryDict(), "gear"):
            # A repeat must reach the service even if its first sending gave the last one away.
            once_held = Gear.objects.filter(pk=sent, rows__quester=giver)[:1]
            things += [(gear, str(gear)) for gear in once_held if gear not in dict(things)]
        self.fields["receiver"] = PickField([(q, str(q)) for q in party], label="To")
        self.fields["gear"] = PickField(things, blank="Nothing", label="Item or weapon")
        self.fields["coins"].help_text = f"{giver} has {held.coins}."

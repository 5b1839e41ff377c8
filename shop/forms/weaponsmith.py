from django import forms
from django.http import QueryDict

from characters.models import Quester
from shop import limits
from shop.models import Order
from shop.services.weaponsmith import free_name
from ssq_site.core.fields import NumberField, TextField
from ssq_site.core.forms import Form, OnceForm

from .choices import PickField
from .gear import EFFECTS, WEAPON_LAYOUT, DesignForm


class WishForm(OnceForm):
    layout = ("weapon", "wish")

    wish = TextField(
        label="What should the weaponsmith do to it?",
        placeholder="Make the blade longer, even if it swings slower.",
    )

    def __init__(self, data: QueryDict | None, quester: Quester) -> None:
        super().__init__(data)
        weapons = [(held.gear, held.design.name) for held in quester.holdings.weapons]
        self.fields["weapon"] = PickField(weapons, initial=quester.weapon_id)


class AnswerForm(OnceForm):
    """Says which quote it answers."""

    version = forms.IntegerField(widget=forms.HiddenInput)


class RefusalForm(Form):
    """All that turning a request down needs."""

    version = forms.IntegerField(widget=forms.HiddenInput)
    comment = TextField(
        label="Comment for the player",
        required=False,
        rows=2,
        help_text="Needed if you turn the request down.",
    )


class QuoteForm(RefusalForm, DesignForm):
    layout = ("coins", "name", *WEAPON_LAYOUT, EFFECTS, "description", "comment")

    coins = NumberField(0, limits.COINS, label="Price in coins")

    def __init__(self, data: QueryDict | None, order: Order) -> None:
        old = order.weapon.design
        coins = order.coins if order.design else None
        initial = {"coins": coins, "comment": order.comment, "version": order.version}
        design = order.design or old.named(free_name(order, f"{old.name}+"))
        super().__init__(data, order.quester.campaign, design, initial)

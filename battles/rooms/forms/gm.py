"""What the GM does to the party from a room."""

from django import forms
from django.http import QueryDict

from battles.rooms import limits
from battles.rooms.models import Post, Room
from battles.rooms.services.giving import Reward
from characters.forms.gear import GearField, GearMenu
from characters.forms.party import QuestersField, offer
from characters.rules.dice import MOST_STYLE
from characters.rules.limits import DAMAGE, MISSION_COINS
from characters.rules.wounds import Treatment
from ssq_site.campaigns.models import Campaign
from ssq_site.core.fields import ExpField, LineField, NumberField
from ssq_site.core.forms import Form, OnceForm, row


class RewardFields(Form):
    marks_optional = False
    reward_layout = (row("coins", "exp"), row("gear", "pieces"))

    coins = NumberField(0, MISSION_COINS, required=False)
    exp = ExpField(label="EXP", required=False)
    pieces = NumberField(1, limits.PIECES, label="How many?", initial=1, required=False)

    def offer_gear(self, campaign: Campaign) -> None:
        self.fields["gear"] = GearField(GearMenu(campaign), label="Loot")

    @property
    def reward(self) -> Reward:
        data = self.cleaned_data
        loot = ((data["gear"], data["pieces"] or 1),) if data["gear"] else ()
        return Reward(data["exp"] or 0, data["coins"] or 0, loot)


class GiveForm(OnceForm, RewardFields):
    layout = ("questers", "style", *RewardFields.reward_layout)

    questers = QuestersField(label="To whom?")
    style = forms.TypedChoiceField(
        choices=[(0, "None"), *((dice, f"+{dice}") for dice in range(1, MOST_STYLE + 1))],
        coerce=int,
        initial=0,
        required=False,
        empty_value=None,
        widget=forms.RadioSelect,
        help_text="Extra dice on their next roll in this room.",
    )

    def __init__(self, data: QueryDict | None, room: Room, post: Post | None) -> None:
        """Select the speaker of `post`, or else the Questers who heard it, or else the party."""
        super().__init__(data)
        quester_id = post.quester_id if post else None
        # Whoever wrote the post, even from outside the party.
        writer = room.campaign.questers.in_play().filter(pk=quester_id or 0)
        offer(self, "questers", dict.fromkeys([*room.party, *writer]))
        if quester_id:
            self.initial["questers"] = [quester_id]
        elif post and post.is_private:
            hearer_ids = set(post.hearers.values_list("pk", flat=True))
            self.initial["questers"] = [q.pk for q in room.party if q.owner_id in hearer_ids]
        self.offer_gear(room.campaign)


class HealthForm(OnceForm):
    marks_optional = False

    questers = QuestersField(label="Who?")
    treatment = forms.TypedChoiceField(
        label="What happens?",
        coerce=Treatment,
        choices=[
            (Treatment.HURT, "Take damage"),
            (Treatment.HEAL, "Heal"),
            (Treatment.REST, "Rest, and heal fully"),
            (Treatment.REVIVE, "Get a life back"),
        ],
        initial=Treatment.HURT,
        widget=forms.RadioSelect,
    )
    amount = NumberField(1, DAMAGE, label="How much damage or healing?", required=False)
    why = LineField(label="Why?", required=False, help_text="The players see this.")

    def __init__(self, data: QueryDict | None, room: Room) -> None:
        super().__init__(data)
        offer(self, "questers", room.party.with_sheets())

    def clean(self) -> None:
        data = self.cleaned_data
        needs_amount = data.get("treatment") in (Treatment.HURT, Treatment.HEAL)
        if needs_amount and "amount" in data and not data["amount"]:
            self.add_error("amount", "Say how much.")
        data["amount"] = data.get("amount") or 0

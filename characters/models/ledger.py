from fractions import Fraction
from typing import Self

from django.db import models

from characters import formats
from characters.rules import limits
from characters.rules.change import Change
from characters.rules.sheet import Growth
from ssq_site.accounts.models import User

from .gear import Gear

COLUMNS = {"coins": "coins", "exp": "exp_halves", "tokens": "tokens"}  # of each currency


class LedgerQuerySet(models.QuerySet["LedgerRow"]):
    def standing(self) -> Self:
        """The rows that neither were reversed nor reverse another."""
        return self.filter(reverses=None, reversal=None)

    def of_growth(self) -> Self:
        return self.filter(growth_data__isnull=False, reversal=None)


class LedgerRow(models.Model):
    """One change to what a Quester has. Rows are never edited: a later row reverses one."""

    class Cause(models.TextChoices):
        OPENING = "opening"
        REBUILD = "rebuild"
        PURCHASE = "purchase"
        RANDOM_ITEM = "random_item"
        UPGRADE = "upgrade"
        ADVANCE = "advance"
        GIFT = "gift"
        REWARD = "reward"
        ADJUSTMENT = "adjustment"
        USE = "use"  # in a battle
        SNACK = "snack"  # an item used between battles
        TIE = "tie"  # a specialty found its attack
        REVERSAL = "reversal"

    quester = models.ForeignKey("characters.Quester", models.CASCADE, related_name="rows")
    cause = models.CharField(max_length=20, choices=Cause)
    text = models.TextField()  # a sentence, with each name as it was that day
    reason = models.TextField(blank=True)
    coins = models.IntegerField(default=0)
    exp_halves = models.IntegerField(default=0)
    tokens = models.IntegerField(default=0)
    gear = models.ForeignKey(Gear, models.RESTRICT, null=True, related_name="rows")
    uses = models.IntegerField(default=0)
    growth_data = models.JSONField(null=True)
    reverses = models.OneToOneField("self", models.RESTRICT, null=True, related_name="reversal")
    key = models.UUIDField(db_index=True)  # shared by the rows of one change
    author = models.CharField(max_length=limits.NAME)
    is_private = models.BooleanField(default=False)  # see `characters.privacy`
    recipients = models.ManyToManyField(User, related_name="+")  # of a private row's post
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LedgerQuerySet.as_manager()

    class Meta:
        ordering = ["id"]
        # With these, a ledger is added up without reading the rows themselves.
        indexes = [
            models.Index(
                name="ledger_sums",
                fields=["quester", "gear", "uses", "coins", "exp_halves", "tokens"],
            ),
            models.Index(
                name="ledger_growth",
                fields=["quester", "id"],
                condition=models.Q(growth_data__isnull=False),
            ),
            models.Index(
                name="ledger_private", fields=["quester", "id"], condition=models.Q(is_private=True)
            ),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def exp(self) -> Fraction:
        return Fraction(self.exp_halves, 2)

    @property
    def growth(self) -> Growth:
        return formats.GROWTH.unpack(self.growth_data) if self.growth_data else Growth()

    @property
    def change(self) -> Change:
        gear = self.gear.design if self.gear else None
        return Change(self.coins, self.exp, self.tokens, self.growth, gear, self.uses)

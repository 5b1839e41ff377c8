from django.db import models
from django.urls import reverse

from characters import formats
from characters.models import Gear, LedgerRow, Quester
from characters.rules.gear import Design
from characters.rules.moves import Change, Move, changes
from characters.rules.shopping import Price
from ssq_site.campaigns.models import Campaign


class Shop(models.Model):
    """A campaign's shop. Its row is the lock on prices, stock and the random table."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    random_item_coins = models.PositiveIntegerField()
    table_version = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"The shop of {self.campaign}"


class Listing(models.Model):
    """A place in the catalogue. Gear without one, such as an upgraded weapon, is one of a kind."""

    gear = models.OneToOneField(Gear, models.CASCADE, primary_key=True)
    coins = models.PositiveIntegerField(null=True)
    # All that were ever put on sale. What is left is this, less the sales that stand.
    supply = models.PositiveIntegerField(null=True)
    version = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return str(self.gear)


class Face(models.Model):
    """What one face of the random item's d10 gives. It is rolled again while that is retired."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="faces")
    number = models.PositiveSmallIntegerField()
    gear = models.ForeignKey(Gear, models.CASCADE, related_name="faces")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["shop", "number"], name="face_once")]

    def __str__(self) -> str:
        return f"{self.number}: {self.gear}"


class Sale(models.Model):
    """What the shop knows about a row of the ledger. It stands until that row is reversed."""

    row = models.OneToOneField(LedgerRow, models.CASCADE, primary_key=True)
    from_stock = models.PositiveIntegerField(default=0)
    face = models.PositiveSmallIntegerField(null=True)  # what a random item rolled

    def __str__(self) -> str:
        return str(self.row)


class Order(models.Model):
    """An upgrade that a player has asked the weaponsmith for."""

    class Status(models.TextChoices):
        ASKED = "asked", "Waiting for a quote"
        QUOTED = "quoted", "Quote ready"
        ACCEPTED = "accepted", "Done"
        DECLINED = "declined", "Declined"
        REFUSED = "refused", "Turned down"

    OPEN = (Status.ASKED, Status.QUOTED)

    quester = models.ForeignKey(Quester, models.CASCADE, related_name="orders")
    weapon = models.ForeignKey(Gear, models.RESTRICT, related_name="+")
    wish = models.TextField()
    status = models.CharField(max_length=20, choices=Status, default=Status.ASKED)
    coins = models.PositiveIntegerField(default=0)
    design_data = models.JSONField(null=True)
    before_data = models.JSONField(null=True)  # the weapon as it was when this was closed
    comment = models.TextField(blank=True)  # the GM's
    payment = models.OneToOneField(LedgerRow, models.SET_NULL, null=True, related_name="+")
    version = models.PositiveIntegerField(default=1)
    key = models.UUIDField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.quester}’s {self.before.name}"

    def get_absolute_url(self) -> str:
        return reverse("shop:order", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def is_quoted(self) -> bool:
        return self.status == self.Status.QUOTED

    @property
    def is_refunded(self) -> bool:
        return hasattr(self.payment, "reversal")

    @property
    def price(self) -> Price:
        return Price(coins=self.coins)

    @property
    def design(self) -> Design | None:
        """The weapon as quoted."""
        return formats.DESIGN.unpack(self.design_data) if self.design_data else None

    @property
    def before(self) -> Design:
        return formats.DESIGN.unpack(self.before_data) if self.before_data else self.weapon.design

    @property
    def changes(self) -> list[Change]:
        old, new = self.before, self.design
        if not (old.attack and new and new.attack):
            return []
        return changes(Move(old.attack, old.effects).facts, Move(new.attack, new.effects).facts)


class ExportedRow(models.Model):
    """What a row of a catalogue file said when it was exported, or last imported."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="exported_rows")
    code = models.CharField(max_length=20)
    gear = models.ForeignKey(Gear, models.CASCADE, related_name="+")
    ware_data = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["shop", "code"], name="exported_once")]

    def __str__(self) -> str:
        return self.code


class Upload(models.Model):
    """A catalogue file, kept between its preview and its import."""

    shop = models.ForeignKey(Shop, models.CASCADE, related_name="uploads")
    file_name = models.CharField(max_length=255)
    text = models.TextField()
    encoding = models.CharField(max_length=20, default="")  # that `text` was decoded from
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name

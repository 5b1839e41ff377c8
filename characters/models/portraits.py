import re
from typing import ClassVar

from django.db import models
from django.db.models.functions import Cast
from django.urls import reverse

from ssq_site.campaigns.models import Campaign
from ssq_site.core.tokens import new_token

_FOLDER = "/portraits/"
_ADDRESS = re.compile(rf"{_FOLDER}([\w-]+)\.webp")


class Portrait(models.Model):
    """Kept in the database, so that one file holds everything. Old battles keep old portraits."""

    token = models.CharField(max_length=32, primary_key=True, default=new_token)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits")
    webp = models.BinaryField()

    holders: ClassVar[list[tuple[type[models.Model], str, str]]] = []

    def __str__(self) -> str:
        return self.token

    @staticmethod
    def url(token: str | None) -> str:
        return reverse("characters:portrait", args=[token]) if token else ""

    @classmethod
    def held_in(cls, model: type[models.Model], field: str, *, campaign: str) -> None:
        """Declare a JSON field that holds portraits' addresses, and the way to its campaign."""
        cls.holders.append((model, field, campaign))

    @classmethod
    def shown_in_json(cls, campaign_id: int) -> set[str]:
        """The tokens in all of those fields."""
        tokens: set[str] = set()
        for model, field, way in cls.holders:
            rows = model._base_manager.filter(**{way: campaign_id}).order_by()
            found = rows.annotate(json=Cast(field, models.TextField()))
            for text in found.filter(json__contains=_FOLDER).values_list("json").iterator(100):
                tokens.update(_ADDRESS.findall(text[0]))
        return tokens

"""Keeping a portrait for as long as something shows it, and no longer."""

from collections.abc import Callable
from io import BytesIO
from typing import IO

from django.db import transaction
from django.db.models import ManyToOneRel
from PIL import Image

from characters.models import Portrait, Quester
from characters.rules import limits
from characters.rules.refusal import Refusal

from .ledger import lock
from .pictures import square_of

Shape = Callable[[IO[bytes]], Image.Image]

FIELDS = ("portrait", "form_portrait")  # of a Quester, and of a Dossier


def encode(picture: IO[bytes], size: int, shape: Shape = square_of) -> bytes:
    if size > limits.PORTRAIT_BYTES:
        raise Refusal(f"That file is over {limits.PORTRAIT_BYTES // 2**20} MB. Use a smaller one.")
    webp = BytesIO()
    shape(picture).save(webp, "WEBP", quality=82)
    return webp.getvalue()


@transaction.atomic
def set_portrait(quester: Quester, webp: bytes | None, field: str = "portrait") -> None:
    """`field` is one of `FIELDS`."""
    old = getattr(lock(quester, with_books=False), f"{field}_id")
    portrait = None
    if webp:
        portrait = Portrait.objects.create(campaign_id=quester.campaign_id, webp=webp)
    Quester.objects.filter(pk=quester.pk).update(**{field: portrait})
    if old:
        delete_unused(quester.campaign_id)


def delete_unused(campaign_id: int) -> None:
    """Call this once something has let go of a portrait: anyone with its address can see it."""
    # Listed before their holders are, so that one which is being added just now is safe.
    unused = set(Portrait.objects.filter(campaign=campaign_id).values_list("pk", flat=True))
    for link in Portrait._meta.get_fields(include_hidden=True):
        if isinstance(link, ManyToOneRel):
            holders = link.field.model._base_manager.filter(campaign=campaign_id)
            unused.difference_update(holders.values_list(link.field.name, flat=True))
    if unused:
        unused -= Portrait.shown_in_json(campaign_id)
        Portrait.objects.filter(pk__in=unused).only("pk").delete()

"""Requests to the catalogue's editor."""

from tests.cast import text
from tests.shop.shopper import as_shown


def add(cast, kind, **typed):
    form = cast.gm.get("shop:add", cast.campaign.pk, kind).context["form"]
    sent = as_shown(form) | typed
    return text(cast.gm.post("shop:add", cast.campaign.pk, kind, follow=True, **sent))

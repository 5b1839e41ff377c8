"""Which drawing in `static/art/wares` stands for a piece of gear."""

from django.utils.text import slugify

from characters.models import Gear
from characters.rules.catalogue import WARES

_SHIPPED = {(ware.design.kind, ware.design.name) for ware in WARES}


def drawing_of(gear: Gear) -> str:
    """By origin, which survives a renaming, or by lineage, which survives an upgrade."""
    kind, first_name = gear.design.kind, gear.origin or gear.lineage
    return slugify(first_name) if (kind, first_name) in _SHIPPED else f"any-{kind}"

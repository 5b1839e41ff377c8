"""How the shop's JSON is stored."""

from characters.rules.catalogue import Ware
from ssq_site.core.stored import Format

WARE = Format(Ware)

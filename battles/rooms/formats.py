"""How a room's JSON is stored."""

from ssq_site.core.stored import Format

from .rolls import Rolled

ROLLS = Format(tuple[Rolled, ...])

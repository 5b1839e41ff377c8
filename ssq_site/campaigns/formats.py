"""How a campaign's JSON is stored."""

from characters.rules.dice import Roll
from characters.rules.options import Options
from ssq_site.core.stored import Format

OPTIONS = Format(Options)
ROLL = Format(Roll)

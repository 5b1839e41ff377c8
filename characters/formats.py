"""How a Quester's JSON is stored."""

from ssq_site.core.stored import Format

from .rules.creation import Build
from .rules.dossier import Dossier
from .rules.drafts import Draft
from .rules.effects import Condition
from .rules.gear import Design
from .rules.moves import Move, MoveIdea
from .rules.sheet import Growth

BUILD = Format(Build)
CONDITION = Format(Condition)
DESIGN = Format(Design)
DOSSIER = Format(Dossier)
DRAFT = Format(Draft)
GROWTH = Format(Growth)
MOVE = Format(Move)
IDEA = Format(MoveIdea)

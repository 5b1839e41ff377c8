from .gear import Gear
from .holdings import Holding, Holdings
from .kit import OwnCondition, OwnRecipe
from .ledger import LedgerRow
from .moves import BrawlMove, MoveVersion
from .portraits import Portrait
from .questers import COLOURS, Quester
from .veterans import Veteran

__all__ = [
    "COLOURS",
    "BrawlMove",
    "Gear",
    "Holding",
    "Holdings",
    "LedgerRow",
    "MoveVersion",
    "OwnCondition",
    "OwnRecipe",
    "Portrait",
    "Quester",
    "Veteran",
]

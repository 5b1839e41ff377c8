from .bestiary import DexEntry, Enemy
from .forecasts import Forecast
from .move_tests import MoveTest
from .stages import Backdrop, OwnStage

__all__ = ["Backdrop", "DexEntry", "Enemy", "Forecast", "MoveTest", "OwnStage"]

"""Where Django looks for this app's models. Import each from its own package."""

from .log.models import Battle, Entry
from .ticks.models import Backdrop, DexEntry, Enemy, Forecast, MoveTest, OwnStage

__all__ = ["Backdrop", "Battle", "DexEntry", "Enemy", "Entry", "Forecast", "MoveTest", "OwnStage"]

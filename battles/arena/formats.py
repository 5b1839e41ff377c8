"""How the arena's JSON is stored."""

from ssq_site.core.stored import Format

from . import engine
from .engine.dungeoneers import Sheet
from .engine.stage import Stage

STATE = Format(engine.State)
EVENTS = Format(list[engine.AnyEvent])
SHEET = Format(Sheet)
STAGE = Format(Stage)

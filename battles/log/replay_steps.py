"""The steps of a replay for players and spectators. Secret entries leave no gap."""

from django.core.cache import cache

from . import history
from .games import game_of
from .lines import Line
from .models import Battle
from .retractions import get_retractions

CACHE_SECONDS = 600


def list_public_steps(battle: Battle) -> list[int]:
    """Return each step's entry number, in order. There is at least one."""
    retracted = get_retractions(battle, 1, battle.version).covered
    first = history.opening(battle, retracted)
    numbers = _list_public_entries(battle)
    return [n for n in numbers if n >= first and n not in retracted] or [battle.version]


def _list_public_entries(battle: Battle) -> list[int]:
    """Return the numbers of the entries with a public line. Only new entries are read."""
    game, key = game_of(battle), f"public-entries:{battle.pk}:{battle.key}"
    version, numbers = cache.get(key, (0, []))
    if version < battle.version:
        unread = history.entries(battle).filter(number__gt=version).defer("snapshot_data")
        numbers += [
            entry.number
            for entry in unread.iterator(history.CHUNK_SIZE)
            if any(isinstance(e, Line) and e.audience is None for e in game.events(entry))
        ]
        cache.set(key, (battle.version, numbers), CACHE_SECONDS)
    return [number for number in numbers if number <= battle.version]

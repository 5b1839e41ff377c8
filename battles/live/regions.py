"""The parts of the live page, as one onlooker may see them."""

import gzip
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString

from battles.log import history
from battles.log.history import SeenEntry
from battles.log.lines import LineKind, SeenDetail, SeenLine, Viewer

from .onlookers import Onlooker
from .pages import page_of

CACHE_SECONDS = 120
UPDATE_SECONDS = 2  # an update holds the turn timer's reading
_BOOKKEEPING = (LineKind.CHAT, LineKind.TURN, LineKind.END)


def since(onlooker: Onlooker, version: int | None, *, redraw: bool = False) -> dict[str, Any]:
    """What someone needs who last saw `version`. If it is far behind, or None, everything."""
    battle, version = onlooker.battle, _drawn_from(onlooker, version)
    entries = onlooker.moment.entries(onlooker.viewer, after=version)
    context = {
        "onlooker": onlooker,
        "battle": battle,
        "urls": onlooker.urls,
        "entries": entries,
        "is_afresh": not version,
        "older": older(entries) if not version else 0,
    }
    if redraw or version < battle.state_version:
        context |= {"board": _board(onlooker), **_personal(onlooker)}
    context["latest"] = (context.get("prompts") and _last_roll(onlooker)) or latest(entries)
    return context


def is_bystander(onlooker: Onlooker, version: int | None) -> bool:
    """Whether their page holds nothing of their own just now."""
    if not onlooker.member:
        return True
    if onlooker.is_gm or not page_of(onlooker.battle).leaves_idle(onlooker):
        return False
    stored = onlooker.moment.stored(after=_drawn_from(onlooker, version))
    return not any(onlooker.user_id in entry.between for entry in stored)


def _drawn_from(onlooker: Onlooker, version: int | None) -> int:
    """0 redraws the log: if one page cannot bring it up to date, or lines must leave it."""
    if not version or not 0 <= onlooker.battle.version - version <= history.PAGE:
        return 0
    stored = onlooker.moment.stored(after=version)
    is_complete = len(stored) == onlooker.battle.version - version
    return version if is_complete and not any(entry.is_retracted for entry in stored) else 0


def shared_update(onlooker: Onlooker, version: int | None) -> bytes:
    """The whole update for bystanders, gzipped, made once for all who see the same.

    It is rendered without a request, so nothing of one person's can get into it.
    """
    battle, viewer = onlooker.battle, onlooker.viewer
    address = "member" if onlooker.member else battle.spectator_token
    key = f"update:{battle.key}:{version}:{battle.version}:{address}:{_audience(viewer)}"
    update: bytes | None = cache.get(key)
    if update is None:
        update = gzip.compress(
            render_to_string("battles/live/page.html#update", since(onlooker, version)).encode(), 4
        )
        cache.set(key, update, UPDATE_SECONDS)
    return update


def _audience(viewer: Viewer) -> str:
    return sha256(repr((viewer.is_gm, sorted(viewer.sides))).encode()).hexdigest()


def older(entries: list[SeenEntry]) -> int:
    """The number that the next page back ends at, or 0 if there is none."""
    return entries[-1].number - 1 if entries else 0


@dataclass(frozen=True)
class Latest:
    """The last thing that happened, as against the last thing said."""

    lines: list[SeenLine]

    @property
    def summary(self) -> str:
        """One line fits on a phone, so it is the one that matters most."""
        weighty = [line for line in self.lines if line.kind not in (LineKind.ACTION, LineKind.NOTE)]
        # Nor is a boss's change, or a hit, outdone by what comes in after it.
        main = [line for line in weighty if line.kind is not LineKind.ITEM and not _is_extra(line)]
        return (main or weighty or self.lines)[-1].text

    @property
    def is_pending(self) -> bool:
        return all(line.kind is LineKind.ACTION for line in self.lines)

    @property
    def rolled(self) -> SeenDetail | None:
        with_dice = [line for line in self.lines if any(detail.roll for detail in line.details)]
        return next(d for d in with_dice[-1].details if d.roll) if with_dice else None


def _is_extra(line: SeenLine) -> bool:
    return line.kind is LineKind.ARRIVAL and not line.subject


def _last_roll(onlooker: Onlooker) -> Latest | None:
    """A prompt already says what is coming, so its reader is shown how the last blow went."""
    found = latest(onlooker.moment.entries(onlooker.viewer, after=0), is_settled=True)
    return found if found and found.rolled else None


def latest(entries: list[SeenEntry], *, is_settled: bool = False) -> Latest | None:
    for entry in entries:
        found = Latest([line for line in entry.lines if line.kind not in _BOOKKEEPING])
        if found.lines and not entry.is_undone and not (is_settled and found.is_pending):
            return found
    return None


def board(onlooker: Onlooker, picture: Any, computer_runs: Sequence[int] = ()) -> SafeString:
    context = {"picture": picture, "computer_runs": tuple(computer_runs)}
    return render_to_string(f"battles/{onlooker.battle.game}/board.html", context)


def _board(onlooker: Onlooker) -> SafeString:
    """Rendered once for each version and audience, however many are watching."""
    battle = onlooker.battle
    key = f"board:{battle.key}:{battle.state_version}:{_audience(onlooker.viewer)}"
    if (html := cache.get(key)) is None:
        html = board(onlooker, onlooker.picture, battle.computer_runs)
        cache.set(key, html, CACHE_SECONDS)
    return SafeString(html)


def _personal(onlooker: Onlooker) -> dict[str, Any]:
    battle = onlooker.battle
    left = (battle.deadline - timezone.now()).total_seconds() if battle.deadline else 0
    return {
        "panel_template": f"battles/{battle.game}/panel.html",
        "seconds_left": max(0, round(left)),
        "last_move": history.last_move(battle) if onlooker.is_host else None,
        "open_undos": history.open_undos(battle) if onlooker.is_host else [],
        "handed_over": [
            (fighter, onlooker.game.name_of(onlooker.state, fighter, onlooker.viewer))
            for fighter in onlooker.state.fighters
            if fighter in battle.computer_runs
            and fighter in onlooker.fighters
            and not battle.result
        ],
        "stand_ins": _stand_ins(onlooker) if onlooker.is_gm and not battle.is_practice else [],
        **page_of(battle).panel(onlooker),
    }


def _stand_ins(onlooker: Onlooker) -> list[tuple[int, str | None, int]]:
    """Each awaited fighter of another player, with that player. The page knows who has gone."""
    game, state, players = onlooker.game, onlooker.state, onlooker.players
    others = players.keys() - onlooker.fighters - set(onlooker.battle.computer_runs)
    return [
        (fighter, game.name_of(state, fighter, onlooker.viewer), players[fighter])
        for fighter in dict.fromkeys(game.awaited(state))
        if fighter is not None and fighter in others
    ]

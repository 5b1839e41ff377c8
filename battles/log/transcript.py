"""A battle's log as plain text."""

from collections.abc import Iterator
from functools import lru_cache

from characters.rules.words import counted

from . import history
from .lines import LineKind, SeenDetail, SeenLine, Viewer
from .models import Battle

_format_face = lru_cache(maxsize=16)(str)  # a log can hold millions of dice


def transcript(battle: Battle, viewer: Viewer) -> Iterator[bytes]:
    """Yield UTF-8, an entry at a time."""
    yield f"{battle.name}\n{battle.created_at:%d %B %Y}\n\n".encode()
    for entry in history.read(battle, viewer):
        rows = (row for line in entry.lines for row in _rows(line, is_undone=entry.is_undone))
        yield "".join(f"{row}\n" for row in rows).encode()


def _rows(line: SeenLine, *, is_undone: bool) -> Iterator[str]:
    marks = "[undone] " if is_undone else ""
    if line.is_secret:
        marks += "[secret] "
    if line.kind is LineKind.TURN:
        yield ""
    yield f"{marks}{line.text}" + (f" “{line.quote}”" if line.quote else "")
    yield from (f"    {_detail(detail)}" for detail in line.details)


def _detail(detail: SeenDetail) -> str:
    if detail.successes is None:
        return detail.text
    scored = counted(detail.successes, "success", "successes")
    if not detail.roll:
        return f"{detail.text}: {scored}"
    faces = " ".join(map(_format_face, detail.roll.faces)) or "no dice"
    return f"{detail.text}: {faces} = {scored} ({detail.roll.pool.why})"

"""What one page shows of a run-sheet. Its cost is bounded, however much the mission holds."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.safestring import SafeString

from battles.rooms.models import Post
from ssq_site.core import markdown
from ssq_site.core.markdown_limits import StepCounter

from .models import Mission, Part, Scene

MAX_PAGE_PARTS = 100
MAX_PAGE_STEPS = 10_000  # of Markdown; the text that passes this is the last one rendered
CHARACTERS_PER_STEP = 30  # so that plain text counts too
NOTES_HEADING_LEVEL = 3


class _PartRow(NamedTuple):
    pk: int
    scene_id: int
    is_played: bool


@dataclass
class SceneSection:
    scene: Scene
    part_count: int
    # Empty if the page has no room for the scene. The HTML is None for a text that is not rendered.
    parts: list[tuple[Part, SafeString | None]] = field(default_factory=list)


@dataclass(frozen=True)
class RunSheetPage:
    sections: list[SceneSection]
    open_scene_id: int | None
    focused_part_id: int | None


def build_page(
    mission: Mission,
    *,
    heading: Post | None = None,
    scene_id: int | None = None,
    part_id: int | None = None,
) -> RunSheetPage:
    """Fill a page from `part_id`, or from `scene_id`, or else from where play has reached.

    `heading` is the room's latest scene heading, if the page is for play.
    """
    scenes, rows = list(mission.scenes.all()), _list_part_rows(mission)
    scene_ids = [scene.pk for scene in scenes]
    focus = next((row for row in rows if row.pk == part_id), None)
    if not focus and scene_id in scene_ids:
        focus = next((row for row in rows if row.scene_id == scene_id), None)
    elif not focus:
        start = next((i for i, s in enumerate(scenes) if heading and s.heading_id == heading.pk), 0)
        scene_id = scene_ids[start] if scenes else None
        onward_ids = set(scene_ids[start:])
        focus = _find_next_part([row for row in rows if row.scene_id in onward_ids])
    open_scene_id, focused_part_id = (focus.scene_id, focus.pk) if focus else (scene_id, None)

    part_counts = Counter(row.scene_id for row in rows)
    sections = {scene.pk: SceneSection(scene, part_counts[scene.pk]) for scene in scenes}
    parts = _load_parts(_rotate(scene_ids, open_scene_id), part_counts)
    html_by_id = _render_texts([parts[pk] for pk in _rotate(list(parts), focused_part_id)])
    for part in parts.values():
        section = sections[part.scene_id]
        part.scene = section.scene
        section.parts.append((part, html_by_id.get(part.pk)))
    return RunSheetPage(list(sections.values()), open_scene_id, focused_part_id)


def _list_part_rows(mission: Mission) -> list[_PartRow]:
    shown = Part.posts.through.objects.filter(part=OuterRef("pk"), post__is_deleted=False)
    parts = Part.objects.filter(scene__mission=mission)
    played = parts.filter(Q(battle__is_in_setup=False) | Q(Exists(shown), battle=None))
    played_ids = set(played.order_by().values_list("pk", flat=True))
    rows = parts.order_by("scene", "position", "pk").values_list("pk", "scene_id")
    return [_PartRow(pk, scene_id, pk in played_ids) for pk, scene_id in rows]


def _find_next_part(rows: list[_PartRow]) -> _PartRow | None:
    """Return the part after the furthest that was played, or None if none was."""
    played = [index for index, row in enumerate(rows) if row.is_played]
    return rows[min(played[-1] + 1, len(rows) - 1)] if played else None


def _rotate(ids: list[int], first_id: int | None) -> list[int]:
    start = ids.index(first_id) if first_id in ids else 0
    return ids[start:] + ids[:start]


def _load_parts(scene_ids: list[int], part_counts: Counter[int]) -> dict[int, Part]:
    """Return the parts of as many of the first `scene_ids` as fit on a page, in that order."""
    scene_indexes, total_count = dict[int, int](), 0
    for index, scene_id in enumerate(scene_ids):
        total_count += part_counts[scene_id]
        if index and total_count > MAX_PAGE_PARTS:
            break
        scene_indexes[scene_id] = index
    parts = (
        Part.objects.filter(scene__in=scene_indexes)
        .select_related("cast_member", "battle", "gear")
        .defer("battle__state_data")
        .prefetch_related("posts")
    )
    return {part.pk: part for part in sorted(parts, key=lambda p: scene_indexes[p.scene_id])}


def _render_texts(parts: list[Part]) -> dict[int, SafeString]:
    counter, html_by_id = StepCounter(), {}
    for part in parts:
        if counter.step_count > MAX_PAGE_STEPS:
            break
        if part.kind == Part.Kind.NOTES:
            html_by_id[part.pk] = markdown.render(
                part.text, under=NOTES_HEADING_LEVEL, counter=counter
            )
        elif part.kind == Part.Kind.WORDS:
            html_by_id[part.pk] = markdown.render_talk(part.text, counter=counter)
        counter.step_count += len(part.text) // CHARACTERS_PER_STEP
    return html_by_id

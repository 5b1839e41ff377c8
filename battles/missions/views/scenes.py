"""The run-sheet: preparing it, and playing from it. All of it is for GMs."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from battles.missions import run_sheets
from battles.missions.access import run_mission
from battles.missions.forms.scenes import PART_FORMS, RevealForm, SceneForm
from battles.missions.models import Mission, Part
from battles.missions.services import revealing, scenes
from battles.rooms import reading
from battles.rooms.access import Guest
from battles.rooms.models import Room
from battles.rooms.views.answers import panel, tap
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.dice import table_dice
from ssq_site.core.http import number_in, posted, refusal_on


def run_sheet(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    form = SceneForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            return redirect(scenes.add_scene(mission, form.cleaned_data["title"], form.request_key))
    context = {
        "member": member,
        "form": form,
        "kinds": Part.Kind.choices,
        **_sheet(request, mission),
    }
    return render(request, "battles/missions/scenes/run_sheet.html", context)


def edit_scene(request: SignedInRequest, mission_id: int, scene_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    scene = get_object_or_404(mission.scenes, pk=scene_id)
    form = SceneForm(posted(request), initial={"title": scene.title})
    if form.is_valid():
        scenes.rename(scene, form.cleaned_data["title"])
        return redirect(scene)
    context = {"member": member, "scene": scene, "form": form, "title": "Rename the scene"}
    return render(request, "battles/missions/scenes/form.html", context)


def add_part(request: SignedInRequest, mission_id: int, scene_id: int, kind: str) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    scene = get_object_or_404(mission.scenes, pk=scene_id)
    if kind not in PART_FORMS:
        raise Http404
    form = PART_FORMS[kind](mission, None, posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_on(form):
            scenes.add_part(scene, Part.Kind(kind), form.request_key, **form.arguments())
            return redirect(scene)
    context = {"member": member, "scene": scene, "form": form, "title": Part.Kind(kind).label}
    return render(request, "battles/missions/scenes/form.html", context)


def edit_part(request: SignedInRequest, mission_id: int, part_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    part = get_object_or_404(_parts_of(mission), pk=part_id)
    form = PART_FORMS[part.kind](mission, part, posted(request), request.FILES or None)
    if form.is_valid():
        with refusal_on(form):
            scenes.edit_part(part, version=form.cleaned_data["version"], **form.arguments())
            return redirect(part.scene)
        form.restate("version", part.version)
    context = {"member": member, "scene": part.scene, "form": form, "title": part}
    return render(request, "battles/missions/scenes/form.html", context)


@require_POST
def arrange_scene(request: SignedInRequest, mission_id: int, scene_id: int) -> HttpResponse:
    _, mission = run_mission(request, mission_id)
    if scene := mission.scenes.filter(pk=scene_id).first():
        if place := number_in(request.POST, "place"):
            scenes.move(mission, scene, mission.scenes.all(), place)
        elif "delete" in request.POST:
            scenes.delete(scene)
    return _redirect_to_same_page(request, mission)


@require_POST
def arrange_part(request: SignedInRequest, mission_id: int, part_id: int) -> HttpResponse:
    _, mission = run_mission(request, mission_id)
    if part := _parts_of(mission).filter(pk=part_id).first():
        if place := number_in(request.POST, "place"):
            scenes.move(mission, part, part.scene.parts.all(), place)
        elif "delete" in request.POST:
            scenes.delete(part)
    return _redirect_to_same_page(request, mission)


@never_cache
def in_play(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    guest = Guest(Room.objects.of(mission.campaign_id, mission.pk), member)
    placed = _parts_of(mission).filter(battle__isnull=False).values("battle")
    context = {
        "party": list(guest.room.party),
        "other_battles": mission.battles.filter(is_in_setup=True).exclude(pk__in=placed).reverse(),
        **_sheet(request, mission, guest),
    }
    return panel(request, guest, "battles/missions/scenes/in_play.html", "Scenes", **context)


@never_cache
def notes(request: SignedInRequest, mission_id: int) -> HttpResponse:
    """The run-sheet to read, in a battle's dialog."""
    member, mission = run_mission(request, mission_id)
    guest = Guest(Room.objects.of(mission.campaign_id, mission.pk), member)
    return panel(
        request,
        guest,
        "battles/missions/scenes/notes.html",
        "Notes",
        **_sheet(request, mission, guest),
    )


@require_POST
def reveal(request: SignedInRequest, mission_id: int, part_id: int) -> HttpResponse:
    _, mission = run_mission(request, mission_id)
    part, form = (
        get_object_or_404(_parts_of(mission), pk=part_id),
        RevealForm(request.POST, mission),
    )

    def show() -> None:
        sender = form.sender(request.user)
        last_post_id = number_in(request.POST, "last_post") or 0
        revealing.reveal(
            part, request.user, sender, table_dice(), last_post_id=last_post_id, **form.arguments()
        )

    return tap(request, reverse("missions:room", args=[mission_id]), show, form)


def _parts_of(mission: Mission) -> QuerySet[Part]:
    return Part.objects.filter(scene__mission=mission).select_related("scene__mission")


def _sheet(
    request: SignedInRequest, mission: Mission, guest: Guest | None = None
) -> dict[str, Any]:
    page = run_sheets.build_page(
        mission,
        heading=reading.scene(guest)[0] if guest else None,
        scene_id=number_in(request.GET, "scene"),
        part_id=number_in(request.GET, "part"),
    )
    return {"mission": mission, "sheet": page}


def _redirect_to_same_page(request: SignedInRequest, mission: Mission) -> HttpResponse:
    return redirect(reverse("missions:run_sheet", args=[mission.pk], query=request.GET))

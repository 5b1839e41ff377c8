"""Drafting a chapter, and reading an entry of the journal away from the site."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.missions import chapters
from battles.missions.access import public_recap, run_mission, seen_recap
from battles.missions.forms.journal import ChapterForm
from battles.missions.models import Recap
from battles.missions.services import journal
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.core import http
from ssq_site.core.http import number_in, posted, refusal_on
from ssq_site.core.markdown import escape_html


def draft(request: SignedInRequest, mission_id: int) -> HttpResponse:
    member, mission = run_mission(request, mission_id)
    part, text, is_last = chapters.draft(mission, number_in(request.GET, "part") or 1)
    title = mission.name if part == 1 and is_last else f"{mission.name[:70]}, part {part}"
    form = ChapterForm(posted(request), initial={"title": title, "text": text})
    if form.is_valid():
        with refusal_on(form):
            written = form.arguments()
            is_public = written.pop("is_public")
            recap = journal.publish(mission, form.sender(request.user), part=part, **written)
            journal.set_public(recap, is_public=is_public)
            next_url = reverse("missions:chapter", args=[mission_id], query={"part": part + 1})
            return redirect(recap if is_last else next_url)
    if not journal.find_chapter(
        mission, part, form.cleaned_data.get("title", "") if form.is_bound else title
    ):
        form.hide_repeat_option()
    context = {
        "member": member,
        "mission": mission,
        "form": form,
        "part": part,
        "is_last": is_last,
        "published": mission.recaps.filter(chapter__isnull=False).reverse(),
    }
    return render(request, "battles/missions/chapter.html", context)


@require_POST
def set_public(request: SignedInRequest, recap_id: int) -> HttpResponse:
    member, recap = seen_recap(request, recap_id)
    require_gm(member)
    journal.set_public(recap, is_public="is_public" in request.POST)
    return redirect(recap)


def download(request: SignedInRequest, recap_id: int) -> HttpResponse:
    return _as_file(seen_recap(request, recap_id)[1])


@login_not_required
def public(request: HttpRequest, token: str) -> HttpResponse:
    recap = public_recap(token)
    return render(request, "battles/missions/public.html", {"recap": recap})


@login_not_required
def public_download(request: HttpRequest, token: str) -> HttpResponse:
    return _as_file(public_recap(token))


def _as_file(recap: Recap) -> HttpResponse:
    text = escape_html(f"# {chapters.plain(recap.heading)}\n\n{recap.text}\n")
    return http.download(
        text, f"{recap.heading.replace(':', ' -', 1)}.md", "text/markdown; charset=utf-8"
    )

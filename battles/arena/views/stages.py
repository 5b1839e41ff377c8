from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.arena.access import own_stage
from battles.arena.engine.roster import unused_name
from battles.arena.engine.stage import STANDARD
from battles.arena.forms.stages import BRUSHES, StageForm
from battles.arena.picture import Picture
from battles.arena.services import stages
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.http import number_in, posted, refusal_on

_EDITOR = {"brushes": BRUSHES, "columns": Picture.columns, "pits": Picture.pits}


def copy(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    original = member.campaign.stages.filter(pk=number_in(request.GET, "from") or 0).first()
    start = original.stage if original else STANDARD
    name = unused_name(f"Copy of {start.name}", stages.names(member.campaign.stages.all()))
    form = StageForm(posted(request), replace(start, name=name))
    if form.is_valid():
        with refusal_on(form):
            design = stages.create(member.campaign, form.stage, form.sender(request.user))
            messages.success(request, f"{design} is saved. Choose it in a match’s options.")
            return redirect("arena:home", campaign_id)
    return render(
        request, "battles/arena/stage_editor.html", {"member": member, "form": form, **_EDITOR}
    )


def edit(request: SignedInRequest, stage_id: int) -> HttpResponse:
    member, design = own_stage(request, stage_id)
    form = StageForm(posted(request), design.stage, design.version)
    if form.is_valid():
        with refusal_on(form):
            stages.change(design, form.stage, version=form.cleaned_data["version"])
            messages.success(request, f"{form.stage.name} is saved, for new matches.")
            return redirect("arena:home", design.campaign_id)
        if not form.stage.problems():
            form.restate("version", design.version)
    context = {"member": member, "form": form, "design": design, **_EDITOR}
    return render(request, "battles/arena/stage_editor.html", context)


@require_POST
def delete(request: SignedInRequest, campaign_id: int, stage_id: int) -> HttpResponse:
    gm_of(request, campaign_id).campaign.stages.filter(pk=stage_id).delete()
    messages.success(request, "The stage is deleted. Its matches keep their copy.")
    return redirect("arena:home", campaign_id)

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.missions.access import seen_recap
from battles.missions.forms.journal import CommentForm, EditRecapForm, PreviewForm, RecapForm
from battles.missions.services import journal as services
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of, require_gm
from ssq_site.core.http import posted, refusal_as_message, refusal_on

RECAPS_PER_PAGE = 20


def journal(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    recaps = member.campaign.recaps.prefetch_related("mission").annotate(said=Count("comments"))
    page = Paginator(recaps.order_by("-id"), RECAPS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "battles/missions/journal.html", {"member": member, "page": page})


def recap(request: SignedInRequest, recap_id: int) -> HttpResponse:
    member, recap = seen_recap(request, recap_id)
    form = CommentForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            text = form.cleaned_data["text"]
            return redirect(services.comment(recap, request.user, text, form.request_key))
    comments = recap.comments.select_related("author")
    context = {"member": member, "recap": recap, "comments": comments, "form": form}
    return render(request, "battles/missions/recap.html", context)


def write(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    initial = {name: request.GET.get(name) for name in ("mission", "title")}
    form = RecapForm(posted(request), member.campaign, initial)
    if form.is_valid():
        return redirect(services.write(member.campaign, form.sender(request.user), **form.written))
    return render(request, "battles/missions/write.html", {"member": member, "form": form})


def edit(request: SignedInRequest, recap_id: int) -> HttpResponse:
    member, recap = seen_recap(request, recap_id)
    require_gm(member)
    initial = {name: getattr(recap, name) for name in EditRecapForm.base_fields}
    form = EditRecapForm(posted(request), member.campaign, initial)
    if form.is_valid():
        with refusal_on(form):
            services.edit(recap, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(recap)
        form.restate("version", recap.version)
    return render(
        request, "battles/missions/write.html", {"member": member, "recap": recap, "form": form}
    )


@require_POST
def delete(request: SignedInRequest, campaign_id: int, recap_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    if recap := member.campaign.recaps.filter(pk=recap_id).first():
        with refusal_as_message(request):
            services.delete(recap)
            messages.success(request, f"{recap} is deleted.")
    return redirect("missions:journal", campaign_id)


@require_POST
def delete_comment(request: SignedInRequest, recap_id: int, comment_id: int) -> HttpResponse:
    member, recap = seen_recap(request, recap_id)
    if comment := recap.comments.filter(pk=comment_id).first():
        if not (member.is_gm or comment.author_id == member.user_id):
            raise PermissionDenied("Only its writer or a GM can delete a comment.")
        services.delete_comment(comment)
    return redirect(f"{recap.get_absolute_url()}#comments")


@require_POST
def preview(request: SignedInRequest, campaign_id: int, name: str) -> HttpResponse:
    """How the Markdown in the posted field called `name` will look."""
    gm_of(request, campaign_id)
    form = PreviewForm({"text": request.POST.get(name)})
    return render(request, "battles/missions/write.html#previewed", {"form": form})

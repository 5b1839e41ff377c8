from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from ssq_site.accounts.forms import SignUpForm
from ssq_site.accounts.models import User
from ssq_site.accounts.repeats import repeated_sign_up
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.accounts.services import sign_up
from ssq_site.core.http import Request, posted, refusal_as_message, refusal_on

from . import services
from .access import gm_of, member_of
from .forms import EditCampaignForm
from .models import Campaign
from .options_form import OptionsForm

ROLLS_PER_PAGE = 50


@login_not_required
def join(request: Request, token: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invitation=token, deleted_at=None).first()
    if not campaign:
        return render(request, "campaigns/old_invitation.html", status=404)
    if request.user.pk and campaign.members.filter(user=request.user.pk).exists():
        return redirect(campaign)
    if campaign.archived_at:
        return no_new_members(request, campaign)
    if isinstance(request.user, User):
        if request.method == "POST":
            services.join(campaign, request.user)
            return redirect(campaign)
        return render(request, "campaigns/join.html", {"campaign": campaign})
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusal_on(form):
            user = sign_up(form.cleaned_data["name"], form.cleaned_data["password"])
            services.join(campaign, user)
            login(request, user)
            return redirect(campaign)
        if newcomer := repeated_sign_up(request):
            services.join(campaign, newcomer)
            return redirect(campaign)
    return render(request, "campaigns/join.html", {"campaign": campaign, "form": form})


def no_new_members(request: Request, campaign: Campaign) -> HttpResponse:
    """What any link that would let someone in answers while the campaign is archived."""
    context = {"campaign": campaign}
    return render(request, "campaigns/no_new_members.html", context, status=HTTPStatus.LOCKED)


def members(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    everyone = member.campaign.members.select_related("user", "seat").order_by("-is_gm", "id")
    seats = [other.seat for other in everyone if member.is_gm and hasattr(other, "seat")]
    context = {"member": member, "members": everyone, "seats": seats}
    return render(request, "campaigns/members.html", context)


def edit(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    campaign = member.campaign
    initial = {
        "name": campaign.name,
        "pitch": campaign.pitch,
        "hides_arena": not campaign.shows_arena,
        "version": campaign.version,
    }
    rules = request.POST.get("rules")  # which button of the second form was pressed, if any
    form = EditCampaignForm(None if rules else posted(request), initial=initial)
    rules_form = OptionsForm(request.POST if rules else None, campaign)
    if form.is_valid():
        with refusal_on(form):
            services.edit(campaign, **form.cleaned_data)
            messages.success(request, "Saved.")
            return redirect(campaign)
        form.restate("version", campaign.version)
    if rules_form.is_valid():
        with refusal_on(rules_form):
            version = rules_form.cleaned_data["version"]
            services.set_options(campaign, rules_form.options, version=version)
            messages.success(request, "The house rules are saved.")
            return redirect("campaigns:edit", campaign_id)
        rules_form.restate("version", campaign.version)
    context = {"member": member, "form": form, "rules_form": rules_form}
    return render(request, "campaigns/edit.html", context)


@require_POST
def replace_invitation(request: SignedInRequest, campaign_id: int, token: str) -> HttpResponse:
    member = gm_of(request, campaign_id)
    services.replace_invitation(member.campaign, token)
    messages.success(request, "Here is the new invitation link. The old one no longer works.")
    return redirect("campaigns:members", campaign_id)


@require_POST
def set_role(request: SignedInRequest, campaign_id: int, member_id: int) -> HttpResponse:
    gm = gm_of(request, campaign_id)
    member = get_object_or_404(gm.campaign.members, pk=member_id)
    is_gm = request.POST.get("role") == "gm"
    with refusal_as_message(request):
        services.set_role(member, is_gm=is_gm, by=gm)
        messages.success(request, f"{member} is now a {'GM' if is_gm else 'player'}.")
    return redirect("campaigns:members", campaign_id)


def dice_log(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = Paginator(member.campaign.rolls.all(), ROLLS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaigns/dice_log.html", {"member": member, "page": page})

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from battles.live.under_way import listed_for
from battles.log.waiting import battles_awaiting
from battles.rooms.unread import how_many, unread
from characters.access import controls
from characters.services import moves
from ssq_site.accounts.forms import ConfirmForm
from ssq_site.accounts.models import User
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of, require_gm
from ssq_site.campaigns.forms import StartCampaignForm
from ssq_site.core.http import Request, posted, refusal_as_message

from . import departure, house_rules, services

LATEST = 5
CARDS = 12  # the rest of a larger party are only named


@login_not_required
def front(request: Request) -> HttpResponse:
    if not isinstance(request.user, User):
        return render(request, "home/welcome.html")
    memberships = request.user.memberships.select_related("campaign").order_by("-id")
    in_play = [each for each in memberships if each.campaign.is_in_play]
    news = unread(in_play)
    context = {
        "memberships": in_play,
        "archived": [
            m for m in memberships if m.campaign.archived_at and not m.campaign.deleted_at
        ],
        "deleted": [m.campaign for m in memberships if m.is_founder and m.campaign.is_restorable],
        "awaiting": battles_awaiting(request.user),
        "unread": news,
        "unread_posts": how_many(sum(each.posts for each in news)),
    }
    return render(request, "home/front.html", context)


def start(request: SignedInRequest) -> HttpResponse:
    form = StartCampaignForm(posted(request))
    if form.is_valid():
        name, pitch = form.cleaned_data["name"], form.cleaned_data["pitch"]
        return redirect(
            services.start_campaign(request.user, name=name, pitch=pitch, key=form.request_key)
        )
    return render(request, "home/start.html", {"form": form})


def campaign(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    questers = list(member.campaign.questers.select_related("owner"))
    active = [quester for quester in questers if not quester.retired]
    own = [quester.pk for quester in active if quester.owner_id == member.user_id]
    party = [quester for quester in active if quester.is_built]
    carded = [q.pk for q in sorted(party, key=lambda q: q.pk not in own)[:CARDS]]
    sheets = list(member.campaign.questers.filter(pk__in=[*own, *carded]).with_sheets())
    unfinished = listed_for(member).filter(result="")
    context = {
        "member": member,
        "party": [quester for quester in sheets if quester.pk in carded],
        "others": [quester for quester in party if quester.pk not in carded],
        "retired": [quester for quester in questers if quester.retired],
        "drafts": [q for q in questers if not q.is_built and controls(member, q)],
        "own": [quester for quester in sheets if quester.pk in own],
        "unfinished": unfinished.exists,
        "prepared": unfinished.filter(is_in_setup=True, mission=None).reverse()[:LATEST],
        "is_alone": member.campaign.members.count() == 1,
        "is_starting": not (party if member.is_gm else own),
        "waiting": list(moves.waiting(member.campaign)) if member.is_gm else [],
        "news": member.campaign.news.all()[:LATEST],
    }
    return render(request, "home/campaign.html", context)


@require_POST
def adopt_rules(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    with refusal_as_message(request):
        news = house_rules.adopt(member.campaign)
        messages.success(request, " ".join(["The house rules are up to date.", *news]))
    return redirect(f"{reverse('campaigns:edit', args=[campaign_id])}#house-rules")


@require_POST
def remove_member(request: SignedInRequest, campaign_id: int, member_id: int) -> HttpResponse:
    asker = member_of(request, campaign_id)
    member = get_object_or_404(asker.campaign.members, pk=member_id)
    if member != asker:
        require_gm(asker)
    with refusal_as_message(request):
        services.remove_member(member, by=asker)
        if member == asker:
            messages.success(request, f"You have left {asker.campaign}.")
            return redirect("home:front")
        messages.success(request, f"{member} is removed. Replace the invitation to keep them out.")
    return redirect("campaigns:members", campaign_id)


def delete_account(request: SignedInRequest) -> HttpResponse:
    form, outcome = ConfirmForm(request.user, posted(request)), departure.foresee(request.user)
    if form.is_valid():
        shown = request.POST.getlist("ending")
        ending = {campaign.pk for campaign in outcome.ends if str(campaign.pk) in shown}
        with refusal_as_message(request):
            departure.delete_account(request.user, ending=ending)
            logout(request)
            messages.success(request, "Your account is deleted. Thanks for playing!")
            return redirect("home:front")
    return render(request, "home/delete_account.html", {"form": form, "departure": outcome})

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import render

from battles.missions.overview import compare
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of, member_of

NEWS_PER_PAGE = 50
QUESTERS_PER_PAGE = 8


def feed(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = Paginator(member.campaign.news.all(), NEWS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "battles/missions/feed.html", {"member": member, "page": page})


def party(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = gm_of(request, campaign_id)
    on_a_mission = Exists(member.campaign.missions.filter(party=OuterRef("pk"), is_closed=False))
    questers = member.campaign.questers.in_play().with_sheets().order_by(on_a_mission.desc(), "pk")
    page = Paginator(questers, QUESTERS_PER_PAGE, orphans=2).get_page(request.GET.get("page"))
    party = list(page)
    context = {"member": member, "page": page, "party": party, "comparisons": compare(party)}
    return render(request, "battles/missions/party.html", context)

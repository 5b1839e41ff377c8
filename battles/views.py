"""A campaign's battles, of both games."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from battles.live.under_way import UnderWay, listed_for
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of
from ssq_site.core.http import render_if_changed

BATTLES_PER_PAGE = 20


def battles(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    page = Paginator(listed_for(member), BATTLES_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "battles/list.html", {"member": member, "page": page})


@never_cache
def under_way(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    now = UnderWay(member_of(request, campaign_id))
    return render_if_changed(request, now.stamp, "battles/under_way.html", {"under_way": now})

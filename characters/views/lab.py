from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.forms.lab import LabForm
from characters.lab import Bench, Subject
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import gm_of
from ssq_site.core.http import number_in


@require_POST
def measure(request: SignedInRequest, campaign_id: int, subject: str) -> HttpResponse:
    """Changes nothing. It is a POST because an editor's text can be too long for an address."""
    member = gm_of(request, campaign_id)
    if subject not in list(Subject):
        raise Http404
    ids = (number_in(request.GET, name) for name in ("quester", "slot", "gear"))
    form = LabForm(request.POST, Bench(member.campaign, Subject(subject), *ids))
    return render(request, "characters/lab/lab.html#update", form.context)

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.access import own_quester, seen_quester
from characters.models import Quester
from characters.paper import Paper
from characters.privacy import conceal_holdings
from characters.services import sharing
from characters.sheet_files.json_format import write_json
from characters.sheet_files.text_export import write_text_export
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.http import download

from .sheets import built


def as_text(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = built(own_quester(request, quester_id))
    text = write_text_export(sharing.dossier_of(quester, with_portrait=True))
    return download(text, f"{quester}.txt", "text/plain; charset=utf-8")


def as_json(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = built(own_quester(request, quester_id))
    text = write_json(sharing.dossier_of(quester, with_portrait=True))
    return download(text, f"{quester}.json", "application/json")


def print_sheet(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built(seen_quester(request, quester_id))
    paper = Paper(sharing.dossier_of(quester), quester.portrait_url, one_page=True)
    context = {"member": member, "quester": quester, "paper": paper}
    return render(request, "characters/print.html", context)


@never_cache
def share(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = built(own_quester(request, quester_id))
    if request.method != "POST":
        return render(request, "characters/share.html", {"member": member, "quester": quester})
    if "revoke" in request.POST:
        sharing.revoke_link(quester)
        messages.success(request, "Sharing is off. The link no longer works.")
    else:
        sharing.replace_link(quester, request.POST.get("old", "").replace("\x00", ""))
    return redirect("characters:share", quester.pk)


@login_not_required
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    found = Quester.objects.with_sheets().filter(share_token=token, campaign__deleted_at=None)
    if not (quester := found.first()):
        return render(request, "characters/old_share_link.html", status=404)
    conceal_holdings(quester, None)
    paper = Paper(sharing.dossier_of(quester), quester.portrait_url)
    return render(request, "characters/shared.html", {"paper": paper})

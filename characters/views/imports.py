from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from characters.forms.imports import AnswerForm, ImportForm
from characters.models import Veteran
from characters.paper import Paper
from characters.rules import arrival
from characters.rules.refusal import Refusal
from characters.services import importing, veterans
from characters.services.gear import CampaignShelves
from characters.sheet_files.reading import ParsedSheet
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of, require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.http import posted, refusal_as_message, refusal_on


def import_sheet(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    form = ImportForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"member": member, "form": form}
    if form.is_valid():
        way = request.POST.get("way")
        try:
            reading = form.with_favored(importing.read(member.campaign, form.source))
            is_meant = way and form.was_previewed
            if is_meant and (response := _bring_in(request, member, form, reading, str(way))):
                return response
            context |= {
                "reading": reading,
                "verdict": reading.verdict,
                "was_edited": way and not is_meant,
                "was_refused": is_meant,
                "left_behind": reading.left_behind(member.campaign.options),
                "has_namesake": member.campaign.questers.in_play()
                .filter(name=reading.dossier.name)
                .exists(),
                "paper": Paper(reading.dossier),
            }
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        form.keep_source()
    return render(request, "characters/import.html", context)


def _bring_in(
    request: SignedInRequest, member: Member, form: ImportForm, reading: ParsedSheet, way: str
) -> HttpResponse | None:
    """None if the sheet cannot come in that way: the preview then says why."""
    verdict = reading.verdict
    if way == "draft":
        draft = importing.start_draft(member, reading.dossier, form.request_key)
        if left := reading.left_behind(member.campaign.options):
            messages.warning(request, f"Left behind: {' '.join(left)}")
        return redirect("characters:build", draft.pk, "review")
    if way == "new" and not verdict.problems:
        quester = importing.create(member, reading, form.sender(request.user))
        messages.success(request, f"{quester} is ready to fight!")
        return redirect(quester)
    if way == "veteran" and verdict.is_veteran and not verdict.flaws:
        return redirect(veterans.submit(member, reading, form.source, form.request_key))
    return None


def _seen_veteran(request: SignedInRequest, veteran_id: int) -> tuple[Member, Veteran]:
    """Like a draft, it is between its owner and the GM."""
    found = get_object_or_404(Veteran.objects.select_related("owner", "campaign"), pk=veteran_id)
    member = member_of(request, found.campaign_id)
    if not member.is_gm and member.user_id != found.owner_id:
        raise Http404
    return member, found


def veteran(request: SignedInRequest, veteran_id: int) -> HttpResponse:
    member, veteran = _seen_veteran(request, veteran_id)
    form = AnswerForm(posted(request))
    if form.is_bound:
        require_gm(member)
    elif veteran.quester:
        return redirect(veteran.quester)
    if form.is_valid():
        with refusal_on(form):
            if "send_back" in request.POST:
                veterans.send_back(veteran, form.cleaned_data["comment"])
                messages.success(request, f"{veteran} went back to {veteran.owner.name}.")
            else:
                veterans.approve(veteran, request.user.name)
                messages.success(request, f"{veteran} has joined the party.")
            return redirect("characters:approvals", member.campaign_id)
    context = {"member": member, "veteran": veteran, "form": form, "paper": Paper(veteran.dossier)}
    if member.is_gm:
        dossier = veterans.as_it_would_join(veteran)
        shelves = CampaignShelves(member.campaign.gear.all())
        context |= {
            "paper": Paper(dossier),
            "verdict": arrival.judge(dossier, shelves),
            "new_gear": [b.design.name for b in dossier.gear if not shelves.has(b.design)],
        }
    return render(request, "characters/veteran.html", context)


@require_POST
def withdraw(request: SignedInRequest, veteran_id: int) -> HttpResponse:
    member, veteran = _seen_veteran(request, veteran_id)
    with refusal_as_message(request):
        veterans.withdraw(veteran)
    return redirect(member.campaign)

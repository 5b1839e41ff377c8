from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from characters.access import controls, own_quester, seen_quester
from characters.forms.questers import CopyForm, FormPortraitForm, PortraitForm
from characters.models import Portrait, Quester
from characters.readouts import ability_lines, move_lines
from characters.rules.attacks import BASIC_ATTACKS
from characters.rules.health import THRESHOLD_PERCENT
from characters.services import building, drafts, portraits
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import require_gm
from ssq_site.campaigns.models import Member
from ssq_site.core.http import posted, refusal_as_message

HOUR = 60 * 60


def built(found: tuple[Member, Quester]) -> tuple[Member, Quester]:
    """A draft has no books and no sheet yet."""
    if not found[1].is_built:
        raise Http404
    return found


def sheet(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = seen_quester(request, quester_id)
    if not quester.is_built:
        return redirect("characters:build", quester.pk, "who")
    context = {
        "member": member,
        "quester": quester,
        "sheet": quester.sheet,
        "abilities": ability_lines(quester.sheet),
        "moves": move_lines(quester.sheet),
        "basic_attacks": [(attack, quester.sheet.attack_pool(attack)) for attack in BASIC_ATTACKS],
        "threshold_percent": THRESHOLD_PERCENT,
        "controls": controls(member, quester),
    }
    return render(request, "characters/sheet.html", context)


def copy(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = own_quester(request, quester_id)
    form = CopyForm(posted(request), request.user, member)
    if form.is_valid():
        twin = drafts.copy(quester, form.cleaned_data["member"], form.request_key)
        return redirect("characters:build", twin.pk, "who")
    context = {"member": member, "quester": quester, "form": form}
    return render(request, "characters/copy.html", context)


@require_POST
def retire(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = own_quester(request, quester_id)
    with refusal_as_message(request):
        building.set_retired(quester, retired=request.POST.get("retired") == "yes")
    return redirect(quester)


@require_POST
def reopen(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = seen_quester(request, quester_id)
    require_gm(member)
    building.reopen(quester)
    return redirect(quester)


@require_POST
def set_portrait(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = own_quester(request, quester_id)
    kind = FormPortraitForm if request.POST.get("field") == FormPortraitForm.field else PortraitForm
    form = kind(quester, request.POST, request.FILES)
    if "no_portrait" in request.POST:
        portraits.set_portrait(quester, None, kind.field)
    elif form.is_valid():
        portraits.set_portrait(quester, form.cleaned_data["picture"], kind.field)
    elif not request.htmx:
        messages.error(request, " ".join(map(str, form.errors["picture"])))
    if not request.htmx:
        return redirect("characters:build", quester.pk, "who")
    quester.refresh_from_db(fields=[kind.field])
    form = kind(quester) if "no_portrait" in request.POST else form
    context = {"quester": quester, "portrait_form": form}
    return render(request, "characters/builder/portrait.html", context)


@login_not_required  # spectators see portraits, and the address cannot be guessed
@cache_control(private=True, max_age=HOUR, immutable=True)  # so that a deleted one soon goes
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    picture = get_object_or_404(Portrait, pk=token, campaign__deleted_at=None)
    return HttpResponse(bytes(picture.webp), content_type="image/webp")

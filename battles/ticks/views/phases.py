"""Editing a boss's phases."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from battles.ticks import bestiary
from battles.ticks.forms.phases import PhaseForm
from characters.forms.moves import VersionedForm
from characters.services import portraits
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.http import posted, refusal_as_message, refusal_on

from .enemies import gms_enemy, portrait_from


def edit(request: SignedInRequest, enemy_id: int, phase: int) -> HttpResponse:
    member, enemy = gms_enemy(request, enemy_id)
    if "remove" in request.POST and (sent := VersionedForm(request.POST)).is_valid():
        with refusal_as_message(request):
            version = sent.cleaned_data["version"]
            bestiary.set_phase(enemy, phase, None, version=version, key=sent.request_key)
            portraits.delete_unused(member.campaign_id)
        return redirect(enemy)
    if phase > len(enemy.profile.phases):
        raise Http404
    is_new = phase == len(enemy.profile.phases)
    form = PhaseForm(posted(request), request.FILES, enemy, phase)
    if form.is_valid():
        with refusal_on(form), portrait_from(member.campaign, form, form.old.portrait_url) as url:
            saved, version = form.phase(url), form.cleaned_data["version"]
            bestiary.set_phase(enemy, phase, saved, version=version, key=form.request_key)
            messages.success(request, f"{saved.name} is saved.")
            return redirect(request.path if is_new else enemy)
        form.restate("version", enemy.version)
    context = {"member": member, "enemy": enemy, "form": form, "place": phase, "is_new": is_new}
    return render(request, "battles/ticks/enemy_phase.html", context)

from typing import Any
from uuid import uuid4

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.access import own_quester
from characters.forms.builder import StepForm, steps_for
from characters.forms.questers import SURPRISE, FormPortraitForm, PortraitForm, StartForm
from characters.models import Quester
from characters.readouts import ability_lines, badges_in_reach
from characters.rules import creation
from characters.rules.abilities import COMBAT
from characters.rules.gear import Kind
from characters.rules.refusal import Refusal
from characters.rules.review import Note
from characters.rules.sheet import Sheet
from characters.rules.starters import STARTERS, surprise
from characters.services import building, drafts, gear
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.campaigns.access import member_of
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.dice import table_dice
from ssq_site.core.http import go_to, posted, refusal_as_message

BADGES_SHOWN = 20


@never_cache
def new(request: SignedInRequest, campaign_id: int) -> HttpResponse:
    member = member_of(request, campaign_id)
    form = StartForm(posted(request))
    if form.is_valid():
        choice = form.cleaned_data["start"]
        starter = surprise(table_dice()) if choice == SURPRISE else STARTERS.get(choice)
        quester = drafts.start(member, form.request_key, starter)
        return redirect("characters:build", quester.pk, "who")
    starters = [
        (key, each, [(ability, each.build.level(ability)) for ability in COMBAT])
        for key, each in STARTERS.items()
    ]
    return render(request, "characters/new.html", {"member": member, "starters": starters})


@never_cache
def build(request: SignedInRequest, quester_id: int, step: str) -> HttpResponse:
    member, quester = own_quester(request, quester_id)
    steps = steps_for(quester)
    if step not in steps:
        messages.info(request, "This build is finished. The GM can reopen it.")
        return go_to(request, quester.get_absolute_url())
    form = steps[step](quester, posted(request))
    refusal = None
    if form.is_bound and form.stamp:
        try:
            overwrite = "overwrite" in request.POST
            quester = drafts.save_step(
                quester, step, form.choices(), form.stamp, overwrite=overwrite
            )
        except Refusal as error:
            refusal = error
        if form.is_valid() and not refusal and not request.htmx:
            return redirect(_destination(quester, step, request.POST.get("go", "")))
    context = {
        "member": member,
        "form": form,
        "refusal": refusal,
        "is_conflict": isinstance(refusal, drafts.Conflict),
        **_picture(quester, form),
    }
    return render(request, f"characters/builder/{step}.html", context)


def _destination(quester: Quester, step: str, go: str) -> str:
    if go == "sheet":
        return quester.get_absolute_url()
    url = reverse("characters:build", args=[quester.pk, go if go in steps_for(quester) else step])
    return f"{url}#specialties" if go == "specialties" else url


def _picture(quester: Quester, form: StepForm) -> dict[str, Any]:
    """Every read-out of a step, worked out from what is saved."""
    steps, build = steps_for(quester), quester.draft.build
    names = list(steps)
    place = names.index(form.step)
    problems = building.problems(quester) if quester.is_open else []
    advice = building.advice(quester) if quester.is_open else []

    def by_step(notes: list[Note]) -> list[tuple[Note, type[StepForm]]]:
        return [
            (n, step) for n in notes for step in steps.values() if n.about.startswith(step.abouts)
        ]

    needs_only_a_name = not quester.is_built and all(n.about == "name" for n in problems)
    following = names[place + 1] if place + 1 < len(names) else ""
    badges = gear.badges_on_offer(quester.campaign)
    return {
        "quester": quester,
        "build": build,
        "creation": creation,
        "steps": [(name, step.title) for name, step in steps.items()],
        "previous": names[place - 1] if place else "",
        "following": "review" if needs_only_a_name and form.step == "who" else following,
        "problems": problems,
        "advice": advice,
        "needs_only_a_name": needs_only_a_name,
        "linked_problems": [(note, step.step) for note, step in by_step(problems)],
        "linked_advice": [(note, step.step) for note, step in by_step(advice)],
        "abilities": [
            (line, form.find(f"level_{line.ability}"), form.find(f"favor_{line.ability}"))
            for line in ability_lines(Sheet(build))
        ],
        "badges": lambda: badges_in_reach(build, [badge.design for badge in badges[:BADGES_SHOWN]]),
        "more_badges": lambda: max(0, badges.count() - BADGES_SHOWN),
        "portrait_form": PortraitForm(quester),
        "form_portrait_form": FormPortraitForm(quester),
    }


@require_POST
def finish(request: SignedInRequest, quester_id: int) -> HttpResponse:
    _, quester = own_quester(request, quester_id)
    # A second tap on Finish finds the build closed, and must lead to the same place.
    is_first = not (quester.is_built and quester.is_open)
    with refusal_as_message(request):
        building.finish(quester, AuthorAndKey(request.user.name, uuid4()))
        messages.success(request, f"{quester} is ready to fight!")
        if not is_first:
            return redirect(quester)
        badges = {"quester": quester.pk, "kind": Kind.BADGE, "welcome": "yes"}
        return redirect(reverse("shop:counter", args=[quester.campaign_id], query=badges))
    return redirect("characters:build", quester.pk, "review")


@require_POST
def discard(request: SignedInRequest, quester_id: int) -> HttpResponse:
    member, quester = own_quester(request, quester_id)
    with refusal_as_message(request):
        drafts.discard(quester)
    return redirect(quester if quester.is_built else member.campaign)

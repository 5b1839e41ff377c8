"""How a room answers what is sent from it. What changed reaches everyone by their next poll."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import reswap, retarget, trigger_client_event

from battles.rooms.access import Guest
from characters.rules.refusal import Refusal
from ssq_site.core.forms import Form
from ssq_site.core.http import Request, no_content


def panel(
    request: Request, guest: Guest, template: str, title: str, **context: Any
) -> HttpResponse:
    """In the drawer, or without scripts, on a page of its own."""
    frame = f"battles/rooms/{'drawer' if request.htmx else 'drawer_page'}.html"
    context |= {"frame": frame, "guest": guest, "room": guest.room, "member": guest.member}
    return render(request, template, {"urls": guest.urls, "title": title, **context})


def form_panel(request: Request, guest: Guest, form: Form, title: str, submit: str) -> HttpResponse:
    """For a form that asks which Questers."""
    return panel(request, guest, "battles/rooms/panels/form.html", title, form=form, submit=submit)


def done(request: Request, back: Any) -> HttpResponse:
    return trigger_client_event(no_content(), "posted") if request.htmx else redirect(back)


def tap(
    request: Request, back: Any, act: Callable[[], object], form: Form | None = None
) -> HttpResponse:
    """For a button, which has no form to show a refusal on."""
    try:
        if form and not form.is_valid():
            raise Refusal(form.problems)
        act()
    except Refusal as refusal:
        if request.htmx:
            response = render(request, "battles/rooms/feedback.html", {"problem": str(refusal)})
            return reswap(retarget(response, "#feedback"), "innerHTML")
        messages.error(request, str(refusal))
        return redirect(back)
    return done(request, back)

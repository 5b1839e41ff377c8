"""What the shop's views share."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from characters.models import Gear, Quester
from characters.models.gear import GearQuerySet
from shop.shelves import shelves_of

PER_PAGE = 30


def page_of(request: HttpRequest, lines: QuerySet[Any]) -> Page[Any]:
    return Paginator(lines, PER_PAGE).get_page(request.GET.get("page"))


def page_of_shelves(request: HttpRequest, gear: GearQuerySet) -> Page[Any]:
    page = page_of(request, gear.values_list("pk", flat=True))  # ids are quicker to sort
    ids = list(page)
    found = shelves_of(Gear.objects.filter(pk__in=ids))
    page.object_list = sorted(found, key=lambda shelf: ids.index(shelf.gear.pk))
    return page


def url_for(quester: Quester, route: str, **query: int | str) -> str:
    """One of the shop's pages, with this Quester as its customer."""
    return reverse(route, args=[quester.campaign_id], query={"quester": quester.pk, **query})


def back(request: HttpRequest, otherwise: str) -> HttpResponse:
    """Return to the page that the button was on, with its search and filters."""
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, None)
    return redirect(url if is_ours else otherwise)


def report_errors(request: HttpRequest, form: BaseForm) -> None:
    """For a form that is little more than a button, and has no page to come back on."""
    for field in form:
        if field.errors:
            stale = "That page was out of date. Try again."
            messages.error(
                request, stale if field.is_hidden else f"{field.label}: {field.errors[0]}"
            )

"""Small helpers for views."""

import re
from collections.abc import Callable, Generator, Mapping
from contextlib import contextmanager
from functools import wraps
from hashlib import sha256
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from characters.rules.refusal import Refusal

View = Callable[..., HttpResponse]


class Request(HttpRequest):
    """A request as the middleware hands it to a view."""

    htmx: HtmxDetails


def without_account(view: View) -> View:
    """For a view that members reach by one address, and anyone by another."""

    # A wrapper, since the decorator marks the very function that it is given.
    @wraps(view)
    def public(request: HttpRequest, **where: Any) -> HttpResponse:
        return view(request, **where)

    return login_not_required(public)


def posted(request: HttpRequest) -> QueryDict | None:
    """The data to bind a form to, so that one form serves both GET and POST."""
    return request.POST if request.method == "POST" else None


def number_in(data: QueryDict, name: str) -> int | None:
    """A count or an id from an address or a button, or None if it is no such thing."""
    value = data.get(name, "")
    return int(value) if re.fullmatch(r"[0-9]{1,9}", value) else None


def go_to(request: Request, url: str) -> HttpResponse:
    """Send the whole page elsewhere, even if htmx asked only for a part of it."""
    return HttpResponseClientRedirect(url) if request.htmx else HttpResponseRedirect(url)


def download(content: str | bytes, file_name: str, content_type: str) -> HttpResponse:
    """A file to save. Its name keeps every character that a file system allows."""
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", file_name)
    disposition = content_disposition_header(as_attachment=True, filename=safe)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def no_content() -> HttpResponse:
    return HttpResponse(status=204)


def stamp_of(shown: object) -> str:
    """Sent back by core/poll.html as `seen`, so that an unchanged region is left alone."""
    return sha256(repr(shown).encode()).hexdigest()[:16]


def render_if_changed(
    request: HttpRequest, stamp: str, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    return no_content() if request.GET.get("seen") == stamp else render(request, template, context)


@contextmanager
def refusal_on(form: BaseForm, field: str | None = None) -> Generator[None]:
    """Show a refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


@contextmanager
def refusal_as_message(request: HttpRequest) -> Generator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))

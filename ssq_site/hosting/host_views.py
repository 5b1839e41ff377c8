"""The host's page: what the site holds, and its backups."""

import shutil
import time

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.rules.refusal import Refusal
from ssq_site.accounts.forms import ConfirmForm
from ssq_site.accounts.requests import SignedInRequest
from ssq_site.core.http import posted

from . import sizes
from .backups import failures, shelf
from .database_record import describe_database

UNLOCKED = "backup_unlocked"  # in the session: which, and until when
UNLOCKED_SECONDS = 5 * 60
CHUNK_BYTES = 2**17


@never_cache
def overview(request: SignedInRequest) -> HttpResponse:
    _require_host(request)
    backups = shelf.everything()
    last = next((backup for backup in backups if not backup.is_of_another_site), None)
    context = {
        "last": last,
        "earlier_backups": [backup for backup in backups if backup is not last],
        "database": describe_database(),
        "secondary_directory": settings.SECONDARY_BACKUP_DIR,
        "last_by_hand": shelf.last_by_hand(),
        "free_bytes": shutil.disk_usage(settings.DATA_DIR).free,
        "sizes": sizes.of_every_campaign(),
    }
    return render(request, "hosting/overview.html", context)


@require_POST
def back_up(request: SignedInRequest) -> HttpResponse:
    _require_host(request)
    try:
        if request.POST.get("after", "") == shelf.last_by_hand():  # or else it was sent twice
            with failures.record_outcome():
                shelf.keep(shelf.Occasion.BY_HAND)
                shelf.copy_to_secondary_directory()
    except OSError, Refusal:
        messages.error(request, "The backup did not finish.")
    else:
        messages.success(request, "The site is backed up. Download the file, to keep it elsewhere.")
    return redirect("hosting:overview")


@never_cache
def backup(request: SignedInRequest, name: str) -> HttpResponse:
    """A backup holds every secret on the site, so a browser left signed in is not enough."""
    _require_host(request)
    if not (kept := shelf.called(name)):
        return _gone(request)
    form = ConfirmForm(request.user, posted(request))
    if form.is_valid():
        request.session[UNLOCKED] = {name: time.time() + UNLOCKED_SECONDS}
        return redirect("hosting:backup_file", name)
    return render(request, "hosting/backup.html", {"backup": kept, "form": form})


@never_cache
def backup_file(request: SignedInRequest, name: str) -> HttpResponseBase:
    """An address of its own, since a phone's download manager fetches the file again."""
    _require_host(request)
    if not (kept := shelf.called(name)):
        return _gone(request)
    if request.session.get(UNLOCKED, {}).get(name, 0) < time.time():
        return redirect("hosting:backup", name)
    response = FileResponse(
        kept.path.open("rb"), as_attachment=True, content_type="application/zip"
    )
    response.block_size = CHUNK_BYTES
    return response


def _require_host(request: SignedInRequest) -> None:
    # In the demo, anyone can take any seat.
    if settings.DEMO or not request.user.is_host:
        raise Http404


def _gone(request: SignedInRequest) -> HttpResponse:
    messages.error(request, "That backup is no longer kept. Pick one of these.")
    return redirect("hosting:overview")

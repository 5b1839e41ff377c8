"""An import is taken in by a request, and carried out by a job: checked aside, then copied in."""

import shutil
from pathlib import Path
from tempfile import TemporaryFile
from uuid import UUID

from django.conf import settings
from django.core.files.move import file_move_safe
from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.db import DataError, IntegrityError, transaction
from django.db.models import F
from filelock import FileLock

from characters.rules.refusal import Refusal
from ssq_site.accounts import services as accounts
from ssq_site.accounts.models import User
from ssq_site.jobs import queue

from . import exporting, inspection
from .archives import scratch
from .archives.files import Archive, Damaged, Kind
from .erasing import erase
from .links import SiteOrigins
from .models import Import
from .moving_in import copy_in
from .reporting import Reported

JOB = "import_campaign"  # also the subject, so that imports take turns
MOST_TRIES = 3
MOST_LOOKS = 20


def begin(user: User, file: UploadedFile[bytes], key: UUID, origin: str = "") -> Import:
    """What is plainly no campaign file is refused at once. A repeat finds the first import.

    Absolute links to the campaign's pages are rewritten to start with `origin`.
    """
    assert file.file
    inspection.check_size(Archive(file.file, Kind.CAMPAIGN))
    new, queued = Import(user=user, key=key), None
    try:
        _keep(file, new.upload)
        queued = _queue(new, origin)
    finally:
        if queued is not new:
            shutil.rmtree(new.folder, ignore_errors=True)
    return queued


def _keep(file: UploadedFile[bytes], path: Path) -> None:
    path.parent.mkdir(mode=0o700)
    if isinstance(file, TemporaryUploadedFile):
        file_move_safe(file.temporary_file_path(), str(path))
    else:
        path.write_bytes(file.open().read())


@transaction.atomic
def _queue(new: Import, origin: str) -> Import:
    accounts.lock(new.user)  # so that a double tap takes turns
    if earlier := Import.objects.filter(key=new.key).first():
        if earlier.user != new.user:
            raise Refusal("This page has been used before. Open it afresh, and try again.")
        if not earlier.refusal:
            return earlier
        new.pk = earlier.pk  # its cause may have been mended since
    new.save()
    queue.add(JOB, JOB, import_id=new.pk, origin=origin)
    return new


def carry_out(import_id: int, looks: int = 1, origin: str = "") -> None:
    """After a kill or an error it runs again, erases what it had copied, and starts over."""
    # A job whose lease lapses is given to a second process, while the first may still be at it.
    with FileLock(settings.DATA_DIR / "import.lock"):
        row = Import.objects.filter(pk=import_id)
        importing = row.get()
        if importing.is_under_way:
            if not importing.upload.exists() and looks < MOST_LOOKS:
                # Servers can share a database but not a folder, so another may have the file.
                queue.add(JOB, JOB, after=0.5, import_id=import_id, looks=looks + 1, origin=origin)
                return
            row.update(tries=F("tries") + 1)
            try:
                _try(importing, origin)
            except Refusal as refusal:
                _erase_the_copy(importing)
                row.update(refusal=str(refusal))
        shutil.rmtree(importing.folder, ignore_errors=True)


def _try(importing: Import, origin: str) -> None:
    if importing.tries >= MOST_TRIES:
        raise Refusal(
            f"The import broke off {MOST_TRIES} times, so nothing was imported. "
            "The site was stopped, or met an error that its host can read in the log."
        )
    if not importing.upload.exists():
        raise Refusal("The site no longer has the file, so nothing was imported. Send it again.")
    _erase_the_copy(importing)
    progress = Reported(importing)
    database = importing.folder / "campaign.sqlite3"
    for left_by_a_kill in importing.folder.glob(f"{database.name}*"):
        left_by_a_kill.unlink()
    with importing.upload.open("rb") as file, TemporaryFile(dir=importing.folder) as checked:
        archive = Archive(file, Kind.CAMPAIGN)
        inspection.check_size(archive)
        # Exporting it again leaves only what this release would have put in the file.
        with scratch.unpacked(archive, database, progress):
            gm = inspection.checked_gm(archive.manifest.made_by, progress)
            checked.writelines(exporting.export(gm, progress))
        database.unlink()
        origins = SiteOrigins(frozenset(archive.manifest.origins), origin)
        try:
            copy_in(Archive(checked, Kind.CAMPAIGN), importing, origins, progress)
        except (DataError, IntegrityError) as error:
            raise Damaged(f"its rows do not fit together ({str(error)[:300]})") from error
        except RecursionError:
            raise Damaged("its data is nested too deeply") from None


def _erase_the_copy(importing: Import) -> None:
    if campaign := importing.campaign:
        erase(campaign.pk)

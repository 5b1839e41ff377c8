"""The backups that the site keeps, in `backups/` in the data folder and in `SSQ_BACKUP_DIR`."""

import re
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from characters.rules.refusal import Refusal
from ssq_site.transfer.archives import scratch
from ssq_site.transfer.archives.files import Manifest
from ssq_site.transfer.archives.progress import QUIET, Progress

from . import identity, retention, saving

DAY = timedelta(days=1)


class Occasion(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    BY_HAND = "by-hand"  # on the host's page


# What a restore replaced may be nowhere else, so only the host deletes that.
KEPT = {Occasion.UPGRADE: 5, Occasion.BY_HAND: 3}
_NAME = re.compile(rf"({'|'.join(Occasion)})-[0-9-]+")


@dataclass(frozen=True)
class Backup:
    path: Path
    occasion: Occasion
    made_at: datetime
    bytes: int
    is_of_another_site: bool

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def why(self) -> str:
        return self.occasion.replace("-", " ").capitalize()

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.made_at < timedelta(minutes=1)

    @property
    def is_old(self) -> bool:
        """Older than a site that is running would let its last backup get."""
        return timezone.now() - self.made_at > 2 * DAY


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def stamp() -> str:
    return f"{timezone.now():%Y%m%d-%H%M%S-%f}"[:-3]


def new_path(occasion: Occasion) -> Path:
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{occasion}-{stamp()}.zip"


def listed(occasion: Occasion, directory: Path | None = None) -> list[Path]:
    """Oldest first."""
    return sorted((directory or folder()).glob(f"{occasion}-[0-9]*.zip"))


def everything() -> list[Backup]:
    """Newest first. A file that the host has put there under another name is left out."""
    found, site_id = [], identity.get_site_id()
    for path in folder().glob("*.zip"):
        if named := _NAME.fullmatch(path.stem):
            with suppress(FileNotFoundError):  # a newer one has just pushed it out
                header = identity.read_header(path)
                is_other = header is not None and header.site_id != site_id
                size = path.stat().st_size
                found.append(Backup(path, Occasion(named[1]), _made_at(path), size, is_other))
    return sorted(found, key=lambda backup: (backup.made_at, backup.name), reverse=True)


def called(name: str) -> Backup | None:
    return next((backup for backup in everything() if backup.name == name), None)


def last_by_hand() -> str:
    return max((path.stem for path in listed(Occasion.BY_HAND)), default="")


def newest() -> Path | None:
    directories = filter(None, [folder(), settings.SECONDARY_BACKUP_DIR])
    paths = (path for directory in directories for path in directory.glob("*.zip"))
    return max((path for path in paths if identity.read_header(path)), key=_made_at, default=None)


def is_daily_due() -> bool:
    own_backups = _read_own_manifests(Occasion.DAILY, folder())
    return not any(abs(timezone.now() - _made_at(path)) < DAY for path in own_backups)


def keep(occasion: Occasion, progress: Progress = QUIET) -> Path:
    """Make a backup, and only then let go of the oldest."""
    path = new_path(occasion)
    saving.save(path, progress)
    _prune(occasion, path)
    return path


def copy_to_secondary_directory() -> None:
    """Copy the newest daily and by-hand backups to `SSQ_BACKUP_DIR`, unless they are there.

    The directory is never created: if it is missing, its drive is probably not connected.
    """
    if not (directory := settings.SECONDARY_BACKUP_DIR):
        return
    if not directory.is_dir():
        raise Refusal(
            f"It was not copied out of the data folder: SSQ_BACKUP_DIR is {directory}, "
            "but there is no such directory."
        )
    for occasion in (Occasion.DAILY, Occasion.BY_HAND):
        path = max(_read_own_manifests(occasion, folder()), default=None)
        if path and not (directory / path.name).exists():
            with path.open("rb") as source:
                saving.write_atomically(source, directory / path.name)
            _prune(occasion, directory / path.name)


def _prune(occasion: Occasion, new_backup: Path) -> None:
    """Delete this site's expired backups of `occasion` in the directory of `new_backup`."""
    if occasion is Occasion.RESTORE:
        return
    manifests = _read_own_manifests(occasion, new_backup.parent)
    earlier = [path for path in manifests if path != new_backup]
    if occasion is Occasion.DAILY:
        retained = retention.select_retained({p: m.made_at for p, m in manifests.items()})
    else:
        candidates = earlier
        # A failing upgrade that is tried again and again must not push out the last good backup.
        if (
            occasion is Occasion.UPGRADE
            and earlier
            and manifests[earlier[-1]].migrations == manifests[new_backup].migrations
        ):
            candidates = earlier[:-1]
        retained = set(candidates[1 - KEPT[occasion] :])
    for path in set(earlier) - retained:
        with suppress(PermissionError):  # on Windows, while it is being downloaded
            path.unlink(missing_ok=True)


def _read_own_manifests(occasion: Occasion, directory: Path) -> dict[Path, Manifest]:
    """Oldest first. Another site's backups, and files that cannot be read, are left out."""
    site_id = identity.get_site_id()
    headers = {path: identity.read_header(path) for path in listed(occasion, directory)}
    return {path: h.manifest for path, h in headers.items() if h and h.site_id == site_id}


def sweep() -> None:
    """Remove what a process left behind when it was killed."""
    for path in folder().glob(f".*{saving.UNFINISHED}"):
        if timezone.now() - _made_at(path) > DAY:
            path.unlink(missing_ok=True)
    for path in folder().parent.glob(f"{scratch.PREFIX}*"):
        if timezone.now() - _made_at(path) > DAY:
            shutil.rmtree(path, ignore_errors=True)


def _made_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)

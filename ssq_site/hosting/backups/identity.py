"""Which site a backup is of.

A site's id is the creation time of its first account, whose row is never deleted. Every release's
backups hold it, and it survives a restore and a change of database.
"""

from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from characters.rules.refusal import Refusal
from ssq_site.accounts.models import User
from ssq_site.transfer.archives.files import Archive, Kind, Manifest

type SiteId = datetime | None  # None for a site with no account


class BackupHeader(NamedTuple):
    site_id: SiteId
    manifest: Manifest


def get_site_id() -> SiteId:
    return User.objects.order_by("pk").values_list("joined_at", flat=True).first()


def read_header(path: Path) -> BackupHeader | None:
    """Return None if `path` is missing, or is not a backup that this release can read."""
    try:
        status = path.stat()
        return _read_header(path, status.st_mtime_ns, status.st_size)
    except OSError:
        return None


@lru_cache(maxsize=128)
def _read_header(path: Path, *cache_key: int) -> BackupHeader | None:
    with path.open("rb") as file:
        try:
            archive = Archive(file, Kind.BACKUP)
            first_user = next(archive.rows(User._meta.label_lower), {})
        except Refusal:
            return None
    return BackupHeader(first_user.get("joined_at"), archive.manifest)

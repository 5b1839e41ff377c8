"""The data directory records its database, so a forgotten `DATABASE_URL` cannot switch it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from characters.rules.refusal import Refusal
from ssq_site.file_modes import SQLITE_FILE_NAME
from ssq_site.transfer.archives import schema

# Recorded without its path, so that the data directory can be moved.
_SQLITE = "SQLite"


def describe_database() -> str:
    """Name the configured database for output, without its user or password."""
    return _describe(_get_configured_database())


def check_database() -> None:
    """Raise `Refusal` if the data directory's site is in another database than the configured."""
    if not (expected := get_previous_database()):
        return
    if connection.vendor == "sqlite":
        cause, remedy = "DATABASE_URL is not set", "Set DATABASE_URL as before."
    else:
        cause = f"DATABASE_URL names {describe_database()}"
        remedy = "Give DATABASE_URL its earlier value, or unset it for SQLite."
    raise Refusal(
        f"The site of {settings.DATA_DIR} is in {expected}, but {cause}. Nothing was changed. "
        f"{remedy} To move the site, use ssq backup and ssq restore. "
        "To switch databases without moving any data, run ssq use_database."
    )


def get_previous_database() -> str | None:
    """Describe the database that holds the data directory's site. None if it is the configured."""
    recorded, configured = _read_record(), _get_configured_database()
    if recorded == configured:
        return None
    if recorded not in ("", _SQLITE):
        return _describe(recorded)
    if configured == _SQLITE or not _has_sqlite_accounts():
        return None
    # Releases up to 0.2.0 kept no record, and a site that they moved left its SQLite file behind.
    if not recorded and schema.applied():
        return None
    return _describe(_SQLITE)


def record_database() -> None:
    if _read_record() != (configured := _get_configured_database()):
        _get_record_path().write_text(f"{configured}\n", encoding="utf-8")


def _get_configured_database() -> str:
    if connection.vendor == "sqlite":
        return _SQLITE
    config = connection.settings_dict
    host = config["HOST"] or config["OPTIONS"].get("host") or "localhost"
    return f"the PostgreSQL database {config['NAME']} at {host}:{config['PORT'] or 5432}"


def _describe(database: str) -> str:
    return f"the SQLite database {_get_sqlite_path()}" if database == _SQLITE else database


def _read_record() -> str:
    try:
        return _get_record_path().read_text(encoding="utf-8").strip()
    except FileNotFoundError:
        return ""


def _has_sqlite_accounts() -> bool:
    uri = f"{_get_sqlite_path().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(uri, uri=True)) as database:
            return bool(database.execute("SELECT 1 FROM accounts_user").fetchone())
    except sqlite3.Error:  # the file or the table is missing, or unreadable
        return False


def _get_record_path() -> Path:
    return Path(settings.DATA_DIR) / "database.txt"


def _get_sqlite_path() -> Path:
    return Path(settings.DATA_DIR) / SQLITE_FILE_NAME

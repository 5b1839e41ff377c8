"""The last automatic backup's failure, for the host's pages. It is a file, shared by workers."""

from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

from ssq_site.hosting.starting import first_line


def get_failure() -> str | None:
    """Return the cause, or None if the last attempt succeeded."""
    try:
        cause = _get_path().read_text(encoding="utf-8", errors="replace")
    except FileNotFoundError:
        return None
    # A full disk usually still takes an empty file.
    return cause or "The disk is probably full."


@contextmanager
def record_outcome() -> Generator[None]:
    """Record an exception and raise it again. Clear the record if there is none."""
    try:
        yield
    except Exception as error:
        with suppress(OSError):
            _get_path().write_text(describe_error(error), encoding="utf-8", errors="replace")
        raise
    _get_path().unlink(missing_ok=True)


def describe_error(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"Cannot use {error.filename or 'the disk'}: {error.strerror}."
    return first_line(error) or type(error).__name__


def _get_path() -> Path:
    return Path(settings.DATA_DIR) / "backup_failure.txt"

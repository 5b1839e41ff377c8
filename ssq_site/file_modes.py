"""Keeps the site's data private in a data directory that other users of the computer can list."""

import stat
from contextlib import suppress
from pathlib import Path

SQLITE_FILE_NAME = "ssq.sqlite3"
_PRIVATE_PATTERNS = (f"{SQLITE_FILE_NAME}*", "secret_key", "backups", "backups/*")


def create_private_file(path: Path) -> None:
    """Create `path` with mode 600, if it is missing. SQLite gives its WAL the database's mode."""
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def protect_data_directory(data_directory: Path, *, uses_sqlite: bool) -> None:
    """Remove group and other permissions from the database, the key and the backups.

    `data_directory` keeps its own mode, as it may hold the host's other files.
    """
    if uses_sqlite:
        create_private_file(data_directory / SQLITE_FILE_NAME)
    for pattern in _PRIVATE_PATTERNS:
        for path in data_directory.glob(pattern):
            # The file may be gone, be another user's, or be on a file system without modes.
            with suppress(OSError):
                if (mode := stat.S_IMODE(path.stat().st_mode)) & ~stat.S_IRWXU:
                    path.chmod(mode & stat.S_IRWXU)

"""Reads the host's settings. A bad value stops the start, with a hint."""

import os
import re
import secrets
from functools import partial
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from django.core.files import locks
from platformdirs import user_data_path

_FLAGS = {"": False, "0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
ORIGIN = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?/?"
)
_KEY_LENGTH = 50


def flag(name: str) -> bool:
    value = os.environ.get(name, "").strip()
    if value.lower() not in _FLAGS:
        raise ImproperlyConfigured(f"{name} is {value!r}. Set it to 1 or 0.")
    return _FLAGS[value.lower()]


def words(name: str) -> list[str]:
    return os.environ.get(name, "").replace(",", " ").split()


def site_url() -> str:
    """The address that players use, without its last slash. Empty if the host gave none."""
    value = os.environ.get("SSQ_URL", "").strip()
    if not value:
        return ""
    found = ORIGIN.fullmatch(value.lower())
    if not found or int(found["port"] or 0) > 65535:
        raise ImproperlyConfigured(
            f"SSQ_URL is {value!r}. It should look like https://ssq.example.org, with no path."
        )
    # Browsers leave the usual port out of the origin that they send.
    is_usual = (found["scheme"], found["port"]) in (("http", "80"), ("https", "443"))
    port = f":{found['port']}" if found["port"] and not is_usual else ""
    return f"{found['scheme']}://{found['host']}{port}"


def tunnel(site: str) -> bool:
    is_on = flag("SSQ_TUNNEL")
    if is_on and site.startswith("http:"):
        raise ImproperlyConfigured(
            f"SSQ_URL is {site}, so links would miss the tunnel. Unset it, or leave out --tunnel."
        )
    return is_on


def proxies(*, required: bool, tunnel: bool) -> list[IPv4Network | IPv6Network]:
    hint = "Set it to your proxy's address, such as 127.0.0.1, or to its network."
    named = words("SSQ_PROXIES")
    if tunnel:
        named += ["127.0.0.1", "::1"]
    if required and not named:
        raise ImproperlyConfigured(f"An https SSQ_URL needs SSQ_PROXIES. {hint}")
    try:
        return [ip_network(word, strict=False) for word in named]
    except ValueError:
        value = os.environ["SSQ_PROXIES"]
        raise ImproperlyConfigured(f"SSQ_PROXIES is {value!r}. {hint}") from None


def data_dir(*, demo: bool) -> Path:
    """The data folder, made if need be, and known to take files."""
    root = Path(os.environ.get("SSQ_DATA_DIR") or user_data_path("ssq", appauthor=False))
    root = root.expanduser().resolve()
    folder = root / "demo" if demo else root
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(unusable(folder, error)) from error
    return folder


def unusable(path: Path | str, error: OSError) -> str:
    return (
        f"Cannot write to {path} ({error.strerror}). "
        "Set SSQ_DATA_DIR to a folder that you can write to."
    )


def secret_key(folder: Path) -> str:
    """The host's own key, or else the one in the data folder, made on first use."""
    if given := os.environ.get("SSQ_SECRET_KEY", "").strip():
        if len(given) < _KEY_LENGTH:
            raise ImproperlyConfigured(
                f"SSQ_SECRET_KEY is too short. Use {_KEY_LENGTH} or more random characters."
            )
        return given
    path = folder / "secret_key"
    try:
        with open(path, "a+", opener=partial(os.open, mode=0o600)) as file:
            locks.lock(file, locks.LOCK_EX)  # processes that start together must agree on one key
            file.seek(0)
            if not (key := file.read().strip()):
                file.write(key := secrets.token_urlsafe(_KEY_LENGTH))
            return key
    except OSError as error:
        raise ImproperlyConfigured(unusable(path, error)) from error


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later wants to write fails at once, whatever the timeout.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS calls a write done while the drive still has it in its cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def postgres(url: str) -> dict[str, Any]:
    hint = "DATABASE_URL should look like postgres://user:password@host:5432/name."
    try:
        database: dict[str, Any] = dict(dj_database_url.parse(url, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured(hint) from error
    if database["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured(f"{hint} Leave it unset to use SQLite.")
    # One for each thread of the request pools and of the jobs, and some to spare.
    database.setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 16, "timeout": 10}
    return database

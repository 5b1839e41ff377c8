"""Discord's side of a webhook: its addresses, its limits and its answers."""

import math
import re
from importlib.metadata import version

import httpx
import msgspec

from ssq_site.jobs.queue import TryAgain

_OPTION = r"(?:thread_id=[0-9]+|wait=(?i:true|false|[01]))"
ADDRESS = re.compile(
    r"https://(?:(?:canary|ptb)\.)?discord(?:app)?\.com"
    rf"/api(?:/v[0-9]+)?/webhooks/[0-9]+/[A-Za-z0-9_-]+(?:\?{_OPTION}(?:&{_OPTION})?)?"
)
MOST_CHARACTERS = 2000
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT_SECONDS = 10
LONGEST_WAIT = 3600

_MOST_QUOTED = 300
_THREAD_ID = (
    "In Discord, turn on Developer Mode under Settings, Advanced. Right-click the post that the "
    "site should write in, and copy its ID. End the address with ?thread_id= and that ID."
)
# By Discord's error code.
_REMEDIES = {
    220001: f"This is a forum channel, so the address must name one of its posts. {_THREAD_ID}",
    10003: f"The thread that the address names is not in this channel. {_THREAD_ID}",
}


class _Error(msgspec.Struct):
    message: str = ""
    code: int = 0


class Gone(Exception):
    """The webhook was deleted, and must not be tried again."""


class Rejected(Exception):
    """This one message will never be accepted."""


class Unconfirmed(Exception):
    """The request was sent but no response came. A retry could post the message twice."""


def message(text: str, link: str) -> str:
    """Text that stays text, cut to fit with its link."""
    plain = re.sub(r"([\\*_~`|<>#\[\]:-])", r"\\\1", text).replace("@", "@\u200b")
    # Counted in UTF-16, which never counts lower than Discord does.
    room = MOST_CHARACTERS - len(link) - 2
    cut = plain.encode("utf-16-le")[: 2 * room].decode("utf-16-le", errors="ignore")
    return f"{cut}{'' if cut == plain else '…'}\n{link}"


def post(url: str, content: str, site: str) -> None:
    if not ADDRESS.fullmatch(url):
        raise Gone
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        response = httpx.post(
            httpx.URL(url).copy_set_param("wait", "true"),  # or a lost message looks like a success
            json=body,
            headers={"User-Agent": f"DiscordBot ({site}, {version('ssq-site')})"},
            timeout=TIMEOUT_SECONDS,
            follow_redirects=False,
        )
    # Neither is chained: the error's text would put the secret address in the logs.
    except httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError, httpx.DecodingError:
        raise Unconfirmed from None
    except httpx.HTTPError:
        raise TryAgain from None
    if response.status_code == httpx.codes.GATEWAY_TIMEOUT:
        raise Unconfirmed
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
        raise TryAgain(_retry_after(response))
    if response.is_server_error:
        raise TryAgain
    if not response.is_success:
        raise _failure(response)


def _failure(response: httpx.Response) -> Gone | Rejected:
    try:
        error = msgspec.json.decode(response.content, type=_Error)
    except msgspec.DecodeError, UnicodeDecodeError:
        error = _Error()
    is_unknown = response.status_code in (httpx.codes.UNAUTHORIZED, httpx.codes.NOT_FOUND)
    if is_unknown and error.code not in _REMEDIES:
        return Gone()
    why = f"Discord answered {response.status_code}"
    if words := "".join(filter(str.isprintable, error.message[:_MOST_QUOTED])).rstrip("."):
        why += f": “{words}”"
    return Rejected(f"{why}. {_REMEDIES.get(error.code, '')}".strip())


def _retry_after(response: httpx.Response) -> float | None:
    try:
        seconds = float(response.json()["retry_after"])
    except ValueError, KeyError, TypeError:
        header = response.headers.get("Retry-After", "")
        seconds = float(header) if header.isdecimal() else math.nan
    return min(seconds, LONGEST_WAIT) if seconds >= 0 else None

"""The maximum size of a request body, by route."""

from http import HTTPStatus
from math import inf
from wsgiref.types import WSGIEnvironment

from django.conf import settings
from django.urls import Resolver404, resolve

BODY_ERROR = "ssq.body_error"  # environ key: the `BodyError` that the ASGI front raised

SMALL_BODY_BYTES = 2**16  # accepted from anyone on any route, and buffered in memory
MAX_ANONYMOUS_BYTES = 4 * 2**20  # the sign-in page holds forms that were sent while signed out
# Well above each file's own limit, so that the form reports that one, beside the field.
MAX_UPLOAD_BYTES = 64 * 2**20

# Every route whose view reads `request.FILES`.
UPLOAD_ROUTES: dict[str, float] = {
    "characters:import": MAX_UPLOAD_BYTES,
    "characters:set_portrait": MAX_UPLOAD_BYTES,
    "mission_files:upload": MAX_UPLOAD_BYTES,
    "missions:add_part": MAX_UPLOAD_BYTES,
    "missions:edit_part": MAX_UPLOAD_BYTES,
    "rooms:add_to_cast": MAX_UPLOAD_BYTES,
    "rooms:edit_cast": MAX_UPLOAD_BYTES,
    "shop:upload": MAX_UPLOAD_BYTES,
    "ticks:enemy": MAX_UPLOAD_BYTES,
    "ticks:enemy_phase": MAX_UPLOAD_BYTES,
    "ticks:new_enemy": MAX_UPLOAD_BYTES,
    "ticks:new_stage": MAX_UPLOAD_BYTES,
    "ticks:stage": MAX_UPLOAD_BYTES,
    "transfer:import": inf,  # any export can be imported, if the disk has space for it
}


class BodyError(Exception):
    """A request body was rejected. The message is shown to the user."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


def check_body_size(environ: WSGIEnvironment, byte_count: int, *, is_signed_in: bool) -> None:
    """Raise `BodyError` if `byte_count` exceeds the limit of the request's route."""
    route = get_route_name(environ)
    max_bytes: float
    if not route or environ["REQUEST_METHOD"] != "POST":
        max_bytes = SMALL_BODY_BYTES
        message = f"This address takes at most {max_bytes // 2**10} KB."
    elif not is_signed_in:
        max_bytes = MAX_ANONYMOUS_BYTES
        message = f"Unless you are signed in, the site takes at most {max_bytes // 2**20} MB."
    elif route in UPLOAD_ROUTES:
        max_bytes = UPLOAD_ROUTES[route]
        message = f"This form takes at most {max_bytes / 2**20:.0f} MB, with its files."
    else:
        max_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        message = f"The site takes at most {max_bytes // 2**20} MB of text at once."
    if byte_count > max_bytes:
        raise BodyError(HTTPStatus.CONTENT_TOO_LARGE, message)


def get_content_length(environ: WSGIEnvironment) -> int:
    content_length = environ.get("CONTENT_LENGTH", "")
    return int(content_length) if content_length.isdecimal() else 0


def get_route_name(environ: WSGIEnvironment) -> str | None:
    try:
        return resolve(environ["PATH_INFO"]).view_name
    except Resolver404:
        return None

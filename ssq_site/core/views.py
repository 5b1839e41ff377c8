from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control

from .figures import is_code
from .figures.drawing import COLOURS, draw

DAY = 24 * 60 * 60
MONTH = 30 * DAY

_ICONS = (
    ("icon.svg", "image/svg+xml", "any", "any"),
    ("icon-192.png", "image/png", "192x192", "any"),
    ("icon-512.png", "image/png", "512x512", "any"),
    ("icon-512.png", "image/png", "512x512", "maskable"),
)


@login_not_required
@cache_control(public=True, max_age=MONTH)
def figure(request: HttpRequest, colour: str, code: str) -> HttpResponse:
    if colour not in COLOURS or not is_code(code):
        raise Http404
    return HttpResponse(draw(code, colour), content_type="image/svg+xml")


@login_not_required
@cache_control(public=True, max_age=DAY)
def manifest(request: HttpRequest) -> HttpResponse:
    """What a phone needs to put the site on its home screen."""
    app = {
        "name": "Super Smash Quest",
        "short_name": "SSQ",
        "start_url": reverse("home:front"),
        "display": "standalone",
        "background_color": "#17151f",
        "theme_color": "#17151f",
        "icons": [
            {"src": static(f"core/{name}"), "type": kind, "sizes": sizes, "purpose": purpose}
            for name, kind, sizes, purpose in _ICONS
        ],
    }
    return JsonResponse(app, content_type="application/manifest+json")


@login_not_required
@cache_control(public=True, max_age=DAY)
def touch_icon(request: HttpRequest) -> HttpResponse:
    """At the address where an iPhone looks for it."""
    icon = Path(settings.STATICFILES_DIRS[0], "core/icon-180.png")
    return HttpResponse(icon.read_bytes(), content_type="image/png")

from django.conf import settings
from django.http import HttpRequest

from . import drafts


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "is_demo": settings.DEMO,
        "draft_namespace": drafts.get_draft_namespace(),
        "has_signed_out": drafts.has_sign_out_cookie(request),
    }

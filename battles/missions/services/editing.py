"""What editing or deleting a mission and a recap have in common."""

from battles.missions.models import Mission, Part, Recap
from battles.rooms.models import Post
from characters.rules.refusal import Refusal
from ssq_site.campaigns.services import unlink_news
from ssq_site.core.edits import require_unchanged


def lock[Page: (Mission, Recap)](page: Page) -> Page:
    # `no_key` lets rows that merely point at it be written meanwhile.
    locked = type(page).objects.select_for_update(no_key=True).filter(pk=page.pk).first()
    if not locked:
        raise Refusal(f"{page} has been deleted.")
    return locked


def next_version(page: Mission | Recap | Part, started_from: int) -> None:
    require_unchanged(page.version, started_from)
    page.version += 1


def erase[Page: (Mission, Recap)](page: Page) -> None:
    """The feed keeps its lines, without links that would lead nowhere."""
    unlink_news(page.campaign, page.get_absolute_url())
    Post.objects.filter(
        room__campaign=page.campaign, kind=Post.Kind.NOTE, url=page.get_absolute_url()
    ).update(url="")
    page.delete()

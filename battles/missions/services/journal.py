"""Recaps, and what the table says about them."""

from uuid import UUID

from django.db import transaction
from django.db.models import Max

from battles.missions.models import Comment, Mission, Recap
from battles.rooms.models import Post, Room
from battles.rooms.services import posts
from characters.rules.refusal import Refusal
from ssq_site.accounts.models import User
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import announce, withdraw_news
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.tokens import new_token

from .editing import erase, lock, next_version


@transaction.atomic
def write(
    campaign: Campaign, sender: AuthorAndKey, *, mission: Mission | None, title: str, text: str
) -> Recap:
    written = {"mission": mission, "title": title, "text": text, "author": sender.author}
    recap, is_new = campaign.recaps.get_or_create(key=sender.key, defaults=written)
    if is_new:
        announce(campaign, f"New in the journal: {recap}.", recap.get_absolute_url())
    return recap


@transaction.atomic
def publish(
    mission: Mission,
    sender: AuthorAndKey,
    *,
    title: str,
    text: str,
    part: int = 1,
    allow_repeat: bool = False,
) -> Recap:
    """Publish `part` of the mission's story as the campaign's next chapter."""
    campaign = campaigns.lock(mission.campaign)
    if earlier := campaign.recaps.filter(key=sender.key).first():
        return earlier
    if not allow_repeat and (published := find_chapter(mission, part, title)):
        raise Refusal(
            f"“{published.heading}” is already in the journal, so nothing was published. "
            "Edit it there, or tick “Publish this as one more chapter”."
        )
    recap = write(campaign, sender, mission=mission, title=title, text=text)
    recap.chapter = campaign.recaps.aggregate(last=Max("chapter", default=0))["last"] + 1
    recap.save(update_fields=["chapter"])
    told, url = f"{recap.heading} is in the journal.", recap.get_absolute_url()
    room = Room.objects.of(campaign.pk, mission.pk)
    posts.append(room, Post(kind=Post.Kind.NOTE, key=sender.key, text=told, url=url))
    return recap


def find_chapter(mission: Mission, part: int, title: str = "") -> Recap | None:
    """Return the mission's chapter with `title`, or else the one at the 1-based index `part`."""
    chapters = mission.recaps.filter(chapter__isnull=False).order_by("chapter")
    return chapters.filter(title=title).first() or chapters[part - 1 : part].first()


def set_public(recap: Recap, *, is_public: bool) -> None:
    row = Recap.objects.filter(pk=recap.pk)
    if is_public:
        row.filter(public_token="").update(public_token=new_token())
    else:
        row.update(public_token="")


@transaction.atomic
def edit(recap: Recap, *, mission: Mission | None, title: str, text: str, version: int) -> None:
    recap = lock(recap)
    if (recap.mission, recap.title, recap.text) != (mission, title, text):
        next_version(recap, version)
        recap.mission, recap.title, recap.text = mission, title, text
        recap.save()


@transaction.atomic
def delete(recap: Recap) -> None:
    erase(lock(recap))


@transaction.atomic
def comment(recap: Recap, author: User, text: str, key: UUID) -> Comment:
    recap = lock(recap)
    said, is_new = recap.comments.get_or_create(key=key, defaults={"author": author, "text": text})
    if is_new:
        announce(recap.campaign, f"{author.name} commented on “{recap}”.", said.get_absolute_url())
    return said


@transaction.atomic
def delete_comment(said: Comment) -> None:
    withdraw_news(said.recap.campaign, said.get_absolute_url())
    Comment.objects.filter(pk=said.pk).delete()

"""Changes to a campaign and its members."""

from django.db import transaction

from characters.rules.options import Options
from characters.rules.refusal import Refusal
from ssq_site.accounts.models import User
from ssq_site.core.edits import require_unchanged
from ssq_site.core.tokens import new_token

from . import formats
from .models import Campaign, Member, Seat


def lock(campaign: Campaign) -> Campaign:
    # `no_key` lets rows that merely point at the campaign be written meanwhile.
    return Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


@transaction.atomic
def edit(
    campaign: Campaign, *, name: str, pitch: str, version: int, hides_arena: bool = False
) -> None:
    campaign = lock(campaign)
    wanted = name, pitch, not hides_arena
    if (campaign.name, campaign.pitch, campaign.shows_arena) == wanted:
        return
    campaign.name, campaign.pitch, campaign.shows_arena = wanted
    _save(campaign, version)


@transaction.atomic
def set_options(campaign: Campaign, options: Options, *, version: int) -> None:
    campaign = lock(campaign)
    if campaign.options == options:
        return
    campaign.options_data = formats.OPTIONS.pack(options)
    _save(campaign, version)
    announce(campaign, "The GM changed the house rules.")


def _save(campaign: Campaign, version: int) -> None:
    require_unchanged(campaign.version, version)
    campaign.version += 1
    campaign.save()


@transaction.atomic
def join(campaign: Campaign, user: User) -> Member:
    member, is_new = Member.objects.get_or_create(campaign=campaign, user=user)
    if is_new:
        announce(campaign, f"{user.name} joined the campaign.")
    return member


def announce(campaign: Campaign, text: str, url: str = "") -> None:
    """Add a line to the feed. Every member reads it, so it must hold no secret."""
    campaign.news.create(text=text, url=url)


def withdraw_news(campaign: Campaign, url: str) -> None:
    """Take out of the feed whatever it says about that page."""
    campaign.news.filter(url=url).delete()


def unlink_news(campaign: Campaign, url: str) -> None:
    """Keep the feed's lines about a deleted page, without their links to `url` or below it."""
    campaign.news.filter(url__startswith=url).update(url="")


def replace_invitation(campaign: Campaign, old: str) -> None:
    """Naming the old link makes a repeat harmless."""
    Campaign.objects.filter(pk=campaign.pk, invitation=old).update(invitation=new_token())


@transaction.atomic
def set_role(member: Member, *, is_gm: bool, by: Member | None = None) -> None:
    lock(member.campaign)
    if not is_gm:
        _step_down(member, by)
    elif Seat.objects.filter(member=member).exists():
        raise Refusal(f"{member} has not come yet. Send them their link first.")
    else:
        Member.objects.filter(pk=member.pk).update(is_gm=True)


@transaction.atomic
def remove(member: Member, *, by: Member | None = None) -> None:
    lock(member.campaign)
    _step_down(member, by)
    Member.objects.filter(pk=member.pk).delete()


def _step_down(member: Member, by: Member | None) -> None:
    """A founder hands that place to the longest-standing GM. `by` is whoever asks for it."""
    members = member.campaign.members
    is_founder = members.filter(pk=member.pk, is_founder=True).exists()
    if is_founder and by not in (None, member):
        raise Refusal(f"{member} is the campaign’s founder, and only they can give that up.")
    if not (heir := members.filter(is_gm=True).exclude(pk=member.pk).order_by("pk").first()):
        raise Refusal("A campaign needs a GM. Make someone else a co-GM first.")
    members.filter(pk=member.pk).update(is_gm=False, is_founder=False)
    if is_founder:
        members.filter(pk=heir.pk).update(is_founder=True)

"""Telling a campaign's Discord channel what needs someone."""

from collections.abc import Iterable

from characters.rules.words import listed
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign, Webhook
from ssq_site.core.addresses import present_url
from ssq_site.jobs import queue

from .discord import message

Topic = Webhook.Topic
DELIVER = "deliver_notice"


def send(
    campaign: Campaign, topic: Topic | None, text: str, path: str, *, to: Iterable[User] = ()
) -> None:
    """For the whole campaign, or `to` the people whom it needs.

    It only adds a job, so it goes out after the commit, and cannot slow or fail an action.
    """
    hook = Webhook.objects.listening().filter(campaign=campaign).first()
    if hook and (topic is None or topic in hook.topics):
        if names := [user.name for user in to]:
            text += f" Over to {listed(names)}."
        content = message(text, present_url(hook.site) + path)
        queue.add(DELIVER, f"webhook {hook.pk}", webhook_id=hook.pk, content=content)

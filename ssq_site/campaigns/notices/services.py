from django.db import transaction

from ssq_site.campaigns.models import Campaign, Webhook
from ssq_site.campaigns.services import announce, lock
from ssq_site.jobs.models import Job

from . import DELIVER, send


@transaction.atomic
def set_webhook(campaign: Campaign, *, url: str, topics: list[str], site: str) -> None:
    """A new address gets a greeting, so that the GM can see that it works."""
    lock(campaign)
    hooks = Webhook.objects.filter(campaign=campaign)
    if not hooks.filter(url=url, is_gone=False).update(topics=topics, site=site, is_paused=False):
        hooks.delete()
        if url:
            Webhook.objects.create(campaign=campaign, url=url, topics=topics, site=site)
            send(campaign, None, f"{campaign} will post here.", campaign.get_absolute_url())


@transaction.atomic
def pause_webhooks() -> int:
    """Pause every webhook of a restored site, which may be a trial copy. Return their count.

    Queued notices are dropped: the site that was backed up has posted them since.
    """
    Job.objects.filter(kind=DELIVER).delete()
    hooks = Webhook.objects.filter(is_gone=False, is_paused=False)
    for hook in hooks.select_related("campaign"):
        announce(
            hook.campaign,
            "The site was restored from a backup. "
            "Discord notices are paused until a GM resumes them, under More → Discord.",
        )
    return hooks.update(is_paused=True)

from ssq_site.core.addresses import present_url
from ssq_site.jobs.queue import TryAgain, handler

from .models import Webhook
from .notices import DELIVER, discord


@handler(DELIVER, is_outbound=True)
def deliver(webhook_id: int, content: str) -> None:
    if not (hook := Webhook.objects.listening().filter(pk=webhook_id).first()):
        return
    row = Webhook.objects.filter(pk=hook.pk, url=hook.url)
    try:
        discord.post(hook.url, content, present_url(hook.site))
    except discord.Gone:
        row.update(is_gone=True, trouble="Discord no longer knows this webhook. Paste a new one.")
    except discord.Rejected as rejection:
        row.update(trouble=f"The last notice was not posted. {rejection}")
    except discord.Unconfirmed:
        row.update(trouble="Discord did not confirm the last notice, so it may be missing.")
    except TryAgain:
        row.update(trouble="Discord was busy or out of reach at the last try.")
        raise
    else:
        row.update(trouble="")

from ssq_site.campaigns.models import Campaign
from ssq_site.jobs.queue import handler
from ssq_site.transfer.erasing import erase

from .archiving import ERASE


@handler(ERASE, is_long=True)
def erase_campaign(campaign_id: int) -> None:
    """Only one that can no longer be restored, whatever has happened since the job was added."""
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign and campaign.deleted_at and not campaign.is_restorable:
        erase(campaign_id)

from django.db import models
from django.urls import reverse

from ssq_site.campaigns.models import Campaign


class Upload(models.Model):
    """A mission file, checked and kept between its preview and its import."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mission_uploads")
    key = models.UUIDField(unique=True)  # which its mission gets
    content = models.BinaryField()
    encoding = models.CharField(max_length=20, default="")  # of the uploaded mission.json
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Mission file {self.key}"

    def get_absolute_url(self) -> str:
        return reverse("mission_files:preview", args=[self.campaign_id, self.key])

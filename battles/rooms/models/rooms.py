from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.urls import reverse

from characters.models import Quester
from characters.rules.health import Mode
from ssq_site.campaigns.models import Campaign
from ssq_site.core.tokens import new_token
from ssq_site.live.models import Watched

if TYPE_CHECKING:
    from characters.models.questers import QuesterQuerySet

STADIUM = "The Stadium"


class RoomQuerySet(models.QuerySet["Room"]):
    def of(self, campaign_id: int, mission_id: int | None = None) -> Room:
        """A room is made when it is first wanted."""
        rooms = self.select_related("mission", "campaign")
        where: dict[str, Any] = {"campaign_id": campaign_id, "mission_id": mission_id}
        return rooms.get_or_create(**where)[0]

    def being_played(self) -> Self:
        """Those of open missions that have begun, the latest first."""
        rooms = self.filter(mission__is_closed=False, played_at__isnull=False)
        return rooms.select_related("mission", "campaign").order_by("-played_at")

    def of_mission_in_play(self, campaign_id: int) -> Room | None:
        return self.being_played().filter(campaign_id=campaign_id).first()

    def in_play(self, campaign_id: int) -> Room:
        return self.of_mission_in_play(campaign_id) or self.of(campaign_id)


class Room(Watched):
    """A mission's, or with none, the campaign's Stadium. Only `services.posts` changes it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rooms")
    mission = models.OneToOneField(
        "missions.Mission", models.CASCADE, null=True, related_name="room"
    )
    state_version = models.PositiveIntegerField(default=0)  # of the last change that was not talk
    played_at = models.DateTimeField(null=True)  # when its story last went on, in the open
    spectator_token = models.CharField(max_length=32, unique=True, default=new_token)

    objects = RoomQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(mission=None), name="one_stadium"
            )
        ]

    def __str__(self) -> str:
        return self.mission.name if self.mission else STADIUM

    def get_absolute_url(self) -> str:
        if self.mission_id:
            return reverse("missions:room", args=[self.mission_id])
        return reverse("rooms:stadium", args=[self.campaign_id])

    @property
    def spectator_url(self) -> str:
        return reverse("follow:room", args=[self.spectator_token])

    @property
    def party(self) -> QuesterQuerySet:
        everyone = Quester.objects.filter(campaign_id=self.campaign_id).in_play()
        return everyone.filter(missions=self.mission_id) if self.mission_id else everyone

    @property
    def keeps_health(self) -> bool:
        return bool(self.mission and self.mission.keeps_health and not self.mission.is_closed)

    @property
    def mode(self) -> Mode:
        return Mode(self.mission.mode) if self.mission else Mode.HP

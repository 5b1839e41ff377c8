from django.db import models

from battles.log.models import Battle
from battles.ticks import formats
from battles.ticks.engine.forecast import Setup, Trial


class Forecast(models.Model):
    """A battle's latest answer to "How hard is this?", as far as it has got."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    battle = models.OneToOneField(Battle, models.CASCADE, related_name="forecast")
    state_version = models.PositiveIntegerField()  # of the battle, when this began
    setup_data = models.JSONField()
    seed = models.PositiveIntegerField()
    trials_data = models.JSONField()
    batches = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(max_length=20, choices=Status, default=Status.RUNNING)
    key = models.UUIDField()

    def __str__(self) -> str:
        return f"Forecast {self.pk}"

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def setup(self) -> Setup:
        return formats.SETUP.unpack(self.setup_data)

    @property
    def trials(self) -> list[Trial]:
        return formats.TRIALS.unpack(self.trials_data)

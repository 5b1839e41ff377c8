from django.db import models

from battles.ticks import formats
from battles.ticks.engine.forecast import Setup, Trial
from characters.models import Quester


class MoveTest(models.Model):
    """The latest answer to "Test it" for one of a Quester's moves, as far as it has got."""

    class Status(models.TextChoices):
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    quester = models.ForeignKey(Quester, models.CASCADE, related_name="+")
    slot = models.PositiveSmallIntegerField()
    preset = models.TextField()  # the name of the one that it is played against
    setups_data = models.JSONField()
    seed = models.PositiveIntegerField()
    trials_data = models.JSONField()  # for each setup
    batches = models.PositiveSmallIntegerField(default=0)
    status = models.CharField(max_length=20, choices=Status, default=Status.RUNNING)

    class Meta:
        constraints = (models.UniqueConstraint("quester", "slot", name="one_test_for_a_move"),)

    def __str__(self) -> str:
        return f"Move test {self.pk}"

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def setups(self) -> list[Setup]:
        return list(map(formats.SETUP.unpack, self.setups_data))

    @property
    def trials(self) -> list[list[Trial]]:
        return list(map(formats.TRIALS.unpack, self.trials_data))

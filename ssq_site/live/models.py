from django.conf import settings
from django.db import models


class Watched(models.Model):
    """What a live page shows. Its writer raises `version` with every change that a page needs."""

    version = models.PositiveIntegerField(default=0)
    company = models.PositiveIntegerField(default=0)  # raised when someone comes, goes or types

    class Meta:
        abstract = True


class Presence(models.Model):
    """One open tab of a live page."""

    class State(models.IntegerChoices):
        """Of one person's tabs, the highest counts."""

        AWAY = 1
        HERE = 2
        TYPING = 3

    place = models.CharField(max_length=60)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    tab = models.PositiveIntegerField()
    state = models.PositiveSmallIntegerField(choices=State)
    until = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["place", "user", "tab"], name="present_once")
        ]

    def __str__(self) -> str:
        return f"A tab on {self.place}"

from django.db import models
from django.urls import reverse

from characters.models import Portrait
from characters.rules import limits
from ssq_site.accounts.models import User
from ssq_site.campaigns.models import Campaign
from ssq_site.core.tokens import new_token
from ssq_site.live.models import Watched

HandedOver = dict[str, list[int]]


class RealBattles(models.Manager["Battle"]):
    def get_queryset(self) -> models.QuerySet[Battle]:
        return super().get_queryset().filter(practice_of=None)


class Battle(Watched):
    """A log, and beside it the state that the log adds up to. Only `writer` changes either."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    mission = models.ForeignKey(
        "missions.Mission", models.SET_NULL, null=True, related_name="battles"
    )
    name = models.CharField(max_length=limits.NAME)
    game = models.CharField(max_length=20)
    state_data = models.JSONField()
    # `version` is the number of the last entry, and this of the last that was more than talk.
    state_version = models.PositiveIntegerField(default=0)
    # Counts the undos. With it, a turn or a prompt from before an undo is never mistaken.
    epoch = models.PositiveIntegerField(default=0)
    is_paused = models.BooleanField(default=False)
    turn_seconds = models.PositiveIntegerField(default=0)  # 0 is no timer
    deadline = models.DateTimeField(null=True)
    timeouts = models.PositiveSmallIntegerField(default=0)  # in a row
    computer_runs = models.JSONField(default=list)  # fighters' ids
    computer_spends = models.JSONField(default=list)  # of those, whose items it may use
    computer_is_stopped = models.BooleanField(default=False)  # by an undo, until told to go on
    computer_moves = models.PositiveIntegerField(default=0)  # since a person's last
    shows_odds = models.BooleanField(default=True)
    practice_of = models.ForeignKey(
        "characters.Quester", models.CASCADE, null=True, related_name="practices"
    )
    is_trial = models.BooleanField(default=False)  # the GM's practice, with a move being judged
    # In practice, which writes no ledger row: an item's id for each use of it.
    items_used = models.JSONField(default=list)
    # Copied from the state, for lists.
    is_in_setup = models.BooleanField(default=False)
    result = models.TextField(blank=True)
    awaited = models.ManyToManyField(User, related_name="awaited_in")
    spectator_token = models.CharField(max_length=32, unique=True, default=new_token)
    key = models.UUIDField(unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = models.Manager["Battle"]()
    real = RealBattles()

    class Meta:
        ordering = ["-id"]
        # So `campaign.battles` and every other list leave practice out, without being told to.
        default_manager_name = "real"
        constraints = [
            models.UniqueConstraint(fields=["practice_of", "is_trial"], name="practice_once")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("battles:live", args=[self.pk])

    @property
    def is_running(self) -> bool:
        """True from the end of its set-up until its result, paused or not."""
        return not (self.is_in_setup or self.result)

    @property
    def is_practice(self) -> bool:
        return self.practice_of_id is not None

    @property
    def computer_plays(self) -> list[int]:
        """The fighters that it is playing now."""
        return [] if self.computer_is_stopped else list(self.computer_runs)

    @property
    def handed_over(self) -> HandedOver:
        """What a step changes beside the state, by field."""
        return {"computer_runs": self.computer_runs, "computer_spends": self.computer_spends}

    @property
    def spectator_url(self) -> str:
        return reverse("watch:live", args=[self.spectator_token])


class Entry(models.Model):
    """The events of one command. Entries are never edited: an undo or a redo is another."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    events_data = models.JSONField()
    is_move = models.BooleanField()  # a step that an undo can take back
    undoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="undone_by")
    # Of a move that makes an undone one again: the undo.
    redoes = models.OneToOneField("self", models.RESTRICT, null=True, related_name="redone_by")
    was_handed_over = models.JSONField(null=True)  # `Battle.handed_over`, if this changed it
    snapshot_data = models.JSONField(null=True)  # the state after this entry
    author = models.CharField(max_length=limits.NAME)
    # A whisper's line is for the GMs, and for these two.
    whisperer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    hearer = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    key = models.UUIDField()  # shared with the ledger rows that it wrote
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["battle", "number"], name="entry_numbered_once"),
            models.UniqueConstraint(fields=["battle", "key"], name="entry_sent_once"),
        ]

    def __str__(self) -> str:
        return f"Entry {self.number}"


Portrait.held_in(Entry, "events_data", campaign="battle__campaign")
Portrait.held_in(Entry, "snapshot_data", campaign="battle__campaign")

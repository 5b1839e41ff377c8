from django.db import models
from django.urls import reverse

from characters import formats
from characters.rules.attacks import Trait
from characters.rules.moves import Change, Move, MoveIdea, Slot, Standing, changes
from characters.rules.options import Options
from ssq_site.campaigns.approvals import Revised, Version


class BrawlMoveManager(models.Manager["BrawlMove"]):
    def get_queryset(self) -> models.QuerySet[BrawlMove]:
        # Without these two, a slot says nothing.
        return super().get_queryset().select_related("latest", "in_play")


class BrawlMove(Revised["MoveVersion"], models.Model):
    """One of a Quester's four slots. Its versions hold everything that was said about it."""

    quester = models.ForeignKey("characters.Quester", models.CASCADE, related_name="moves")
    slot = models.PositiveSmallIntegerField()  # 1 to 4
    latest = models.OneToOneField("MoveVersion", models.SET_NULL, null=True, related_name="+")
    in_play = models.OneToOneField("MoveVersion", models.SET_NULL, null=True, related_name="+")

    objects = BrawlMoveManager()
    noun = "move"

    class Meta:
        ordering = ["quester_id", "slot"]
        constraints = [models.UniqueConstraint(fields=["quester", "slot"], name="slot_once")]

    def __str__(self) -> str:
        return self.shown.idea.name if self.shown else f"Brawl Move {self.slot}"

    def get_absolute_url(self) -> str:
        return reverse("characters:move", args=[self.quester_id, self.slot])

    @property
    def shown(self) -> MoveVersion | None:
        return self.in_play or self.pending

    @property
    def standing(self) -> Standing:
        if not self.in_play:
            return Standing.SENT_BACK if self.is_returned else Standing.WAITING
        if self.pending:
            return Standing.CHANGE_SENT_BACK if self.is_returned else Standing.CHANGE_WAITING
        return Standing.APPROVED

    @property
    def numbers(self) -> Move | None:
        """Those in play, or else those that came with an imported sheet."""
        if self.in_play:
            return self.in_play.move
        return self.pending.brought if self.pending else None

    def as_asked(self, options: Options) -> Move:
        """Its numbers, with whatever a pending request suggests laid over them."""
        if not self.pending:
            return self.numbers or MoveIdea().laid_over(None, options)
        return self.pending.as_asked(self.in_play.move if self.in_play else None, options)

    @property
    def has_numbers_to_judge(self) -> bool:
        """False if a request leaves them to the GM, or asks for a change in words alone."""
        if not self.pending:
            return False
        if self.in_play:
            return self.pending.idea.suggests_numbers and not self.pending.comment
        return bool(self.pending.idea.has_a_kind or self.pending.brought)

    def get_requested_changes(self, options: Options) -> list[Change]:
        """Return how the pending version differs from the one in play, if there are both."""
        if not (self.pending and self.in_play):
            return []
        before = self.in_play.facts(None, options)
        return changes(before, self.pending.facts(self.in_play.move, options))

    def as_slot(self) -> Slot:
        """What the sheet, the print-out, the exports and every battle know of it."""
        if not self.shown:
            return Slot()
        if self.in_play:
            numbers, change = self.in_play.move, self.pending.idea if self.pending else None
        else:
            is_whole = self.has_numbers_to_judge
            numbers = self.as_asked(self.quester.campaign.options) if is_whole else None
            change = self.shown.change
        comment = self.pending.comment if self.pending and self.is_waiting else ""
        return Slot(self.shown.idea, numbers, change, self.standing, comment)


class MoveVersion(Version):
    brawl_move = models.ForeignKey(BrawlMove, models.CASCADE, related_name="versions")
    idea_data = models.JSONField()
    move_data = models.JSONField(null=True)  # only an approved version has numbers
    brought_data = models.JSONField(null=True)  # numbers from an imported file, not yet approved
    change_data = models.JSONField(null=True)  # a change from that file, which waits its turn

    class Meta(Version.Meta):
        constraints = [
            models.UniqueConstraint(fields=["brawl_move", "number"], name="move_version_once")
        ]

    def __str__(self) -> str:
        return f"{self.idea.name}, version {self.number}"

    @property
    def idea(self) -> MoveIdea:
        return formats.IDEA.unpack(self.idea_data)

    @property
    def move(self) -> Move | None:
        return formats.MOVE.unpack(self.move_data) if self.move_data else None

    @property
    def brought(self) -> Move | None:
        return formats.MOVE.unpack(self.brought_data) if self.brought_data else None

    @property
    def change(self) -> MoveIdea | None:
        return formats.IDEA.unpack(self.change_data) if self.change_data else None

    def as_asked(self, in_play: Move | None, options: Options) -> Move:
        return self.brought or self.idea.laid_over(in_play, options)

    def facts(self, in_play: Move | None, options: Options) -> dict[str, str]:
        """All that it says, beside the numbers that were in play at the time."""
        idea = self.idea
        words = {"Name": idea.name, "Description": idea.description or "none"}
        if self.move or in_play or self.brought or idea.has_a_kind:
            move = self.move or self.as_asked(in_play, options)
            return words | {"Recipe": move.recipe or "none"} | move.facts
        return words | idea.figures | ({"Traits": Trait.RECOVERY.label} if idea.is_recovery else {})

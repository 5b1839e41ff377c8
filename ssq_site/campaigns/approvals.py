"""A player asks, and the GM approves or sends back: a Brawl Move, a dungeoneer or a veteran."""

from typing import Any, ClassVar

from django.db import models

from characters.rules import limits
from characters.rules.refusal import Refusal
from ssq_site.core.author_and_key import AuthorAndKey

from . import notices
from .models import Campaign
from .services import announce


class Status(models.TextChoices):
    PROPOSED = "proposed", "Sent to the GM"
    APPROVED = "approved", "Approved"
    RETURNED = "returned", "Sent back"
    WITHDRAWN = "withdrawn", "Withdrawn"


NEWS = {
    Status.PROPOSED: "is waiting for the GM",
    Status.APPROVED: "was approved",
    Status.RETURNED: "was sent back",
}


class Request:
    """For a model that needs approval. It has a `status`, and is locked when this is checked."""

    status: Any
    noun: ClassVar[str]

    @property
    def is_waiting(self) -> bool:
        return bool(self.status == Status.PROPOSED)

    @property
    def is_returned(self) -> bool:
        return bool(self.status == Status.RETURNED)

    @property
    def not_waiting(self) -> str:
        return f"This {self.noun} is not waiting for an answer."

    def require_answerable(self, answer: Status, comment: str = "") -> None:
        if not self.is_waiting:
            raise Refusal(self.not_waiting)
        if answer is Status.RETURNED and not comment:
            raise Refusal("Add a comment, so that the player knows what to change.")


class Version(models.Model):
    """One step in a player's and the GM's exchange."""

    number = models.PositiveIntegerField()
    status = models.CharField(max_length=20, choices=Status)
    comment = models.TextField(blank=True)
    author = models.CharField(max_length=limits.NAME)
    key = models.UUIDField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["number"]


class Revised[V: Version](Request):
    """A request that keeps every version, so that one stays in play while the next is discussed."""

    latest: Any
    in_play: Any
    versions: Any
    save: Any

    @property
    def status(self) -> str | None:
        return self.latest.status if self.latest else None

    @property
    def version(self) -> int:
        return self.latest.number if self.latest else 0

    @property
    def pending(self) -> V | None:
        """The version that is still being discussed, if any."""
        return self.latest if self.is_waiting or self.is_returned else None

    def is_news(self, sender: AuthorAndKey, version: int) -> bool:
        """False for a request that has come before. One that is out of date is refused."""
        if self.versions.filter(key=sender.key).exists():
            return False
        if self.version != version:
            raise Refusal(
                f"This {self.noun} changed while you were writing. Read its latest version on "
                "this page, then send yours again if you still want to."
            )
        return True

    def to_answer(self, answer: Status, comment: str) -> V:
        self.require_answerable(answer, comment)
        assert self.pending
        return self.pending

    def to_withdraw(self) -> V:
        if not self.pending:
            raise Refusal("There is no request to withdraw.")
        return self.pending

    def add_version(self, status: Status, sender: AuthorAndKey, comment: str, **data: Any) -> None:
        self.latest = self.versions.create(
            number=self.version + 1,
            status=status,
            comment=comment,
            author=sender.author,
            key=sender.key,
            **data,
        )
        if status is Status.APPROVED:
            self.in_play = self.latest
        self.save()


def tell(campaign: Campaign, status: Status, text: str, path: str) -> None:
    """Discord hears each step, and the campaign's news an approval."""
    notices.send(campaign, notices.Topic.APPROVALS, text, path)
    if status is Status.APPROVED:
        announce(campaign, text, path)

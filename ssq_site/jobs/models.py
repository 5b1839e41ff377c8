from django.db import models


class Job(models.Model):
    kind = models.CharField(max_length=40)
    arguments = models.JSONField()
    # Jobs on one subject run one at a time, in the order that they were added.
    subject = models.CharField(max_length=80, db_index=True)
    due_at = models.DateTimeField(db_index=True)
    leased_until = models.DateTimeField(null=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} for {self.subject}"

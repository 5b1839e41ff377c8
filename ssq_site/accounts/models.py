from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from characters.rules import limits
from characters.rules.words import caseless, folded


class UserManager(BaseUserManager["User"]):
    def called(self, name: str) -> User | None:
        """Phones capitalise and curl apostrophes unasked, so names match however they are typed."""
        # Of two accounts from release 0.1.0 that differ only so, one keeps its curls.
        forms = (caseless(name), folded(name))
        found = self.in_bulk(forms, field_name="folded_name")
        return next((found[form] for form in forms if form in found), None)

    def get_by_natural_key(self, username: str | None) -> User:
        if not (user := self.called(username or "")):
            raise User.DoesNotExist
        return user


class User(AbstractBaseUser):
    name = models.CharField(max_length=limits.NAME, unique=True)
    folded_name = models.TextField(unique=True)
    is_host = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)  # off once deleted: history still points here
    joined_at = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "name"

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_host"], condition=models.Q(is_host=True), name="one_host"
            )
        ]


class Tally(models.Model):
    """How often someone has done one thing lately. It is a row so that all processes share it."""

    key = models.CharField(max_length=64, primary_key=True)
    used = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.used} until {self.ends_at}"

"""Django's own sessions and sign-in, with the two lookups of every request prepared."""

from datetime import datetime

from django.contrib.auth.backends import ModelBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from ssq_site.core.prepared import first, prepared

from .models import User


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        if not (session := first(_session(self.session_key or "", timezone.now()))):
            self._session_key = None
        return session


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        return first(_active_user(user_id))


@prepared
def _session(key: str, now: datetime) -> QuerySet[Session]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).only("session_data")


@prepared
def _active_user(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)

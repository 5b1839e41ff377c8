"""The same five people in every test: GM, owner, fellow player, outsider and spectator."""

import re
from functools import cached_property
from html import unescape
from uuid import uuid4

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.test import Client
from django.urls import reverse

from ssq_site.accounts.sessions import SessionStore
from tests.factories import CampaignFactory, MemberFactory, QuesterFactory, UserFactory

ROLES = ("gm", "owner", "fellow", "outsider", "spectator")


class Person:
    """Someone at a browser. Routes go by name: `gm.get("home:campaign", campaign.pk)`."""

    def __init__(self, user=None, member=None):
        self.user, self.member, self.client = user, member, Client()
        if user:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = _session_of(user)

    def get(self, route, *args, htmx=False, **query):
        return self.client.get(reverse(route, args=args), query, headers=_headers(htmx))

    def post(self, route, /, *args, htmx=False, follow=False, **data):
        data.setdefault("key", uuid4())
        url = reverse(route, args=args)
        return self.client.post(url, data, headers=_headers(htmx), follow=follow)


def _session_of(user):
    """What `force_login` leaves behind, with fewer queries."""
    session = SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(user.pk), user.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session.create()
    return session.session_key


def _headers(htmx):
    return {"HX-Request": "true"} if htmx else {}


# The formatter may put white space here, and a browser shows none.
_AROUND_BOXES = re.compile(r" ?(</?(?:d[dt]|t[dhr]|p|li|h\d|button|summary)\b[^>]*>) ?")


def text(response):
    """A page's markup with entities read, and spacing evened out."""
    even = " ".join(response.content.decode().split()).replace(" >", ">")
    return " ".join(unescape(_AROUND_BOXES.sub(r"\1", even)).split())


class Cast:
    def __init__(self):
        self.campaign = CampaignFactory(gm__name="The GM", name="Subspace")

    def _player(self, name):
        member = MemberFactory(campaign=self.campaign, user__name=name)
        return Person(member.user, member)

    @cached_property
    def gm(self):
        member = self.campaign.members.get(user__name="The GM")
        return Person(member.user, member)

    @cached_property
    def owner(self):
        return self._player("Owner")

    @cached_property
    def fellow(self):
        return self._player("Fellow")

    @cached_property
    def outsider(self):
        """The GM of some other campaign."""
        user = UserFactory(name="Outsider")
        return Person(user, CampaignFactory(gm=user).members.get())

    @cached_property
    def spectator(self):
        return Person()

    @cached_property
    def quester(self):
        """The owner's."""
        return QuesterFactory(member=self.owner.member, name="Brick")

    @cached_property
    def draft(self):
        """The owner's, from scratch."""
        return QuesterFactory(member=self.owner.member, name="", starter=None, finished=False)

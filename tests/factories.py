"""Test data, made through the site's own functions."""

from dataclasses import replace
from uuid import uuid4

import factory

from characters.models import Quester
from characters.rules.starters import STARTERS
from characters.services import building, drafts, moves
from ssq_site.accounts.models import User
from ssq_site.accounts.services import sign_up
from ssq_site.campaigns.models import Campaign, Member
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.home.services import start_campaign

PASSWORD = "up-b-to-recover"
AWKWARD_NAMES = [
    "Mr. Game & Watch",
    "Pokémon Trainer",
    "カービィ",
    'R.O.B. / "Bob"',
    "<b>x</b>",
    "=1+1",
]


def sender(author="GM"):
    return AuthorAndKey(author, uuid4())


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    name = factory.Sequence("User {}".format)
    password = PASSWORD

    @classmethod
    def _create(cls, model_class, **kwargs):
        return sign_up(**kwargs)


class CampaignFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Campaign

    gm = factory.SubFactory(UserFactory)
    name = factory.Sequence("Campaign {}".format)
    pitch = ""
    key = factory.LazyFunction(uuid4)

    @classmethod
    def _create(cls, model_class, **kwargs):
        return start_campaign(**kwargs)


class MemberFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)


def with_presets(starter, *presets):
    """Plain attacks in place of its recipes, whose figures are tuned from time to time."""
    ideas = zip(starter.moves, presets, strict=True)
    return replace(starter, moves=tuple(replace(i, preset=p, recipe=None) for i, p in ideas))


BRAWLER = with_presets(
    STARTERS["brawler"], "heavy_melee", "quick_melee", "solid_melee", "solid_melee"
)


class QuesterFactory(factory.django.DjangoModelFactory):
    """A finished Brawler (200 HP, 5 BP, 5 tokens), whose moves wait for the GM."""

    class Meta:
        model = Quester

    member = factory.SubFactory(MemberFactory)
    name = factory.Sequence("Quester {}".format)
    starter = BRAWLER
    finished = True
    approved = False

    @classmethod
    def _create(cls, model_class, *, member, name, starter, finished, approved):
        quester = drafts.start(member, uuid4(), starter)
        Quester.objects.filter(pk=quester.pk).update(name=name)
        if finished:
            building.finish(quester, sender(member.user.name))
        for slot, idea in enumerate(starter.moves if approved else (), start=1):
            move = idea.laid_over(None, member.campaign.options)
            moves.approve(quester, slot, move, sender(), description=idea.description, version=1)
        return fresh(quester)


def fresh(row):
    """The same row, read again, with nothing cached."""
    return type(row).objects.get(pk=row.pk)

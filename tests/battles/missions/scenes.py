"""Missions, recaps and tests for the shared cast, made through the site's own functions."""

from uuid import uuid4

from battles.missions.services import calls, journal, planning
from battles.missions.terms import Terms
from battles.rooms.models import Room
from characters.rules.abilities import Ability
from ssq_site.core.dice import table_dice
from tests.factories import QuesterFactory, sender


def fellow_quester(cast, **more):
    return QuesterFactory(member=cast.fellow.member, name="Vega", **more)


def planned(cast, *others, name="Hall of Mirrors", **more):
    """A mission for the owner's Quester, and any others."""
    plan = planning.Plan(name, frozenset([cast.quester, *others]), **more)
    return planning.create(cast.campaign, plan, uuid4())


def plan_form(**changes):
    return {"name": "Hall of Mirrors", "zone": "UTC", "mode": "hp"} | changes


def close_form(mission, **changes):
    party = ",".join(str(quester.pk) for quester in mission.party.all())
    return {"exp": "4", "coins": "25", "party": party} | changes


def loot(line, gear, *finders, pieces=1):
    values = {"gear": gear.pk, "pieces": pieces, "finders": [quester.pk for quester in finders]}
    return {f"loot{line}-{name}": value for name, value in values.items()}


def recapped(cast, mission=None, title="Seven years of bad luck", text="We broke **all** of them."):
    return journal.write(cast.campaign, sender(), mission=mission, title=title, text=text)


def commented(cast, recap, text="Worth it."):
    return journal.comment(recap, cast.owner.user, text, uuid4())


def called(cast, *others, ability=Ability.ATHLETICS, target=2, **more):
    """By default Athletics, where Brick has 6 dice and a Double Jump specialty."""
    room, terms = Room.objects.in_play(cast.campaign.pk), Terms(ability, target, **more)
    return calls.call(room, cast.gm.user, [cast.quester, *others], terms, uuid4(), table_dice())


def news(cast):
    return [line.text for line in cast.campaign.news.all()]

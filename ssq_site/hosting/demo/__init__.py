"""A sample campaign, made through the site's own functions."""

from itertools import count

from django.db import transaction

from characters.rules.words import folded
from ssq_site.accounts.models import User
from ssq_site.accounts.services import sign_up
from ssq_site.campaigns.models import Campaign
from ssq_site.campaigns.services import join
from ssq_site.home import archiving

from . import advancement, arena, battle, missions, party, scenes, shop


@transaction.atomic
def set_up() -> Campaign:
    """The demo's campaign, made if this is the first start."""
    if campaign := Campaign.objects.filter(key=party.CAMPAIGN_KEY).first():
        # An earlier visitor may have put it away.
        if not campaign.is_in_play and (founder := campaign.founder):
            archiving.restore(founder)
            archiving.bring_back(founder)
            campaign.refresh_from_db()
        return campaign
    table = party.gather()
    mission = missions.play(table)
    scenes.play(table, mission)
    shop.go_shopping(table)
    advancement.train(table)
    scenes.prepare_the_rest(table, mission, battle.fight(table, mission))
    arena.play(table)
    return table.campaign


@transaction.atomic
def visitor(campaign: Campaign, role: str) -> User:
    """The account for a role, put back in its place if an earlier visitor changed that."""
    name = {"gm": party.GM, "player": party.PLAYERS[0]}.get(role)
    user = User.objects.get(name=name) if name else sign_up(_unused_name(), None)
    member = join(campaign, user)
    campaign.members.filter(pk=member.pk).update(is_gm=role == "gm")
    return user


def _unused_name() -> str:
    taken = set(User.objects.values_list("folded_name", flat=True))
    return next(name for n in count(1) if folded(name := f"Newcomer {n}") not in taken)

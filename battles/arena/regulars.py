"""Who plays the arena and nothing else, and so has no need of a Quester."""

from battles.log.games import game_of
from ssq_site.campaigns.models import Member

from .game import ArenaGame

LATEST_MATCHES = 5


def plays_only_the_arena(member: Member) -> bool:
    campaign = member.campaign
    if (
        not campaign.shows_arena
        or campaign.questers.in_play().filter(owner=member.user_id).exists()
    ):
        return False
    return campaign.dungeoneers.filter(owner=member.user_id).exists() or _played_lately(member)


def _played_lately(member: Member) -> bool:
    """With a ready-made dungeoneer, which only the match knows of."""
    for match in member.campaign.battles.filter(game=ArenaGame.key)[:LATEST_MATCHES]:
        game = game_of(match)
        if member.user_id in game.players(game.state(match.state_data)).values():
            return True
    return False

"""Closing a mission, which pays its party once."""

from collections.abc import Collection, Mapping
from uuid import uuid5

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator

from battles.log import writer
from battles.log.games import game_of
from battles.missions.limits import WRITING
from battles.missions.models import CalledTest, Loot, Mission
from battles.rooms.models import Post, Room
from battles.rooms.services import posts
from battles.rooms.services.giving import Reward, pay, require_no_duplicate_badges
from characters.models import Quester
from characters.rules.refusal import Refusal
from characters.rules.words import listed
from characters.services import ledger
from ssq_site.campaigns.services import announce
from ssq_site.core.author_and_key import AuthorAndKey
from ssq_site.core.dice import table_dice

from . import calls
from .editing import lock

PARTY_CHANGED = "The party changed while you were writing. Check each reward and send again."


@transaction.atomic
def close(
    mission: Mission,
    rewards: Mapping[int, Reward],
    sender: AuthorAndKey,
    *,
    ending_battle_ids: Collection[int] = (),
) -> None:
    """Pay everyone or nobody. `rewards` has an entry for each of the party, by its id.

    Running battles are ended, and each of them must be in `ending_battle_ids`.
    """
    writer.lock_all(mission.battles.all())  # so that none starts meanwhile
    mission = lock(mission)
    if mission.closing_key == sender.key:
        return
    if mission.is_closed:
        raise Refusal(f"{mission} is already closed and paid. Nothing more was paid.")
    if set(rewards) != set(mission.party.values_list("pk", flat=True)):
        raise Refusal(PARTY_CHANGED)
    paid = {quester: rewards[pk] for pk, quester in ledger.lock_all(rewards).items()}
    require_no_duplicate_badges(paid)
    _end_battles(mission, ending_battle_ids, sender)
    for quester, reward in paid.items():
        _pay(quester, reward, mission, sender)
    mission.is_closed, mission.closed_at, mission.closing_key = True, timezone.now(), sender.key
    mission.version += 1
    mission.save()
    _tell_the_room(mission, paid, sender)
    waiting = CalledTest.objects.filter(post__room__mission=mission, is_ended=False)
    for test in waiting.filter(attempts__roll_data__isnull=True).distinct():
        calls.end(test)
    announce(mission.campaign, f"Mission complete: {mission}.", mission.get_absolute_url())


def _end_battles(mission: Mission, battle_ids: Collection[int], sender: AuthorAndKey) -> None:
    battles = list(mission.get_running_battles())
    if names := [battle.name for battle in battles if battle.pk not in battle_ids]:
        raise Refusal(
            f"{listed(names)} {'is' if len(names) == 1 else 'are'} still being fought, so nothing "
            "was paid. Finish the fighting first, or tick the box that ends it."
        )
    for battle in battles:
        game, key = game_of(battle), uuid5(sender.key, f"end battle {battle.pk}")
        state, ender = game.state(battle.state_data), AuthorAndKey(sender.author, key)
        writer.play(battle, state, game.build_end_command(), ender, table_dice())


def _pay(quester: Quester, reward: Reward, mission: Mission, sender: AuthorAndKey) -> None:
    rows = pay(quester, reward, f"on the mission “{mission}”", sender)
    for row, (gear, pieces) in zip(rows, reward.loot, strict=True):
        Loot.objects.create(row=row, name=gear.design.name, pieces=pieces)


def _tell_the_room(mission: Mission, paid: Mapping[Quester, Reward], sender: AuthorAndKey) -> None:
    slips = (
        f"{who} gets {listed(reward.things)}." for who, reward in paid.items() if reward.things
    )
    text = Truncator("\n".join(["Mission complete!", *slips])).chars(WRITING)
    room = Room.objects.of(mission.campaign_id, mission.pk)
    posts.append(
        room, Post(kind=Post.Kind.NOTE, key=sender.key, text=text, url=mission.get_absolute_url())
    )

"""The GM's reusable enemies, and what the players have learned of them."""

from collections.abc import Callable
from itertools import pairwise
from uuid import UUID, uuid4

from django.db import transaction
from msgspec.structs import replace

from characters.rules.moves import Move, name_clash
from characters.rules.refusal import Refusal
from characters.rules.words import folded
from ssq_site.campaigns import services as campaigns
from ssq_site.campaigns.models import Campaign
from ssq_site.core.edits import require_unchanged

from . import formats
from .engine.enemies import ENEMIES
from .engine.fighters import BossPhase, Profile
from .models import DexEntry, Enemy

MOST_ATTACKS = 12
MOST_PHASES = 5


def stock(campaign: Campaign) -> None:
    Enemy.objects.bulk_create(
        Enemy(campaign=campaign, profile_data=formats.PROFILE.pack(profile), key=uuid4())
        for profile in ENEMIES
    )


@transaction.atomic
def add(campaign: Campaign, profile: Profile, *, lives: int, key: UUID) -> Enemy:
    campaigns.lock(campaign)
    fields = {"profile_data": formats.PROFILE.pack(profile), "lives": lives}
    return campaign.enemies.get_or_create(key=key, defaults=fields)[0]


def edit(enemy: Enemy, profile: Profile, *, lives: int, version: int, key: UUID) -> None:
    _change(
        enemy,
        lambda old: replace(profile, moves=old.moves, phases=old.phases),
        version,
        key,
        lives=lives,
    )


def replace_whole(enemy: Enemy, profile: Profile, *, version: int, key: UUID) -> None:
    """Its attacks too. It keeps its lives."""
    _change(enemy, lambda _: profile, version, key)


def set_attack(
    enemy: Enemy,
    place: int,
    move: Move | None,
    *,
    version: int,
    key: UUID,
    phase: int | None = None,
) -> None:
    """Replace the attack at a place, add one after the last, or with None, take one away."""

    def changed(old: tuple[Move, ...]) -> tuple[Move, ...]:
        before, after = old[:place], old[place + 1 :]
        if move and (clash := name_clash(move.name, (m.name for m in (*before, *after)))):
            raise Refusal(clash)
        moves = (*before, move, *after) if move else (*before, *after)
        if len(moves) > MOST_ATTACKS:
            raise Refusal(f"An enemy has at most {MOST_ATTACKS} attacks of its own.")
        return moves

    def with_attack(profile: Profile) -> Profile:
        if phase is None:
            return replace(profile, moves=changed(profile.moves))
        phases = list(profile.phases)
        phases[phase] = replace(phases[phase], moves=changed(phases[phase].moves))
        return replace(profile, phases=tuple(phases))

    _change(enemy, with_attack, version, key)


def set_phase(
    enemy: Enemy, place: int, phase: BossPhase | None, *, version: int, key: UUID
) -> None:
    """In the same way. It keeps its attacks, and a new one starts with those before it."""

    def with_phase(profile: Profile) -> Profile:
        before, after = profile.phases[:place], profile.phases[place + 1 :]
        if not phase:
            return replace(profile, phases=(*before, *after))
        moves = (profile.moves, *(each.moves for each in profile.phases[: place + 1]))[-1]
        phases = (*before, replace(phase, moves=moves), *after)
        if len(phases) > MOST_PHASES:
            raise Refusal(f"A boss has at most {MOST_PHASES} phases after its first.")
        if any(0 < one.at_health <= then.at_health for one, then in pairwise(phases)):
            raise Refusal("Each phase must begin at less health than the one before it.")
        return replace(profile, phases=phases)

    _change(enemy, with_phase, version, key)


@transaction.atomic
def _change(
    enemy: Enemy, change: Callable[[Profile], Profile], version: int, key: UUID, **fields: int
) -> None:
    current = Enemy.objects.select_for_update().filter(pk=enemy.pk).first()
    if not current:
        raise Refusal("This enemy has been deleted.")
    if current.key == key:
        return
    require_unchanged(current.version, version, "this enemy")
    Enemy.objects.filter(pk=enemy.pk).update(
        profile_data=formats.PROFILE.pack(change(current.profile)),
        version=version + 1,
        key=key,
        **fields,
    )


def smash_dex(campaign: Campaign) -> list[Profile]:
    """The latest scan of each enemy, by name."""
    scans = DexEntry.objects.filter(entry__battle__campaign=campaign, entry__undone_by=None)
    latest = {folded(scan.profile.name): scan.profile for scan in scans.order_by("id")}
    return [latest[name] for name in sorted(latest)]

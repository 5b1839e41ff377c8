"""Which attack a combat specialty belongs to.

A player types a name. Once the Quester has a Brawl Move or a weapon of that name, the specialty is
tied to it, and follows it through every renaming and upgrade. Until then it goes by its name.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .abilities import ATTACKING, Ability, Specialty, find_specialty
from .attacks import Attack
from .words import folded


def move_identity(slot: int) -> str:
    return f"move:{slot}"


def weapon_identity(lineage: str) -> str:
    return f"weapon:{lineage}" if lineage else ""


@dataclass(frozen=True)
class OwnAttack:
    """A Brawl Move or a weapon that a specialty can be tied to."""

    identity: str
    name: str
    ability: Ability | None = None  # None for a move that has no numbers yet
    is_attack: bool = True  # a move that is none takes on no combat specialty


def applying(specialties: Iterable[Specialty], attack: Attack) -> Specialty | None:
    """The one that adds its dice to this attack."""
    for specialty in specialties:
        if specialty.ability is not attack.ability:
            continue
        if specialty.attack:
            if specialty.attack == attack.identity:
                return specialty
        elif _is_named_for(specialty, attack.name):
            return specialty
    return None


def followed(specialties: Sequence[Specialty], own: Sequence[OwnAttack]) -> tuple[Specialty, ...]:
    """Each tied to its attack if that is here, with that attack's name and ability."""
    by_identity = {attack.identity: attack for attack in reversed(own)}
    found = {s: by_identity[s.attack] for s in specialties if s.attack in by_identity}
    for specialty, attack in _matches([s for s in specialties if s not in found], own):
        taken = {other.identity for other in found.values()}
        if specialty not in found and attack.identity not in taken:
            found[specialty] = by_identity[attack.identity]
    loose = [specialty for specialty in specialties if specialty not in found]
    return tuple(_tied(s, found[s], loose) if s in found else s for s in specialties)


def renamed(specialties: Iterable[Specialty], own: Iterable[OwnAttack]) -> tuple[Specialty, ...]:
    """Those that are tied already, with their attacks' names. It ties no others."""
    names = {attack.identity: attack.name for attack in own}
    return tuple(replace(s, name=names.get(s.attack, s.name)) for s in specialties)


def _matches(
    specialties: Iterable[Specialty], own: Sequence[OwnAttack]
) -> list[tuple[Specialty, OwnAttack]]:
    """The closest first. One whose weapon or move is gone can take up another of that kind."""
    pairs = [
        (specialty, attack)
        for specialty in specialties
        if specialty.ability in ATTACKING
        for attack in own
        if attack.is_attack
        and _is_named_for(specialty, attack.name)
        and attack.identity.startswith(specialty.attack.partition(":")[0])
    ]
    return sorted(pairs, key=lambda pair: _distance(*pair))


def _distance(specialty: Specialty, attack: OwnAttack) -> tuple[bool, bool]:
    return folded(specialty.name) != folded(attack.name), specialty.ability is not attack.ability


def _tied(specialty: Specialty, attack: OwnAttack, others: Sequence[Specialty]) -> Specialty:
    """It keeps its old name if another has the new one, since no two may be alike."""
    ability = attack.ability or specialty.ability
    for name in (attack.name, specialty.name):
        if not find_specialty(others, ability, name):
            return Specialty(ability, name, attack.identity)
    return replace(specialty, attack=attack.identity)


def _is_named_for(specialty: Specialty, name: str) -> bool:
    # On a sheet in plain text, only its plus shows that "Ray Gun+" was once the Ray Gun.
    return folded(specialty.name) in (folded(name), folded(name.rstrip("+")))

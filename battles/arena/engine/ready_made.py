"""Eight level-1 dungeoneers of our own, two for each role."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from .dungeoneers import Role, Sheet
from .powers import ActionType, Amount, Condition, Defence, Power, Reach, Until, Use, Whom

# HP, surges, AC, Fortitude, Reflex, Will and speed.
NUMBERS = {
    Role.DEFENDER: (31, 12, 19, 15, 13, 12, 5),
    Role.LEADER: (26, 9, 17, 15, 12, 15, 5),
    Role.CONTROLLER: (24, 8, 14, 12, 14, 16, 6),
    Role.STRIKER: (24, 7, 16, 11, 16, 13, 6),
}
_AC, _FORT, _REF, _WILL = Defence
_MARKED, _PRONE, _DAZED = (Condition.MARKED,), (Condition.PRONE,), (Condition.DAZED,)
_ONCE: dict[str, Any] = {"use": Use.ENCOUNTER}
_DAILY: dict[str, Any] = {"use": Use.DAILY, "half_on_miss": True}
_BASIC = "Basic attack"

_guard = partial(Power, defence=_AC, bonus=7, damage=Amount(1, 8, 4))
_mace = partial(Power, defence=_AC, bonus=6, damage=Amount(1, 10, 3))
_blade = partial(Power, defence=_AC, bonus=8, damage=Amount(1, 4, 4), sneak=Amount(2, 6))
_bow = partial(Power, reach=Reach.RANGED, range=10, defence=_AC, bonus=7, damage=Amount(1, 10, 4))
_spell = partial(
    Power,
    reach=Reach.AREA,
    range=8,
    burst=1,
    whom=Whom.EVERYONE,
    defence=_REF,
    bonus=4,
    damage=Amount(1, 6, 4),
)
_bolt = partial(_spell, reach=Reach.RANGED, burst=0, whom=Whom.ENEMIES)
_blast = partial(_spell, reach=Reach.CLOSE, range=1, whom=Whom.ENEMIES)
_heal = partial(
    Power,
    action=ActionType.MINOR,
    use=Use.ENCOUNTER,
    uses=2,
    reach=Reach.RANGED,
    range=5,
    whom=Whom.ALLIES,
    surge=True,
)
_staff = Power(_BASIC, defence=_AC, bonus=3, damage=Amount(1, 6))


def _sheet(
    name: str, role: Role, initiative: int, text: str, basic: Power, *powers: Power, points: int = 0
) -> Sheet:
    return Sheet(name, role, *NUMBERS[role], initiative, basic, powers, points, text)


_ALL = (
    _sheet(
        "Bollard",
        Role.DEFENDER,
        0,
        "A harbour post that got tired of ships. Shoves enemies off ledges.",
        _guard(_BASIC),
        _guard("Heave To", damage=Amount(1, 8, 2), push=1, conditions=_MARKED),
        _guard("Batten Down", temp_hp=3, conditions=_MARKED),
        _guard("Broadside", reach=Reach.CLOSE, burst=1, push=2, conditions=_MARKED, **_ONCE),
        _guard("Launch Day", damage=Amount(3, 8, 4), push=2, **_DAILY),
    ),
    _sheet(
        "Gaff",
        Role.DEFENDER,
        1,
        "An angler with a very long hook. Reels enemies in and pins them down.",
        _guard(_BASIC),
        _guard("Long Hook", range=2, conditions=(Condition.MARKED, Condition.SLOWED)),
        _guard("Reel In", reach=Reach.RANGED, range=5, damage=Amount(1, 4, 4), pull=3),
        _guard("Deck Them", damage=Amount(2, 8, 4), conditions=(*_MARKED, *_PRONE), **_ONCE),
        _guard(
            "Cast the Net",
            reach=Reach.CLOSE,
            burst=2,
            conditions=(Condition.IMMOBILIZED,),
            until=Until.SAVE,
            **_DAILY,
        ),
    ),
    _sheet(
        "Mother Ladle",
        Role.LEADER,
        0,
        "A field cook who fights at the front, and feeds whoever is nearest.",
        _mace(_BASIC),
        _mace("Taste Test", temp_hp=2),
        _mace("Tenderise", damage=Amount(1, 6, 3), conditions=(Condition.WEAKENED,)),
        _mace("Dinner Gong", damage=Amount(2, 10, 3), conditions=_DAZED, **_ONCE),
        Power(
            "Soup for All",
            use=Use.DAILY,
            reach=Reach.CLOSE,
            burst=3,
            whom=Whom.ALLIES,
            heal=Amount(2, 6, 3),
            temp_hp=5,
        ),
        _heal("Second Helping", heal=Amount(1, 6)),
    ),
    _sheet(
        "Semaphore",
        Role.LEADER,
        2,
        "A signaller who leads from a high perch, and waves enemies the wrong way.",
        _mace(_BASIC),
        _bolt("Flare", bonus=5, damage=Amount(1, 8, 4), damage_type="radiant"),
        _bolt("Wrong Way", defence=_WILL, bonus=5, damage=Amount(1, 4, 3), slide=1),
        _bolt(
            "All Stop", defence=_WILL, bonus=5, damage=Amount(2, 6, 4), conditions=_DAZED, **_ONCE
        ),
        _spell("Distress Rocket", whom=Whom.ENEMIES, bonus=5, damage=Amount(2, 8, 4), **_DAILY),
        _heal("Chin Up", resist=2),
    ),
    _sheet(
        "Squall",
        Role.CONTROLLER,
        2,
        "A small, rude weather front. Blows whole groups towards the pits.",
        _staff,
        _spell("Downdraught", defence=_FORT, push=1, damage_type="thunder"),
        _bolt("Crosswind", defence=_FORT, damage=Amount(1, 4, 4), slide=2),
        _blast("Gale Warning", burst=3, push=3, **_ONCE),
        _spell("Cloudburst", burst=2, damage=Amount(2, 6, 4), conditions=_PRONE, **_DAILY),
    ),
    _sheet(
        "Tallow",
        Role.CONTROLLER,
        1,
        "A candle with opinions. Sets fires, and burns power points for bigger ones.",
        _staff,
        _spell("Hot Wax", damage_type="fire", conditions=(Condition.SLOWED,)),
        _bolt("Both Ends", points=1, damage=Amount(2, 6, 4), damage_type="fire", ongoing=3),
        Power("Snuff Out", ActionType.MOVE, Use.ENCOUNTER, reach=Reach.SELF, teleport=6),
        _spell("Birthday", damage=Amount(2, 6, 4), damage_type="fire", ongoing=5, **_DAILY),
        points=2,
    ),
    _sheet(
        "Magpie",
        Role.STRIKER,
        4,
        "Drops in from above, stabs whoever is distracted, and slips away.",
        _blade(_BASIC),
        _blade("Snatch", shift=2),
        _blade("Peck", defence=_REF),
        _blade("Something Shiny", damage=Amount(2, 4, 4), conditions=_DAZED, **_ONCE),
        _blade("Seven for a Secret", damage=Amount(3, 4, 4), ongoing=5, teleport=3, **_DAILY),
    ),
    _sheet(
        "Plumb Line",
        Role.STRIKER,
        3,
        "A surveyor with a crossbow. Finds a clear line and knocks fliers out of it.",
        _blade(_BASIC, bonus=6, sneak=Amount()),
        _bow("True Level", sneak=Amount(1, 6)),
        _bow("Offset", damage=Amount(1, 6, 4), push=1, shift=1),
        _bow("Dead Weight", damage=Amount(2, 6, 4), conditions=_PRONE, **_ONCE),
        _bow("Condemned", damage=Amount(3, 10, 4), push=2, **_DAILY),
    ),
)
READY_MADE = {sheet.name: sheet for sheet in _ALL}


def in_costume(role: Role, name: str, portrait_url: str, moves: Sequence[str]) -> Sheet:
    """A role's ready-made numbers, under a Quester's name, portrait and Brawl Move names."""
    sheet = next(sheet for sheet in _ALL if sheet.role is role)
    renamed = [replace(power, name=move) for power, move in zip(sheet.powers, moves, strict=False)]
    powers = (*renamed, *sheet.powers[len(renamed) :])
    return replace(sheet, name=name, portrait_url=portrait_url, powers=powers, text="")

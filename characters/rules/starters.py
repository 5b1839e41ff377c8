"""Ready-made builds to begin from, and a random one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from . import creation
from .abilities import ATTACKING, OTHERS, Specialty
from .abilities import Ability as A  # noqa: N817 (the tables below are mostly its members)
from .creation import Build, next_level_cost
from .dice import Dice
from .moves import MOVE_SLOTS, MoveIdea
from .recipe_book import BY_NAME
from .recipes import DAMAGE, REST


@dataclass(frozen=True)
class Starter:
    name: str
    pitch: str
    colour: str
    build: Build
    moves: tuple[MoveIdea, ...]
    badges: tuple[str, ...] = ()  # recommended; its tokens and BP cover them
    figure: str = ""  # the parts that it is drawn from


def _idea(
    name: str,
    description: str,
    recipe: str,
    ability: A | None = None,
    *,
    damage: int | None = None,
    rest: int | None = None,
    up_b: bool = False,
) -> MoveIdea:
    """From a recipe, with what suits this build in place of its usual figures."""
    move = BY_NAME[recipe].move
    attack = replace(move.attack, ability=ability or move.attack.ability)
    move = replace(move, attack=attack)
    for dial, number in ((DAMAGE, damage), (REST, rest)):
        move = move if number is None else dial.turned(move, number)
    return MoveIdea(name, description, is_recovery=up_b, recipe=move)


_BRAWLER = Starter(
    "Brawler",
    "Gets close and hits hard. The easiest one to play.",
    "red",
    Build(
        hp_points=20,
        bp_points=5,
        levels={A.MELEE: 7, A.DEFENSE: 6, A.RANGED: 2, A.ATHLETICS: 6, A.ENDURANCE: 6}
        | {A.INITIATIVE: 5, A.PRESENCE: 5, A.WILL: 4, A.SEARCH: 4, A.PILOT: 2},
        favored=(A.ATHLETICS, A.ENDURANCE, A.INITIATIVE, A.PRESENCE, A.WILL),
        specialties=(
            Specialty(A.MELEE, "Haymaker"),
            Specialty(A.ATHLETICS, "Double Jump"),
            Specialty(A.PRESENCE, "Taunts"),
        ),
    ),
    (
        _idea(
            "Haymaker",
            "A huge wound-up punch that everyone sees coming.",
            "Wind-up",
            damage=19,
            rest=1,
        ),
        _idea(
            "Flurry",
            "A blur of jabs that leaves no room to breathe.",
            "Multi-hit",
            damage=5,
            rest=1,
        ),
        _idea(
            "Shoulder Charge", "Head down, straight across the stage.", "Recoil", damage=18, rest=1
        ),
        _idea(
            "Sky Uppercut",
            "A leaping punch that carries me back up.",
            "Launcher",
            damage=10,
            rest=1,
            up_b=True,
        ),
    ),
    ("Extra Jumper", "Wall Jumper"),
    figure="3161011",
)
_SHARPSHOOTER = Starter(
    "Sharpshooter",
    "Strikes first, from far away, and flies the getaway ship.",
    "blue",
    Build(
        hp_points=14,
        bp_points=8,
        token_points=3,
        levels={A.RANGED: 7, A.DEFENSE: 5, A.MELEE: 3, A.INITIATIVE: 7, A.PILOT: 6}
        | {A.SEARCH: 5, A.ATHLETICS: 5, A.COMPUTER_USE: 4, A.HIDE: 4},
        favored=(A.ATHLETICS, A.COMPUTER_USE, A.INITIATIVE, A.PILOT, A.SEARCH),
        specialties=(
            Specialty(A.RANGED, "Comet Round"),
            Specialty(A.PILOT, "Starfighters"),
            Specialty(A.ATHLETICS, "Double Jump"),
        ),
    ),
    (
        _idea(
            "Snap Shot", "Three quick shots from the hip.", "Multi-hit", A.RANGED, damage=6, rest=1
        ),
        _idea(
            "Comet Round",
            "A slow, glowing shell with a long tail.",
            "Stored charge",
            damage=12,
            rest=1,
        ),
        _idea(
            "Ricochet",
            "A shot that bounces in from behind.",
            "Finisher",
            A.RANGED,
            damage=18,
            rest=1,
        ),
        _idea(
            "Recoil Hop",
            "I fire straight down and ride the kick upward.",
            "Recoil",
            A.RANGED,
            damage=25,
            rest=1,
            up_b=True,
        ),
    ),
    ("Peach Hover", "Self Hurter"),
    figure="7039424",
)
_TRICKSTER = Starter(
    "Trickster",
    "Hard to hit, harder to find, and wearing your wallet.",
    "purple",
    Build(
        hp_points=12,
        bp_points=9,
        token_points=4,
        levels={A.MELEE: 6, A.DEFENSE: 7, A.RANGED: 4, A.INITIATIVE: 6, A.HIDE: 5}
        | {A.MOVE_SILENTLY: 5, A.THEFT: 5, A.ATHLETICS: 4, A.PERFORMANCE: 4, A.SEARCH: 3},
        favored=(A.ATHLETICS, A.HIDE, A.INITIATIVE, A.MOVE_SILENTLY, A.THEFT),
        specialties=(Specialty(A.THEFT, "Locks"), Specialty(A.ATHLETICS, "Double Jump")),
    ),
    (
        _idea(
            "Cheap Shot",
            "Look over there! Then an elbow, and your lunch.",
            "Drain",
            damage=12,
            rest=1,
        ),
        _idea(
            "Card Fan",
            "A spray of cards, with something on their edges.",
            "Poison",
            A.MELEE,
            damage=11,
            rest=1,
        ),
        _idea(
            "Trapdoor", "I drop out of sight and burst up underfoot.", "Finisher", damage=18, rest=1
        ),
        _idea(
            "Smoke Step",
            "You hit smoke. I reappear above you, boot first.",
            "Counter",
            rest=2,
            up_b=True,
        ),
    ),
    ("Peach Hover", "Self Hurter"),
    figure="4373566",
)
_TINKERER = Starter(
    "Tinkerer",
    "Has a gadget for everything, and one that fights by itself.",
    "teal",
    Build(
        hp_points=14,
        bp_points=8,
        token_points=3,
        levels={A.RANGED: 7, A.DEFENSE: 6, A.ITEM_CONSTRUCTION: 6, A.REPAIR: 6}
        | {A.COMPUTER_USE: 6, A.KNOWLEDGE: 5, A.INITIATIVE: 4, A.ATHLETICS: 4},
        favored=(A.COMPUTER_USE, A.INITIATIVE, A.ITEM_CONSTRUCTION, A.KNOWLEDGE, A.REPAIR),
        specialties=(
            Specialty(A.RANGED, "Rivet Gun"),
            Specialty(A.REPAIR, "Robots"),
            Specialty(A.ITEM_CONSTRUCTION, "Bombs"),
        ),
    ),
    (
        _idea(
            "Rivet Gun", "A rattling stream of hot rivets.", "Multi-hit", A.RANGED, damage=6, rest=1
        ),
        _idea(
            "Wind-Up Bomb",
            "It waddles over, waves, and explodes.",
            "Planted bomb",
            A.RANGED,
            damage=2,
        ),
        _idea(
            "Spring Glove",
            "A boxing glove on a spring. Who knows how far?",
            "Gamble",
            A.RANGED,
            damage=15,
            rest=1,
        ),
        _idea(
            "Rotor Pack",
            "It lifts me, and then flies off to fight by itself.",
            "Summon",
            A.RANGED,
            up_b=True,
        ),
    ),
    ("Peach Hover", "Self Hurter"),
    figure="6028231",
)
_GUARDIAN = Starter(
    "Guardian",
    "Outlasts anything, and talks the party out of trouble.",
    "green",
    Build(
        hp_points=20,
        bp_points=5,
        levels={A.MELEE: 6, A.DEFENSE: 7, A.ENDURANCE: 7, A.WILL: 6, A.DIPLOMACY: 6}
        | {A.ATHLETICS: 4, A.PRESENCE: 4, A.INITIATIVE: 3, A.KNOWLEDGE: 3},
        favored=(A.ATHLETICS, A.DIPLOMACY, A.ENDURANCE, A.PRESENCE, A.WILL),
        specialties=(Specialty(A.DIPLOMACY, "Truces"), Specialty(A.WILL, "Fear")),
    ),
    (
        _idea("Shield Bash", "A short, flat shove with the shield.", "Finisher", damage=14, rest=1),
        _idea(
            "Groundbreaker",
            "Both fists into the floor, which objects.",
            "Launcher",
            damage=13,
            rest=1,
        ),
        _idea(
            "Wide Sweep", "One slow swing that scoops someone up.", "Command grab", damage=8, rest=1
        ),
        _idea(
            "Rising Tower",
            "A pillar of stone lifts me, or stands before a friend.",
            "Shield",
            up_b=True,
        ),
    ),
    ("Grab Extender",),
    figure="1185802",
)

STARTERS = {
    starter.name.lower(): starter
    for starter in (_BRAWLER, _SHARPSHOOTER, _TRICKSTER, _TINKERER, _GUARDIAN)
}


def starting_moves() -> list[MoveIdea]:
    return [idea for starter in STARTERS.values() for idea in starter.moves]


def surprise(dice: Dice) -> Starter:
    """A random legal build that spends every point and can hold its own in a fight."""
    main = _pick(ATTACKING, 1, dice)[0]
    favored = _pick(OTHERS, creation.FAVORED_PICKS, dice)
    badge_points = dice.randint(0, 5)
    bp_points = creation.BASE_TOKENS + badge_points
    build = Build(
        hp_points=creation.STAT_POINTS - bp_points - badge_points,
        bp_points=bp_points,
        token_points=badge_points,
        levels={main: dice.randint(5, 7), A.DEFENSE: dice.randint(5, 7)},
        favored=tuple(sorted(favored)),
    )
    # Favored abilities come up more often, so that the result has a theme.
    lottery = [*OTHERS, *favored * 5, *ATTACKING]
    while affordable := list(filter(_can_raise(build), lottery)):
        ability = _pick(affordable, 1, dice)[0]
        build = replace(build, levels=build.levels | {ability: build.level(ability) + 1})
    best = max(ATTACKING, key=build.level)
    moves = [
        move for starter in STARTERS.values() for move in starter.moves if move.ability is best
    ]
    colour = _pick(list(STARTERS.values()), 1, dice)[0].colour
    return Starter("Surprise", "", colour, build, tuple(_pick(moves, MOVE_SLOTS, dice)))


def _can_raise(build: Build) -> Callable[[A], bool]:
    left = build.ability_points_left
    return lambda ability: 0 < (next_level_cost(build.level(ability)) or 0) <= left


def _pick[T](options: Sequence[T], count: int, dice: Dice) -> list[T]:
    left = list(options)
    return [left.pop(dice.randint(0, len(left) - 1)) for _ in range(count)]

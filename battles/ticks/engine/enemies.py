"""The twelve enemies that every bestiary starts with, from fodder to boss. All are our own."""

from dataclasses import replace

from msgspec import structs

from characters.rules import conditions
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.delivery import Delivery
from characters.rules.effects import Effect, When, Whom
from characters.rules.health import ENEMY_ATHLETICS
from characters.rules.moves import Move
from characters.rules.recipe_book import BY_NAME, gives

from .fighters import BossPhase, Profile

MELEE, RANGED = Ability.MELEE, Ability.RANGED
# The abilities that matter most in a fight.
MAIN_ABILITIES = (MELEE, RANGED, Ability.DEFENSE, Ability.INITIATIVE, Ability.ATHLETICS)


def _move(
    name: str,
    ability: Ability,
    damage: int,
    speed: int,
    rate: int,
    *extras: Trait | Effect,
    rest: int = 0,
    tags: tuple[str, ...] = (),
) -> Move:
    traits = tuple(extra for extra in extras if isinstance(extra, Trait))
    effects = tuple(extra for extra in extras if isinstance(extra, Effect))
    bonus = Bonus(1, 1) if rate <= 1 else Bonus(1, 2)
    attack = Attack(name, ability, damage, bonus, speed, rate, traits=traits)
    return Move(replace(attack, delivery=Delivery(tags=tags, rest=rest)), effects)


def _made(name: str, recipe: str, *numbers: int, ability: Ability | None = None) -> Move:
    """`numbers` are for the recipe's first dials."""
    labels = (dial.label for dial in BY_NAME[recipe].dials)
    move = BY_NAME[recipe].made(name, dict(zip(labels, numbers, strict=False)))
    return replace(move, attack=replace(move.attack, ability=ability or move.attack.ability))


def _calls(name: str, helper: str, hp: int, attack: Move) -> Move:
    move = _made(name, "Summon", hp)
    return replace(move, effects=(replace(move.effects[0], text=helper, attack=attack.attack),))


def _inflicts(does: str, amount: int, turns: int = 0, *rolls: str) -> Effect:
    return Effect(does, amount, When.ON_HIT, Whom.TARGET, rolls, turns)


def _enemy(
    name: str, colour: str, hp: int, levels: tuple[int, ...], about: str, *moves: Move
) -> Profile:
    """`levels` follows MAIN_ABILITIES, and may leave out Athletics. A sixth is Performance."""
    by_ability = dict(zip((*MAIN_ABILITIES, Ability.PERFORMANCE), levels, strict=False))
    by_ability.setdefault(Ability.ATHLETICS, ENEMY_ATHLETICS)
    return Profile(name, hp, by_ability, colour, moves=moves, is_enemy=True, about=about)


def _boss(profile: Profile, *phases: BossPhase) -> Profile:
    return structs.replace(profile, is_boss=True, phases=phases)


_TIN_PRIVATE = _enemy(
    "Tin Private", "slate", 30, (3, 3, 3, 2),
    "Fodder. Marches until its key runs down, and the others march with it.",
    _move("Cork Gun", RANGED, 5, 5, 1),
    _made("Bugle Call", "Rally", 1, 1, 3),
)  # fmt: skip

_UNWOUND = BossPhase(
    "The Ringmaster Unwound",
    at_health=40,
    line="You have torn the coat. Very well: see what has been wearing it!",
    moves=(
        _move("Mainspring Lash", MELEE, 9, 4, 2),
        _move("Flying Cogs", RANGED, 9, 6, 0, Trait.SEVERAL_TARGETS, rest=1),
        _move("Final Bow", MELEE, 18, 7, 0, Trait.HIGH_POWER, Trait.RECOVERY, rest=1),
    ),
    figure="the-ringmaster-unwound",
    about="A boss. Springs and spite, with nothing left to hold them in.",
    brings=(_TIN_PRIVATE, _TIN_PRIVATE),
)
_AT_MIDNIGHT = BossPhase(
    "The Hour Eater at Midnight",
    hp=150,
    line="That was only the eleventh hour.",
    moves=(
        _move("Both Hands", MELEE, 11, 4, 2),
        _move("Twelfth Stroke", MELEE, 18, 8, 0, Trait.SEVERAL_TARGETS, Trait.HIGH_POWER, rest=1),
        _made("Borrowed Time", "Drain", 10, 50, ability=RANGED),
    ),
    figure="the-hour-eater-at-midnight",
    about="The last boss, at last. Every hour that it swallowed is striking at once.",
)

ENEMIES = (
    _enemy(
        "Dust Bunny", "slate", 15, (2, 1, 2, 3),
        "Fodder. Gathers in corners, and in numbers.",
        _move("Nibble", MELEE, 3, 4, 2),
        _move("Sneeze", MELEE, 2, 4, 2, _inflicts("dice", -1, 1, "melee", "ranged"), rest=2),
    ),
    _TIN_PRIVATE,
    _enemy(
        "Gloom Bat", "purple", 25, (4, 2, 4, 6, 6),
        "Fodder. Quick, thirsty, and always flutters back.",
        _move("Swoop", MELEE, 4, 3, 1, Trait.RECOVERY),
        _made("Sip", "Drain", 5, 100),
    ),
    _enemy(
        "Toffee Slug", "orange", 50, (3, 4, 2, 1),
        "A nuisance. Whatever it spits on stays there for a while.",
        _move("Sticky Spit", RANGED, 4, 6, 1, _inflicts("delay", 2)),
        _made("Toffee Hug", "Command grab", 4),
    ),
    _enemy(
        "Wick Imp", "red", 45, (2, 5, 4, 4),
        "A soldier. A candle flame with a grudge. What it touches catches fire.",
        _move("Seeking Spark", RANGED, 6, 5, 1, Trait.HOMING, tags=("energy", "fire")),
        _move(
            "Flare Up", RANGED, 5, 7, 0, Trait.SEVERAL_TARGETS, gives(conditions.BURNING),
            rest=2, tags=("fire",),
        ),
    ),
    _enemy(
        "Bucket Knight", "blue", 80, (5, 1, 5, 2),
        "A soldier. Sworn to guard a well that dried up long ago. Shots bounce off its lid.",
        _move("Mop Lance", MELEE, 9, 5, 2),
        _move("Pail Drop", MELEE, 13, 7, 1, Trait.HIGH_POWER, gives(conditions.STUNNED), rest=1),
        _made("Lid", "Reflector", 50, 1),
    ),
    _enemy(
        "Hum Moth", "pink", 60, (2, 5, 4, 5, 5, 5),
        "A soldier. Its wings hum a lullaby, and shed something worse.",
        _made("Wing Dust", "Poison", 5, 2, 3),
        _made("Lullaby", "Sleep"),
    ),
    _enemy(
        "Anvil Crab", "teal", 110, (6, 1, 4, 1),
        "An elite. Slow to arrive, hard to dent, and it does not let go.",
        _move(
            "Vice Claw", MELEE, 15, 7, 1, Trait.UNBLOCKABLE, Trait.HIGH_POWER,
            _inflicts("hold", 0), rest=1,
        ),
        _move("Shell Slam", MELEE, 8, 5, 2, Effect("damage_taken", -2)),
        _made("Hunker Down", "Shield", 15),
    ),
    _enemy(
        "Mirror Fencer", "gold", 120, (7, 3, 6, 6, 5),
        "An elite. It has practised against itself for a hundred years. Never strike its stance.",
        _move("Glint", MELEE, 6, 4, 3),
        _move("Seven Years", MELEE, 14, 6, 1, Trait.HIGH_POWER, Trait.RECOVERY, rest=1),
        _made("En Garde", "Counter"),
        _made("Your Own Face", "Copy"),
    ),
    _enemy(
        "Bramble Witch", "green", 140, (4, 7, 5, 4, 3),
        "An elite. Takes root, and then takes everything else.",
        _move(
            "Thorn Hail", RANGED, 6, 6, 1, Trait.SEVERAL_TARGETS,
            gives(conditions.POISONED, amount=2), rest=1,
        ),
        _made("Sap", "Drain", 8, 50, ability=RANGED),
        _calls("Sow", "Seedling", 15, _move("Burr", RANGED, 4, 6, 0)),
    ),
    _boss(_enemy(
        "The Ringmaster", "red", 300, (7, 7, 6, 6, 5),
        "A boss. The show goes on until he says that it stops. Hit him while the fuse burns.",
        _move("Whip Crack", MELEE, 8, 4, 2),
        _made("Human Cannonball", "Wind-up", 30, ability=RANGED),
        _move("Grand Parade", RANGED, 10, 7, 0, Trait.SEVERAL_TARGETS, Trait.RECOVERY, rest=1),
        _made("Wheel of Fortune", "Gamble"),
        _calls("Send In the Clown", "Clown", 25, _move("Custard Pie", RANGED, 6, 6, 0)),
    ), _UNWOUND),
    _boss(_enemy(
        "The Hour Eater", "purple", 500, (9, 8, 7, 5, 6),
        "The last boss. It has swallowed every clock but yours.",
        _move("Second Hand", MELEE, 9, 3, 2),
        _move("Lost Time", RANGED, 12, 6, 1, Trait.HOMING, _inflicts("delay", 3), rest=1),
        _move("Midnight", MELEE, 20, 8, 0, Trait.SEVERAL_TARGETS, Trait.HIGH_POWER, rest=2),
        _made("Stopped Clock", "Freeze", 10, 3),
        _made("Alarm", "Planted bomb", 25),
    ), _AT_MIDNIGHT),
)  # fmt: skip

# For practice only, so it is in no bestiary.
SPARRING_PARTNER = _enemy(
    "Sparring Partner", "teal", 100, (4, 1, 5, 2),
    "Stuffed with straw, and always glad of a rematch.",
    _move("Padded Jab", MELEE, 6, 5, 2),
)  # fmt: skip

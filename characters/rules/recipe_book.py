"""The recipes that every campaign has. Every figure is a house value."""

from dataclasses import replace
from typing import Any

from . import conditions, limits
from .abilities import Ability
from .attacks import NO_BONUS, Attack, Bonus, Trait
from .delivery import NOT_THROWN, PROJECTILE, Aim, Delivery, Method
from .effects import Condition, Effect, Per, When, Whom
from .moves import Move
from .provisos import Proviso
from .recipes import DAMAGE, REST, SPEED, Dial, Recipe

MELEE, RANGED = Ability.MELEE, Ability.RANGED
SELF, TARGET = Whom.SELF, Whom.TARGET
ON_USE, ON_HIT = When.ON_USE, When.ON_HIT


def attack(ability: Ability, damage: int, speed: int, rate: int, **delivery: Any) -> Attack:
    bonus = (Bonus(1, 1) if rate <= 1 else Bonus(1, 2)) if damage else NO_BONUS
    return Attack("", ability, damage, bonus, speed, rate, delivery=Delivery(**delivery))


def unrolled(aim: Aim, speed: int, rate: int, **delivery: Any) -> Attack:
    return attack(MELEE, 0, speed, rate, aim=aim, method=Method.CERTAIN, **delivery)


def gives(condition: Condition, when: When = ON_HIT, whom: Whom = TARGET, **more: Any) -> Effect:
    return Effect("give_condition", when=when, whom=whom, condition=condition, **more)


def _defence(tag: str, modifier: int) -> Attack:
    return replace(attack(MELEE, 0, 4, 2, aim=Aim.SELF, answers=tag), modifier=modifier)


def _amount(label: str, *places: int, most: int = limits.DAMAGE) -> Dial:
    return Dial(label, tuple(f"effects.{place}.amount" for place in places or (0,)), most)


def _on_faces(lowest: int, highest: int, does: str, amount: int, when: When, whom: Whom) -> Effect:
    return Effect(does, amount, when, whom, only=Proviso(lowest=lowest, highest=highest))


def _recipe(
    name: str, summary: str, hints: str, numbers: Attack, effects: list[Effect], *dials: Dial
) -> Recipe:
    move = Move(replace(numbers, name=name), tuple(effects), name)
    return Recipe(move, summary, dials, tuple(hints.split(", ")))


_TURNS = Dial("Turns", ("effects.0.turns",), limits.TURNS)
_DICE = Dial("Extra dice", ("attack.modifier",), 20, least=0)

RECIPES = (
    _recipe(
        "Speed-up",
        "Your next turns come sooner.",
        "speed, fast, agil, haste, swift, accelerat, quicken, sprint, blur",
        unrolled(Aim.SELF, 3, 3, rest=3),
        [gives(conditions.HASTED, ON_USE, SELF, amount=1, turns=3)],
        _amount("Speed faster", most=limits.SPEED),
        _TURNS,
        REST,
    ),
    _recipe(
        "Heal",
        "Mend yourself or an ally.",
        "heal, mend, cure, restore, patch, bandage, first aid, medic, snack, repair",
        unrolled(Aim.SELF_OR_ALLY, 5, 1, uses=2),
        [Effect("heal", 9, ON_USE, TARGET)],
        _amount("Healing"),
        Dial("Uses in each life", ("attack.delivery.uses",), 99),
        SPEED,
    ),
    _recipe(
        "Rally",
        "Everyone on your side rolls more dice on their next turn.",
        "cheer, inspir, encourag, allies, team, anthem, pep , morale, battle cry, buff",
        unrolled(Aim.ALL_ALLIES, 3, 3, rest=3),
        [Effect("dice", 2, ON_USE, TARGET, ("melee", "ranged"), turns=1)],
        _amount("Dice", most=20),
        _TURNS,
        REST,
    ),
    _recipe(
        "Shield",
        "Soaks up damage until it breaks.",
        "barrier, bubble, armo, protect, ward, force field, forcefield",
        unrolled(Aim.SELF_OR_ALLY, 4, 2, rest=3),
        [gives(conditions.SHIELDED, ON_USE, amount=9)],
        _amount("Damage soaked"),
        REST,
    ),
    _recipe(
        "Counter",
        "Wait for a blow, stop it, and send it back.",
        "parry, parri, ripost, retaliat, stance, strike back, hit back, hits back, blow back",
        unrolled(Aim.SELF, 4, 2, rest=4),
        [gives(conditions.COUNTERING, ON_USE, SELF, amount=100)],
        _amount("Per cent sent back"),
        REST,
    ),
    _recipe(
        "Reflector",
        "A defense that sends a shot back where it came from.",
        "reflect, deflect, mirror, bounce, cape, send back, sends back, shine",
        _defence(PROJECTILE, 1),
        [Effect("self_damage", 100, When.ON_STOP, TARGET, per=Per.SHARE)],
        _amount("Per cent sent back"),
        _DICE,
    ),
    _recipe(
        "Absorb",
        "A defense that turns an energy attack into healing.",
        "soak, magnet, bucket, energy shot, drink",
        _defence("energy", 3),
        [Effect("heal", 100, When.ON_STOP, per=Per.SHARE)],
        _amount("Per cent healed"),
        _DICE,
    ),
    _recipe(
        "Stored charge",
        "Build up charges over several turns, then fire them all.",
        "charg, store, build up, builds up, power up, gather",
        attack(RANGED, 7, 5, 2, tags=("energy",)),
        [
            Effect("damage_dealt", 12, When.WITH_ATTACK, per=Per.CHARGE),
            Effect("store_charge", 3, When.ON_COMMAND),
            Effect("spend_charges", when=ON_HIT),
            Effect("spend_charges", when=When.ON_MISS),
        ],
        DAMAGE,
        _amount("Damage for each charge"),
        _amount("Most charges", 1, most=20),
    ),
    _recipe(
        "Wind-up",
        "A huge blow that lands a little later, unless you are hit first.",
        "winds up, windup, slow, delayed, telegraph, long pause, after a moment",
        replace(attack(MELEE, 17, 6, 1, wind_up=2, rest=3), traits=(Trait.HIGH_POWER,)),
        [],
        DAMAGE,
        Dial("Ticks until it lands", ("attack.delivery.wind_up",), limits.TICKS),
    ),
    _recipe(
        "Planted bomb",
        "Stick it on someone. It goes off when you say, or by itself.",
        "bomb, sticky, mine, detonat, explo, fuse, c4, plant, grenade, goes off",
        attack(MELEE, 0, 4, 2, rest=1),
        [
            gives(conditions.RIGGED, amount=13, ticks=8),
            Effect("end_condition", when=When.ON_COMMAND, whom=TARGET, text=conditions.RIGGED.name),
        ],
        _amount("Damage"),
        Dial("Ticks on the fuse", ("effects.0.ticks",), limits.TICKS),
    ),
    _recipe(
        "Gamble",
        "Roll a die. It may be a jackpot, and it may backfire.",
        "gambl, random, luck, dice, die , chance, judge, roulette, jackpot, slot",
        attack(MELEE, 7, 5, 2),
        [
            Effect("roll_die", 10, ON_USE),
            _on_faces(1, 2, "self_damage", 6, ON_USE, SELF),
            _on_faces(6, 7, "heal", 5, ON_HIT, SELF),
            _on_faces(8, 9, "self_damage", 5, ON_HIT, TARGET),
            _on_faces(10, 10, "self_damage", 20, ON_HIT, TARGET),
        ],
        DAMAGE,
        _amount("Jackpot", 4),
        _amount("Backfire", 1),
    ),
    _recipe(
        "Multi-hit",
        "One action, and a string of small hits.",
        "flurry, barrage, rapid, multi, many, several hits, volley, drill, jabs, times",
        replace(attack(MELEE, 4, 5, 1, rest=2), bonus=Bonus(1, 3)),
        [Effect("hit_again", 2, When.WITH_ATTACK)],
        Dial("Damage of each hit", ("attack.damage",)),
        _amount("More hits", most=limits.EXTRA_HITS),
    ),
    _recipe(
        "Recoil",
        "Very strong, and it hurts you too.",
        "reckless, hurts me, hurts him, hurts her, myself, himself, herself, backlash, tackle",
        attack(MELEE, 17, 6, 1, rest=2),
        [Effect("self_damage", 4, ON_HIT)],
        DAMAGE,
        _amount("Damage to you"),
    ),
    _recipe(
        "Drain",
        "Heal by part of the damage that you deal.",
        "leech, vampir, siphon, suck, sap, life steal, lifesteal, bite",
        attack(MELEE, 7, 5, 2),
        [Effect("heal", 40, ON_HIT, per=Per.SHARE)],
        DAMAGE,
        _amount("Per cent healed"),
    ),
    _recipe(
        "Poison",
        "A hit keeps hurting for the target’s next turns.",
        "venom, toxi, acid, burn, flame, on fire, breathe fire, bleed, over time, sting, each turn",
        attack(RANGED, 5, 5, 2),
        [gives(conditions.POISONED, amount=3, turns=3)],
        DAMAGE,
        _amount("Damage each turn"),
        _TURNS,
    ),
    _recipe(
        "Sleep",
        "Sing someone to sleep. They lose a turn, unless a hit wakes them.",
        "asleep, sing , sings, singing, song, lullab, hypno, doze, drows, yawn",
        attack(Ability.PERFORMANCE, 0, 4, 1, method=Method.CONTEST, rest=3),
        [gives(conditions.ASLEEP)],
        _DICE,
        REST,
    ),
    _recipe(
        "Freeze",
        "The target loses a turn, unless it is tough enough. Fire thaws it.",
        "freez, froz, ice, icy, frost, blizzard, cold, chill, paraly, stun",
        attack(RANGED, 4, 6, 1, rest=3),
        [gives(conditions.FROZEN)],
        DAMAGE,
        Dial("Endurance target", ("effects.0.condition.needs",), 20),
        REST,
    ),
    _recipe(
        "All or nothing",
        "Huge damage. Hit or miss, you fall asleep.",
        "rest , nap, exhaust, collapse, everything, falls asleep, fall asleep, pass out",
        replace(attack(MELEE, 36, 6, 0), traits=(Trait.HIGH_POWER,)),
        [gives(conditions.ASLEEP, ON_HIT, SELF), gives(conditions.ASLEEP, When.ON_MISS, SELF)],
        DAMAGE,
        SPEED,
    ),
    _recipe(
        "Finisher",
        "More damage against someone who is badly hurt, or Stunned.",
        "finish, execut, weakened, wounded, final blow, coup, badly hurt, low health",
        attack(MELEE, 9, 6, 1, rest=2),
        [
            Effect("damage_dealt", 8, When.WITH_ATTACK, only=Proviso(TARGET, past=70)),
            Effect("damage_dealt", 8, When.WITH_ATTACK, only=Proviso(TARGET, has="Stunned")),
        ],
        DAMAGE,
        _amount("Extra damage", 0, 1),
        Dial("Badly hurt from", ("effects.0.only.past",), limits.HP),
    ),
    _recipe(
        "Launcher",
        "Sends the target flying: it must recover, or it loses time.",
        "launch, uppercut, knockback, flying, into the air, off the stage, spike, meteor, push",
        attack(MELEE, 9, 6, 1, rest=2),
        [Effect("launch", 2, ON_HIT, TARGET)],
        DAMAGE,
        _amount("Ticks lost in HP", most=limits.TICKS),
    ),
    _recipe(
        "Command grab",
        "Hurts, and holds the target as a Grab does.",
        "grab, grappl, hug , hugs, suplex, seize, chok, tongue, wrestl, hold, drag , lasso",
        attack(MELEE, 7, 6, 2, rest=2),
        [Effect("hold", when=ON_HIT, whom=TARGET)],
        DAMAGE,
        SPEED,
    ),
    _recipe(
        "Transform",
        "Turn into someone else, with other moves, and back again.",
        "turn into, turns into, morph, shape, form , become, alter ego, werewol",
        unrolled(Aim.SELF, 3, 3),
        [
            Effect("change_form", when=ON_USE, text="the Beast"),
            Effect(
                "grant_attack",
                when=When.IN_FORM,
                attack=replace(attack(MELEE, 7, 4, 2), name="Claw"),
            ),
            Effect(
                "grant_attack",
                when=When.IN_FORM,
                attack=replace(attack(MELEE, 14, 6, 1), name="Maul"),
            ),
            Effect("dice", 1, When.IN_FORM, rolls=("melee", "athletics")),
            Effect("dice", -1, When.IN_FORM, rolls=("defense",)),
        ],
        Dial("Damage of its quick attack", ("effects.1.attack.damage",)),
        Dial("Damage of its heavy attack", ("effects.2.attack.damage",)),
        _amount("Its extra dice", 3, most=20),
    ),
    _recipe(
        "Copy",
        "After a hit, you have one of the target’s moves until you lose a life.",
        "copi, mimic, inhale, swallow, steal, imitat, learn, borrow",
        attack(MELEE, 8, 5, 2),
        [Effect("copy", when=ON_HIT, whom=TARGET)],
        DAMAGE,
        SPEED,
    ),
    _recipe(
        "Summon",
        "Call a small helper to fight beside you.",
        "call, minion, helper, pet , drone, turret, conjur, companion, robot, familiar, "
        "send out, sends out, fight for, fights for",
        unrolled(Aim.SELF, 6, 1, uses=1),
        [
            Effect(
                "summon",
                12,
                ON_USE,
                text="Helper",
                attack=replace(attack(RANGED, 4, 6, 0, tags=(NOT_THROWN,)), name="Pester"),
            ),
        ],
        _amount("Its HP"),
        Dial("Its damage", ("effects.0.attack.damage",)),
    ),
)

BY_NAME = {recipe.name: recipe for recipe in RECIPES}

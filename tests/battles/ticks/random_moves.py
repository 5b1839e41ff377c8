"""Moves made of random parts. Only those that an editor would accept are kept."""

from characters.rules.abilities import ATTACKING, Ability
from characters.rules.attacks import Attack, Bonus, Trait
from characters.rules.conditions import CONDITIONS
from characters.rules.delivery import TAGS, Aim, Delivery, Method
from characters.rules.effects import KINDS, ROLLS, Condition, Effect, Per, When, Whom
from characters.rules.moves import Move
from characters.rules.provisos import Proviso

NAMES = [*(condition.name for condition in CONDITIONS), "Odd"]


def now_and_then(random, **choices):
    return {name: value for name, value in choices.items() if random.random() < 0.2}


def proviso(random):
    pick, number = random.choice, random.randint
    asks = now_and_then(
        random,
        has=pick(NAMES),
        lacks=pick(NAMES),
        past=number(1, 40),
        tag=pick(TAGS),
        margin=number(1, 2),
        lowest=number(1, 4),
    )
    return Proviso(pick(list(Whom)), **asks)


def attack(random, name):
    pick, number = random.choice, random.randint
    delivery = Delivery(
        **now_and_then(
            random,
            aim=pick(list(Aim)),
            method=pick(list(Method)),
            tags=(pick(TAGS),),
            wind_up=number(1, 6),
            answers=pick(["", *TAGS]),
            rest=number(1, 3),
            uses=number(1, 3),
            is_per_life=False,
            only=proviso(random),
        )
    )
    ability = pick(ATTACKING if delivery.method is Method.ATTACK else list(Ability))
    traits = tuple(trait for trait in Trait if random.random() < 0.15)
    figures = (pick([0, 4, 9, 20]), Bonus(), number(1, 8), number(0, 3))
    return Attack(name, ability, *figures, traits=traits, delivery=delivery)


def effect(random, depth=0, **can):
    pick, number = random.choice, random.randint
    while True:
        kind = pick(list(KINDS.values()))
        made = Effect(
            kind.key,
            pick([-3, 1, 2, 5, 30]) if kind.has_amount else 0,
            pick(list(When)),
            pick(list(Whom)),
            (pick(list(ROLLS)),) if kind.has_rolls else (),
            pick([0, 0, 1, 3]),
            attack(random, "Lent") if kind.has_attack else None,
            ticks=pick([0, number(1, 9)]),
            condition=condition(random, depth) if kind.has_condition else None,
            text=pick(NAMES) if kind.text_label else "",
            **now_and_then(random, per=pick(list(Per)), only=proviso(random)),
        )
        if not made.objection(worn=True, hits=True, **can):
            return made


def condition(random, depth):
    if depth or random.random() < 0.5:
        return random.choice(CONDITIONS)
    effects = tuple(effect(random, 1, used=False, in_condition=True) for _ in range(2))
    ends = now_and_then(random, turns=2, ends_on_hit=True, ends_at_turn=True, test=Ability.WILL)
    return Condition("Odd", effects=effects, **ends)


def random_move(random, name):
    effects = tuple(effect(random, used=True) for _ in range(random.randint(0, 3)))
    return Move(attack(random, name), effects)

"""A whole move on the scale of a plain attack: what its best turn is worth, for each tick."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from . import limits
from .appraisal import TAGGED, Scene, each_turn, likelihood, scale, sides_of, stacks, to_user
from .attacks import BASIC_ATTACKS, NORMAL_ATTACK, Attack
from .balance import STANDARD_DICE, Matchup, Turn, best_combo, expected_damage, turns_with
from .delivery import Aim, Delivery, Method
from .effects import Effect, Figure, When, Whom
from .effects.instant import ChangeDV, ChangeForm, SpendCharges, StoreCharge
from .moves import Move
from .odds import hit_chance, margin_chances, success_chances
from .options import Options

TURNS_IN_A_LIFE = 8
LIVES = 2  # in a battle, for a move whose uses do not come back
SIDE = 2  # fighters, with the user
UNDISTURBED = 0.9  # the chance of not being hit, in each tick of a wind-up
IN_TIME = 0.8  # the chance that what comes later still matters
USUAL_DV = 3  # what a turn of the Solid preset costs
PRESET_DV = range(2, 5)  # the fair range already allows for these, from Heavy to Quick


@dataclass(frozen=True)
class Rating:
    """Each figure is in points of damage a tick."""

    damage: float = 0
    effects: float = 0
    defence: float = 0
    dv: float = 0
    limits: float = 0
    turn: tuple[str, ...] = ()  # the names of its best turn's actions

    @property
    def total(self) -> float:
        return max(0, self.damage + self.effects + self.defence + self.dv + self.limits)

    @property
    def parts(self) -> dict[str, float]:
        return {
            "The turn’s damage": self.damage,
            "Effects": self.effects,
            "As a defense": self.defence,
            "DV saved or spent": self.dv,
            "Limits": self.limits,
        }


def is_plain(move: Move) -> bool:
    """Whether damage is all that there is to count."""
    delivery = move.attack.delivery
    bare = Delivery(aim=delivery.aim, tags=delivery.tags, is_per_life=delivery.is_per_life)
    return not move.effects and delivery == bare and not delivery.aim.is_friendly


def changes_form(move: Move) -> bool:
    return any(isinstance(effect.kind, ChangeForm) for effect in move.effects)


@lru_cache(maxsize=1024)
def rate(move: Move, options: Options) -> Rating:
    matchup = Matchup.standard(options)
    if move.attack.delivery.answers:
        return _as_defence(move, matchup, options)
    ratings = [*_of_turns(move, matchup, options), *_of_form(move, options)]
    return max(ratings, key=lambda rating: rating.total)


class _Use(NamedTuple):
    damage: float
    effects: list[tuple[int, float, float]]  # each one's place, chance, and worth to the user


def _margins(attack: Attack, matchup: Matchup) -> list[float]:
    """The chance that it works with each margin."""
    delivery, dice = attack.delivery, matchup.dice
    if delivery.method is Method.TEST:
        return list(map(float, success_chances(dice)[delivery.needs :]))
    if delivery.method is Method.CERTAIN or delivery.aim.is_friendly:
        return [1.0]
    against = matchup.dv if attack.is_attack else STANDARD_DICE
    return list(map(float, margin_chances(dice, against, needs_a_success=matchup.needs_a_success)))


def _with_attack(move: Move, figure: Figure, scene: Scene) -> float:
    return sum(
        effect.amount * scale(effect, scene) * likelihood(effect.only, scene)
        for effect in move.effects
        if effect.when is When.WITH_ATTACK and effect.figure is figure
    )


@lru_cache(maxsize=256)
def _use(move: Move, matchup: Matchup, charges: int = 0) -> _Use:
    attack, delivery = move.attack, move.attack.delivery
    margins = _margins(attack, matchup)
    works = sum(margins)
    given = [chance / works for chance in margins] if works else []
    scene = Scene(0, given, charges, sides_of(move.effects), attack)
    dealt, hits = sum(p * attack.damage_at(margin).total for margin, p in enumerate(given)), 1.0
    if attack.damage:
        dealt = max(0, dealt + _with_attack(move, Figure.DAMAGE_DEALT, scene))
        hits += min(_with_attack(move, Figure.EXTRA_HITS, scene), limits.EXTRA_HITS)
    scene = scene._replace(damage=dealt)
    lands = UNDISTURBED**delivery.wind_up
    is_friendly = delivery.aim.is_friendly
    targets = SIDE if delivery.aim is Aim.ALL_ALLIES else 1
    likely = {
        When.ON_USE: 1.0,
        When.LATER: IN_TIME,
        When.ON_HIT: lands * works,
        When.ON_MISS: lands * (1 - works),
    }
    effects = []
    for place, effect in enumerate(move.effects):
        chance = likely.get(effect.when, 0) * likelihood(effect.only, scene)
        worth = to_user(effect, scene, on_an_ally=is_friendly)
        worth *= targets if effect.whom is Whom.TARGET else 1
        times = round(hits) if effect.when is When.ON_HIT else 1
        effects += [(place, chance, worth)] * times
    return _Use(lands * works * dealt * hits * (-targets if is_friendly else 1), effects)


def _sum(move: Move, uses: list[_Use]) -> tuple[float, float]:
    """Their damage, and their effects."""
    worth, absent = 0.0, dict.fromkeys(range(len(move.effects)), 1.0)
    for place, chance, each in (effect for use in uses for effect in use.effects):
        worth += absent[place] * chance * each
        if not stacks(move.effects[place]):
            absent[place] *= 1 - chance
    return sum(use.damage for use in uses), worth


def _of_turns(move: Move, matchup: Matchup, options: Options) -> Iterator[Rating]:
    attack, delivery = move.attack, move.attack.delivery
    allowed = 1 if delivery.rest else delivery.uses or limits.RATE + 1
    has_second = any(effect.when is When.ON_COMMAND for effect in move.effects)
    passive = _passive(move.effects)
    # With an identity, so that it is never taken for a basic attack.
    own = replace(attack, identity="measured")
    for turn in turns_with(own, matchup):
        count = turn.attacks.count(own)
        # With four moves, a fighter does not fall back on basic attacks while one of them rests.
        if count > allowed and not attack.is_attack:
            continue
        for with_second in (False, True) if has_second else (False,):
            rating = _of_turn(move, turn, with_second=with_second)
            rating = _rationed(rating, _share(attack, count), options)
            effects = rating.effects + passive / turn.combo.speed
            yield replace(rating, effects=effects, turn=_named(rating.turn, attack.name, allowed))


def _named(turn: tuple[str, ...], name: str, allowed: int) -> tuple[str, ...]:
    return tuple(
        "another move as good" if each == name and turn[:place].count(name) >= allowed else each
        for place, each in enumerate(turn)
    )


def _of_turn(move: Move, turn: Turn, *, with_second: bool) -> Rating:
    """The move's second action comes first: in a turn of its own, if this one has no room."""
    attack, ticks, dv_cost = move.attack, turn.combo.speed, turn.dv_cost
    names = [each.name for each in turn.attacks]
    second = [e for e in move.effects if with_second and e.when is When.ON_COMMAND]
    if second:
        names.insert(0, "its second action")
        if turn.combo.room:
            dv_cost += 1
        else:
            ticks += attack.speed
    stored = sum(isinstance(effect.kind, StoreCharge) for effect in second)
    uses: list[_Use] = []
    others = 0.0
    for each, dice in zip(turn.attacks, _dice(turn), strict=True):
        matchup = replace(turn.matchup, dice=dice)
        if each in BASIC_ATTACKS:
            others += float(expected_damage(each, matchup))
        else:
            is_spent = uses and any(isinstance(e.kind, SpendCharges) for e in move.effects)
            uses.append(_use(move, matchup, 0 if is_spent else stored + _gathered(move)))
    damage, effects = _sum(move, uses)
    is_friendly = attack.delivery.aim.is_friendly
    effects += sum(likelihood(e.only) * to_user(e, on_an_ally=is_friendly) for e in second)
    usual_dv = USUAL_DV
    if attack.is_attack:
        usual_dv = min(PRESET_DV, key=lambda dv: abs(dv - attack.rate - 1))
    dv = (usual_dv - dv_cost) * ChangeDV.worth
    return Rating((damage + others) / ticks, effects / ticks, dv=dv / ticks, turn=tuple(names))


def _passive(effects: Sequence[Effect]) -> float:
    """An attack that is always granted is rated as a move, by `_of_form`."""
    return each_turn([effect for effect in effects if effect.figure is not Figure.ATTACKS])


def _dice(turn: Turn) -> Iterator[int]:
    made = 0
    for attack in turn.attacks:
        yield max(0, turn.matchup.dice + attack.modifier - (made if attack.is_attack else 0))
        made += attack.is_attack


def _gathered(move: Move) -> int:
    """Charges that cost no action of their own are taken to be half full."""
    stores = (e for e in move.effects if isinstance(e.kind, StoreCharge))
    return max(((e.amount + 1) // 2 for e in stores if e.when is not When.ON_COMMAND), default=0)


def _share(attack: Attack, in_a_turn: int = 1) -> float:
    """Of the uses that such turns would make of it, those that its limits allow."""
    delivery = attack.delivery
    turns = TURNS_IN_A_LIFE * (1 if delivery.is_per_life else LIVES)
    supply = delivery.uses / in_a_turn / turns if delivery.uses else 1
    rested = 1 / (delivery.rest + 1) / in_a_turn if delivery.rest else 1
    return min(rested, supply, likelihood(delivery.only))


def _rationed(rating: Rating, share: float, options: Options) -> Rating:
    """The other turns go to a middling move. Limits excuse a strong move, but mend no weak one."""
    excess = max(0, rating.total - (options.fair_low + options.fair_high) / 2)
    return replace(rating, limits=-excess * (1 - share))


def _of_form(move: Move, options: Options) -> Iterator[Rating]:
    """A second form is as good as the best of its attacks. So is a move that grants them."""
    is_form = changes_form(move)
    standing = [replace(e, when=When.ALWAYS) for e in move.effects if e.when is When.IN_FORM]
    standing = standing if is_form else []
    standing += [
        effect for effect in move.effects if effect.when is When.ALWAYS or effect.when.is_reaction
    ]
    granted = [e.attack for e in standing if e.attack and e.figure is Figure.ATTACKS]
    passive = _passive(standing)
    for attack in granted or ([NORMAL_ATTACK] if is_form else []):
        rating = rate(Move(attack), options)
        yield replace(rating, effects=rating.effects + passive / attack.speed)


def _as_defence(move: Move, matchup: Matchup, options: Options) -> Rating:
    """Its user makes Normal Attacks, and meets the first of each turn of a foe's Solid preset."""
    shot, attack = options.presets["solid_ranged"], move.attack
    guarded = replace(matchup, dv=max(0, matchup.dv + attack.modifier))
    saved = float(expected_damage(shot, matchup) - expected_damage(shot, guarded))
    stops = 1 - float(hit_chance(guarded.dice, guarded.dv, needs_a_success=guarded.needs_a_success))
    scene = Scene(shot.damage, sides=sides_of(move.effects))
    likely = {When.ON_USE: 1.0, When.ON_STOP: stops}

    def worth(effect: Effect) -> float:
        return likely.get(effect.when, 0) * likelihood(effect.only, scene) * to_user(effect, scene)

    often = min(TAGGED, _share(attack)) / shot.speed
    turn = best_combo(NORMAL_ATTACK, matchup)
    return Rating(
        float(turn.per_tick),
        _passive(move.effects) / turn.combo.speed,
        (saved + sum(map(worth, move.effects))) * often,
        -ChangeDV.worth * often,
        turn=tuple(each.name for each in turn.attacks),
    )

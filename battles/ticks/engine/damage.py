"""What a hit is worth, and what it leads to. The odds and the roll both come from here."""

from collections import Counter
from enum import Enum, auto

from characters.rules import limits
from characters.rules.attacks import Attack, Trait
from characters.rules.effects import Figure, Occasion, When, adjusted, changes
from characters.rules.health import Mode, is_star_finish, makes_any_hit_high_power, recovery_target
from characters.rules.moves import Move
from characters.rules.tally import Part, Tally

from .fighters import Fighter
from .state import PLAIN_SHOCK, State


class Fate(Enum):
    STANDS = auto()
    MUST_RECOVER = auto()
    STAR_FINISH = auto()
    KNOCKED_OUT = auto()


def damage(
    state: State, attacker: Fighter, target: Fighter, move: Move, margin: int, charge: int = 0
) -> Tally:
    """Before any shield."""
    attack = move.attack
    dealt = attack.damage_at(margin).plus("charged", charge)
    own = [(move.name, effect) for effect in move.effects if effect.when is When.WITH_ATTACK]
    dealing, taking = attacker.effects, target.effects
    if own or dealing or taking:
        occasion = Occasion((), attack, margin)
        if any(effect.is_situational for _, effect in (*own, *dealing, *taking)):
            occasion = occasion._replace(bearer=attacker.plight, other=target.plight)
        dealt = adjusted(dealt, Figure.DAMAGE_DEALT, own, occasion)
    if dealt.total <= 0:
        return Tally.of("Damage", 0)
    shocked = dealt.total * state.shock // PLAIN_SHOCK
    dealt = dealt.plus(f"from Shock {state.shock_label}", shocked - dealt.total)
    if dealing or taking:
        dealt = adjusted(dealt, Figure.DAMAGE_DEALT, dealing, occasion)
        occasion = occasion._replace(bearer=occasion.other, other=occasion.bearer)
        dealt = adjusted(dealt, Figure.DAMAGE_TAKEN, taking, occasion)
    return dealt.plus("as a hit deals at least 1", max(0, 1 - dealt.total))


def shields(state: State, fighter: Fighter) -> list[Part]:
    """What each can still soak."""
    if state.is_sudden_death:
        return []
    left: Counter[str] = Counter()
    for shield in fighter.changes_to(Figure.SOAK):
        left[shield.source] += shield.amount
    for soaked in fighter.soaked:
        left[soaked.source] -= soaked.amount
    return [Part(source, amount) for source, amount in left.items() if amount > 0]


def shielded(dealt: Tally, shields: list[Part]) -> Tally:
    for shield in shields:
        dealt = dealt.plus(shield.source, -min(shield.amount, dealt.total))
    return dealt


def extra_hits(attacker: Fighter, move: Move) -> int:
    own = [(move.name, effect) for effect in move.effects if effect.when is When.WITH_ATTACK]
    if not (effects := own + attacker.effects) or not move.attack.damage:
        return 0
    found = changes(Figure.EXTRA_HITS, effects, Occasion(bearer=attacker.plight))
    return min(sum(amount for _, _, amount in found), limits.EXTRA_HITS)


def danger_line(state: State, fighter: Fighter) -> int:
    """The damage from which a hit can cost a life."""
    return fighter.max_hp if state.mode is Mode.HP else max(1, fighter.threshold)


def fate(state: State, target: Fighter, attack: Attack, dealt: int, margin: int, dv: int) -> Fate:
    """What a hit will do to a target that has not yet taken it."""
    total = target.damage + dealt
    if state.mode is Mode.HP:
        return Fate.KNOCKED_OUT if total >= target.max_hp else Fate.STANDS
    threshold = target.threshold
    if dealt and is_star_finish(total, threshold, dv, margin):
        return Fate.STAR_FINISH
    is_reeling = dealt and makes_any_hit_high_power(total, threshold)
    is_high_power = Trait.HIGH_POWER in attack.traits or is_reeling
    return Fate.MUST_RECOVER if is_high_power and recovery_target(total, threshold) else Fate.STANDS

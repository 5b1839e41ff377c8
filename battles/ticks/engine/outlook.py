"""The odds that one viewer may see: exact, or a range where an enemy has not been scanned."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from battles.log.lines import Viewer
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack
from characters.rules.delivery import Method
from characters.rules.effects import When, Whom
from characters.rules.effects.instant import Launch
from characters.rules.health import Mode
from characters.rules.moves import Move
from characters.rules.odds import hit_chance, success_chance

from . import odds, pools
from .arsenal import as_opposed
from .damage import extra_hits
from .fighters import Fighter
from .knowledge import PLAUSIBLE_ATTACK_DICE, PLAUSIBLE_DV, is_stranger, known_by, stranger
from .odds import Exposed, Odds
from .shapes import shape_of
from .state import State

Span = tuple[Fraction, Fraction]


class Prospect(NamedTuple):
    """Each figure is from low to high, or None if it turns on a secret."""

    hit: Span
    damage: Span | None
    falls: Odds | None

    @classmethod
    def exact(cls, chances: Odds) -> Prospect:
        return cls((chances.hit, chances.hit), (chances.damage, chances.damage), chances)

    @classmethod
    def between(cls, ends: list[Odds], *, knows_damage: bool = True) -> Prospect:
        damage = _span(end.damage for end in ends) if knows_damage else None
        return cls(_span(end.hit for end in ends), damage, None)


class Outlook:
    """The rolls that one fighter could make next."""

    def __init__(self, state: State, viewer: Viewer, fighter: Fighter) -> None:
        self.state = known_by(state, viewer, own=fighter.id)
        self.fighter, self.shape = fighter, shape_of(state, fighter)
        self._guesses: dict[int, list[tuple[Fighter, Exposed]]] = {}  # by target

    def attack(
        self, target_id: int, move: Move, key: str, dice: int, charge: int = 0
    ) -> Prospect | None:
        def against(target: Fighter, exposed: Exposed) -> Odds:
            shape, attack = exposed.shape, move.attack
            guard = odds.defence_dice(self.state, self.fighter, target, shape, attack, key)
            return odds.strike(self.shape, exposed, move, dice, guard, charge)

        if move.attack.delivery.wind_up:
            return None
        target = self.state.fighters[target_id]
        return self._so_far_as_sure(self._of_own(target, against), self.fighter, target, move)

    def counter(self, move: Move, dice: int) -> Prospect | None:
        """The one who is countered always defends at its best."""

        def against(actor: Fighter, exposed: Exposed) -> Odds:
            way = pools.best_way(self.state, actor, move.attack)
            guard = pools.defence(self.state, actor, way, move.attack).size
            return odds.strike(self.shape, exposed, move, dice, guard)

        assert self.state.attempt
        if not (actor := self.state.fighters.get(self.state.attempt.fighter)):
            return None
        return self._so_far_as_sure(self._of_own(actor, against), self.fighter, actor, move)

    def defence(self, dice: int) -> Prospect | None:
        """Of the declared attack, if it is met with so many dice."""
        attacker, pools_it_may_have = self._attacker()
        declared, exposed = self.state.attack, Exposed.of(self.state, self.fighter)
        assert declared
        shape, move = shape_of(self.state, attacker), declared.move
        ends = [
            odds.strike(shape, exposed, move, theirs, dice, declared.charge)
            for theirs in pools_it_may_have
        ]
        is_guess = is_stranger(attacker)
        found = Prospect.between(ends, knows_damage=False) if is_guess else Prospect.exact(ends[0])
        used = tuple(effect for effect in move.effects if effect.when is not When.ON_USE)
        return self._so_far_as_sure(found, attacker, self.fighter, Move(move.attack, used))

    def riposte(self, move: Move, dice: int) -> Prospect | None:
        """Of an opposed attack landing on the attacker."""
        attacker, pools_it_may_have = self._attacker()
        exposed, move = Exposed.of(self.state, attacker), as_opposed(self.state, move)
        ends = [
            odds.strike(self.shape, exposed, move, dice, theirs, wins_ties=False)
            for theirs in pools_it_may_have
        ]
        found = Prospect.between(ends) if is_stranger(attacker) else Prospect.exact(ends[0])
        return self._so_far_as_sure(found, self.fighter, attacker, move)

    def success(self, target_id: int, attack: Attack, dice: int) -> Span | None:
        """Of a test or a contest."""
        delivery, target = attack.delivery, self.state.fighters[target_id]
        if delivery.method is Method.TEST:
            return _span([success_chance(dice, delivery.needs)])
        if delivery.method is not Method.CONTEST or delivery.aim.is_friendly or is_stranger(target):
            return None
        return _span([hit_chance(dice, pools.skill(self.state, target, delivery.against).size)])

    @property
    def is_guesswork(self) -> bool:
        return is_stranger(self._attacker()[0])

    def _so_far_as_sure(
        self, found: Prospect, attacker: Fighter, target: Fighter, move: Move
    ) -> Prospect | None:
        """No figure is shown that some other part of the move, or a reaction, could falsify."""
        first = [effect for effect in move.effects if effect.when is When.ON_USE]
        if target.borne(When.ATTACKED) or target.borne(When.BEFORE_HIT):
            return None
        if any(effect.whom is Whom.TARGET for effect in first):
            return None
        is_tangled = (
            first
            or extra_hits(attacker, move)
            or any(effect.only.past for _, effect in target.effects)
            or (is_stranger(target) and any(effect.only.past for effect in move.effects))
            or (is_stranger(target) and any(effect.only.past for _, effect in attacker.effects))
        )
        if is_tangled:
            return Prospect(found.hit, None, None)
        is_launch = any(isinstance(effect.kind, Launch) for effect in move.effects)
        return (
            found._replace(falls=None) if is_launch and self.state.mode is Mode.PERCENT else found
        )

    def escape(self, dice: int) -> Span:
        holder = self.state.holder_of(self.fighter)
        assert holder
        if is_stranger(holder):
            return _span(hit_chance(dice, theirs) for theirs in PLAUSIBLE_ATTACK_DICE)
        return _span([hit_chance(dice, pools.skill(self.state, holder, Ability.MELEE).size)])

    def _of_own(self, target: Fighter, against: Callable[[Fighter, Exposed], Odds]) -> Prospect:
        if target.id not in self._guesses:
            guesses = (replace(target, profile=stranger(dv), damage=0) for dv in PLAUSIBLE_DV)
            self._guesses[target.id] = [
                (guess, Exposed.of(self.state, guess))
                for guess in (guesses if is_stranger(target) else [target])
            ]
        ends = [against(*guess) for guess in self._guesses[target.id]]
        return Prospect.between(ends) if is_stranger(target) else Prospect.exact(ends[0])

    def _attacker(self) -> tuple[Fighter, tuple[int, ...]]:
        declared = self.state.attack
        assert declared
        attacker = self.state.fighters[declared.attacker]
        return attacker, PLAUSIBLE_ATTACK_DICE if is_stranger(attacker) else (declared.pool.size,)


def _span(figures: Iterable[Fraction]) -> Span:
    ordered = sorted(figures)
    return ordered[0], ordered[-1]

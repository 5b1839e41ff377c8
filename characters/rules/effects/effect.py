"""One effect, as it is stored; a condition, which bundles some; and what several add up to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from operator import attrgetter

from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.attacks import Attack
from characters.rules.delivery import Aim, Delivery, Method
from characters.rules.provisos import NO_PROVISO, Plight, Proviso, Whom
from characters.rules.tally import Tally
from characters.rules.words import counted, folded, listed

from .base import KINDS, WOUND, EffectKind, Figure, Instant, Lasting, Occasion, Per, When

TURNS_THAT_COUNT = 5  # of a long effect, towards its worth
ANY_OCCASION = Occasion()
# What the computer expects an amount to be multiplied by.
_USUAL = {Per.FLAT: 1, Per.SHARE: 0.1, Per.CHARGE: 1, Per.MARGIN: 1.5, Per.WOUNDS: 4}
_DAMAGE = (Figure.DAMAGE_DEALT, Figure.DAMAGE_TAKEN)
_OF_AN_ATTACK = (Figure.DAMAGE_DEALT, Figure.EXTRA_HITS)
_AIMED = (When.ON_USE, When.ON_HIT, When.LATER)
_WHEN_ATTACKED = (When.ATTACKED, When.BEFORE_HIT, When.AFTER_HIT, When.ON_STOP)


def _sentence(opening: str, outcome: str) -> str:
    words = f"{opening}, {outcome}" if opening else outcome
    return f"{words[0].upper()}{words[1:]}."


@dataclass(frozen=True)
class Effect:
    does: str  # the key of its kind
    amount: int = 0
    when: When = When.ALWAYS
    whom: Whom = Whom.SELF
    rolls: tuple[str, ...] = ()
    turns: int = 0  # the affected fighter's own turns; 0 is at once, or for as long as it is worn
    attack: Attack | None = None
    per: Per = Per.FLAT
    only: Proviso = NO_PROVISO
    ticks: int = 0  # until it happens, if that is later; or else until its condition ends
    condition: Condition | None = None
    text: str = ""

    def __post_init__(self) -> None:
        if self.does not in KINDS:
            raise ValueError(f"There is no effect called {self.does!r}")

    def __str__(self) -> str:
        meaning = f" ({self.given.name}: {self.given.meaning})" if self.condition else ""
        return self.gist + meaning

    @property
    def gist(self) -> str:
        """Its sentence, without what its condition means."""
        return _sentence(self.opening, self.outcome)

    @property
    def opening(self) -> str:
        """When it happens, and on what terms."""
        when = self.when.clause
        if self.when is When.LATER:
            when = f"{counted(self.ticks, 'tick')} {when}"
        return ", ".join(filter(None, [when, f"if {self.only}" if self.only else ""]))

    @property
    def outcome(self) -> str:
        duration = f" for {counted(self.turns, 'turn')}" if self.turns else ""
        words = self.kind.words(self)
        if self.whom is Whom.TARGET and self.when in _WHEN_ATTACKED:
            words = words.replace("the target", "the attacker", 1)
        elif self.whom is Whom.TARGET and self.when in (When.TURN_START, When.ENDS):
            words = words.replace("the target", "the condition’s giver", 1)
        return f"{words}{self.per.clause}{duration}"

    @property
    def kind(self) -> EffectKind:
        return KINDS[self.does]

    @property
    def is_instant(self) -> bool:
        return isinstance(self.kind, Instant)

    @property
    def heals(self) -> bool:
        return isinstance(self.kind, Instant) and self.kind.heals

    @property
    def slows(self) -> bool:
        return isinstance(self.kind, Instant) and self.kind.slows

    @property
    def figure(self) -> Figure | None:
        return self.kind.figure if isinstance(self.kind, Lasting) else None

    @property
    def is_situational(self) -> bool:
        return self.per is not Per.FLAT or self.only != NO_PROVISO

    @property
    def heeds_own_damage(self) -> bool:
        return self.per is Per.WOUNDS or (self.only.about is Whom.SELF and bool(self.only.past))

    @property
    def given(self) -> Condition:
        assert self.condition
        return self.condition.at_strength(self.amount)

    @property
    def lasts_ticks(self) -> int:
        return 0 if self.when is When.LATER else self.ticks

    @property
    def usual_amount(self) -> float:
        return self.amount * _USUAL[self.per]

    @property
    def worth(self) -> float:
        """To whoever it happens to, in points of damage."""
        turns = 1 if self.is_instant else min(self.turns or 1, TURNS_THAT_COUNT)
        return self.kind.value(self) * turns

    def get_default_target(self, delivery: Delivery | None) -> Whom:
        """Return whom it acts on, unless chosen. `delivery` is None if nothing is aimed.

        A move that is no attack acts on whoever it is aimed at. An attack hinders its target and
        helps its user, who also pays any cost on use.
        """
        kind = self.kind
        if not delivery or delivery.answers or kind.is_personal or self.when not in _AIMED:
            return kind.usual_whom
        if delivery.aim is Aim.SELF:
            return Whom.SELF
        is_attack = delivery.method is Method.ATTACK and not delivery.aim.is_friendly
        if not is_attack or kind.usual_whom is Whom.TARGET:
            return Whom.TARGET
        return Whom.TARGET if self.worth < 0 and self.when is not When.ON_USE else Whom.SELF

    def on(self, occasion: Occasion) -> Effect | None:
        """With a plain amount and no proviso, or None if it does not apply."""
        only = self.only
        if not self.is_situational:
            return self
        attack = occasion.attack
        applies = (
            only.is_met_by(occasion.bearer if only.about is Whom.SELF else occasion.other)
            and (not only.tag or (attack is not None and attack.has_tag(only.tag)))
            and occasion.margin >= only.margin
            and only.shows(occasion.face)
        )
        amount = self._amount_on(occasion)
        if not applies or (self.amount and not amount):
            return None
        return replace(self, amount=amount, per=Per.FLAT, only=NO_PROVISO)

    def _amount_on(self, occasion: Occasion) -> int:
        bearer = occasion.bearer or Plight()
        amount = {
            Per.FLAT: self.amount,
            Per.SHARE: self.amount * occasion.damage // 100,
            Per.CHARGE: self.amount * bearer.charges,
            Per.MARGIN: self.amount * occasion.margin,
            Per.WOUNDS: self.amount * (bearer.damage // WOUND),
        }[self.per]
        return max(-limits.DAMAGE, min(amount, limits.DAMAGE))

    def borne_by(self, plight: Plight) -> Effect | None:
        """With all that turns on its bearer settled, and the rest left for an attack."""
        effect = self
        if self.only.about is Whom.SELF and self.only.asks_about_a_fighter:
            if not self.only.is_met_by(plight):
                return None
            effect = replace(effect, only=self.only.about_the_attack)
        if self.per in (Per.CHARGE, Per.WOUNDS):
            effect = replace(effect, amount=self._amount_on(Occasion(bearer=plight)), per=Per.FLAT)
        return effect

    def objection(
        self, *, worn: bool, used: bool, hits: bool, in_condition: bool = False
    ) -> str | None:
        """Why this could never work on something that can be worn, be used, or hit."""
        when, only, kind = self.when, self.only, self.kind
        always, standing = when is When.ALWAYS, when.is_standing
        needs_use = when in (When.ON_USE, When.LATER, When.ON_COMMAND, When.ON_STOP)
        needs_hit = when in (When.ON_HIT, When.ON_MISS, When.WITH_ATTACK)
        is_at_once = self.is_instant and not kind.has_condition
        looks_at_attack = only.asks_about_the_attack or only.about is Whom.TARGET
        for is_wrong, why in [
            (always and not worn, "An item works when it is used or when it hits, not always."),
            (needs_use and in_condition, "A condition is never used: it is only borne."),
            (needs_use and not used, "A badge is never used: it is only worn."),
            (needs_hit and not hits, "This has no attack, so it never hits."),
            (when is When.WITH_ATTACK and not used, "This has no attack of its own."),
            (
                (when.is_reaction or when in (When.IN_FORM, When.ON_COMMAND)) and not worn,
                "An item works only when it is used, or when it hits.",
            ),
            (when is When.ENDS and not in_condition, "Only a condition can end."),
            (
                standing and self.is_instant and not used,
                f"This happens once, so pick a moment, such as “{When.TURN_START.label}”.",
            ),
            (standing and self.is_instant, "This happens once: on use, or on a hit."),
            (standing and self.whom is Whom.TARGET, "An effect that is always on has no target."),
            (standing and self.turns, "An effect that is always on has no duration."),
            (is_at_once and self.turns, "This happens at once, so it has no duration."),
            (not (standing or self.is_instant or self.turns), "Say how many turns this lasts."),
            (when is When.LATER and not self.ticks, "Say how many ticks later."),
            (
                when is When.WITH_ATTACK and self.figure not in _OF_AN_ATTACK,
                "Only damage dealt and more hits can be for one attack.",
            ),
            (
                standing and (looks_at_attack or self.per is Per.MARGIN)
                and self.figure not in _DAMAGE,
                "While it is in force, only damage can turn on the attack or the target.",
            ),
            (
                self.per is Per.SHARE and not kind.takes_a_share,
                "Only healing and direct damage can be a share of the damage.",
            ),
        ]:  # fmt: skip
            if is_wrong:
                return why
        return kind.objection(self)


@dataclass(frozen=True)
class Condition:
    """A move or a battle holds a copy, so a later change to the campaign's leaves it as it was."""

    name: str
    icon: str = "star"
    effects: tuple[Effect, ...] = ()
    turns: int = 0  # unless whoever gives it says otherwise; 0 lasts until something ends it
    ends_on_hit: bool = False
    ends_on_tag: str = ""  # a hit with this tag
    ends_at_turn: bool = False  # as the bearer's next turn starts
    test: Ability | None = None  # rolled as each of the bearer's turns starts
    needs: int = 1

    @property
    def meaning(self) -> str:
        """To its bearer."""
        ends = [
            (self.ends_on_hit, "A hit ends it."),
            (self.ends_on_tag, f"A hit tagged {self.ends_on_tag} ends it."),
            (self.ends_at_turn, "It ends when your turn starts."),
            (
                self.test,
                f"Pass {self.test and self.test.label} at target {self.needs}, "
                "as your turn starts, to end it.",
            ),
        ]
        said = [*self._sentences(), *(words for applies, words in ends if applies)]
        return " ".join(said) or "The GM says what it does."

    def _sentences(self) -> Iterator[str]:
        """Neighbours that open alike share a sentence."""
        for opening, group in groupby(self.effects, attrgetter("opening")):
            effects = list(group)
            if opening and not any(effect.condition for effect in effects):
                yield _sentence(opening, listed([effect.outcome for effect in effects]))
            else:
                yield from map(str, effects)

    @property
    def is_brief(self) -> bool:
        """A turn or a hit ends it, or else one of its own effects does."""
        own = (e for e in self.effects if e.does == "end_condition" and e.whom is Whom.SELF)
        ends_itself = any(folded(effect.text) == folded(self.name) for effect in own)
        return self.ends_at_turn or self.ends_on_hit or ends_itself

    @property
    def depth(self) -> int:
        return 1 + max((e.condition.depth for e in self.effects if e.condition), default=0)

    def at_strength(self, strength: int) -> Condition:
        """Its strength is the first amount in it."""
        for place, effect in enumerate(self.effects if strength else ()):
            if effect.amount:
                changed = replace(effect, amount=strength if effect.amount > 0 else -strength)
                effects = (*self.effects[:place], changed, *self.effects[place + 1 :])
                return replace(self, effects=effects)
        return self

    def objection(self) -> str | None:
        if self.depth > limits.CONDITION_DEPTH:
            return "A condition can give another, but that one cannot give a third."
        can = {"worn": True, "used": False, "hits": True, "in_condition": True}
        return next(filter(None, (effect.objection(**can) for effect in self.effects)), None)

    def worth(self, turns: int = 0) -> float:
        """To its bearer, in points of damage."""
        length = min(turns or self.turns or 3, TURNS_THAT_COUNT)
        if self.is_brief or self.test:
            length = 1
        total = 0.0
        for effect in self.effects:
            worth = effect.worth if effect.whom is Whom.SELF else -effect.worth
            if effect.when in (When.ALWAYS, When.TURN_START):
                worth *= length
            elif effect.when is not When.ENDS:
                worth /= 2  # what sets it off may never come
            if effect.slows and (self.ends_on_hit or self.test):
                worth /= 2
            total += worth
        return total


# An effect in force, with the name of the badge, item or move that it comes from.
Sourced = tuple[str, Effect]


def changes(
    figure: Figure, effects: Iterable[Sourced], occasion: Occasion = ANY_OCCASION
) -> Iterator[tuple[str, Effect, int]]:
    """Each effect that changes a figure: its source, itself, and by how much."""
    for source, stated in effects:
        kind = stated.kind
        if not isinstance(kind, Lasting) or kind.figure is not figure:
            continue
        if (effect := stated.on(occasion)) and (amount := kind.change(effect, occasion)):
            yield source, effect, amount


def adjusted[T: Tally](
    tally: T, figure: Figure, effects: Iterable[Sourced], occasion: Occasion = ANY_OCCASION
) -> T:
    for source, _, amount in changes(figure, effects, occasion):
        tally = tally.plus(source, amount)
    return tally

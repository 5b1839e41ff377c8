"""A fighter: the numbers that it came in with, and what has happened to it since."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from battles.log.lines import Audience
from characters.rules.abilities import FIRST_LEVEL, Ability, Specialty
from characters.rules.attacks import Attack
from characters.rules.defence import defence_pool
from characters.rules.dice import Pool
from characters.rules.effects import Condition, Effect, Figure, Sourced, When, changes
from characters.rules.gear import Design
from characters.rules.health import health_threshold
from characters.rules.moves import Move, Standing
from characters.rules.provisos import Plight
from characters.rules.tally import Part
from characters.rules.words import folded
from characters.rules.wounds import Health

QUESTERS, ENEMIES = "Questers", "Enemies"


def _is_borne(effect: Effect, *, is_badge: bool) -> bool:
    """A badge hits and misses whenever its wearer does."""
    when = effect.when
    if when in (When.ON_HIT, When.ON_MISS):
        return is_badge
    return when.is_reaction or when in (When.ALWAYS, When.IN_FORM)


def _max_hp(hp: int, effects: list[Sourced]) -> int:
    return max(1, hp + sum(amount for _, _, amount in changes(Figure.MAX_HP, effects)))


class BossPhase(Struct, frozen=True, omit_defaults=True):
    """What a boss becomes. With neither a portrait nor a figure, it looks as it did."""

    name: str
    # The per cent of its health that is left when this begins. 0 waits for a knock-out.
    at_health: Annotated[int, Meta(ge=0, lt=100)] = 0
    hp: int = 0  # after a knock-out; 0 is as much as before
    line: str = ""
    moves: tuple[Move, ...] = ()
    portrait_url: str = ""
    figure: str = ""
    about: str = ""
    brings: tuple[Profile, ...] = ()

    @property
    def begins(self) -> str:
        if self.at_health:
            return f"Begins with {self.at_health}% of its health left."
        return f"Begins on a knock-out, with {self.hp or 'full'} HP."


class Profile(Struct, frozen=True, omit_defaults=True, dict=True):
    """Copied from a sheet or the bestiary, so that later edits leave a battle as it was."""

    name: str
    hp: int
    levels: dict[Ability, int] = {}
    colour: str = "slate"
    portrait_url: str = ""
    specialties: tuple[Specialty, ...] = ()
    moves: tuple[Move, ...] = ()
    badges: tuple[Design, ...] = ()
    weapons: tuple[Design, ...] = ()
    weapon: str = ""  # the one equipped on the sheet
    quester_id: int | None = None
    is_enemy: bool = False
    about: str = ""  # what a scan tells
    unapproved: dict[str, Standing] = {}  # in practice, by the identity of each such move
    form_portrait_url: str = ""
    figure: str = ""  # the code of its drawing
    is_boss: bool = False
    phases: tuple[BossPhase, ...] = ()  # still to come, and so the GM's secret

    def __hash__(self) -> int:
        return hash((self.name, self.hp))

    @cached_property
    def borne(self) -> dict[When, list[Sourced]]:
        """What its badges and moves do without being used. Every roll asks, so it is kept."""
        approved = [move for move in self.moves if not self.caveat(move.attack)]
        found: dict[When, list[Sourced]] = {when: [] for when in When}
        bearers: list[Design | Move] = [*self.badges, *approved]
        for bearer in bearers:
            for effect in bearer.effects:
                if _is_borne(effect, is_badge=isinstance(bearer, Design)):
                    found[effect.when].append((bearer.name, effect))
        return found

    @cached_property
    def effects(self) -> list[Sourced]:
        return self.borne[When.ALWAYS]

    @cached_property
    def is_steady(self) -> bool:
        """Whether those are the same, however the fighter stands."""
        return not any(effect.is_situational for _, effect in self.effects)

    @cached_property
    def max_hp(self) -> int:
        return _max_hp(self.hp, self.effects)

    def in_next_phase(self) -> Profile:
        phase = self.phases[0]
        return replace(
            self,
            name=phase.name,
            hp=self.hp if phase.at_health else phase.hp or self.hp,
            moves=phase.moves,
            portrait_url=phase.portrait_url or ("" if phase.figure else self.portrait_url),
            figure=phase.figure or self.figure,
            about=phase.about or self.about,
            phases=self.phases[1:],
        )

    def caveat(self, attack: Attack) -> Standing | None:
        """Why this attack could not be used in a real battle."""
        return self.unapproved.get(attack.identity)

    def level(self, ability: Ability) -> int:
        return self.levels.get(ability, FIRST_LEVEL)

    def specialties_in(self, ability: Ability) -> list[str]:
        return [specialty.name for specialty in self.specialties if specialty.ability is ability]


class Way(StrEnum):
    """How a fighter defends."""

    ASK = "ask"
    BEST = "best"
    DODGE = "dodge"
    BLOCK = "block"
    OPPOSE = "oppose"


class Timed(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """An effect or a condition that runs out, or with neither, a mark in the GM's words."""

    source: str
    turns: int  # 0 lasts until it is taken away
    effect: Effect | None = None
    is_new: bool = False  # gained in the fighter's own turn, which does not count
    condition: Condition | None = None
    until: int = 0  # the tick on which it ends, if it ends on one
    giver: int | None = None

    @property
    def harm(self) -> float:
        """To its bearer, in points of damage."""
        if self.condition:
            return max(0.0, -self.condition.worth(self.turns))
        return max(0.0, -self.effect.worth) if self.effect else 0.0

    def effects(self, when: When) -> list[Sourced]:
        if self.condition:
            return [(self.source, e) for e in self.condition.effects if e.when is when]
        return [(self.source, self.effect)] if self.effect and when is When.ALWAYS else []


class Fighter(Struct, omit_defaults=True):
    """Every field is immutable, so a shallow copy is safe to change."""

    id: int
    name: str
    profile: Profile
    side: str
    lives: int
    damage: int = 0
    initiative: int | None = None
    tick: int = 0
    place: int = 0  # on a shared tick, the lower place goes first
    dv_lost: int = 0
    dv_changes: tuple[Part, ...] = ()  # the part of that which its own actions did not cost
    is_away: bool = False  # lost a life, and returns on its next tick
    is_hidden: bool = False
    was_seen: bool = True
    scanned_by: tuple[str, ...] = ()
    weapon: str = ""
    standing: Way = Way.ASK
    charge: int = 0
    holding: int | None = None
    hold_is_new: bool = False
    timed: tuple[Timed, ...] = ()
    must_rest: bool = False
    was_slowed: bool = False  # and so cannot be again until it chooses a turn
    may_counter: bool = False
    turn_style: int = 0
    defence_style: int = 0
    extra_dice: int = 0  # on its next roll
    entered: tuple[int, ...] = ()  # faces from a real table, for its next roll
    last_combo: tuple[str, ...] = ()
    last_target: int | None = None
    charges: int = 0  # stored by moves, unlike a Smash's `charge`
    form: str = ""  # its second form's name, while it is in it
    copied: Move | None = None
    owner: int | None = None  # of a summon
    soaked: tuple[Part, ...] = ()  # by each shield so far
    resting: tuple[Part, ...] = ()  # for each move, the turns that must still end
    used: tuple[str, ...] = ()  # a name for each use of a move that has few in a life
    used_for_good: tuple[str, ...] = ()  # and in a battle
    lives_gained: int = 0
    came_with: Health | None = None  # its health on the mission, if that is kept
    given_name: str = ""  # by the GM
    figure: str = ""  # the drawing that its old name gave it
    brought_by: int | None = None  # a boss, as it changed phase
    is_hazard: bool = False  # it stands in for one while that fires, and is never stored
    join_index: int = 0  # `State.join_count` as it joined. An enemy's id has no order

    @property
    def is_present(self) -> bool:
        return self.lives > 0 and not self.is_away

    @property
    def can_be_targeted(self) -> bool:
        return self.is_present and not self.is_hidden and not self.is_hazard

    @property
    def known_to(self) -> Audience:
        """Who may see its numbers."""
        if self.is_hidden:
            return ()
        return (self.side, *self.scanned_by) if self.profile.is_enemy else None

    @property
    def portrait_url(self) -> str:
        return (self.form and self.profile.form_portrait_url) or self.profile.portrait_url

    @property
    def equipped(self) -> Design | None:
        return next((w for w in self.profile.weapons if w.name == self.weapon), None)

    @property
    def spare_weapons(self) -> list[str]:
        return [weapon.name for weapon in self.profile.weapons if weapon.name != self.weapon]

    @property
    def _is_as_it_came(self) -> bool:
        return not (self.weapon or self.timed or self.form) and self.profile.is_steady

    @property
    def plight(self) -> Plight:
        return Plight(self.damage, [folded(timed.source) for timed in self.timed], self.charges)

    def worn(self, when: When) -> list[Sourced]:
        """From its badges, moves and weapon."""
        found = list(self.profile.borne[when])
        if self.weapon and (weapon := self.equipped):
            own = (e for e in weapon.effects if e.when is when and _is_borne(e, is_badge=False))
            found += [(weapon.name, effect) for effect in own]
        return found

    def borne(self, when: When) -> list[Sourced]:
        """From those, and from its conditions."""
        found = self.worn(when)
        for timed in self.timed:
            found += timed.effects(when)
        return found

    @property
    def effects(self) -> list[Sourced]:
        """What is in force now."""
        if self._is_as_it_came:
            return self.profile.effects
        found = self.borne(When.ALWAYS) + (self.borne(When.IN_FORM) if self.form else [])
        if not any(effect.is_situational for _, effect in found):
            return found
        plight = self.plight
        return [(source, now) for source, e in found if (now := e.borne_by(plight))]

    def changes_to(self, figure: Figure) -> list[Part]:
        if not (effects := self.effects):
            return []
        return [Part(source, amount) for source, _, amount in changes(figure, effects)]

    @property
    def is_helpless(self) -> bool:
        return bool(self.changes_to(Figure.HELPLESS))

    @property
    def max_hp(self) -> int:
        return (
            self.profile.max_hp if self._is_as_it_came else _max_hp(self.profile.hp, self.effects)
        )

    @property
    def hp(self) -> int:
        return max(0, self.max_hp - self.damage)

    @property
    def threshold(self) -> int:
        return health_threshold(self.max_hp)

    @property
    def dv(self) -> Pool:
        if helpless := self.changes_to(Figure.HELPLESS):
            return Pool.of(helpless[0].source, 0)
        defense = Pool.of("Defense", self.profile.level(Ability.DEFENSE))
        actions = self.dv_lost + sum(change.amount for change in self.dv_changes)
        return Pool((*defence_pool(defense, actions).parts, *self.dv_changes))

    def change_dv(self, why: str, dice: int) -> None:
        if dice:
            self.dv_lost -= dice
            self.dv_changes += (Part(why, dice),)


def sort_by_joining(fighters: Iterable[Fighter]) -> list[Fighter]:
    """A fighter that was stored with no `join_index` has a sequential id."""
    return sorted(fighters, key=lambda fighter: (fighter.join_index, fighter.id))

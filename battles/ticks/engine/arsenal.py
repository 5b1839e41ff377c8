"""What a fighter can attack with or use, and what stands in the way of each."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from characters.rules.abilities import Ability
from characters.rules.actions import EQUIP_WEAPON, GRAB, THROW, USE_ITEM, Action
from characters.rules.attacks import NO_BONUS, NORMAL_ATTACK, SMASH_ATTACK, Attack, Trait
from characters.rules.delivery import Aim
from characters.rules.effects import Effect, Figure, Instant, When, Whom, changes
from characters.rules.effects.instant import ChangeForm, EndCondition, StoreCharge
from characters.rules.gear import Design
from characters.rules.moves import Move
from characters.rules.words import folded

from .fighters import Fighter
from .rations import limits_bar
from .state import Carried, State

# The keys by which a command names what it uses.
NORMAL, SMASH, WEAPON = "normal", "smash", "weapon"
GRAB_KEY, THROW_KEY = "grab", "throw"
ITEM = "item:"  # and then the item's id
DROP = "drop:"  # and then the id of one that the stage dropped
SECOND = "second:"  # and then the key of the move whose second action it is

_BASICS = {NORMAL: Move(NORMAL_ATTACK), SMASH: Move(SMASH_ATTACK)}
_GRAB = Move(Attack(GRAB.name, Ability.MELEE, 0, NO_BONUS, GRAB.speed, GRAB.rate))


@dataclass(frozen=True)
class Usable:
    """An attack, or an item that is none."""

    key: str
    action: Action
    attack: Attack | None
    effects: tuple[Effect, ...]
    uses: int | None = None  # for an item

    @property
    def name(self) -> str:
        return self.action.name

    @property
    def aim(self) -> Aim:
        if self.attack:
            return self.attack.delivery.aim
        return Aim.FOE if any(effect.whom is Whom.TARGET for effect in self.effects) else Aim.SELF

    @property
    def sets_off(self) -> str:
        """The condition that this second action ends, on all that its user gave it to."""
        ends = (e for e in self.effects if isinstance(e.kind, EndCondition))
        named = (effect.text for effect in ends if effect.whom is Whom.TARGET)
        return next(named, "") if self.key.startswith(SECOND) else ""

    @property
    def needs_target(self) -> bool:
        """Whether its user picks one."""
        return self.aim.is_picked and not self.sets_off

    @property
    def is_attack(self) -> bool:
        """Whether it is rolled against a defense."""
        return bool(self.attack and self.attack.is_attack and not self.aim.is_friendly)

    @property
    def takes_several(self) -> bool:
        return (
            bool(self.attack and Trait.SEVERAL_TARGETS in self.attack.traits) and self.needs_target
        )

    @property
    def is_dropped(self) -> bool:
        return self.key.startswith(DROP)

    @property
    def is_healing_item(self) -> bool:
        return self.uses is not None and any(effect.heals for effect in self.effects)


def moves(fighter: Fighter) -> dict[str, Move]:
    """All but items, the Grab and the Throw."""
    own = fighter.profile.moves
    if fighter.form:
        own = tuple(m for m in own if any(isinstance(e.kind, ChangeForm) for e in m.effects))
    found = _BASICS | {f"move:{move.name}": move for move in own}
    if (weapon := fighter.equipped) and weapon.attack:
        found[WEAPON] = Move(weapon.attack, weapon.effects)
    for _, effect, _ in changes(Figure.ATTACKS, fighter.effects):
        assert effect.attack
        found[f"granted:{effect.attack.name}"] = Move(effect.attack)
    if fighter.copied:
        found[f"copied:{fighter.copied.name}"] = fighter.copied
    return found


def attacks(fighter: Fighter, foe: Fighter | None = None) -> dict[str, Move]:
    """Those that can oppose or counter now."""
    return {
        key: move
        for key, move in moves(fighter).items()
        if _can_answer_at_once(move.attack) and not limits_bar(fighter, move.attack, foe)
    }


def _can_answer_at_once(attack: Attack) -> bool:
    delivery = attack.delivery
    return attack.is_attack and delivery.aim is Aim.FOE and not delivery.wind_up


def guards(fighter: Fighter, against: Attack, foe: Fighter | None = None) -> dict[str, Move]:
    """Moves that are a defense against this attack."""
    return {
        key: move
        for key, move in moves(fighter).items()
        if (tag := move.attack.delivery.answers)
        and against.has_tag(tag)
        and not limits_bar(fighter, move.attack, foe)
    }


def as_opposed(state: State, move: Move) -> Move:
    if (percent := state.options.opposed_percent) == 100 or not move.attack.damage:
        return move
    damage = max(1, move.attack.damage * percent // 100)
    return replace(move, attack=replace(move.attack, damage=damage))


def recovery_moves(fighter: Fighter) -> dict[str, Move]:
    return {k: move for k, move in moves(fighter).items() if move.is_recovery}


def arsenal(state: State, fighter: Fighter, items: Mapping[int, Carried]) -> dict[str, Usable]:
    """What it can spend an action on."""
    found = []
    for key, move in (
        moves(fighter) | {GRAB_KEY: _GRAB, THROW_KEY: _throw(state, fighter)}
    ).items():
        if not move.attack.delivery.answers:
            found.append(Usable(key, move.attack.action, move.attack, move.effects))
        if move.effects and (second := _second_action(key, move)):
            found.append(second)
    found += [_item(f"{ITEM}{id_}", item.design, item.uses) for id_, item in items.items()]
    for dropped in state.drops:
        if dropped.holder in (None, fighter.id):
            found.append(_item(f"{DROP}{dropped.id}", dropped.design, dropped.uses))
    return {usable.key: usable for usable in found}


def _item(key: str, design: Design, uses: int) -> Usable:
    attack = design.attack
    action = attack.action if attack else Action(design.name, USE_ITEM.speed, USE_ITEM.rate)
    return Usable(key, action, attack, design.effects, uses)


def _second_action(key: str, move: Move) -> Usable | None:
    due = [replace(e, when=When.ON_USE) for e in move.effects if e.when is When.ON_COMMAND]
    if not due:
        return None
    verb = due[0].kind.action if isinstance(due[0].kind, Instant) else "Use"
    action = Action(f"{verb} {move.name}", move.attack.speed, move.attack.rate, once_a_turn=True)
    return Usable(SECOND + key, action, None, tuple(due))


def _throw(state: State, fighter: Fighter) -> Move:
    figures = state.options.throw
    is_held = fighter.holding is not None
    attack = Attack(
        THROW.name,
        Ability.MELEE,
        figures.held_damage if is_held else figures.damage,
        figures.bonus,
        THROW.speed,
        THROW.rate,
        modifier=0 if is_held else -figures.unheld_penalty,
        traits=(Trait.HIGH_POWER,),
    )
    return Move(attack)


def objection(state: State, fighter: Fighter, action: Action, *, key: str = "") -> str | None:
    """Why an action cannot come next in this turn, or None if it can."""
    assert state.turn
    if holder := state.holder_of(fighter):
        return f"{holder.name} is holding {fighter.name}: escape, or be Inactive."
    is_equip = action is EQUIP_WEAPON
    if (state.turn.has_equipped and key != WEAPON) or (is_equip and state.turn.combo.actions):
        return "Equip Weapon opens a turn, and only that weapon’s attack can follow it."
    return state.turn.combo.objection_to(action)


def objection_to_using(state: State, fighter: Fighter, usable: Usable) -> str | None:
    assert state.turn
    if usable.uses is not None and usable.uses <= 0:
        return f"{fighter.name} has no {usable.name} left."
    if usable.is_healing_item:
        if state.turn.has_healed:
            return "Only one healing item is allowed in a turn."
        only_heals_self = all(e.heals and e.whom is Whom.SELF for e in usable.effects)
        if only_heals_self and not usable.attack and not fighter.damage:
            return f"{fighter.name} is unhurt."
        if state.is_sudden_death and not usable.attack:
            return "Nothing heals in sudden death."
    if usable.attack and (why := limits_bar(fighter, usable.attack)):
        return why
    if why := _nobody_for(state, fighter, usable):
        return why
    if usable.key == GRAB_KEY and fighter.holding is not None:
        return f"{fighter.name} is already holding someone."
    return objection(state, fighter, usable.action, key=usable.key)


def _nobody_for(state: State, fighter: Fighter, usable: Usable) -> str | None:
    if usable.sets_off and not bearers(state, fighter, usable.sets_off):
        return f"Nobody is {usable.sets_off}."
    if usable.aim is Aim.ALLY and not state.allies_of(fighter):
        return "No ally is on the stage."
    if usable.aim in (Aim.RANDOM_FOE, Aim.EVERYONE_ELSE) and not state.opponents_of(fighter):
        return "Nobody to attack, for now."
    if _only_heals(usable) and not any(f.damage for f in (fighter, *state.allies_of(fighter))):
        return "Nobody on your side is hurt."
    stores = [e for e in usable.effects if isinstance(e.kind, StoreCharge)]
    if usable.key.startswith(SECOND) and stores and fighter.charges >= stores[0].amount:
        return f"{fighter.name} is fully charged."
    return None


def _only_heals(usable: Usable) -> bool:
    effects = usable.effects
    return (
        usable.aim.is_friendly
        and bool(effects)
        and all(effect.heals and effect.when is When.ON_USE for effect in effects)
    )


def bearers(state: State, giver: Fighter, condition: str) -> list[Fighter]:
    def has_it(fighter: Fighter) -> bool:
        theirs = (timed for timed in fighter.timed if timed.giver == giver.id)
        return any(folded(timed.source) == folded(condition) for timed in theirs)

    return [fighter for fighter in state.order if fighter.can_be_targeted and has_it(fighter)]

"""What an action would do, before anyone commits to it. It asks the rules, and rolls nothing."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from characters.rules.words import listed, percent, signed

from . import attacks, cards, hazards, pokemon, pushes, routes, targets
from .actions import Action, Charge, Move, PickUp, Throw, UsePower, describe
from .dungeoneers import Fighter
from .gravity import Fall, fall_from, resting_places
from .land import land_of
from .odds import Blow, Odds, blow, odds
from .powers import Power
from .routes import Path
from .squares import Heading, Square
from .state import State
from .steps import FULL_PUSH, Lean


@dataclass
class Preview:
    facts: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    workings: list[str] = field(default_factory=list)
    path: Path = ()
    area: list[Square] = field(default_factory=list)
    pushes: list[Path] = field(default_factory=list)
    falls: list[Fall] = field(default_factory=list)
    # What is still the attacker's to choose.
    headings: list[Heading] = field(default_factory=list)
    longest_push: int = 0
    ends: list[Square] = field(default_factory=list)


def preview(
    action: Action, aim: Square | None, end: Square | None = None, lean: Lean = FULL_PUSH
) -> Preview:
    state, me, seen = action.state, action.fighter, Preview()
    aim = aim or me.at
    match action:
        case Move():
            _travel(seen, state, me, action.paths()[aim], provokes=action.provokes)
        case Charge():
            seen.ends = [path[-1] for path in action.paths(aim)]
            _travel(seen, state, me, action.path(aim, end), provokes=True)
            for target in targets.affected(state, me, me.sheet.basic, aim):
                _attack(seen, action, me.sheet.basic, target, seen.path[-1], lean)
        case UsePower(power=power):
            _power(seen, action, power, aim, lean)
        case Throw():
            _provoking(seen, state, me, (me.at,))
            seen.area = pokemon.danger_zone(state, aim)
            near = [fighter.name for fighter in state.on_stage if fighter.square in seen.area]
            seen.facts.append(
                f"A d4 picks the Pokémon. It could hit: {listed(near or ['nobody'])}."
            )
        case PickUp():
            seen.facts += of_loot(state, aim)
        case _:
            seen.facts.append(action.note)
    _hanging(seen, state, me, seen.path[-1] if seen.path else me.at)
    return seen


def of_ending(state: State, fighter: Fighter) -> Preview:
    seen = Preview()
    _hanging(seen, state, fighter, fighter.at)
    _squatting(seen, state, fighter.at)
    return seen


def of_loot(state: State, square: Square) -> list[str]:
    here = (loot.item for loot in state.loot if loot.square == square)
    return [text for item in here for text in (f"{item}.", cards.ITEMS[item])]


def _hanging(seen: Preview, state: State, me: Fighter, square: Square) -> None:
    if fall := fall_from(state.land, square):
        seen.falls.append(fall)
        text = f"If the turn ends on {square}: {_fate(state, me, fall)}."
        (seen.facts if _is_harmless(state, me, fall) else seen.warnings).append(text)
    if (rest := state.land.landing(square)) and (terrain := state.scenery.terrain):
        later = fall_from(land_of(state.stage, state.scenery.cleared), rest)
        if later and later.damage:
            where = f"to {later.end}" if later.end else "into the pit"
            seen.warnings.append(
                f"{terrain} ends with this round: a fall from {rest} {where}, "
                f"for {later.damage} damage."
            )


def _squatting(seen: Preview, state: State, square: Square) -> None:
    if square in state.stage.respawns:
        seen.warnings.append(f"{square} is a respawn platform: anyone who spawns there kills you.")


def _is_harmless(state: State, faller: Fighter, fall: Fall) -> bool:
    return not (fall.damage or fall.end in state.land.lava or fall.end in state.taken(faller))


def _fate(state: State, faller: Fighter, fall: Fall) -> str:
    if not fall.end:
        return f"a fall into the pit, for {fall.damage} damage"
    if _is_harmless(state, faller, fall):
        return f"a harmless drop to {fall.end}"
    text = f"a drop to {fall.end}"
    if fall.damage:
        text = f"a fall to {fall.end}, for {fall.damage} damage and prone"
    ends = resting_places(state, fall.end, faller)
    if fall.end not in ends:
        text += f"; {fall.end} is taken by {state.occupant(fall.end)}"
        if fall.damage:
            text += ", who would take the same"
        respawns = state.stage.respawns
        named = [f"{end} (a respawn platform)" if end in respawns else str(end) for end in ends]
        text += f", so {faller} would end up on {' or '.join(named)}"
    return text + _lava(state, ends)


def _lava(state: State, ends: list[Square]) -> str:
    """Being forced into it does not burn at once."""
    if state.land.lava.isdisjoint(ends):
        return ""
    where = "in the lava" if state.land.lava.issuperset(ends) else "perhaps in the lava"
    return (
        f", {where}, which deals {hazards.LAVA_DAMAGE} fire damage to whoever starts a turn in it"
    )


def _travel(seen: Preview, state: State, me: Fighter, path: Path, *, provokes: bool) -> None:
    land, seen.path = state.land, path
    seen.facts.append(f"{' → '.join(map(str, path))}.")
    if provokes:
        _provoking(seen, state, me, path[:-1])
    if not land.lava.isdisjoint(path[1:]) and not state.has_happened(hazards.LAVA, me):
        seen.warnings.append(f"The lava deals {hazards.LAVA_DAMAGE} fire damage.")
    if not (land.whirlwind.isdisjoint(path[1:]) or land.whirlwind.issuperset(path)):
        seen.warnings.append("The whirlwind attacks whoever enters it.")
    if not routes.auras(state, me).isdisjoint(path[1:]):
        seen.warnings.append("The way leads into the Hammer’s aura.")
    _squatting(seen, state, path[-1])


def _provoking(seen: Preview, state: State, me: Fighter, squares: Path) -> None:
    """Each enemy swings once, at the first of these squares that is beside it."""
    met: dict[int, str] = {}
    for square in squares:
        for enemy in attacks.provoked(state, me, square):
            basic, there = enemy.sheet.basic, replace(me, square=square)
            chances = odds(state, basic, there, enemy, enemy.at) if basic.defence else None
            met.setdefault(enemy.id, f"{enemy} ({_to_hit(chances)})")
    if met:
        seen.warnings.append(f"Provokes an opportunity attack from {listed(met.values())}.")


def _to_hit(chances: Odds | None) -> str:
    return f"{percent(chances.chance) if chances else 'certain'} to hit"


def _power(seen: Preview, action: Action, power: Power, aim: Square, lean: Lean) -> None:
    state, me = action.state, action.fighter
    found = targets.affected(state, me, power, aim)
    if power.provokes:
        _provoking(seen, state, me, (me.at,))
    if power.is_burst:
        seen.area = targets.burst(state, aim, power.burst)
    if power.is_helpful:
        seen.facts.append(f"{describe(action)} For {listed(map(str, found))}.")
        return
    for target in found:
        _attack(seen, action, power, target, aim if power.is_burst else me.at, lean)
    if friends := [target.name for target in found if target.team == me.team]:
        seen.warnings.append(f"It also catches {listed(friends)}, of your own team.")


def _attack(
    seen: Preview, action: Action, power: Power, target: Fighter, origin: Square, lean: Lean
) -> None:
    state, me, is_charge = action.state, action.fighter, isinstance(action, Charge)
    chances = odds(state, power, target, me, origin, is_charge=is_charge) if power.defence else None
    parts = blow(power, target, me, origin, bool(chances and chances.has_advantage))
    text = f"{target}: {_to_hit(chances)}"
    if power.damage:
        least, most = (max(0, amount - target.resist) for amount in (parts.least, parts.most))
        text += f", {least if least == most else f'{least}–{most}'} damage"
        text += f" ({signed(parts.from_above)} from above)" if parts.from_above else ""
    seen.facts.append(f"{text}.")
    if chances:
        seen.workings.append(f"{target}: d20, {chances.bonus.why}, against {chances.defence.why}.")
    _pushes(seen, action, power, target, origin, parts, lean)


def _pushes(
    seen: Preview,
    action: Action,
    power: Power,
    target: Fighter,
    origin: Square,
    parts: Blow,
    lean: Lean,
) -> None:
    """One line for each state of health that the hit could leave the target in."""
    state, me, land = action.state, action.fighter, action.state.land
    outcomes: dict[str, tuple[int, str, int]] = {}
    for rolled in range(parts.least, parts.most + 1):
        dealt = max(0, rolled - target.resist)
        hp = target.hp - max(0, dealt - target.temp_hp)
        if hp > -target.sheet.bloodied:
            extra = pushes.escalation(state, me, power, target, hp) if dealt else 0
            label = (
                "dying" if hp <= 0 else "bloodied" if hp <= target.sheet.bloodied else "unbloodied"
            )
            outcomes[label] = (hp, *pushes.force(power, extra))
    told: dict[str, list[str]] = {}
    for label, (hp, verb, full) in outcomes.items():
        if not full or target.is_anchored:
            continue
        ways = pushes.headings(land, origin, target.at, verb)
        if any(pushes.path_of(state, target, origin, verb, way, full)[1:] for way in ways):
            seen.longest_push = max(seen.longest_push, full)
        if len(ways) > 1:
            seen.headings = list(dict.fromkeys([*seen.headings, *ways]))
        ways = pushes.leaning(land, origin, target.at, verb, lean)
        length = attacks.within_limit(full, lean)
        paths = [pushes.path_of(state, target, origin, verb, way, length) for way in ways]
        ends = [_push_end(seen, action, power, target, hp, path) for path in paths if len(path) > 1]
        stays = f"no room to be {verb}" if length else f"not {verb}"
        text = f"{verb} to {', or at random to '.join(ends)}" if ends else stays
        told.setdefault(text, []).append(label)
    for text, labels in told.items():
        when = "On a hit" if len(labels) == len(outcomes) else f"If left {' or '.join(labels)}"
        seen.facts.append(f"{when}: {text}.")


def _push_end(
    seen: Preview, action: Action, power: Power, target: Fighter, hp: int, path: Path
) -> str:
    state, land = action.state, action.state.land
    if seen.path:  # a charger will have left its square by then
        charger = replace(action.fighter, square=seen.path[-1])
        state = replace(state, fighters=state.fighters | {charger.id: charger})
    seen.pushes.append(path)
    edge, fall = pushes.brink(land, path), fall_from(land, path[-1])
    text = str(path[-1])
    text += f", then {_fate(state, target, fall)}" if fall else _lava(state, [path[-1]])
    seen.falls += [fall] if fall else []
    if (
        edge is None
        or hp <= 0
        or not target.is_conscious
        or pushes.wields_bat(action.fighter, power)
    ):
        return text
    is_sure = pushes.is_sure_to_catch(land, target, hp, path[edge + 1])
    return f"{text} (it can {'always hang' if is_sure else 'save to hang'} on at {path[edge]})"

"""Who is in the battle, and how it opens."""

from collections import Counter
from collections.abc import Mapping

from battles.log.lines import Detail, LineKind
from characters.rules import limits
from characters.rules.abilities import Ability
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from characters.rules.ticks import arrival_tick, opening_order, opening_ticks
from characters.rules.words import counted, listed
from characters.rules.wounds import Health

from . import commands, names, pools
from .fighters import Fighter, Way
from .knockouts import leave_stage
from .play import Play
from .state import Phase, State

type RollOffs = tuple[tuple[int, int], ...]  # a fighter's id and a face, for each die


def join(play: Play, command: commands.Join) -> None:
    state = play.state
    if len(state.fighters) + len(command.entrants) > limits.FIGHTERS:
        raise Refusal(f"A battle holds at most {limits.FIGHTERS} fighters.")
    kinds = Counter((entrant.profile.name, entrant.is_hidden) for entrant in command.entrants)
    for entrant in command.entrants:
        profile = entrant.profile
        seated = {fighter.profile.quester_id for fighter in state.fighters.values()}
        if profile.quester_id and profile.quester_id in seated:
            raise Refusal(f"{profile.name} is already in this battle.")
        fighter = play.create_fighter(profile, entrant.side, entrant.lives)
        fighter.is_hidden, fighter.was_seen = entrant.is_hidden, not entrant.is_hidden
        fighter.weapon = profile.weapon
        names.name(state, fighter, is_one_of_many=kinds[profile.name, entrant.is_hidden] > 1)
        fighter.standing = Way.BEST if profile.is_enemy else Way.ASK
        _carry_over(state, fighter, entrant.damage)
        _bring_health(state, fighter, command.health)
        state.fighters[fighter.id] = fighter
        hurt = f", with {fighter.damage} damage carried over" if fighter.damage else ""
        play.say(LineKind.ARRIVAL, f"{fighter.name} joins the battle{hurt}.", fighter)
        if state.phase is Phase.INITIATIVE and profile.is_enemy:
            _roll(play, fighter)
        elif state.phase in (Phase.RUNNING, Phase.OVER):
            play.put(fighter, arrival_tick(state.now, state.opening_best, _roll(play, fighter)))


def _carry_over(state: State, fighter: Fighter, damage: int) -> None:
    """Nobody starts a battle knocked out."""
    fighter.damage = min(damage, fighter.max_hp - 1) if state.mode is Mode.HP else damage


def _bring_health(state: State, fighter: Fighter, health: Mapping[int, Health]) -> bool:
    """Whether it comes in the worse for the mission."""
    if not (brought := health.get(fighter.profile.quester_id or 0)):
        return False
    fighter.came_with, fighter.lives = brought, brought.lives_in_battle
    _carry_over(state, fighter, brought.damage)
    return brought != Health()


def remove(play: Play, command: commands.Remove) -> None:
    state, fighter = play.state, play[command.fighter]
    play.say(LineKind.GM, f"The GM removes {fighter.name}.", fighter)
    leave_stage(play, fighter)
    del state.fighters[fighter.id]
    state.drops = tuple(dropped for dropped in state.drops if dropped.holder != fighter.id)
    if fighter.profile.is_enemy and fighter.was_seen:
        state.spent_names += (fighter.name,)


def configure(play: Play, command: commands.Configure) -> None:
    state = play.state
    if command.mode is not state.mode:
        if state.phase is not Phase.LOBBY:
            raise Refusal("HP or Health % is chosen before Initiative.")
        state.mode = command.mode
        for fighter in state.fighters.values():
            _carry_over(state, fighter, fighter.damage)
        play.say(LineKind.GM, f"This is now a battle of {command.mode.label}.")
    if command.shock != state.shock:
        state.shock = command.shock
        play.say(LineKind.GM, f"The GM sets Shock to {state.shock_label}.")


def refresh(play: Play, command: commands.Refresh) -> None:
    state = play.state
    if command.options and command.options != state.options:
        state.options = command.options
        play.say(LineKind.GM, "The campaign’s options now apply as they stand today.")
    for fighter in state.fighters.values():
        profile = command.profiles.get(fighter.id, fighter.profile)
        if profile != fighter.profile:
            has_rearmed = profile.weapon != fighter.profile.weapon and state.phase is Phase.LOBBY
            fighter.profile = profile
            if has_rearmed or (fighter.weapon and not fighter.equipped):
                fighter.weapon = profile.weapon
            play.say(LineKind.GM, f"{fighter.name}’s numbers are brought up to date.", fighter)


def call_initiative(play: Play, command: commands.CallInitiative) -> None:
    if play.state.phase is not Phase.LOBBY:
        raise Refusal("Initiative has already been called.")
    if len(play.state.living_sides) < 2:
        raise Refusal("A battle needs two sides. Add enemies, or put Questers on different sides.")
    refresh(play, command)
    names.start_afresh(play.state)
    play.state.phase = Phase.INITIATIVE
    play.say(LineKind.TURN, "Roll Initiative!")
    for fighter in play.state.fighters.values():
        if _bring_health(play.state, fighter, command.health):
            lives = counted(fighter.lives, "life", "lives")
            text = f"{fighter.name} comes in with {fighter.damage} damage and {lives}."
            play.say(LineKind.NOTE, text, fighter)
    for fighter in play.state.order:
        if fighter.profile.is_enemy:
            _roll(play, fighter)


def roll_initiative(play: Play, command: commands.RollInitiative) -> None:
    fighter = play[command.fighter]
    if fighter.initiative is not None:
        raise Refusal(f"{fighter.name} has already rolled Initiative.")
    if play.state.phase is not Phase.INITIATIVE:
        raise Refusal("The GM has not called for Initiative.")
    _roll(play, fighter, command.specialty)


def roll_for_all(play: Play, command: commands.Command) -> None:
    if play.state.phase is not Phase.INITIATIVE:
        raise Refusal("Nobody is waiting to roll Initiative.")
    for fighter in play.state.order:
        if fighter.initiative is None:
            _roll(play, fighter)


def _roll(play: Play, fighter: Fighter, specialty: str = "") -> int:
    pool = pools.skill(play.state, fighter, Ability.INITIATIVE, specialty)
    fighter.initiative, roll = play.roll(fighter, pool)
    play.say(LineKind.ROLL, f"{fighter.name} rolls Initiative.", fighter, details=[roll])
    return fighter.initiative


def open_battle(play: Play) -> None:
    state = play.state
    rolls = {fighter.id: fighter.initiative or 0 for fighter in state.order}
    levels = {id_: play[id_].profile.level(Ability.INITIATIVE) for id_ in rolls}
    order = opening_order(rolls, levels, play.dice)
    # The track counts from the best roll in view. A hidden fighter that beat it is first on tick 0.
    visible = {id_: roll for id_, roll in rolls.items() if not play[id_].is_hidden}
    best = max((visible or rolls).values(), default=0)
    ticks = opening_ticks({id_: min(roll, best) for id_, roll in rolls.items()})
    for fighter_id in order.fighters:
        play.put(play[fighter_id], ticks[fighter_id])
    public = _filter_roll_offs(order.roll_offs, {id_: (rolls[id_], levels[id_]) for id_ in visible})
    _log_roll_offs(play, public)
    if public != order.roll_offs:
        _log_roll_offs(play, order.roll_offs)  # names a hidden fighter, so it is secret
    state.phase, state.opening_best = Phase.RUNNING, best


def _filter_roll_offs(roll_offs: RollOffs, scores: Mapping[int, tuple[int, int]]) -> RollOffs:
    """Return the dice that the fighters in `scores` would have rolled with nobody else there."""
    sequences = {
        id_: (*score, *(face for roller, face in roll_offs if roller == id_))
        for id_, score in scores.items()
    }
    die_counts: Counter[int] = Counter()
    kept = []
    for id_, face in roll_offs:
        if id_ in scores:
            length = len(scores[id_]) + die_counts[id_]
            die_counts[id_] += 1
            if sum(each[:length] == sequences[id_][:length] for each in sequences.values()) > 1:
                kept.append((id_, face))
    return tuple(kept)


def _log_roll_offs(play: Play, roll_offs: RollOffs) -> None:
    if roll_offs:
        tied = [play[id_] for id_, _ in roll_offs]
        faces = listed(f"{play[id_].name} ({face})" for id_, face in roll_offs)
        play.say(LineKind.NOTE, "A roll-off settles the ties.", *tied, details=[Detail(faces)])

"""A boss's phases. Nothing reads one before it begins, so none can be foreseen."""

from collections import Counter

from battles.log.lines import LineKind
from characters.rules import limits
from characters.rules.health import ENEMY_LIVES

from . import names
from .damage import danger_line
from .fighters import BossPhase, Fighter, Profile, Way
from .play import Play
from .state import State
from .summons import ARRIVES_IN


def change_the_worn(play: Play) -> None:
    """Begin each phase whose health has been reached."""
    state = play.state
    for boss in [each for each in state.fighters.values() if each.profile.phases]:
        while boss.is_present and (coming := boss.profile.phases) and coming[0].at_health:
            if boss.damage < _mark(state, boss, coming[0]):
                break
            _begin(play, boss, "becomes")


def rise(play: Play, boss: Fighter) -> None:
    """In place of a lost life. It goes as far as its next knock-out phase, or else its last."""
    while boss.profile.phases:
        phase = boss.profile.phases[0]
        _begin(play, boss, "becomes" if phase.at_health else "falls, and rises again as")
        boss.damage = _mark(play.state, boss, phase) if phase.at_health else 0
        if not phase.at_health:
            return


def _mark(state: State, boss: Fighter, phase: BossPhase) -> int:
    """The damage at which it begins: always some, and never a knock-out."""
    line = danger_line(state, boss)
    return min(max(1, line - line * phase.at_health // 100), line - 1)


def _begin(play: Play, boss: Fighter, verb: str) -> None:
    before, was, phase = boss.profile, boss.name, boss.profile.phases[0]
    boss.profile = before.in_next_phase()
    boss.form, boss.last_combo, boss.resting = "", (), ()
    if phase.name != before.name:
        boss.given_name = ""
        names.change(play.state, boss)
    text = f"{was} {verb} {boss.name}!" if boss.name != was else f"{was} is not finished yet!"
    play.say(LineKind.ARRIVAL, text, boss, quote=phase.line, subject="Phase")
    kinds = Counter(profile.name for profile in phase.brings)
    for profile in phase.brings[: max(0, limits.FIGHTERS - len(play.state.fighters))]:
        _bring(play, boss, profile, is_one_of_many=kinds[profile.name] > 1)


def _bring(play: Play, boss: Fighter, profile: Profile, *, is_one_of_many: bool) -> None:
    """Unlike a summon, it fights on when the boss has gone."""
    state = play.state
    fighter = play.create_fighter(profile, boss.side, ENEMY_LIVES)
    fighter.brought_by, fighter.initiative, fighter.standing = boss.id, 0, Way.BEST
    fighter.is_hidden, fighter.was_seen = boss.is_hidden, not boss.is_hidden
    names.name(state, fighter, is_one_of_many=is_one_of_many)
    state.fighters[fighter.id] = fighter
    play.put(fighter, state.now + ARRIVES_IN)
    play.say(LineKind.ARRIVAL, f"{fighter.name} joins the battle.", fighter)

"""A file's enemies, stages and battles as the engine has them."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from battles.ticks.copying import Foe, LineUp
from battles.ticks.drawings import figure_of, with_its_figure
from battles.ticks.engine.fighters import BossPhase, Profile
from battles.ticks.engine.stages import Stage

from . import contents as file

Address = Callable[[file.FileName], str]  # at which the site shows a picture of the file


def profiles(
    enemies: Mapping[file.Label, file.Enemy],
    address: Address,
    instead: Mapping[file.Label, Profile],
) -> dict[file.Label, Profile]:
    """Those in `instead` stand in for the file's, even where a boss brings them."""

    def url(name: file.FileName) -> str:
        return address(name) if name else ""

    def first_phase(label: file.Label) -> Profile:
        if label in instead:
            return replace(instead[label], phases=())
        enemy = enemies[label]
        return Profile(
            enemy.name,
            enemy.hp,
            enemy.levels,
            enemy.colour,
            url(enemy.portrait),
            moves=enemy.moves,
            is_enemy=True,
            about=enemy.about,
            figure=enemy.figure,
            is_boss=enemy.is_boss,
        )

    def later(phase: file.Phase) -> BossPhase:
        return BossPhase(
            phase.name,
            phase.at_health,
            phase.hp,
            phase.line,
            phase.moves,
            url(phase.portrait),
            phase.figure,
            phase.about,
            tuple(map(first_phase, phase.brings)),
        )

    return {
        label: instead.get(label)
        or replace(first_phase(label), phases=tuple(map(later, enemy.phases)))
        for label, enemy in enemies.items()
    }


def stage(packed: file.Stage) -> Stage:
    """Without its picture."""
    return Stage(packed.name, packed.backdrop, "", packed.hazards, packed.drops, packed.drops_every)


def line_up(
    battle: file.Battle, enemies: Mapping[file.Label, Profile], stages: Mapping[file.Label, Stage]
) -> LineUp:
    return LineUp(
        battle.name,
        battle.mode,
        battle.shock,
        battle.waits_for_style,
        stages[battle.stage] if battle.stage else Stage(),
        tuple(_foe(fighter, enemies[fighter.enemy]) for fighter in battle.fighters),
        battle.quester_lives,
        battle.free_for_all,
    )


def _foe(fighter: file.Fighter, profile: Profile) -> Foe:
    return Foe(
        with_its_figure(profile) if profile.phases else profile,
        fighter.side,
        fighter.lives,
        fighter.damage,
        fighter.is_hidden,
        fighter.name,
        figure=profile.figure or figure_of(profile.name) if fighter.name else "",
        is_computers=fighter.is_run_by_computer,
    )

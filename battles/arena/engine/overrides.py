"""The GM's hand, for whatever a power's free text needs. The log always says so."""

from msgspec.structs import replace

from battles.log.lines import LineKind
from characters.rules.refusal import Refusal
from characters.rules.words import folded, halves, listed, signed

from . import commands, dms_turn, effects, health, match
from .dungeoneers import Fighter
from .play import Play
from .powers import Condition, Power
from .state import Loot
from .steps import Settle


def put(play: Play, command: commands.Put) -> None:
    fighter = _on_stage(play, command.fighter)
    if other := play.state.occupant(command.square):
        raise Refusal(f"{other} is already on {command.square}.")
    _say(play, f"moves {fighter} from {fighter.at} to {command.square}")
    play.carry(fighter, "teleport", (fighter.at, command.square))
    fighter.shoved_by = None  # a fall from here is nobody's doing


def change_hp(play: Play, command: commands.ChangeHp) -> None:
    fighter = _on_stage(play, command.fighter)
    was_up, sets_temp_hp = fighter.is_up, command.temp_hp not in (None, fighter.temp_hp)
    if not (command.by or sets_temp_hp):
        raise Refusal(f"That changes nothing. Say how much HP {fighter} gains or loses.")
    if sets_temp_hp:
        fighter.temp_hp = command.temp_hp or 0
        _say(play, f"sets {fighter}’s temporary HP to {fighter.temp_hp}")
    if command.by:
        start = max(0, fighter.hp) if command.by > 0 else fighter.hp
        fighter.hp = min(fighter.sheet.hp, start + command.by)
        _say(play, f"changes {fighter}’s HP by {signed(command.by)}, to {halves(fighter.hp)}")
        health.take_stock(play, fighter, was_up=was_up)


def afflict(play: Play, command: commands.Afflict) -> None:
    """A duration that names a user, and a mark, belong to whoever's turn it is."""
    fighter = _on_stage(play, command.fighter)
    if not (command.conditions or command.ongoing):
        raise Refusal("Choose a condition, or some ongoing damage.")
    _say(play, f"changes {fighter}’s conditions")
    power = Power("", conditions=command.conditions, ongoing=command.ongoing, until=command.until)
    effects.afflict(play, fighter, power, play.turn.fighter, is_from_gm=True)


def cure(play: Play, command: commands.Cure) -> None:
    fighter, label = _on_stage(play, command.fighter), command.label
    if folded(label) not in map(folded, curable(fighter)):
        raise Refusal(f"{fighter} does not have that any more.")
    _say(play, f"ends “{label}” for {fighter}")
    if folded(label) == Condition.PRONE:
        fighter.is_prone = False
    effects.lift(fighter, label)


def curable(fighter: Fighter) -> list[str]:
    prone = [Condition.PRONE.value] if fighter.is_prone and fighter.is_conscious else []
    return list(dict.fromkeys([*prone, *(x for e in fighter.effects for x in e.labels)]))


def place_item(play: Play, command: commands.PlaceItem) -> None:
    state, square = play.state, command.square
    state.loot = tuple(loot for loot in state.loot if loot.square != square)
    if command.item:
        state.loot += (Loot(command.item, square),)
    _say(
        play, f"puts a {command.item} on {square}" if command.item else f"clears {square} of items"
    )


def set_terrain(play: Play, command: commands.SetTerrain) -> None:
    _say(play, "changes the terrain")
    if command.terrain:
        dms_turn.begin(play, command.terrain)
    else:
        dms_turn.clear(play)


def landscape(play: Play, command: commands.Landscape) -> None:
    scenery, chosen = play.state.scenery, set(command.squares)
    ledges, rubble = set(scenery.ledges) - chosen, set(scenery.rubble) - chosen
    {"solid": ledges, "difficult": rubble}.get(command.ground, set()).update(chosen)
    play.state.scenery = replace(
        scenery, ledges=tuple(sorted(ledges)), rubble=tuple(sorted(rubble))
    )
    what = {"solid": "solid ground", "difficult": "difficult terrain"}.get(command.ground)
    _say(play, f"makes {listed(map(str, sorted(chosen)))} {what or 'as the stage has it'}")


def call_off(play: Play, _: commands.CallOff) -> None:
    play.say(LineKind.GM, "The match is ended early.")
    match.finish(play)


def _on_stage(play: Play, fighter_id: int) -> Fighter:
    if not (fighter := play[fighter_id]).square:
        raise Refusal(f"{fighter} is off the stage until its next turn.")
    return fighter


def _say(play: Play, what: str) -> None:
    play.say(LineKind.GM, f"The GM {what}.")
    play.then(Settle())

from battles.arena.engine.squares import square
from tests.battles.arena.matches import Match
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.factories import PASSWORD


def test_a_newcomer_joins_and_builds_a_quester(phone, cast):
    phone.open(cast.campaign.invitation_url)
    phone.fill("Your name", "Newcomer")
    phone.fill("Password", PASSWORD)
    phone.fill("Password again", PASSWORD)
    phone.tap("Join the campaign", then="Build my Quester")
    phone.tap("Build my Quester", then="From scratch")
    phone.tap("From scratch", then="Your Quester’s name")
    phone.fill("Your Quester’s name", "Pebble")
    phone.tap("Next: stats", then="Next: abilities")
    phone.fill("Points in HP", "25")
    phone.shows("146", "#hud")
    phone.tap("Next: abilities", then="Next: moves")
    for ability in ("Melee attack", "Defense"):
        phone.fill(ability, "7")
    for ability in ("Athletics", "Hide", "Initiative", "Pilot", "Will"):
        phone.tick(f"Favored: {ability}")
    assert not phone.is_too_wide()
    phone.tap("Next: moves", then="Next: review")
    phone.fill("Name", "Hammer Flip")
    phone.fill("What does it look like?", "A flaming mallet")
    phone.tap("Next: review", then="32 ability points left")
    phone.tap("Finish my Quester", then="Pebble is ready to fight!")
    phone.tap("Go to the sheet", then="Hammer Flip")


def test_a_player_takes_a_turn_of_a_tick_battle(phone, cast, dice):
    table = Table(cast)
    phone.sign_in(cast.owner)
    phone.open(table.battle.get_absolute_url())
    phone.fill("Say or roll something", "Poyo!")
    dice.will_score((7, 3), (2, 1))
    phone.tap("Normal Attack", then="Normal Attack hits Goomba")
    phone.shows("Poyo!", "#log")
    assert not phone.is_too_wide()
    phone.tap("End turn", then="then end the turn")  # he is next too, and is offered Again
    assert (table["Goomba"].damage, table["Brick"].tick) == (6, 4)


def test_a_player_talks_and_rolls_in_a_room_and_is_taken_to_its_battle(phone, cast, dice):
    night = Night(cast)
    phone.sign_in(cast.owner)
    phone.open(night.room.get_absolute_url())
    phone.fill("Say or roll something", "I knock. q2")
    phone.tap("Send", then="0 successes")
    night.call(night.brick)
    phone.tap("Roll", then="Failed, 2 short")
    assert not phone.is_too_wide()
    Table(cast, mission=night.mission)
    phone.shows("Your turn, Brick!", "#call")


def test_a_player_takes_a_turn_in_the_arena(phone, cast, dice):
    match = Match(cast)
    phone.sign_in(cast.owner)
    phone.open(match.battle.get_absolute_url())
    phone.shows("Your turn: Bollard", "#call")
    phone.tap_square(square("H4"), then="Move to H4")
    phone.tap("Move to H4", then="Bollard (Red) is on H4")
    assert not phone.is_too_wide()
    dice.will_roll(3)  # where Magpie spawns
    phone.tap("End turn", then="Magpie’s turn")
    assert match.state.active.name == "Magpie"

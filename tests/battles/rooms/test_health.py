"""Damage and lives through a mission; and what else the GM gives from a room."""

from uuid import uuid4

import pytest

from battles.rooms.models import Post, Room
from battles.ticks.engine import commands
from battles.ticks.questers import profile_of
from characters.rules.health import Mode
from ssq_site.transfer import verify
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh
from tests.shop.shopper import gear, grant


def test_traps_hurt_rests_heal_and_everyone_sees_it(cast, night):
    night.treat("hurt", night.brick, night.vega, amount=30, why="Spikes!")
    night.treat("heal", amount=10)
    assert (night.health(), night.health(night.vega)) == ((20, 3), (30, 3))
    assert "Vega takes 30 damage." in night.page(cast.spectator)
    assert '180<span class="of">/200</span> HP' in night.page(cast.spectator)
    assert '180<span class="of">/200' in text(cast.fellow.get("characters:sheet", night.brick.pk))
    night.treat("hurt", amount=180)
    assert night.last.text == "Brick loses a life, and has 2 lives."
    night.treat("rest", night.brick, night.vega)
    assert (night.health(), night.health(night.vega)) == ((0, 2), (0, 3))
    for _ in range(2):
        night.treat("revive")
    assert night.health() == (0, 3)
    assert "Say how much" in night.treat("hurt")


def test_health_per_cent_only_counts_up(cast):
    night = Night(cast, mode=Mode.PERCENT)
    night.treat("hurt", amount=250)
    assert night.health() == (250, 3)
    assert "250%" in night.page(cast.owner)


def test_a_mushroom_is_eaten_once_and_only_when_it_helps(cast, night):
    mushroom, shell = gear(cast, "Mushroom"), grant(cast, "Green Shell")

    def use(item, **data):
        return night.do(cast.owner, "use", night.brick.pk, gear=item.pk, **data)

    assert "no damage to heal" in use(mushroom)
    night.treat("hurt", amount=50)
    assert "only works in a battle" in use(shell)
    assert "does not have that" in use(gear(cast, "Maxim Tomato"))
    key = uuid4()
    assert use(mushroom, key=key) == use(mushroom, key=key) == ""
    assert (night.health(), fresh(night.brick).holdings.uses(mushroom)) == ((30, 3), 2)
    assert list(verify.faults()) == []
    night.do(cast.gm, "delete", night.last.number)
    assert (night.health(), fresh(night.brick).holdings.uses(mushroom)) == ((50, 3), 3)
    assert list(verify.faults()) == []


def test_taking_back_a_trap_that_was_healed_leaves_no_credit(cast, night):
    night.treat("hurt", amount=10)
    trap = night.last
    night.treat("rest")
    night.do(cast.gm, "delete", trap.number)
    table = Table(cast, mission=night.mission)
    table.send(commands.Hurt(5, fighter=table["Brick"].id))
    table.send(commands.CallOff())
    assert night.health() == (5, 3)


def test_the_books_add_up_after_a_mission_with_a_snack_is_called_off(cast, night):
    night.treat("hurt", amount=10)
    assert night.do(cast.owner, "use", night.brick.pk, gear=gear(cast, "Mushroom").pk) == ""
    cast.gm.post("missions:call_off", cast.campaign.pk, night.mission.pk)
    assert list(verify.faults()) == []


def story(room):
    return list(room.posts.standing().filter(battle__isnull=False).values_list("kind", flat=True))


def test_a_battle_takes_health_at_initiative_hands_it_back_and_undo_follows(cast, night):
    table = Table(cast, party=[night.brick, night.vega], mission=night.mission, start=False)
    night.treat("hurt", amount=200)
    night.treat("hurt", amount=40)
    assert story(night.room) == []
    table.send(commands.CallInitiative())
    assert (table["Brick"].damage, table["Brick"].lives, table["Vega"].lives) == (40, 2, 3)
    assert "Duel is under way" in night.page(cast.owner)
    assert "Brick is fighting in Duel" in night.treat("rest")

    table.undo()
    assert story(night.room) == []
    assert night.treat("heal", amount=10) == ""
    table.send(commands.CallInitiative())
    table.send(commands.RollForAll())
    table.send(commands.Hurt(25, fighter=table["Brick"].id))
    table.send(commands.Hurt(200, fighter=table["Vega"].id))
    assert night.health() == (30, 2)
    table.send(commands.Hurt(50, fighter=table["Goomba"].id))
    assert (night.health(), night.health(night.vega)) == ((55, 2), (0, 2))
    assert story(night.room) == ["result", "battle"]
    assert "under way" not in night.page(cast.owner)

    table.undo()
    assert (night.health(), night.health(night.vega)) == ((30, 2), (0, 3))
    assert story(night.room) == ["battle"]
    table.redo()
    assert (night.health(), story(night.room)) == ((55, 2), ["result", "battle"])
    assert Table(cast, mission=night.mission)["Brick"].damage == 55


def test_a_late_arrival_brings_its_health_and_the_fallen_get_one_life(cast, night):
    for _ in range(3):
        night.treat("hurt", night.vega, amount=200)
    table = Table(cast, mission=night.mission)
    table.send(commands.Join((commands.Entrant(profile_of(night.vega), "Questers", 3),)))
    assert (night.health(night.vega), table["Vega"].lives) == ((0, 0), 1)
    table.send(commands.Override(lives=9, fighter=table["Brick"].id))
    table.send(commands.CallOff())
    assert (night.health(), night.health(night.vega)) == ((0, 3), (0, 1))


def test_the_gm_can_switch_it_off(cast, night):
    night.treat("hurt", amount=40)
    plan = {"name": "Easy", "zone": "UTC", "mode": "hp", "version": 1, "party": night.brick.pk}
    cast.gm.post("missions:edit", night.mission.pk, starts_fresh="on", **plan)
    assert Table(cast, mission=fresh(night.mission), lives=5)["Brick"].lives == 5
    assert " HP" not in night.page(cast.owner)
    assert "Health is only kept" in night.treat("hurt", amount=1)


def test_a_detached_battle_takes_its_story_and_its_wounds_along(cast, night):
    table = Table(cast, mission=night.mission)
    table.send(commands.Hurt(25, fighter=table["Brick"].id))
    table.send(commands.CallOff())
    cast.gm.post("missions:attach", cast.campaign.pk, night.mission.pk, detach=table.battle.pk)
    assert (night.health(), story(night.room)) == ((0, 3), [])
    assert story(Room.objects.of(cast.campaign.pk)) == []


def test_a_gift_is_paid_once_and_can_be_taken_back(cast, night):
    before, key = night.brick.holdings, uuid4()
    gift = {"coins": 5, "exp": "1.5", "gear": gear(cast, "Mushroom").pk, "pieces": 2, "key": key}
    for _ in range(2):
        assert night.give(**gift) == ""
    after = fresh(night.brick).holdings
    assert (after.coins - before.coins, after.exp - before.exp) == (5, 1.5)
    assert after.uses(gear(cast, "Mushroom")) == 3 + 2
    assert night.room.posts.get().text.startswith("Brick gets 1½ EXP, 5 coins and 2")
    for _ in range(2):
        assert night.do(cast.gm, "delete", 1) == ""
    assert fresh(night.brick).holdings == before
    assert "something to give" in night.give()


@pytest.mark.parametrize("way", ["typed", "sheet", "test"])
def test_style_goes_on_the_next_roll_only(cast, night, dice, way):
    night.give(style=2)
    assert "+2 Style</span>" in night.page(cast.fellow)
    night.say(cast.owner, "(testing q1)")
    sizes = []
    for _ in range(2):
        rolled = dice.rolled
        if way == "typed":
            night.say(cast.owner, "q athletics")
        elif way == "sheet":
            night.post(cast.owner, "rooms:roll", night.brick.pk, roll="athletics")
        else:
            night.roll(cast.owner, night.call(night.brick), night.brick)
        sizes.append(dice.rolled - rolled)
    assert sizes == [8, 6]


def test_a_gift_for_the_gms_whisper_selects_only_its_recipients(cast, night):
    night.say(cast.gm, "/w Vega You spot a coin.")

    response = night.get(cast.gm, "give", post=night.last.number)

    assert response.context["form"]["questers"].value() == [night.vega.pk]
    assert "Give in secret" in text(response)


def test_what_is_given_for_a_whisper_is_as_private(cast, night):
    night.say(cast.owner, "/w gm I pocket the gem.")
    url = f"/rooms/{night.room.pk}/give/?post={night.last.number}"
    cast.gm.client.post(url, {"questers": night.brick.pk, "style": 2, "key": uuid4()})
    assert (night.last.kind, night.last.is_private) == (Post.Kind.GIFT, True)
    assert "+2 Style" not in night.page(cast.fellow)

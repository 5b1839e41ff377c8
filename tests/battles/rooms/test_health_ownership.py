"""A running battle owns its Questers' health, and a step with dependants cannot be undone."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import pytest

from battles.log.models import Battle
from battles.missions.services import planning
from battles.rooms.models import HealthChange
from battles.ticks.engine import commands
from characters.rules.health import Mode
from characters.rules.refusal import Refusal
from ssq_site.transfer import verify
from tests.battles.rooms.night import Night
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.races import race


def format_hp(hp):
    return f'{hp}<span class="of">/200</span> HP'


def get_sheet(person, quester):
    return text(person.get("characters:sheet", quester.pk))


def attach_battle(night, table):
    ids = (night.cast.campaign.pk, night.mission.pk)
    return text(night.cast.gm.post("missions:attach", *ids, battle=table.battle.pk, follow=True))


def fight_battle(night, damage, **options):
    table = Table(night.cast, mission=night.mission, **options)
    table.send(commands.Hurt(damage, fighter=table["Brick"].id))
    table.send(commands.CallOff())
    return table


def test_a_rest_blocks_undoing_the_battle_before_it_and_leaves_no_credit(cast, night):
    table = fight_battle(night, 60)
    night.treat("rest")
    rest = night.last

    assert "First take back the post “Brick rests, and has no damage.”" in table.undo()
    assert table.battle.result
    assert night.do(cast.gm, "delete", rest.number) == table.undo() == table.undo() == ""
    table.send(commands.CallOff())
    fight_battle(night, 45)

    assert format_hp(155) in night.page(cast.owner)


def test_the_refusal_counts_each_later_post_once(night):
    table = fight_battle(night, 60, party=[night.brick, night.vega])
    for _ in range(5):
        night.treat("hurt", night.brick, night.vega, amount=8)
    assert "in the room and 2 more." in table.undo()


def test_a_later_battle_blocks_undoing_the_end_of_an_earlier_one(night):
    first = fight_battle(night, 60)
    fight_battle(night, 5)
    assert "First take back the battle Duel" in first.undo()


def test_every_page_reads_health_from_the_running_battle(cast, night):
    night.treat("hurt", amount=30)
    table = Table(cast, mission=night.mission)
    version = night.version

    table.send(commands.Hurt(70, fighter=table["Brick"].id))

    assert night.version > version
    for html in (
        get_sheet(cast.fellow, night.brick),
        text(night.get(cast.owner, "sheet")),
        night.page(cast.spectator),
    ):
        assert format_hp(100) in html


def test_a_step_that_changes_no_health_does_not_refresh_the_room(cast, night):
    table = Table(cast, mission=night.mission)
    version = night.version
    table.send(commands.Hurt(1, fighter=table["Goomba"].id))
    assert night.version == version


def test_pages_use_the_mode_of_the_running_battle(cast, night):
    table = Table(cast, mission=night.mission, mode=Mode.PERCENT)
    table.send(commands.Hurt(70, fighter=table["Brick"].id))
    assert "<b>70%</b>" in get_sheet(cast.owner, night.brick)


def test_a_battle_that_is_attached_while_running_owns_health_and_hands_it_back(cast, night):
    table = Table(cast)
    table.send(commands.Hurt(70, fighter=table["Brick"].id))
    attach_battle(night, table)

    assert format_hp(130) in night.page(cast.owner)
    assert "Brick is fighting in Duel" in night.treat("rest")

    table.send(commands.CallOff())

    assert format_hp(130) in night.page(cast.owner)
    assert list(verify.faults()) == []


def test_a_running_battle_cannot_be_attached_to_a_mission_with_other_health(cast, night):
    night.treat("hurt", amount=30)
    table = Table(cast)

    assert "Brick entered Duel with other health" in attach_battle(night, table)
    assert not night.mission.battles.exists()

    table.send(commands.Hurt(70, fighter=table["Brick"].id))
    table.send(commands.CallOff())

    assert "Duel had ended, so the party’s health is unchanged" in attach_battle(night, table)
    assert "Brick entered Duel with other health" in table.undo()
    assert night.health() == (30, 3)


def test_enabling_health_during_a_battle_keeps_its_damage(cast):
    night = Night(cast, keeps_health=False)
    table = Table(cast, mission=night.mission)
    table.send(commands.Hurt(70, fighter=table["Brick"].id))

    plan = replace(planning.Plan.of(night.mission), keeps_health=True)
    planning.edit(night.mission, plan, version=night.mission.version)
    table.send(commands.CallOff())

    assert night.health() == (70, 3)


def test_a_running_battle_cannot_be_attached_beside_another_with_its_quester(cast, night):
    Table(cast, mission=night.mission)

    assert "Brick is still fighting in Duel" in attach_battle(night, Table(cast))
    assert night.mission.battles.count() == 1


def test_a_quester_cannot_start_or_join_a_second_battle(cast, night):
    Table(cast, mission=night.mission)
    second = Table(cast, mission=night.mission, start=False)
    third = Table(cast, mission=night.mission, party=[night.vega], first="Vega")

    assert "Brick is still fighting in Duel" in second.do(cast.gm, "start")
    assert second.battle.is_in_setup
    entrant = commands.Entrant(second["Brick"].profile, "Questers", 3)
    with pytest.raises(Refusal, match="Brick is still fighting in Duel"):
        third.send(commands.Join((entrant,)))


@pytest.mark.django_db(transaction=True)
def test_only_one_of_two_concurrent_starts_succeeds(cast):
    mission = Night(cast).mission
    tables = [Table(cast, mission=mission, start=False) for _ in range(2)]

    def start_battle(table):
        with suppress(Refusal):
            table.send(commands.CallInitiative())

    race(*(partial(start_battle, table) for table in tables))

    assert Battle.objects.filter(is_in_setup=False).count() == 1


def test_redo_cannot_restore_health_from_before_a_trap(cast, night):
    table = Table(cast, mission=night.mission, start=False)
    table.send(commands.CallInitiative())
    table.undo()
    night.treat("hurt", amount=30)

    assert "Brick entered Duel with other health" in table.redo()


def test_taking_back_a_trap_recomputes_and_rewords_later_posts(cast, night):
    night.treat("hurt", amount=150)
    first = night.last
    night.treat("hurt", night.brick, night.vega, amount=100)
    assert night.last.text == "Brick loses a life, and has 2 lives.\nVega takes 100 damage."

    night.do(cast.gm, "delete", first.number)

    assert night.health() == (100, 3)
    assert night.last.text == "Brick takes 100 damage.\nVega takes 100 damage."


def test_a_trap_stays_if_a_battle_started_from_it(cast, night):
    night.treat("hurt", amount=30)
    trap = night.last
    fight_battle(night, 25)

    assert "Delete that battle first" in night.do(cast.gm, "delete", trap.number)
    assert night.health() == (55, 3)


@pytest.mark.parametrize(
    ("source", "columns", "message"),
    [
        ("battle", {"damage": 0}, "stores +0 damage and +0 lives"),
        ("battle", {"is_running": True}, "does not match its state"),
        ("battle", {"battle": None}, "stores no health change"),
        ("post", {"damage": -60}, "0 for damage and lives"),
        ("post", {"post": None}, "exactly one post or battle"),
    ],
)
def test_verify_reports_a_wrong_health_row(night, source, columns, message):
    fight_battle(night, 60)
    night.treat("rest")
    assert list(verify.faults()) == []

    HealthChange.objects.filter(**{f"{source}__isnull": False}).update(**columns)

    assert message in " ".join(verify.faults())

import gzip

import pytest

from battles.live.onlookers import Onlooker
from battles.log.models import Battle
from tests.battles.missions.scenes import close_form, planned
from tests.battles.ticks.fights import fighter
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh


def won(cast, dice):
    table = Table(cast)
    dice.will_score((7, 7), (5, 1))
    table.attack(cast.owner)
    table.attack(cast.owner, "smash")
    table.undo()
    table.turn(cast.owner, "end")
    table.do(cast.gm, "override", fighter=table["Goomba"].id, health=1)
    table.attack(cast.owner)
    return table


def test_the_results_count_damage_knock_outs_and_luck_but_nothing_undone(cast, dice):
    table = won(cast, dice)
    brick, goomba = table.get(cast.gm, "results").context["records"]
    assert (brick.dealt, brick.knockouts, [*goomba.hurts.items()], goomba.falls) == (
        9,  # the last hit was for 5, on 1 HP
        1,
        [(0, 8), (4, 9)],
        [(4, 9)],
    )
    initiative = table["Brick"].initiative
    assert (brick.dice, brick.luck) == (5 + 7 + 7, initiative + 7 - 9.5)
    assert table.get(cast.owner, "results").context["records"][1].dice == 0


@pytest.mark.parametrize(
    ("command", "sent", "taken"), [("hurt", {"amount": 999}, 50), ("override", {"health": 0}, 5)]
)
def test_a_knock_out_by_the_gms_hand_is_nobodys(cast, dice, command, sent, taken):
    table = Table(cast)
    table.attack(cast.owner)
    table.do(cast.gm, command, fighter=table["Goomba"].id, **sent)
    brick, goomba = table.get(cast.gm, "results").context["records"]
    assert (brick.dealt, brick.knockouts, goomba.taken, len(goomba.falls)) == (5, 0, taken, 1)


def test_a_replay_shows_each_moment_as_it_was_even_after_the_sheet_changes(cast, dice):
    table = won(cast, dice)
    type(cast.quester).objects.update(name="Renamed", retired=True)
    undo = table.battle.entries.get(undoes__isnull=False).number
    before, after = (text(table.get(cast.gm, "replay", at=at)) for at in (undo - 1, undo))
    assert ("<b>32</b>" in before, "entry undone" in before) == (True, False)
    assert ("<b>42</b>" in after, "entry undone" in after) == (True, True)
    assert "Renamed" not in after
    assert f"/replay/?at={undo}" in after


def test_the_log_downloads_under_the_battles_name(cast, dice):
    table = won(cast, dice)
    Battle.objects.update(name='カービィ / "Bob"')
    response = table.get(cast.spectator, "download")
    assert response["Content-Disposition"].endswith("%E3%82%A3%20_%20_Bob_.txt")
    assert "Brick: 7 7 7 7 7 7 7 = 7 successes (Melee attack 7)" in response.content.decode()


def test_the_compressed_download_has_the_same_text(cast, dice):
    plain = won(cast, dice).get(cast.gm, "download")
    response = cast.gm.client.get(plain.request["PATH_INFO"], headers={"Accept-Encoding": "gzip"})
    assert (response["Content-Encoding"], "Accept-Encoding" in response["Vary"]) == ("gzip", True)
    assert gzip.decompress(response.content) == plain.content


def test_damage_can_carry_over_within_a_mission(cast):
    mission = planned(cast)
    table = Table(cast, mission=mission)
    table.do(cast.gm, "hurt", fighter=table["Brick"].id, amount=60)
    sent = {
        "name": "Next",
        "party": cast.quester.pk,
        "mode": "percent",
        "lives": 3,
        "carry_over": "on",
        "key": "0" * 32,
    }
    cast.gm.client.post(f"/campaigns/{cast.campaign.pk}/battles/new/?mission={mission.pk}", sent)
    (brick,) = Onlooker(mission.battles.get(name="Next"), None).state.fighters.values()
    assert brick.damage == 60


def test_the_gm_attaches_battles_to_a_mission_until_it_is_closed(cast):
    mission, battle = planned(cast), Table(cast, start=False).battle
    page = cast.gm.post(
        "missions:attach", cast.campaign.pk, mission.pk, battle=battle.pk, follow=True
    )
    assert "Detach Duel" in text(page)
    cast.gm.post("missions:close", mission.pk, **close_form(mission))
    assert "is closed" in text(
        cast.gm.post("missions:attach", cast.campaign.pk, mission.pk, detach=battle.pk, follow=True)
    )
    assert fresh(battle).mission == mission


def test_the_results_keep_a_fighter_removed_in_play_but_not_one_removed_in_the_lobby(cast, dice):
    table = Table(cast, *(fighter(name, enemy=True) for name in ("Early", "Late")), start=False)
    table.do(cast.gm, "remove", fighter=table["Early"].id)
    table.do(cast.gm, "start")
    table.do(cast.gm, "remove", fighter=table["Late"].id)
    records = table.get(cast.gm, "results").context["records"]
    assert [record.card.name for record in records] == ["Brick", "Late"]

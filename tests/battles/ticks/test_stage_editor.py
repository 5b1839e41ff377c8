"""The editors of stages and of phases."""

from io import BytesIO
from uuid import uuid4

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.rooms.services import handouts
from battles.ticks import forecasts
from battles.ticks.engine import commands
from battles.ticks.engine.enemies import ENEMIES
from battles.ticks.formats import PROFILE
from characters.rules.effects import Whom
from ssq_site.campaigns.models import Campaign
from ssq_site.core.figures import code_of
from ssq_site.home import house_rules
from tests.battles.ticks.editors import ATTACK, ENEMY
from tests.battles.ticks.stage_forms import HAZARD, STAGE, made
from tests.battles.ticks.table import Table
from tests.battles.waiting import time_passes
from tests.cast import text
from tests.factories import fresh
from tests.transfer.files import exported, imported


def upload():
    picture = BytesIO()
    Image.new("RGB", (900, 400), "teal").save(picture, "PNG")
    return SimpleUploadedFile("dock.png", picture.getvalue())


def test_the_gm_makes_a_stage_with_a_hazard_and_starts_a_battle_on_it(cast):
    own, key = made(cast, drops="Mushroom"), uuid4()
    effect = {"effect0-does": "self_damage", "effect0-amount": 2, "effect0-when": "on_hit"}
    for _ in range(2):
        assert cast.gm.post("ticks:hazard", own.pk, 0, key=key, **HAZARD, **effect).url
    (hazard,) = fresh(own).stage.hazards
    assert hazard.move.effects[0].whom is Whom.TARGET
    cast.gm.post("ticks:new", cast.campaign.pk, name="Brawl", mode="hp", lives=1, stage=own.pk)
    assert cast.campaign.battles.get().state_data["data"]["stage"]["name"] == "Dock"


def test_a_hazard_cannot_hold_anyone(cast):
    effect = {"effect0-does": "hold", "effect0-when": "on_hit"}
    page = text(cast.gm.post("ticks:hazard", made(cast).pk, 0, **HAZARD, **effect))
    assert "A hazard cannot hold" in page
    assert "Creak." in page


def test_a_battle_keeps_its_backdrop_for_spectators_and_through_a_move(cast):
    own, table = made(cast, picture=upload()), Table(cast)
    url = own.stage.backdrop_url
    assert table.do(cast.gm, "stage", stage=own.pk) == ""
    cast.gm.post("ticks:delete_stage", own.pk)
    handouts.delete_if_unused(*cast.campaign.handouts.values_list("pk", flat=True))
    assert url in table.get(cast.spectator).content.decode()
    assert cast.spectator.client.get(url).status_code == 200
    battle = imported(cast.outsider, exported(cast)).battles.get()
    moved = battle.state_data["data"]["stage"]["backdrop_url"]
    assert moved != url
    assert cast.spectator.client.get(moved).status_code == 200


def test_a_backdrop_that_nothing_shows_is_deleted(cast):
    own = made(cast, picture=upload())
    cast.gm.post("ticks:stage", own.pk, **STAGE | {"version": 1, "no_picture": "on"})
    assert not cast.campaign.handouts.exists()


def test_the_gm_gives_an_enemy_a_phase_which_players_cannot_see(cast):
    enemy, bat = cast.campaign.enemies.first(), cast.campaign.enemies.all()[2]
    phase = {"name": "Dust Devil", "at_health": 50, "brings0": bat.pk, "count0": 2}
    cast.gm.post("ticks:enemy_phase", enemy.pk, 0, version=1, **phase)
    cast.gm.post("ticks:phase_attack", enemy.pk, 0, 0, version=2, **ATTACK)
    cast.gm.post("ticks:enemy", enemy.pk, **ENEMY | {"version": 3})
    assert "less health" in text(cast.gm.post("ticks:enemy_phase", enemy.pk, 1, version=4, **phase))
    (saved,) = fresh(enemy).profile.phases
    assert ([m.name for m in saved.moves], len(saved.brings)) == (["Splinter", "Sneeze"], 2)
    table = Table(cast)
    table.do(cast.gm, "add-enemies", enemy=enemy.pk, count=1)
    table.turn(cast.owner, "scan", targets=table["Crate"].id)
    pages = [table.get(cast.owner, page) for page in ("live", "replay", "results", "download")]
    pages.append(cast.owner.get("ticks:dex", cast.campaign.pk))
    assert not any(b"Dust Devil" in page.content for page in pages)


def test_a_campaign_of_the_second_edition_adopts_only_the_phases(cast):
    Campaign.objects.filter(pk=cast.campaign.pk).update(house_edition=2, options_data=None)
    boss = cast.campaign.enemies.last()
    boss.profile_data = PROFILE.pack(house_rules.second_bosses()[-1])
    boss.save()
    options = fresh(cast.campaign).options
    assert "at Midnight" in text(cast.gm.get("campaigns:edit", cast.campaign.pk))
    cast.gm.post("home:adopt_rules", cast.campaign.pk)
    assert (fresh(boss).profile, fresh(cast.campaign).options) == (ENEMIES[-1], options)


def test_the_forecast_says_what_it_counted(cast, monkeypatch):
    monkeypatch.setattr(forecasts, "BATTLES", 1)
    table = Table(cast, commands.Entrant(ENEMIES[-1], "Enemies", 1), start=False)
    table.do(cast.gm, "stage", stage="acid-works")
    cast.gm.post("ticks:forecast", table.battle.pk)
    time_passes()
    page = text(cast.gm.get("ticks:forecast", table.battle.pk))
    assert "Rising Acid" in page
    assert "The Hour Eater at Midnight" in page


def test_a_renamed_fighter_keeps_its_name_and_drawing_through_a_refresh(cast):
    table = Table(cast, commands.Entrant(ENEMIES[0], "Enemies", 1))
    for old, new in {"Dust Bunny": "Pip", "Brick": "Boulder"}.items():
        assert table.do(cast.gm, "rename", fighter=table[old].id, name=new) == ""
    table.do(cast.gm, "refresh")
    assert (table["Pip"].figure, table["Boulder"].figure) == ("dust-bunny", code_of("Brick"))

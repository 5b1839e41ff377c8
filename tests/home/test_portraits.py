"""A portrait is public for as long as something shows it."""

from io import BytesIO
from random import Random
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from battles.live.onlookers import Onlooker
from battles.log.lines import SPECTATOR
from battles.ticks import practice
from battles.ticks.engine.picture import picture as board
from characters.models import Portrait
from characters.rules.abilities import Ability
from characters.rules.recipe_book import BY_NAME
from characters.services import drafts, moves, portraits
from ssq_site.home.departure import delete_account
from ssq_site.transfer import plan
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.characters.books import bring_in
from tests.factories import fresh, sender
from tests.transfer.files import exported, imported

ENEMY = {"name": "Crate", "colour": "gold", "hp": 9, "lives": 2} | {str(a): 2 for a in Ability}


def picture():
    Image.new("RGB", (8, 8), "teal").save(file := BytesIO(), "PNG")
    return SimpleUploadedFile("me.png", file.getvalue())


def pictured(cast, quester):
    cast.owner.post("characters:set_portrait", quester.pk, picture=picture())
    return fresh(quester).portrait_url


def edited(cast, enemy, **sent):
    cast.gm.post("ticks:enemy", enemy.pk, **ENEMY, version=fresh(enemy).version, **sent)
    return fresh(enemy).profile.portrait_url


def public(cast, *urls):
    return [cast.spectator.client.get(url).status_code == 200 for url in urls]


def test_a_replaced_or_removed_portrait_stops_being_public(cast):
    first, second = pictured(cast, cast.quester), pictured(cast, cast.quester)
    assert public(cast, first, second) == [False, True]
    cast.owner.post("characters:set_portrait", cast.quester.pk, no_portrait="yes")
    assert public(cast, second) == [False]


def test_a_battle_keeps_the_portrait_that_it_was_fought_with(cast):
    fought_with = pictured(cast, cast.quester)
    table = Table(cast)
    never_fought_with, _ = pictured(cast, cast.quester), pictured(cast, cast.quester)
    assert public(cast, fought_with, never_fought_with) == [True, False]
    assert fought_with in text(table.get(cast.spectator, "replay", at=table.battle.version))


def test_a_practice_fight_keeps_one_until_the_next(cast):
    old = pictured(cast, cast.quester)
    practice.start(cast.quester, sender(), Random(1))
    new = pictured(cast, cast.quester)
    assert public(cast, old) == [True]
    practice.start(cast.quester, sender(), Random(1))
    assert public(cast, old, new) == [False, True]


def test_a_discarded_draft_takes_its_portrait_but_not_its_copys(cast):
    url = pictured(cast, cast.draft)
    twin = drafts.copy(fresh(cast.draft), cast.owner.member, uuid4())
    drafts.discard(cast.draft)
    assert public(cast, url, twin.portrait_url) == [False, True]


def test_a_deleted_account_takes_its_portraits(cast):
    urls = pictured(cast, cast.quester), pictured(cast, cast.draft)
    delete_account(cast.owner.user, ending=set())
    assert public(cast, *urls) == [False, False]


@pytest.fixture
def shifter(cast):
    """The Quester, with a move that transforms it and a portrait for each form."""
    shift, version = BY_NAME["Transform"].made("Shift"), fresh(cast.quester).slots[0].version
    moves.approve(cast.quester, 1, shift, sender(), description="", version=version)
    pictured(cast, cast.quester)
    sent = {"field": "form_portrait", "form_portrait-picture": picture()}
    cast.owner.post("characters:set_portrait", cast.quester.pk, **sent)
    return fresh(cast.quester)


def test_only_a_move_that_transforms_asks_for_a_second_portrait(cast, shifter):
    pages = (text(cast.owner.get("characters:move", shifter.pk, slot)) for slot in (1, 2))
    assert ["Portrait in its second form" in page for page in pages] == [True, False]


def test_a_second_form_has_its_own_portrait_until_it_is_undone(cast, shifter):
    table, usual, second = Table(cast), shifter.portrait_url, shifter.form_portrait_url

    def shown():
        return board(table.state, SPECTATOR).cards[table["Brick"].id].portrait_url

    assert shown() == usual != second
    assert table.turn(cast.owner, "act", using="move:Shift") == ""
    assert shown() == second
    table.undo()
    assert shown() == usual


def test_the_second_portrait_is_removed_apart_and_goes_with_the_account(cast, shifter):
    twin = drafts.copy(shifter, cast.owner.member, uuid4())
    cast.owner.post("characters:set_portrait", shifter.pk, field="form_portrait", no_portrait="yes")
    urls = shifter.portrait_url, shifter.form_portrait_url, twin.form_portrait_url
    assert public(cast, *urls) == [True, False, True]
    delete_account(cast.owner.user, ending=set())
    assert public(cast, *urls) == [False, False, False]


def test_the_second_portrait_travels_in_a_sheet_and_with_its_campaign(cast, shifter):
    Table(cast)
    bring_in(cast.outsider, cast.owner.get("characters:export_json", shifter.pk).content, "draft")
    assert cast.outsider.user.questers.get().form_portrait
    moved = imported(cast.outsider, exported(cast))
    fought_with = Onlooker(moved.battles.get(), None).state.fighters[1].profile.form_portrait_url
    assert fought_with == moved.questers.first().form_portrait_url != shifter.form_portrait_url


def test_an_enemys_portrait_can_be_replaced_kept_and_removed(cast):
    enemy = cast.campaign.enemies.first()
    first, second = (edited(cast, enemy, picture=picture()) for _ in range(2))
    assert edited(cast, enemy) == second
    assert public(cast, first, second) == [False, True]
    assert edited(cast, enemy, no_portrait="on") == ""
    assert public(cast, second) == [False]


def test_a_portrait_goes_with_the_last_enemy_that_has_it(cast):
    enemy = cast.campaign.enemies.first()
    url = edited(cast, enemy, picture=picture())
    cast.gm.post("ticks:copy_enemy", enemy.pk)
    for deleted, is_public in [(enemy, True), (cast.campaign.enemies.last(), False)]:
        cast.gm.post("ticks:delete_enemy", deleted.pk)
        assert public(cast, url) == [is_public]


def test_an_enemy_whose_arrival_was_undone_keeps_its_portrait_in_the_replay(cast):
    table, enemy = Table(cast), cast.campaign.enemies.first()
    url = edited(cast, enemy, picture=picture())
    table.do(cast.gm, "add-enemies", enemy=enemy.pk, count=1)
    table.undo()
    cast.gm.post("ticks:delete_enemy", enemy.pk)
    assert public(cast, url) == [True]


def test_a_repeated_or_refused_form_leaves_no_portrait_behind(cast):
    sent = ENEMY | {"key": uuid4(), "version": 0}
    for _ in range(2):
        cast.gm.post("ticks:new_enemy", cast.campaign.pk, picture=picture(), **sent)
    stale = cast.gm.post("ticks:enemy", cast.campaign.enemies.first().pk, picture=picture(), **sent)
    assert "Someone changed this enemy" in text(stale)
    assert Portrait.objects.count() == 1


def test_serving_one_takes_one_query_and_only_the_browser_keeps_it(cast, django_assert_num_queries):
    portraits.set_portrait(cast.quester, b"picture")
    url = fresh(cast.quester).portrait_url
    with django_assert_num_queries(1):
        response = cast.spectator.client.get(url)
    assert response["Cache-Control"] == "private, max-age=3600, immutable"


@pytest.mark.parametrize(
    "label", [label for label, links in plan.OTHER_LINKS.items() if "portrait_url" in links]
)
def test_whatever_can_hold_a_portrait_says_so(label):
    assert label in {plan.label_of(model) for model, _, _ in Portrait.holders}

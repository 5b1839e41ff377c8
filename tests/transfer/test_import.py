import json
import re
from functools import partial
from uuid import uuid4

import pytest

from battles.live.onlookers import Onlooker
from battles.log import undoing, writer
from battles.log.lines import Line, LineKind
from battles.log.models import Entry
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from characters.models import Portrait
from characters.services import kit
from ssq_site.campaigns.models import Campaign, Seat
from ssq_site.jobs import queue
from ssq_site.transfer import plan, seats, verify
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import UserFactory, fresh, sender
from tests.mission_files.parcels import introduced
from tests.races import race
from tests.shop.shopper import friend, grant, has
from tests.transfer.files import (
    altered,
    downloaded,
    exported,
    imported,
    live_in,
    scratch_folders,
    send,
    setting,
    unzipped,
)


@pytest.fixture
def table(cast):
    return live_in(cast)


@pytest.fixture
def moved(cast, table):
    """On the same server, so that an id which was not changed would point at the original."""
    return imported(cast.outsider, exported(cast))


def test_every_row_arrives_as_it_was(cast, moved):
    before = unzipped(exported(cast))
    after = unzipped(downloaded(cast.outsider, moved))
    changed = {"id", "key", "token", "url", "state_data", "events_data", "snapshot_data"}
    changed |= {"version", "state_version", "is_paused", "profile_data", "stage_data"}

    def plain(rows):
        return [
            {
                name: value
                for name, value in row.items()
                if name not in changed and name[-3:] != "_id"
            }
            for row in rows
        ]

    # The pause is one more entry, and leaves nobody awaited; the move is one more line of news.
    del after["battles.entry"][-1], after["campaigns.news"][-1]
    for label in before.keys() - {"manifest", plan.PEOPLE, "battles.battle_awaited"}:
        assert plain(after[label]) == plain(before[label]), label
    assert list(verify.faults()) == []


def test_its_own_recipes_and_conditions_arrive(cast, moved):
    assert kit.recipes_of(moved)[-1].name == "Ink"
    assert kit.conditions_of(moved)[-1].name == "Soaked"
    assert kit.recipes_of(moved) == kit.recipes_of(cast.campaign)
    assert kit.conditions_of(moved) == kit.conditions_of(cast.campaign)


def test_sheets_and_logs_read_the_same(cast, table, moved):
    brick, battle = moved.questers.get(name="Brick"), moved.battles.get()
    assert (brick.sheet, has(brick)) == (fresh(cast.quester).sheet, has(cast.quester))
    assert bytes(brick.portrait.webp) == bytes(fresh(cast.quester).portrait.webp)
    transcript = cast.outsider.get("battles:download", battle.pk).content.decode()
    assert transcript.startswith(table.log(cast.gm).rstrip())


def test_a_battle_points_at_the_new_questers_gear_and_portraits(cast, table, moved):
    brick, shell = moved.questers.get(name="Brick"), moved.gear.get(origin="Green Shell")
    state = Onlooker(moved.battles.get(), None).state
    profile = state.fighters[table["Brick"].id].profile
    assert (profile.quester_id, profile.portrait_url) == (brick.pk, brick.portrait_url)
    assert moved.enemies.first().profile.portrait_url == brick.portrait_url
    everything = json.dumps(unzipped(downloaded(cast.outsider, moved)))
    assert fresh(cast.quester).portrait_id not in everything
    assert set(re.findall(r'"item(?::|": )(\d+)', everything)) == {str(shell.pk)}


def test_an_item_in_mid_air_is_the_new_campaigns(cast):
    shell = grant(cast, "Green Shell")
    table = Table(cast, party=[cast.quester, friend(cast)], free_for_all=True)
    table.send(commands.SetStanding(Way.ASK, fighter=table["Vega"].id))
    aim = {"fighter": table["Brick"].id, "turn": table.state.turn.id}
    table.send(commands.Act(f"item:{shell.pk}", (table["Vega"].id,), **aim))
    moved = imported(cast.outsider, exported(cast))
    declared = Onlooker(moved.battles.get(), None).state.attack
    assert declared.key == f"item:{moved.gear.get(origin='Green Shell').pk}"


def test_an_undo_after_the_move_gives_the_item_back_to_the_new_quester(cast, moved):
    battle = moved.battles.get()
    move = Entry.objects.filter(battle=battle, is_move=True, undone_by=None).last()
    shells = has(cast.quester)["Green Shell"]
    undoing.undo(battle, sender(), number=move.number)
    assert has(moved.questers.get(name="Brick"))["Green Shell"] == shells + 1
    assert has(cast.quester)["Green Shell"] == shells


def test_the_feed_links_to_the_new_pages(moved):
    pages = [
        moved.recaps.last().comments.get(),
        moved.missions.get(),
        moved.questers.get(name="Brick"),
    ]
    assert {page.get_absolute_url() for page in pages} <= {news.url for news in moved.news.all()}


def test_a_room_reads_the_same_and_keeps_its_secrets(cast, moved):
    room, old = moved.rooms.get(), cast.campaign.rooms.get()
    assert room.spectator_token != old.spectator_token
    assert not moved.recaps.exclude(public_token="").exists()
    seat = Seat.objects.get(member__user__name__startswith="Owner")
    seats.claim(seat, newcomer := UserFactory())
    page = text(Person(newcomer).client.get(room.get_absolute_url()))
    for seen in (
        "Psst.",
        "Brick takes 7 damage.",
        "+1 Style",
        moved.recaps.first().get_absolute_url(),
    ):
        assert seen in page
    assert "Psst." not in text(cast.spectator.client.get(room.spectator_url))
    assert cast.spectator.get("follow:picture", room.spectator_token, 2).status_code == 200


def test_links_are_new_and_battles_wait(cast, table, moved):
    battle = moved.battles.get()
    assert battle.is_paused
    assert battle.spectator_token != table.battle.spectator_token
    assert moved.invitation != cast.campaign.invitation
    assert not moved.questers.exclude(share_token="").exists()
    assert not hasattr(moved, "webhook")


def test_new_rows_can_be_made_afterwards(cast, moved):
    assert Table(cast).battle.pk > moved.battles.get().pk


def test_a_file_cannot_point_at_another_campaigns_rows(cast, table):
    content = exported(cast)
    theirs = imported(cast.fellow, content).questers.get(name="Vega")
    portrait = Portrait.objects.get(campaign=theirs.campaign)

    def aim(parts):
        ours = f'"quester_id": {table["Vega"].profile.quester_id}'
        for label in ("battles.battle", "battles.entry", "battles.enemy"):
            written = json.dumps(parts[label]).replace(ours, f'"quester_id": {theirs.pk}')
            written = written.replace(fresh(cast.quester).portrait_id, portrait.pk)
            parts[label] = json.loads(written)
        # Without its fighter, Vega's health row would fail verification before the ids are read.
        vega_id, rows = table["Vega"].profile.quester_id, parts["rooms.healthchange"]
        parts["rooms.healthchange"] = [
            row for row in rows if not (row["battle_id"] and row["quester_id"] == vega_id)
        ]
        links = [theirs.get_absolute_url(), "javascript:alert(1)", "https://example.com/"]
        parts["campaigns.news"] = [
            row | {"url": url} for row, url in zip(parts["campaigns.news"], links, strict=False)
        ]
        parts["campaigns.campaign"][0]["invitation"] = "chosen"
        parts["accounts.user"][1] |= {"password": cast.gm.user.password, "is_host": True}

    moved = imported(cast.outsider, altered(content, aim))
    fighters = Onlooker(moved.battles.get(), None).state.fighters
    assert fighters[table["Vega"].id].profile.quester_id is None
    assert fighters[table["Brick"].id].profile.portrait_url == ""
    assert {news.url for news in moved.news.all()} == {""}
    assert moved.invitation != "chosen"
    owner = moved.questers.get(name="Brick").owner
    assert (owner.is_host, owner.has_usable_password()) == (False, False)


def test_a_file_that_was_unpacked_and_zipped_again_still_opens(cast):
    content = altered(exported(cast), setting("manifest"), folder="Subspace 2026/")
    assert imported(cast.outsider, content).name == "Subspace"


def test_sending_it_twice_makes_one_campaign(cast):
    content, key = exported(cast), uuid4()
    first, second = (send(cast.gm, content, key=key) for _ in range(2))
    assert queue.run_due(long=True) == 1
    assert first.url == second.url == send(cast.gm, content, key=key).url
    assert queue.run_due(long=True) == 0
    assert scratch_folders() == []
    assert Campaign.objects.count() == 2
    assert "used before" in text(send(cast.owner, content, key=key))


@pytest.mark.django_db(transaction=True)
def test_imports_at_once_do_not_share_ids(cast):
    assert cast.quester
    content, key = exported(cast), uuid4()
    senders = [(cast.gm, key), (cast.gm, key), (cast.owner, uuid4())]
    pages = race(*(partial(send, Person(who.user), content, key=k) for who, k in senders))
    assert pages[0].url == pages[1].url != pages[2].url
    race(*[partial(queue.run_due, long=True)] * 2)
    assert [campaign.questers.count() for campaign in Campaign.objects.all()] == [1, 1, 1]


def test_a_copy_beside_its_original_is_named_apart(cast):
    assert imported(cast.gm, exported(cast)).name == "Subspace (imported)"


def test_a_prepared_battle_arrives_not_started(cast):
    introduced(cast.gm)
    battles = imported(cast.outsider, exported(cast)).battles
    assert set(battles.values_list("is_in_setup", "is_paused")) == {(True, False)}


@pytest.mark.slow
def test_a_campaign_with_a_log_entry_of_eight_megabytes_is_imported(cast):
    lines = [Line(LineKind.NOTE, f"Goomba {n} takes 1 damage. " * 8) for n in range(35_000)]
    writer.append(Table(cast).battle, lines, sender())
    original = Entry.objects.latest("pk")
    assert len(json.dumps(original.events_data)) > 8_000_000

    battle = imported(cast.outsider, exported(cast)).battles.get()

    assert battle.entries.get(number=original.number).events_data == original.events_data


def test_a_campaign_that_was_zipped_again_with_backslashes_is_imported(cast):
    content = altered(exported(cast), lambda parts: None, folder="Subspace\\")
    assert imported(cast.outsider, content).name == "Subspace"

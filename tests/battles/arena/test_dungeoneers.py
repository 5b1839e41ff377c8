"""Building a dungeoneer, and the GM's answer."""

from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection
from django.template import Context, Template
from msgspec.structs import replace

from battles.arena.engine.powers import Amount, Condition
from battles.arena.engine.ready_made import READY_MADE
from battles.arena.forms.dungeoneers import SheetForm
from battles.arena.models import Dungeoneer
from ssq_site.campaigns.models import Webhook
from ssq_site.jobs.models import Job
from tests.battles.arena.matches import approved, proposed
from tests.cast import text
from tests.races import race


def filled(sheet=READY_MADE["Gaff"], **changes):
    """The form as a browser would send it, untouched but for the changes."""
    form = SheetForm(None, sheet)
    fields = [field for part in (form, *form.slots) for field in part if field.name != "key"]
    sent = {field.html_name: field.value() for field in fields}
    kept = {name: value for name, value in sent.items() if value is not None and value is not False}
    return kept | {name.replace("__", "-"): value for name, value in changes.items()}


def build(person, cast, **data):
    return text(person.post("arena:new_dungeoneer", cast.campaign.pk, follow=True, **data))


@pytest.mark.parametrize("name", READY_MADE)
def test_the_form_can_express_every_ready_made_dungeoneer(cast, name):
    build(cast.owner, cast, **filled(READY_MADE[name]))
    made = Dungeoneer.objects.get().latest.sheet
    assert made == READY_MADE[name]


def test_a_power_is_built_from_parts_and_sent_once(cast):
    parts = {"name": "Hex", "damage": "2D6 − 1", "defence": "Will", "conditions": ["weakened"]}
    data = filled(key=uuid4(), **{f"power5__{part}": value for part, value in parts.items()})
    build(cast.owner, cast, **data)
    assert "Waiting for the GM" in build(cast.owner, cast, **data)
    power = Dungeoneer.objects.get().latest.sheet.powers[4]
    assert (power.damage, power.conditions) == (Amount(2, 6, -1), (Condition.WEAKENED,))


@pytest.mark.parametrize(
    ("change", "answer"),
    [
        ({"power1__damage": "lots"}, "as in 2d6+3"),
        ({"power1__reach": "close burst"}, "needs a size"),
        ({"power2__push": 1}, "one of push, pull and slide"),
        ({"power1__action": "free"}, "would never end"),
        ({"power1__whom": "you or allies"}, "cannot also attack"),
        ({"power2__name": "long hook"}, "Another power has this name"),
        ({"power2__burst": 2}, "Only a burst has a size"),
        ({"power4__range": 5}, "A close burst power has no range"),
        ({"power1__uses": 2}, "never runs out"),
        ({"power1__defence": ""}, "Choose what it is rolled against"),
        ({"power4__damage": ""}, "needs both an attack roll and some damage"),
        ({"power1__damage": "", "power1__damage_type": "fire"}, "some damage of this type"),
        ({"power1__points": 1}, "has 0 power points"),
        ({"power1__name": " "}, "Give this power a name"),
        ({"power1__text": "\x00"}, "broken character"),
        ({"hp": 0}, "from 2 to 200"),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(cast, change, answer):
    page = build(cast.owner, cast, **filled(name="Keeper", **change))
    assert answer in page
    assert 'value="Keeper"' in page
    assert 'value="Cast the Net"' in page
    assert not Dungeoneer.objects.exists()


@pytest.mark.parametrize(
    ("part", "value", "kept"),
    [
        ("damage", "3d6+1", 'value="3d6+1"'),
        ("use", "daily", 'value="daily" selected'),
        ("conditions", ["stunned"], 'id="id_power5-conditions_6" checked'),
        ("text", "Sings.", "Sings.</textarea>"),
    ],
)
def test_a_power_filled_in_without_a_name_asks_for_one(cast, part, value, kept):
    page = build(cast.owner, cast, **filled(**{f"power5__{part}": value}))
    assert page.count("Give this power a name") == 1
    assert kept in page.partition("5. A power with no name")[2]
    assert not Dungeoneer.objects.exists()


def test_a_power_that_is_left_out_is_neither_checked_nor_kept(cast):
    build(cast.owner, cast, **filled(power2__is_left_out="on", power2__damage="lots"))
    powers = Dungeoneer.objects.get().latest.sheet.powers
    assert [power.name for power in powers] == ["Long Hook", "Deck Them", "Cast the Net"]


def test_until_it_is_approved_a_dungeoneer_is_between_its_owner_and_the_gm(cast):
    Webhook.objects.create(campaign=cast.campaign, topics=[Webhook.Topic.APPROVALS])
    build(cast.owner, cast, **filled(name="Dark Horse"))
    own = Dungeoneer.objects.get()
    for person in (cast.owner, cast.gm):
        assert "Dark Horse" in text(person.get("arena:home", cast.campaign.pk))
    assert "Dark Horse" not in text(cast.fellow.get("arena:home", cast.campaign.pk))
    assert "Dark Horse" not in str(Job.objects.get().arguments)
    for route in ("arena:dungeoneer", "arena:edit_dungeoneer"):
        assert cast.fellow.get(route, own.pk).status_code == 404


def test_a_fellow_player_sees_only_the_version_in_play(cast):
    own = approved(cast)
    change = filled(name="Dark Horse", comment="Our little secret", version=2)
    cast.owner.post("arena:edit_dungeoneer", own.pk, **change)
    cast.gm.post("arena:judge", own.pk, version=3, send_back=1, comment="Too sneaky")
    secrets = ("Dark Horse", "Long Hook", "Our little secret", "Too sneaky", "sent back")
    assert all(secret in text(cast.owner.get("arena:dungeoneer", own.pk)) for secret in secrets)
    seen = text(cast.fellow.get("arena:dungeoneer", own.pk))
    assert "Seven for a Secret" in seen
    assert not [secret for secret in secrets if secret in seen]
    assert "sent back" not in text(cast.fellow.get("arena:home", cast.campaign.pk))


def test_the_gm_sends_it_back_with_a_comment_and_approves_the_change(cast):
    own = proposed(cast)
    assert b"Add a comment" in cast.gm.post("arena:judge", own.pk, version=1, send_back=1).content
    cast.gm.post("arena:judge", own.pk, version=1, send_back=1, comment="Too fast")
    assert "Too fast" in text(cast.owner.get("arena:dungeoneer", own.pk))
    slower = replace(own.latest.sheet, speed=5)
    cast.owner.post("arena:edit_dungeoneer", own.pk, **filled(slower, version=2))
    page = text(cast.gm.post("arena:judge", own.pk, version=3, follow=True))
    assert "<b>Speed:</b> <del>6</del> → <ins>5</ins>" in page
    assert Dungeoneer.objects.get().in_play.sheet == slower


def test_a_change_waits_while_the_approved_version_stays_in_play(cast):
    own = proposed(cast)
    cast.gm.post("arena:judge", own.pk, version=1)
    cast.owner.post("arena:edit_dungeoneer", own.pk, **filled(hp=99, version=2))
    own.refresh_from_db()
    assert (own.is_waiting, own.in_play.sheet.hp) == (True, 24)
    cast.owner.post("arena:withdraw", own.pk, version=3)
    assert not Dungeoneer.objects.get().pending


def test_the_gm_never_approves_a_version_that_it_has_not_seen(cast):
    own = proposed(cast)
    cast.owner.post("arena:edit_dungeoneer", own.pk, **filled(hp=99, version=1))
    assert "changed while" in text(cast.gm.post("arena:judge", own.pk, version=1))
    assert not Dungeoneer.objects.get().in_play


@pytest.mark.django_db(transaction=True)
def test_of_an_approval_and_a_withdrawal_at_once_only_one_counts(cast):
    own, gm, owner = proposed(cast), cast.gm, cast.owner
    race(
        lambda: gm.post("arena:judge", own.pk, version=1),
        lambda: owner.post("arena:withdraw", own.pk, version=1),
    )
    assert own.versions.count() == 2


def test_a_proposal_reaches_the_gms_queue_and_channel(cast):
    Webhook.objects.create(campaign=cast.campaign, topics=[Webhook.Topic.APPROVALS])
    proposed(cast)
    tag = Template("{% load arena %}{% waiting_dungeoneers member %}")
    assert "Magpie" in tag.render(Context({"member": cast.gm.member}))
    assert "Magpie" not in tag.render(Context({"member": cast.owner.member}))
    assert "is waiting for the GM" in str(Job.objects.get().arguments)


def test_deleting_twice_is_harmless(cast):
    own = proposed(cast)
    for _ in range(2):
        assert (
            cast.owner.post("arena:delete_dungeoneer", cast.campaign.pk, own.pk).status_code == 302
        )
    assert not Dungeoneer.objects.exists()


def test_one_sent_back_waits_on_its_owners_home_page_and_the_form_says_why(cast):
    own = proposed(cast)
    cast.gm.post("arena:judge", own.pk, version=1, send_back="yes", comment="Too fast")
    assert "Dungeoneers to change" in text(cast.owner.get("home:campaign", cast.campaign.pk))
    assert "Dungeoneers to" not in text(cast.fellow.get("home:campaign", cast.campaign.pk))
    assert "Too fast" in text(cast.owner.get("arena:edit_dungeoneer", own.pk))


def test_a_folded_power_says_what_it_does(cast):
    page = text(cast.owner.get("arena:new_dungeoneer", cast.campaign.pk))
    assert "Standard, at will. Melee. +7 vs AC: 1d8+2, push 1" in page


def test_the_news_keeps_its_line_without_a_link_to_a_deleted_dungeoneer(cast):
    deleted, kept = approved(cast), approved(cast)
    cast.owner.post("arena:delete_dungeoneer", cast.campaign.pk, deleted.pk)
    news = cast.campaign.news.filter(text__contains="dungeoneer")
    assert [line.url for line in news] == [kept.get_absolute_url(), ""]


def test_an_upgrade_unlinks_dungeoneers_that_were_deleted_before_it(cast):
    deleted, kept = approved(cast), approved(cast)
    deleted.delete()
    migration = import_module("battles.arena.migrations.0002_unlink_deleted_dungeoneers")
    migration.unlink_deleted_dungeoneers(apps, SimpleNamespace(connection=connection))
    news = cast.campaign.news.filter(text__contains="dungeoneer")
    assert [line.url for line in news] == [kept.get_absolute_url(), ""]

import json
import re
from itertools import product

import pytest
from django.apps import apps
from django.db import connection

from battles.log.games import _games
from ssq_site.accounts.models import User
from ssq_site.core.tokens import new_token
from ssq_site.transfer import exporting, moving_in, plan
from ssq_site.transfer.archives import files
from tests.factories import QuesterFactory, fresh
from tests.races import race
from tests.transfer.files import exported, live_in, unzipped


def test_every_model_is_exported_or_left_out_on_purpose():
    models = sorted(plan.label_of(model) for model in apps.get_models())
    assert sorted([*plan.EXPORTED, *plan.LEFT_OUT, plan.PEOPLE]) == models


def test_every_game_names_the_ids_in_its_log():
    assert plan.GAME_LINKS.keys() == _games.keys()


def test_exported_rows_point_only_at_exported_rows():
    targets = {f.related_model for model in plan.exported() for f in plan.fields_of(model)}
    assert targets - {None, User} <= plan.exported().keys()


def test_whatever_looks_like_a_secret_is_withheld():
    suspects = [
        str(field)
        for model in plan.exported()
        for field in plan.fields_of(model)
        if field.default is new_token or re.search("token$|password|invitation", field.name)
    ]
    # Battles name their portraits by it, and the import gives each a new one.
    assert suspects == ["characters.Portrait.token", "battles.Backdrop.token"]


def test_the_file_holds_no_password_link_or_webhook(cast):
    table = live_in(cast)
    everything = json.dumps(unzipped(exported(cast)))
    secrets = [cast.campaign.invitation, table.battle.spectator_token, "discord.com"]
    secrets += [fresh(cast.quester).share_token, cast.gm.user.password, cast.owner.user.password]
    assert [secret for secret in secrets if secret in everything] == []
    assert "The mirror lies." in everything


def test_the_file_holds_nothing_of_another_campaign(cast):
    QuesterFactory(member=cast.outsider.member, name="Stranger")
    assert cast.quester
    parts = unzipped(exported(cast))
    assert [row["name"] for row in parts["accounts.user"]] == ["The GM", "Owner"]
    assert [row["name"] for row in parts["characters.quester"]] == ["Brick"]
    assert len(parts["characters.gear"]) == cast.campaign.gear.count()


def test_the_file_is_named_for_the_campaign(cast):
    cast.campaign.name = 'R.O.B. / "Bob"'
    cast.campaign.save()
    response = cast.gm.get("transfer:export", cast.campaign.pk)
    assert re.search(r'"R.O.B. _ _Bob_ [-\d]{10}.zip"', response["Content-Disposition"])


def test_the_list_is_in_an_order_in_which_rows_can_arrive():
    late = {
        (model.__name__, name) for model in plan.exported() for name in plan.late_columns(model)
    }
    # Each of these costs a transaction for every row, and must allow null.
    assert late == set(product(["BrawlMove", "Dungeoneer"], ["latest_id", "in_play_id"]))
    for model in plan.exported().keys() - set(moving_in.LAST):
        assert not {field.related_model for field in plan.fields_of(model)} & set(moving_in.LAST)


@pytest.mark.django_db(transaction=True)
def test_it_comes_in_pieces_and_shows_one_moment_while_play_goes_on(cast, monkeypatch):
    table = live_in(cast)
    before = unzipped(exported(cast))
    monkeypatch.setattr(files, "PIECE_BYTES", 1)
    pieces = exporting.export(cast.gm.member)
    first = next(pieces)
    race(lambda: table.say(cast.owner, "Too late"))
    during = unzipped(b"".join([first, *pieces]))
    assert during["battles.entry"] == before["battles.entry"]
    assert during["battles.battle"] == before["battles.battle"]
    assert len(unzipped(exported(cast))["battles.entry"]) == len(before["battles.entry"]) + 1


@pytest.mark.django_db(transaction=True)
def test_a_download_that_stalls_or_is_dropped_holds_up_no_other(cast, monkeypatch):
    monkeypatch.setattr(files, "PIECE_BYTES", 1)
    stalled, dropped = (cast.gm.get("transfer:export", cast.campaign.pk) for _ in range(2))
    first = next(iter(stalled))
    next(iter(dropped))
    assert not connection.in_atomic_block
    dropped.close()
    assert unzipped(exported(cast))["battles.enemy"]
    assert unzipped(first + stalled.getvalue())["battles.enemy"]


@pytest.mark.django_db(transaction=True)
def test_an_error_halfway_breaks_the_download_off(cast, monkeypatch):
    monkeypatch.setattr(files, "_encoded", lambda row: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        exported(cast)

"""A Quester holds no more kinds of gear than a sheet can import."""

from dataclasses import replace

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from characters.rules import limits
from characters.rules.catalogue import MUSHROOM
from characters.rules.dossier import Belonging
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.services import ledger, veterans
from characters.sheet_files import files
from characters.sheet_files.json_format import write_json
from characters.sheet_files.text_export import write_text_export
from tests.characters.books import VETERAN, purchase, sound, submit
from tests.factories import fresh, sender


def build_dossier(gear_count):
    gear = tuple(Belonging(MUSHROOM.named(f"Relic {index}")) for index in range(gear_count))
    return replace(files.read(VETERAN, Shelves.starting()).dossier, gear=gear)


@pytest.mark.parametrize("write_export", [write_json, write_text_export])
def test_an_export_at_the_limit_imports(write_export):
    dossier = build_dossier(1000)
    assert files.read(write_export(dossier), Shelves.starting()).dossier.gear == dossier.gear


def test_an_export_over_the_limit_is_refused_by_name():
    with pytest.raises(Refusal, match="number of kinds of gear can be from 0 to 1,000"):
        files.read(write_json(build_dossier(1001)), Shelves.starting())


def test_approving_a_veteran_takes_no_query_for_each_kind_of_gear(cast):
    query_counts = []
    for gear_count in (2, 40):
        veteran = submit(cast.owner.member, write_json(build_dossier(gear_count)))
        with CaptureQueriesContext(connection) as queries:
            quester = veterans.approve(veteran, "GM")
        query_counts.append(len(queries))
        names = [holding.design.name for holding in sound(quester).holdings.gear.values()]
        assert names == [f"Relic {index}" for index in range(gear_count)]
    assert query_counts[1] <= query_counts[0]


def test_at_the_limit_only_a_new_kind_is_refused(cast, monkeypatch):
    quester = cast.quester
    purchase(quester, "Beam Sword")
    removal = purchase(quester, "Beam Sword", uses=-1)
    limit = len(fresh(quester).holdings.gear)
    monkeypatch.setattr(limits, "BELONGINGS", limit)

    with pytest.raises(Refusal, match=f"cannot take Beam Sword: .* at most {limit} kinds of gear"):
        purchase(quester, "Beam Sword")
    purchase(quester, "Mushroom")
    with transaction.atomic():
        ledger.reverse(ledger.lock(quester), removal, "Undone.", sender())

    assert len(sound(quester).holdings.gear) == limit + 1

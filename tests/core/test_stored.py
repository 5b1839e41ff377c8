import json
from dataclasses import dataclass

import pytest

from ssq_site.core.stored import Format


@dataclass(frozen=True)
class Purse:
    coins: int
    tokens: int = 0


PURSE = Format(Purse, [lambda gold: {"gold": gold}, lambda old: {"coins": old["gold"]}])


@pytest.mark.parametrize(("version", "data"), [(1, 7), (2, {"gold": 7}), (3, {"coins": 7})])
def test_every_older_version_goes_through_the_upgrades_that_it_lacks(version, data):
    assert PURSE.unpack({"format": version, "data": data}) == Purse(7)
    assert PURSE.unpack_json(json.dumps({"data": data, "format": version})) == Purse(7)


def test_each_type_has_a_version_of_its_own():
    assert PURSE.pack(Purse(7)) == {"format": 3, "data": {"coins": 7, "tokens": 0}}
    assert Format(Purse).pack(Purse(7))["format"] == 1


@pytest.mark.parametrize("version", [0, 4, "1", None])
def test_an_unknown_version_is_named(version):
    with pytest.raises(ValueError, match=f"cannot read data in format {version}"):
        PURSE.unpack({"format": version, "data": {"coins": 7}})


def test_invalid_data_names_the_field_and_the_value():
    with pytest.raises(ValueError, match="“coins” is “seven”, and must be a whole number"):
        PURSE.unpack({"format": 3, "data": {"coins": "seven"}})

"""What release 0.1.0 stored about specialties and imported sheets, after an upgrade."""

import lzma
from copy import deepcopy
from uuid import uuid4

from characters.models import Quester, Veteran
from characters.services import ledger
from ssq_site.transfer.archives import schema
from tests.hosting.releases import RELEASES
from tests.hosting.sites import Site


def as_it_was_played(models):
    """Brick's Haymaker became Megaton, and his Beam Sword, in which he trained, Sunrise."""
    brick = models["characters.quester"].objects.get(name="Brick Tamarind")
    move = brick.moves.get(slot=1)
    version = move.in_play
    version.pk, version.number = None, version.number + 1
    version.idea_data["data"]["name"] = version.move_data["data"]["attack"]["name"] = "Megaton"
    version.save()
    move.latest = move.in_play = version
    move.save()

    for name in ("beam sword", "Megaton", "Nothing yet"):  # Megaton, since Haymaker was no use
        learned = {"specialties": [{"ability": "melee", "name": name}]}
        brick.rows.create(cause="advance", growth_data={"format": 1, "data": learned}, key=uuid4())
    sword, design = brick.weapon, deepcopy(brick.weapon.design_data)
    design["data"]["name"] = design["data"]["attack"]["name"] = "Sunrise"
    brick.weapon, key = brick.campaign.gear.create(design_data=design), uuid4()
    brick.rows.create(cause="upgrade", gear=sword, uses=-1, key=key)
    brick.rows.create(cause="upgrade", gear=brick.weapon, uses=1, key=key)
    brick.save()

    vega = models["characters.quester"].objects.get(name__startswith="Vega")
    vega.build_data["data"]["specialties"] = [{"ability": "ranged", "name": "First Name"}]
    vega.save()
    first = vega.moves.get(slot=2).versions.get(number=1)
    first.idea_data["data"]["name"] = "First Name"
    first.save()


def as_it_was_revised(models, slot, **revised):
    """One of Brick's moves stands for an imported one, which he then revised."""
    move = models["characters.brawlmove"].objects.get(quester__name="Brick Tamarind", slot=slot)
    version = move.in_play
    version.status, version.brought_data, version.move_data = "proposed", version.move_data, None
    version.idea_data["data"] |= revised
    version.save()
    move.in_play, move.latest = None, version
    move.save()


def brought_as_a_veteran(models):
    brick = models["characters.quester"].objects.get(name="Brick Tamarind")
    brick.campaign.veterans.create(
        owner=brick.owner, name="Old Hand", dossier_data={}, status="waiting", key=uuid4()
    )


def test_specialties_are_tied_revised_numbers_count_and_a_veteran_still_waits(db, tmp_path):
    site = Site(tmp_path / "site")
    site.file.write_bytes(lzma.decompress((RELEASES / "0.1.0" / "ssq.sqlite3.xz").read_bytes()))
    with site.here():
        models = schema.models_at(schema.applied())
        as_it_was_played(models)
        as_it_was_revised(models, 2, name="Blizzard", damage=3)
        as_it_was_revised(models, 3, preset="heavy_ranged", rate=2, is_recovery=True)
        brought_as_a_veteran(models)
        schema.migrate_to(schema.latest())
        assert Veteran.objects.get(name="Old Hand").is_waiting
        brick, vega = (Quester.objects.get(name__startswith=name) for name in ("Brick", "Vega"))
        assert [(s.name, s.attack) for s in brick.sheet.specialties if s.ability.is_combat] == [
            ("Haymaker", ""),
            ("Sunrise", "weapon:Beam Sword"),
            ("Megaton", "move:1"),
            ("Nothing yet", ""),
        ]
        assert brick.sheet.gear_pool(brick.sheet.weapon).size == 9
        assert (vega.sheet.specialties[0].name, vega.build.specialties[0].attack) == (
            "Comet Round",
            "move:2",
        )
        assert list(ledger.faults(brick)) == []
        asked = brick.sheet.slots[1].numbers.attack
        assert (asked.name, asked.damage, asked.speed) == ("Blizzard", 3, 4)
        asked = brick.sheet.slots[2].numbers.attack
        assert (asked.ability, asked.damage, asked.speed, asked.rate) == ("ranged", 14, 6, 2)
        assert brick.sheet.slots[2].numbers.is_recovery

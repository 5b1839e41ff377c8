"""Everything that we ship has a drawing of its own, light enough for a phone."""

import gzip
from pathlib import Path
from xml.etree import ElementTree

import pytest
from django.conf import settings
from django.utils.text import slugify

from battles.arena.engine.ready_made import READY_MADE
from battles.ticks.engine.enemies import ENEMIES, SPARRING_PARTNER
from characters.rules.catalogue import WARES
from characters.rules.gear import Kind
from shop.stalls import STALLS

ART = Path(settings.STATICFILES_DIRS[0], "art")
MOST_BYTES = {"fighters": 950, "shop": 950, "stages": 2500, "wares": 600}


def drawn(folder):
    return {file.stem for file in (ART / folder).glob("*.svg")}


def test_every_enemy_summon_and_dungeoneer_is_drawn():
    effects = (effect for enemy in ENEMIES for move in enemy.moves for effect in move.effects)
    summoned = [effect.text for effect in effects if effect.does == "summon"]
    names = [*(enemy.name for enemy in (*ENEMIES, SPARRING_PARTNER)), *summoned, *READY_MADE]
    assert summoned
    assert set(map(slugify, names)) <= drawn("fighters")


def test_every_ware_and_kind_and_stall_is_drawn():
    assert {slugify(ware.design.name) for ware in WARES} <= drawn("wares")
    assert {f"any-{kind}" for kind in Kind} <= drawn("wares")
    for stall in STALLS.values():
        assert set(stall.props) <= drawn("wares")
        assert (ART.parent / stall.keeper).exists()


def test_every_fighter_has_a_square_around_its_face():
    for file in (ART / "fighters").glob("*.svg"):
        view = ElementTree.parse(file).find("{*}view[@id='face']")
        _, _, width, height = view.get("viewBox").split()
        assert width == height, file.name


@pytest.mark.parametrize("folder", MOST_BYTES)
def test_drawings_are_distinct_and_light_and_need_no_inline_styles(folder):
    drawings = {file.name: file.read_bytes() for file in (ART / folder).glob("*.svg")}
    assert len(set(drawings.values())) == len(drawings) > 0
    for name, drawing in drawings.items():
        assert ElementTree.fromstring(drawing).get("viewBox"), name
        assert len(gzip.compress(drawing)) <= MOST_BYTES[folder], name
        assert b"style" not in drawing, name

from dataclasses import replace
from io import BytesIO
from uuid import uuid4

import pytest
from pypdf import PdfReader

from characters import formats
from characters.models import LedgerRow, Quester
from characters.rules import limits
from characters.rules.abilities import Ability, Specialty
from characters.rules.attacks import Trait
from characters.rules.moves import Move
from characters.rules.sheet import Growth
from characters.services import moves
from tests.browser import IN_A_BROWSER
from tests.characters.books import write
from tests.characters.seasoned import CHARM, STUN, seasoned
from tests.factories import sender

pytestmark = [*IN_A_BROWSER, pytest.mark.slow]
LONG = ("The Wandering Mammoth of Mount Wario " * 120)[: limits.TEXT]


def own(quester, gear):
    """All at once: the ledger would add up the whole sheet again after each piece."""
    row = {"quester": quester, "cause": "reward", "text": "A reward.", "key": uuid4()}
    LedgerRow.objects.bulk_create(LedgerRow(gear=g, uses=g.design.uses, **row) for g in gear)


def fill(quester, *, specialties, extra_gear, name_length):
    def name(number):
        return f"{number} {LONG}"[:name_length].strip()

    for slot, move in zip(quester.slots, quester.moves_in_play, strict=True):
        attack = replace(move.attack, name=name(slot.slot), traits=tuple(Trait), other=LONG)
        full = Move(attack, (STUN,) * limits.EFFECTS)
        moves.approve(quester, slot.slot, full, sender(), description=LONG, version=slot.version)
    for number in range(extra_gear):
        quester.campaign.gear.create(
            design_data=formats.DESIGN.pack(replace(CHARM, name=name(number)))
        )
    own(quester, quester.campaign.gear.exclude(rows__quester=quester))
    learned = tuple(Specialty(Ability.KNOWLEDGE, name(number)) for number in range(specialties))
    write(quester, growth=Growth(specialties=learned))
    Quester.objects.filter(pk=quester.pk).update(name=name("Brick"), bio=LONG)


def printed(page):
    """The words on a page of A4, once it and a page of Letter are each known to be the only one."""
    for paper in ("Letter", "A4"):
        pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
        assert len(pages) == 1, paper
    return " ".join(pages[0].extract_text().split())


def test_a_full_sheet_prints_whole_on_one_page(cast, visit):
    quester = seasoned(cast.owner.member)
    fill(quester, specialties=12, extra_gear=0, name_length=24)
    words = printed(visit(cast.owner, "characters:print", quester.pk, color_scheme="dark"))
    for part in [*(a.short_label for a in Ability), *map(str, cast.campaign.gear.all())]:
        assert part in words
    assert "11 The Wandering" in words
    assert "Back to the sheet" not in words


@pytest.mark.parametrize("spare_gear", [0, 8, 20])
def test_the_type_shrinks_as_the_gear_piles_up(cast, visit, spare_gear):
    quester = seasoned(cast.owner.member)
    own(quester, quester.campaign.gear.exclude(rows__quester=quester)[:spare_gear])
    words = printed(visit(cast.owner, "characters:print", quester.pk))
    assert "A blur of jabs that leaves no room to breathe." in words


@pytest.mark.parametrize("name_length", [8, limits.NAME])
def test_an_overfull_sheet_says_what_its_one_page_leaves_out(cast, visit, name_length):
    quester = seasoned(cast.owner.member)
    fill(quester, specialties=90, extra_gear=90, name_length=name_length)
    assert (
        printed(visit(cast.owner, "characters:print", quester.pk)).count("more, on the site") == 2
    )

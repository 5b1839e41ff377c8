import pytest

from tests.battles.ticks.table import Table
from tests.battles.waiting import time_passes
from tests.shop.shopper import grant

WORDS = "A flying kick"


@pytest.fixture
def table(cast):
    table = Table(cast)
    assert table.do(cast.gm, "style-setting", is_on="true") == ""
    return table


def test_a_described_move_waits_for_one_tap_and_is_posted_once(cast, table):
    assert table.attack(cast.owner, words=WORDS) == ""
    prompt = table.state.described.id
    assert not table.state.turn.combo.actions
    assert table.get(cast.gm).status_code == table.get(cast.owner).status_code == 200
    assert table.do(cast.gm, "style-wait", prompt=prompt, dice=2) == ""
    assert "already been answered" in table.do(cast.gm, "style-wait", prompt=prompt, dice=3)
    assert (table["Brick"].turn_style, len(table.state.turn.combo.actions)) == (2, 1)
    assert table.log(cast.owner).count(WORDS) == 1


def test_it_goes_on_by_itself_and_spends_its_item(cast, table):
    shell = grant(cast, "Green Shell")
    table.attack(cast.owner, f"item:{shell.pk}", words=WORDS)
    assert not shell.rows.filter(uses=-1).exists()
    time_passes()
    assert not table.state.prompts
    assert shell.rows.filter(uses=-1).count() == 1


def test_the_wait_is_counted_down(cast, table):
    table.attack(cast.owner, words=WORDS)
    assert 'id="countdown"' in table.get(cast.gm).text
    table.do(cast.gm, "style-wait", prompt=table.state.described.id, dice=0)
    assert 'id="countdown"' not in table.get(cast.gm).text


def test_a_move_that_cannot_be_made_is_refused_at_once(cast, table):
    assert "does not have that" in table.attack(cast.owner, "nothing", words=WORDS)
    assert not table.state.prompts


def test_the_gms_moves_and_wordless_ones_never_wait(cast, table):
    table.attack(cast.gm, words=WORDS)
    table.attack(cast.owner)
    assert len(table.state.turn.combo.actions) == 2

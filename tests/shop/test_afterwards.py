"""What the rest of the site shows after a purchase, or a change to the catalogue."""

import json

from characters.rules.abilities import Ability
from characters.rules.advancement import Stat
from characters.services import equipment
from ssq_site.transfer import verify
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.characters.books import advance, write
from tests.shop.shopper import buy, change, gear, grant


def test_after_growing_for_good_the_sheet_shop_print_and_exports_agree(cast):
    """Brick was built with 200 HP, 5 BP, 5 tokens and Athletics 6. The badge adds 20 HP."""
    write(cast.quester, exp=10)
    for wish in (Stat.HP, Stat.BP, Stat.TOKEN, Ability.ATHLETICS):
        advance(cast.quester, wish)
    counter = text(buy(cast, "Kirby Float"))  # which takes the sixth token, and the sixth BP
    assert "<dt>Tokens</dt><dd>0</dd>" in counter
    equipment.equip(cast.quester, gear(cast, "Kirby Float"))

    def page(route):
        return text(cast.owner.get(route, cast.quester.pk))

    for name, figure in {"HP": 225, "H%": 146, "BP": 6, "Tokens": 0, "EXP": 2}.items():
        assert f">{name}</span><b>{figure}</b>" in page("characters:sheet")
        assert f"<dt>{name}</dt><dd>{figure}</dd>" in page("characters:print")
    figures = "HP: 205 (225 with gear) H%: 133 (146 with gear) EXP: 2 BP: 6 Coins: 10"
    assert f"{figures} Wario Tokens: 0 " in page("characters:export_text")
    assert "Athletics: 7" in page("characters:export_text")
    assert "6 of 6 BP" in page("shop:gear")
    assert "<dd>6/6</dd>" in text(cast.owner.get("shop:counter", cast.campaign.pk))
    data = json.loads(page("characters:export_json"))["quester"]
    assert (data["tokens"], data["exp"]) == (0, 2)
    growth = data["growth"]
    assert (growth["hp"], growth["bp"], growth["levels"]) == (5, 1, {"athletics": 1})


def test_a_battle_fought_with_a_badge_opens_and_replays_after_it_is_retired(cast, dice):
    badge = grant(cast, "Power Jumper")
    equipment.equip(cast.quester, badge)
    table = Table(cast)
    table.do(cast.gm, "override", fighter=table["Goomba"].id, health=8)
    table.attack(cast.owner, "granted:Stomp")
    assert table.battle.result == "Victory to Questers!"

    def looking_back(person):
        moments = range(1, table.battle.version + 1)
        pages = [table.get(person, page) for page in ("live", "results")]
        pages += [table.get(person, "replay", at=at) for at in moments]
        assert {page.status_code for page in pages} == {200}
        assert "Stomp hits Goomba for 16." in text(pages[-1])
        return table.log(person)

    before = looking_back(cast.spectator)
    change(cast, "Power Jumper", {"name": "Old Boots", "effects": ()})
    cast.gm.post("shop:set_status", badge.pk, do="retire")
    assert cast.campaign.gear.get(pk=badge.pk).retired
    assert looking_back(cast.spectator) == before
    assert "Brick uses Stomp on Goomba." in looking_back(cast.owner)
    assert list(verify.faults()) == []

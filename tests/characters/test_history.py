from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.rules.abilities import Ability
from tests.cast import text
from tests.characters.books import advance, purchase, write


def test_every_change_has_its_sentence_reason_and_balance(cast):
    write(cast.quester, text="Finished The Vault.", coins=25, exp=4, reason="Well fought.")
    advance(cast.quester, Ability.WILL)
    page = text(cast.fellow.get("characters:history", cast.quester.pk))
    newest_first = [
        *("Raised Will from 4 to 5.", "EXP −2, now 2"),
        *("Finished The Vault.", "Well fought.", "Coins +25, now 35", "EXP +4, now 4"),
        *("Joined the party.", "Coins +10, now 10", "Tokens +5, now 5"),
    ]
    assert sorted(newest_first, key=page.index) == newest_first


def test_only_those_who_may_take_a_row_back_are_offered_it(cast):
    write(cast.quester, coins=5)
    purchase(cast.quester, "Fan", coins=10)
    pages = (
        p.get("characters:history", cast.quester.pk) for p in (cast.fellow, cast.owner, cast.gm)
    )
    assert [text(page).count("/take-back/") for page in pages] == [0, 1, 2]


def test_the_history_narrows_to_one_currency(cast):
    purchase(cast.quester, "Fan", coins=10)
    purchase(cast.quester, "Wall Jumper", tokens=2)
    page = text(cast.owner.get("characters:history", cast.quester.pk, only="tokens"))
    assert "Bought Wall Jumper." in page
    assert "Bought Fan." not in page


def test_a_long_history_takes_no_more_queries(cast):
    def queries():
        with CaptureQueriesContext(connection) as seen:
            for route in ("history", "advance", "adjust", "print", "export_json"):
                gm.get(f"characters:{route}", quester.pk)
        return len(seen)

    gm, quester = cast.gm, cast.quester
    few = queries()
    for gear in cast.campaign.gear.all():
        write(quester, gear=gear, uses=1)
    assert queries() == few

from tests.cast import text
from tests.characters.books import write
from tests.factories import fresh


def press(cast, **data):
    cast.owner.post("characters:share", cast.quester.pk, **data)
    return fresh(cast.quester).share_token


def status(cast, token):
    return cast.spectator.get("characters:shared", token).status_code


def test_sharing_is_off_by_default(cast):
    assert cast.quester.share_url == ""
    assert "Make a link" in text(cast.owner.get("characters:share", cast.quester.pk))


def test_the_link_shows_the_sheet_and_nothing_else_to_someone_with_no_account(cast):
    write(cast.quester, text="Robbed the bank.", coins=90)
    page = text(cast.spectator.get("characters:shared", press(cast, old="")))
    assert "Haymaker" in page
    assert "Coins</dt><dd>100<" in page
    for private in ("Robbed", "Subspace", "Owner", "<form", "/questers/"):
        assert private not in page


def test_a_replaced_link_stops_working_and_a_repeat_replaces_once(cast):
    old = press(cast, old="")
    new = press(cast, old=old)
    assert press(cast, old=old) == new
    assert (status(cast, old), status(cast, new)) == (404, 200)


def test_a_revoked_link_stops_working_and_never_comes_back(cast):
    old = press(cast, old="")
    assert press(cast, revoke="yes") == ""
    assert press(cast, old="") != old
    assert status(cast, old) == 404

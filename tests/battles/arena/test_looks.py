from battles.arena import results
from battles.arena.engine import commands
from characters.models import Quester
from ssq_site.core import figures
from tests.battles.arena.matches import Match


def test_a_token_shows_its_dungeoneers_face_and_a_copy_wears_its_number(cast):
    match = Match(cast, start=False)
    match.seat("Bollard", 0)
    match.send(commands.Start())
    match.end_turn(2)
    match.end_turn(3)
    page = "".join(cast.owner.get("battles:live", match.pk).content.decode().split())
    assert page.count('<imagehref="/static/art/fighters/bollard.svg#face"') == 2
    assert page.count('class="copy"') == 1


def test_a_quester_brings_its_own_figure(cast):
    code = figures.code_of("Somebody else")
    Quester.objects.filter(pk=cast.quester.pk).update(figure=code)
    match = Match(cast, seated=False)
    who = f"quester-{cast.quester.pk}"
    match.arrange(cast.owner, "join", who=who, role="Leader", team=0, player=cast.owner.user.pk)
    page = cast.owner.get("battles:live", match.pk).content.decode()
    assert match[cast.quester.name].figure == code
    assert figures.face_of(cast.quester.name, "red", code) in page


def test_the_podium_waits_for_the_end_and_puts_the_winners_first(cast):
    match = Match(cast)
    match.end_turn(1)  # Magpie spawns on Bollard, and crushes it
    assert b"podium" not in cast.owner.get("battles:results", match.pk).content.split(b"<main")[1]
    match.arrange(cast.gm, "call-off")
    assert [place.subject.name for place in results.places(match.state)] == ["Magpie", "Bollard"]
    assert b'class="podium"' in cast.owner.get("battles:results", match.pk).content

"""The match page, on the shared log."""

import gzip
import re
from datetime import timedelta
from pathlib import Path
from random import Random
from uuid import uuid4

import pytest
from django.contrib.staticfiles import finders
from django.utils import timezone

from battles.arena import typed
from battles.arena.aiming import Aiming
from battles.arena.engine import commands
from battles.arena.engine.dungeoneers import Role
from battles.arena.engine.items import Item
from battles.arena.engine.land import Terrain
from battles.arena.engine.powers import Power, Reach
from battles.arena.engine.ready_made import in_costume
from battles.arena.engine.squares import square
from battles.arena.engine.stage import STANDARD
from battles.arena.engine.state import Jets, Options
from battles.arena.forms.playing import AimFields
from battles.log import history
from tests.battles.arena.matches import Match, let_time_pass
from tests.battles.arena.table import Table, blue, red
from tests.cast import text
from tests.races import race


@pytest.fixture
def match(cast):
    return Match(cast)


def test_only_its_player_or_the_gm_acts_for_a_dungeoneer(cast, match):
    assert "own player" in match.do(cast.fellow, "act", deed="move", aim="H4")
    assert match.do(cast.owner, "act", deed="move", aim="H4", words="Geronimo") == ""
    assert match.do(cast.gm, "act", deed="move", aim="H5") == ""
    assert str(match["Bollard"].square) == "H5"
    assert "Geronimo" in match.page(cast.fellow)


def test_a_second_tap_does_nothing_more(cast, match):
    key = uuid4()
    match.do(cast.owner, "act", deed="move", aim="H4", done=0, key=key)
    assert match.do(cast.owner, "act", deed="move", aim="H4", done=0, key=key) == ""
    assert "moved on" in match.do(cast.owner, "act", deed="move", aim="H5", done=0)
    assert match.state.turn.done == 1


@pytest.mark.django_db(transaction=True)
def test_two_ends_of_one_turn_end_one_turn(cast, match):
    turn = match.state.turn
    sent = {"fighter": turn.fighter, "turn": turn.id}
    people = (cast.owner, cast.gm)
    race(
        *(lambda p=p: p.post("battles:do", match.pk, "end-turn", htmx=True, **sent) for p in people)
    )
    assert (match.state.active.name, match.state.round) == ("Magpie", 1)


@pytest.mark.parametrize(
    ("aim", "answer"),
    [("Z9", "from A1 to L15"), ("L15", "cannot be aimed"), ("", "needs a square")],
)
def test_a_bad_aim_gets_a_plain_answer(cast, match, aim, answer):
    assert answer in match.do(cast.owner, "act", deed="move", aim=aim)


def test_a_preview_changes_nothing_and_a_tap_on_an_enemy_picks_an_attack(cast, match):
    match.put("Bollard", "L12")
    match.end_turn()
    match.put("Magpie", "L11")
    version = (match.state, match.battle.version)
    seen = text(cast.fellow.get("arena:aim", match.pk, htmx=True, deed="move", aim="L12"))
    assert "Bollard: 50% to hit" in seen
    assert "Snatch: Bollard" in seen
    assert (match.state, match.battle.version) == version
    assert "Snatch" not in text(cast.owner.get("arena:aim", match.pk, htmx=True))


def test_a_preview_is_also_a_page_of_its_own_and_shrugs_off_nonsense(cast, match):
    page = text(cast.owner.get("arena:aim", match.pk, deed="x", aim="H4", most="-", way="?"))
    assert "Move to H4" in page


def test_a_question_waits_for_its_own_player(cast, match):
    match.put("Bollard", "L8")
    match.do(cast.owner, "standing", opportunity="ask", catching="pit")
    match.end_turn()
    match.put("Magpie", "L9")
    match.do(cast.fellow, "act", deed="move", aim="L12")
    assert "Make an opportunity attack" in match.page(cast.owner)
    assert "Make an opportunity attack" not in match.page(cast.fellow)
    match.do(cast.owner, "answer", fighter=match["Bollard"].id, prompt=match.state.question.id)
    assert str(match["Magpie"].square) == "L12"


def test_the_gms_tools_are_the_gms(cast, match):
    tools = {
        "put": {"square": "l8"},
        "hp": {"by": -5},
        "afflict": {"conditions": ["dazed"], "until": "save ends", "ongoing": 0},
        "cure": {"label": "dazed"},
        "item": {"item": "Hammer", "square": "D8"},
        "terrain": {"terrain": "Dream Land"},
        "landscape": {"squares": "J4, J5", "ground": "solid"},
    }
    for name, data in tools.items():
        assert cast.owner.post("battles:do", match.pk, name, **data).status_code == 403
        assert match.do(cast.gm, name, **data) == ""
    assert (str(match["Bollard"].square), match["Bollard"].hp) == ("L8", 26)
    assert match.page(cast.fellow).count("The GM ") >= len(tools)


@pytest.mark.parametrize("name", ["fighter", "teams", "place", "settings"])
def test_each_dialog_opens_for_the_gm_and_the_gms_own_for_nobody_else(cast, match, name):
    def status(person):
        return person.get("battles:dialog", match.pk, name, fighter=match["Bollard"].id).status_code

    assert status(cast.gm) == 200
    assert status(cast.fellow) == (200 if name in ("fighter", "teams") else 403)


def test_the_timer_hands_one_turn_to_the_computer(cast, match):
    cast.gm.post("battles:set_timer", match.pk, seconds=30)
    let_time_pass()
    assert "The computer plays for Bollard" in match.page(cast.owner)
    assert (match.state.active.name, match.battle.computer_runs) == ("Magpie", [])


def test_the_timer_answers_a_question_and_then_waits_for_whoever_has_the_turn(cast, match):
    match.put("Bollard", "L8")
    match.do(cast.owner, "standing", opportunity="ask", catching="always")
    match.end_turn()
    match.put("Magpie", "L9")
    cast.gm.post("battles:set_timer", match.pk, seconds=30)
    match.do(cast.fellow, "act", deed="move", aim="L12")
    let_time_pass()
    assert "The computer answers for Bollard" in match.page(cast.owner)
    assert (match.state.question, match.state.active.name) == (None, "Magpie")
    assert list(match.battle.awaited.all()) == [cast.fellow.user]
    assert match.battle.deadline


def test_the_jets_wait_for_the_gm_and_cost_no_player_a_turn(cast):
    match = Match(cast, start=False)
    match.send(commands.Configure(Options(jets=Jets.CHOSEN), STANDARD))
    match.send(commands.Start())
    cast.gm.post("battles:set_timer", match.pk, seconds=30)
    match.send(commands.SetTerrain(Terrain.SECTOR_Z))
    assert not let_time_pass()
    assert list(match.battle.awaited.all()) == [cast.gm.user]
    assert "Place the jet" in match.page(cast.gm)
    for where in ("J4", "J10"):
        assert match.do(cast.gm, "jet", prompt=match.state.question.id, square=where) == ""
    assert (match.state.active.name, match.state.question) == ("Bollard", None)
    assert match.battle.deadline


def test_the_computer_plays_through_jobs_until_a_person_is_awaited(cast):
    match = Match(cast, start=False)
    match.seat("Gaff", 1)
    match.send(commands.Start(), 20, 20, 1)
    assert match.state.active.name == "Gaff"
    while let_time_pass():
        pass
    assert match.state.active.name == "Bollard"
    assert match["Gaff"].square not in match.state.stage.respawns
    assert list(match.battle.awaited.all()) == [cast.owner.user]


def test_undo_and_replay(cast, match):
    before = match.state
    match.do(cast.owner, "act", deed="move", aim="H4")
    assert match.state == history.replayed(match.battle)
    cast.gm.post("battles:undo", match.pk, number=match.battle.version)
    assert match.state == before == history.replayed(match.battle)
    moment = text(cast.fellow.get("battles:replay", match.pk, at=match.battle.version - 1))
    assert "Bollard (Red) is on H4" in moment


def test_typed_commands(cast, match, dice):
    def say(words):
        return text(cast.owner.post("battles:say", match.pk, htmx=True, text=words))

    dice.will_roll(3, 4)
    assert say("/roll 2d6+1") == say("/Move h4") == say("/use second") == ""
    assert "Name one of" in say("/use nothing")
    assert say("/end") == ""
    assert "not your turn" in say("/end")
    assert say("E8") == say("/roll d100") == ""
    page = match.page(cast.gm)
    assert all(words in page for words in (" rolls 8.", "2d6+1 (3, 4)", "<q>E8</q>", "d100 (1)"))


def test_a_typed_close_burst_needs_no_square(cast, match, dice):
    match.end_turn(2)
    match.put("Magpie", "H5")
    match.end_turn()
    match.put("Bollard", "H4")
    cast.owner.post("battles:say", match.pk, htmx=True, text="/use broad")
    assert "Bollard’s Broadside misses Magpie" in match.page(cast.owner)


@pytest.mark.parametrize(
    ("powers", "words", "expected"),
    [
        ([("Plan B2", Reach.SELF)], "plan b2", ("1", None)),
        ([("Plan A1", Reach.SELF), ("Plan B2", Reach.SELF)], "plan b2", ("2", None)),
        ([("Plan", Reach.MELEE), ("Plan B2", Reach.SELF)], "plan b2", ("2", None)),
        ([("Plan", Reach.MELEE), ("Plan B2", Reach.MELEE)], "plan b2", ("1", "B2")),
        ([("Plan B2", Reach.MELEE)], "plan b2", ("1", None)),
        ([("Plan B2", Reach.MELEE)], "plan b2 l8", ("1", "L8")),
        ([("Plan B2", Reach.MELEE)], "plan l8", ("1", "L8")),
    ],
)
def test_a_typed_power_may_have_a_square_in_its_name(powers, words, expected):
    table = Table(red("L7", *(Power(name, reach=reach) for name, reach in powers)), blue("L8"))
    key, aim = typed._use(table.state, words)
    assert (key, aim and str(aim)) == expected


def test_a_power_called_move_does_not_get_in_the_way_of_typing_a_move(cast):
    match = Match(cast, seated=False)
    sheet = in_costume(Role.DEFENDER, "Brick", "", ["MOVE"])
    match.send(commands.Join(sheet, 0, cast.owner.user.pk))
    match.seat("Magpie", 1)
    match.send(commands.Start())
    cast.owner.post("battles:say", match.pk, htmx=True, text="/move H4")
    assert str(match["Brick"].square) == "H4"


@pytest.mark.parametrize("terrain", Terrain)
def test_a_spectator_sees_each_terrain_drawn_and_in_words(cast, match, terrain):
    match.send(commands.SetTerrain(terrain))
    for route in ("watch:live", "watch:screen"):
        page = text(cast.spectator.get(route, match.battle.spectator_token))
        assert f"<li>{terrain}: " in page
        assert 'id="aim"' not in page


def test_the_result_is_announced_and_scored(cast, match):
    match.send(commands.ChangeHp(match["Bollard"].id, -99))
    match.arrange(cast.gm, "call-off")
    results = text(cast.owner.get("battles:results", match.pk))
    assert "Blue wins, with 0 deaths to 1." in results
    assert "Red: 1 death" in results
    assert "Blue wins" in cast.campaign.news.latest("pk").text


def rows(person, match):
    page = text(person.get("battles:results", match.pk))
    found = re.findall(r'<th scope="row">(.*?)</tr>', page)
    return [" ".join(re.sub(r"<.*?>", " ", row).split()) for row in found]


def test_a_removed_dungeoneer_keeps_its_row_so_that_the_deaths_add_up(cast):
    match = Match(cast, start=False)
    match.seat("Squall", 0)
    match.seat("Gaff", 0)
    match.send(commands.Remove(match["Squall"].id))
    match.send(commands.Start())
    match.send(commands.ChangeHp(match["Bollard"].id, -99))
    match.send(commands.Remove(match["Bollard"].id))
    assert match.state.deaths == (1, 0)
    assert rows(cast.owner, match) == ["Gaff 0 0 0", "Bollard (removed) 0 1 0", "Magpie 0 0 0"]
    cast.gm.post("battles:undo", match.pk, number=match.battle.version)
    assert rows(cast.owner, match) == ["Bollard 0 1 0", "Gaff 0 0 0", "Magpie 0 0 0"]


def test_the_match_page_is_at_most_90_kb_cold(cast):
    match, dice = Match(cast, start=False), Random(1)
    match.send(commands.Fill())
    match.send(commands.Start())
    for _ in range(45):
        state = match.state
        match.send(commands.Autopilot(state.awaited[0], state.turn.id), dice=dice)
    page = cast.gm.get("battles:live", match.pk).content
    files = {finders.find(name) for name in re.findall(r'"/static/([^"#?]+)', page.decode())}
    assert len(files) > 10
    parts = [page, *(Path(file).read_bytes() for file in files)]
    assert sum(len(gzip.compress(part)) for part in parts) <= 90_000


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        later = timezone.now() + timedelta(seconds=seconds)
        monkeypatch.setattr(timezone, "now", lambda: later)

    wait(0)
    return wait


def test_the_page_is_told_how_far_the_clock_has_run_and_where_it_stops(cast, wait):
    match = Match(cast)
    wait(40)
    screen = text(cast.spectator.get("watch:screen", match.battle.spectator_token))
    assert 'data-seconds="3560" data-stops-at="3300"' in screen
    match.end_turn()
    assert match.state.seconds == 40


def test_a_pause_stops_the_clock(cast, wait):
    match = Match(cast)
    cast.gm.post("battles:pause", match.pk, is_paused="true")
    wait(200)
    assert 'data-seconds="3600" data-stops-at="3600"' in match.page(cast.owner)
    cast.gm.post("battles:pause", match.pk, is_paused="false")
    wait(7)
    match.end_turn()
    assert match.state.seconds == 7


def test_the_board_says_what_the_terrain_and_the_items_in_play_do(cast, match):
    match.send(commands.SetTerrain(Terrain.SECTOR_Z))
    match.send(commands.PlaceItem(square("L8"), Item.BAT))
    page = match.page(cast.fellow)
    assert "<b>Sector Z, for this round.</b> Two jets" in page
    assert "<b>Home Run Bat, on L8.</b> Those you hit" in page
    assert "Those you hit" in text(cast.owner.get("arena:aim", match.pk, htmx=True, aim="L8"))


def test_a_bad_square_is_named(cast, match):
    assert "“Z99” is not a square" in match.do(cast.gm, "item", item="Hammer", square="Z99")
    assert "“Q5” is not" in match.do(cast.gm, "landscape", squares="J4 Q5", ground="solid")


def test_the_terrain_form_starts_from_the_terrain_in_play(cast, match):
    match.send(commands.SetTerrain(Terrain.ZEBES))
    assert 'value="Planet Zebes" selected' in text(cast.gm.get("battles:dialog", match.pk, "place"))


def test_a_dungeoneer_lent_to_the_computer_is_offered_back_once(cast, match):
    cast.fellow.post("battles:hand_over", match.pk, fighters=match["Magpie"].id, is_computer="true")
    assert match.page(cast.fellow).count("Take back from the computer") == 1


def test_the_move_key_does_not_just_repeat_its_name(match):
    first = Aiming(match.state).keys[0]
    assert (first.label, first.note) == ("Move", "Move action")


def test_a_tap_on_an_item_beside_you_picks_it_up_unless_you_chose_to_move(match):
    match.send(commands.PlaceItem(square("E4"), Item.BAT))

    def tap(aiming):
        return Aiming(match.state, AimFields({"deed": aiming.kept, "aim": "E4"})).confirmation

    assert tap(Aiming(match.state)) == "Pick up: E4"
    assert tap(Aiming(match.state, AimFields({"deed": "move"}))) == "Move to E4"


def test_a_player_who_hosts_can_undo_redo_and_pause_and_the_log_names_them(cast):
    match = Match(cast, host=cast.owner)
    match.end_turn()
    state, number = match.state, match.battle.version
    assert 'id="undo"' in match.page(cast.owner)
    assert 'id="undo"' not in match.page(cast.fellow)
    for route, sent in [
        ("undo", {"number": number}),
        ("redo", {"number": number + 1}),
        ("pause", {"is_paused": "true"}),
    ]:
        assert cast.fellow.post(f"battles:{route}", match.pk, **sent).status_code == 403
        assert text(cast.owner.post(f"battles:{route}", match.pk, htmx=True, **sent)) == ""
    assert (match.state, match.battle.is_paused) == (state, True)
    page = match.page(cast.owner)
    assert all(f"Owner {verb}" in page for verb in ("undoes", "redoes", "pauses"))
    assert "Resume the battle" in page

from battles.missions.boards import Board
from characters.rules.health import Mode
from ssq_site.hosting.demo import missions, party, scenes
from tests.factories import fresh


def test_the_demo_has_a_paid_mission_one_in_mid_scene_and_a_roll_for_its_visitor(db):
    table = party.gather()
    mission = missions.play(table)
    scenes.play(table, mission)

    assert (mission.is_closed, mission.mode) == (False, Mode.HP)
    assert mission.secret_notes
    assert table.campaign.missions.closed().get().recaps.get().comments.count() == 3
    assert all(fresh(quester).holdings.exp >= 4 for quester in table.questers)
    [card] = Board(table.players[0], table.campaign.called_tests.all()).cards
    assert (bool(card.seats[0].ways), card.waiting) == (True, 2)
    assert mission.room.posts.filter(kind="scene").first().text == "A hundred keys"

from ssq_site.hosting.demo import advancement, party
from tests.characters.books import sound


def test_the_first_quester_has_spent_some_exp_and_has_some_left(db):
    table = party.gather()
    advancement.train(table)
    left = [sound(quester).holdings.exp for quester in table.questers]
    assert all(exp < advancement.TRAINING_EXP for exp in left)
    assert left[0] >= 4

"""Moves that no recipe has, put together from the parts."""

from dataclasses import replace

from battles.log.lines import GM, Line
from battles.ticks.engine.arsenal import arsenal
from battles.ticks.engine.computer.support import best_use
from battles.ticks.engine.fighters import Timed
from battles.ticks.engine.outlook import Outlook
from characters.rules.appraisal import to_user
from characters.rules.conditions import HASTED, POISONED, RIGGED
from characters.rules.delivery import Aim
from characters.rules.effects import Condition, Effect, Per, When, Whom
from characters.rules.moves import Move
from characters.rules.recipe_book import gives, unrolled
from tests.battles.ticks.fights import Fight, fighter, move

HIT = [(5, 1), (5, 1)]
GUARDED = Condition("Guarded", effects=(Effect("cover", when=When.BEFORE_HIT),))


def helping(*effects):
    """Mario has a move for Luigi, whose turn comes last."""
    it = Move(replace(unrolled(Aim.ALLY, 5, 3), name="It"), effects)
    return Fight(fighter("Mario", "Bros", moves=(it,)), fighter("Bowser"), fighter("Luigi", "Bros"))


def give_luigi(fight, *conditions):
    fight["Luigi"].timed += tuple(Timed(each.name, 3, condition=each) for each in conditions)


def hurt_by(fight):
    hurts = (line for line in fight.events if isinstance(line, Line) and line.damage)
    return [(line.fighter, line.target, line.damage) for line in hurts]


def test_a_grudge_grows_with_its_users_damage_and_so_do_its_odds():
    grudge = move("Grudge", effects=(Effect("damage_dealt", 2, When.WITH_ATTACK, per=Per.WOUNDS),))
    expected = []
    for damage, dealt in [(9, 10), (39, 16)]:
        fight = Fight(fighter("Mario", damage=damage, moves=(grudge,)), fighter("Bowser"))
        outlook = Outlook(fight.state, GM, fight["Mario"])
        expected.append(outlook.attack(fight["Bowser"].id, grudge, "move:Grudge", 5).falls)
        assert fight.act("move:Grudge", *HIT)["Bowser"].damage == dealt
    assert expected[1].damage - expected[0].damage == 6 * expected[0].hit


def test_a_condition_can_feed_whoever_gave_it():
    feeds = Effect("heal", 3, When.TURN_START, Whom.TARGET)
    sting = move("Sting", effects=(gives(Condition("Stung", effects=(feeds,))),))
    fight = Fight(fighter("Mario", damage=10, moves=(sting,)), fighter("Bowser"))
    assert fight.act("move:Sting", *HIT).end()["Mario"].damage == 7
    assert str(feeds) == "When your turn starts, the condition’s giver heals 3."


def test_a_bomb_reaches_its_bearers_side_and_counts_for_whoever_planted_it():
    blast = (*RIGGED.effects, Effect("splash", 4, When.ENDS))
    plant = move("Plant", effects=(gives(Condition("Ticking", effects=blast, turns=1)),))
    fight = Fight(fighter("Mario", moves=(plant,)), fighter("Bowser"), fighter("Koopa", "Bowser"))
    fight.act("move:Plant", *HIT).end().rest()
    mario, bowser, koopa = fight.state.fighters
    assert hurt_by(fight)[1:] == [(mario, bowser, 12), (mario, koopa, 4)]


def test_a_bodyguard_takes_the_hit():
    fight = helping(gives(GUARDED, When.ON_USE)).act("move:It", on="Luigi").end()
    fight.act("normal", *HIT, on="Luigi")
    assert (fight["Mario"].damage, fight["Luigi"].damage) == (5, 0)


def test_a_bodyguard_who_is_off_the_stage_does_not():
    fight = helping(gives(GUARDED, When.ON_USE)).act("move:It", on="Luigi").end()
    fight["Mario"].is_away = True
    fight.act("normal", *HIT, on="Luigi")
    assert (fight["Mario"].damage, fight["Luigi"].damage) == (0, 5)


def test_a_cure_defuses_what_harms_and_leaves_what_helps():
    fight = helping(Effect("cure", when=When.ON_USE, whom=Whom.TARGET))

    def worth():
        mario = fight["Mario"]
        return best_use(fight.state, mario, arsenal(fight.state, mario, {})["move:It"]).worth

    give_luigi(fight, HASTED)
    assert worth() == 0
    give_luigi(fight, POISONED, RIGGED)
    assert worth() > 0
    luigi = fight.act("move:It", on="Luigi")["Luigi"]
    assert ([timed.source for timed in luigi.timed], luigi.damage) == (["Hasted"], 0)


def test_what_a_condition_leaves_as_it_runs_out_lasts_no_longer_than_it_says():
    weary = Condition("Weary", effects=(Effect("speed", 1),), turns=1)
    fight = helping()
    eager = Condition("Eager", effects=(gives(weary, When.ENDS, Whom.SELF),))
    fight["Mario"].timed = (Timed(eager.name, 1, condition=eager),)
    assert [timed.source for timed in fight.end(1)["Mario"].timed] == ["Weary"]
    assert fight.rest().rest().end(1)["Mario"].timed == ()


def test_a_condition_that_ends_itself_is_valued_as_happening_once():
    spent = Effect("end_condition", when=When.BEFORE_HIT, text="guarded")
    once = replace(GUARDED, effects=(*GUARDED.effects, spent))
    assert to_user(gives(once, whom=Whom.SELF)) * 3 == to_user(gives(GUARDED, whom=Whom.SELF))


def test_the_parts_of_a_move_that_are_due_together_are_announced_once():
    later = Effect("heal", 1, When.LATER, ticks=9)
    assert helping(later, later).act("move:It").log().count("It is due on tick 9.") == 1

"""What the page draws and acts out."""

import re
from fractions import Fraction

import pytest

from battles.live.onlookers import Onlooker
from battles.ticks import captions
from battles.ticks.engine import commands
from battles.ticks.engine.fighters import Way
from battles.ticks.engine.stages import Stage
from battles.ticks.scene import scene_of
from characters.rules.attacks import Trait
from characters.rules.effects import Effect, When
from characters.rules.health import Mode
from tests.battles.ticks.fights import GEAR, fighter, move
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import QuesterFactory
from tests.shop.shopper import grant


def foe(name="Goomba", **more):
    return fighter(name, "Enemies", enemy=True, **{"hp": 50, "lives": 1} | more)


def cues(table, person, since):
    """Oldest first, by the fighters' names."""
    names = {str(each.id): each.name for each in table.state.fighters.values()} | {"": ""}
    entries = (
        text(table.get(person, "poll", version=since)).split('id="log"')[1].split("data-entry")
    )
    pattern = r'data-cue="(.*?)" data-by="(.*?)" data-on="(.*?)" data-words="(.*?)"'
    found = [cue for entry in reversed(entries) for cue in re.findall(pattern, entry)]
    return [(name, names[by], names[on], words) for name, by, on, words in found]


def test_a_hit_a_dodge_and_a_hold_each_have_their_cue(cast, dice):
    table = Table(cast, foe(defense=2))
    since = table.battle.version
    table.attack(cast.owner)
    dice.will_score((6, 0), (2, 1))
    table.attack(cast.owner)
    table.attack(cast.owner, using="grab")
    assert [cue for cue in cues(table, cast.spectator, since) if cue[0] != "act"] == [
        ("lunge", "Brick", "Goomba", "5"),
        ("dodge", "Brick", "Goomba", ""),
        ("hold", "Brick", "Goomba", ""),
    ]


def test_a_thrown_item_is_a_shot(cast, dice):
    shell = grant(cast, "Green Shell")
    table = Table(cast)
    since = table.battle.version
    table.attack(cast.owner, using=f"item:{shell.pk}")
    assert ("shot", "Brick", "Goomba", "10") in cues(table, cast.spectator, since)


def test_a_launch_the_scramble_back_a_star_finish_and_the_result(cast, dice):
    table = Table(cast, foe(damage=25), mode=Mode.PERCENT)
    since = table.battle.version
    table.attack(cast.owner, using="smash")
    dice.will_roll(10)
    table.do(cast.gm, "recover", fighter=table["Goomba"].id, prompt=table.state.prompts[0].id)
    dice.will_score((6, 6))
    assert table.attack(cast.owner) == ""
    acted = [cue[0] for cue in cues(table, cast.spectator, since) if cue[0] not in ("act", "lunge")]
    assert acted == ["launch", "recover", "star", "result"]


def test_a_hidden_fighter_is_neither_drawn_nor_acted_out(cast, dice):
    table = Table(cast, foe(), foe("Gloom Bat", hidden=True))
    since, bat = table.battle.version, table["Gloom Bat"].id
    table.send(commands.Hurt(50, fighter=bat))
    assert [cue[0] for cue in cues(table, cast.gm, since)] == ["hurt", "knockout"]
    assert cues(table, cast.owner, since) == []
    for sign in (f'id="actor-{bat}"', "gloom-bat"):
        assert sign in text(table.get(cast.gm))
        assert sign not in text(table.get(cast.owner)) + text(table.get(cast.spectator, "screen"))


def scene(table):
    return scene_of(Onlooker(table.battle, None).picture)


def test_sides_face_each_other_and_lookalikes_are_told_apart(cast):
    table = Table(cast, foe(), foe(), foe("Koopa"))
    left, right = scene(table).halves
    assert [actor.card.name for actor in left] == ["Brick"]
    assert [(actor.mark, actor.tint) for actor in right] == [("1", 0), ("2", 1), ("", 0)]


def test_a_free_for_all_splits_down_the_middle(cast):
    party = QuesterFactory.create_batch(3, member=cast.owner.member)
    table = Table(cast, party=[cast.quester, *party], free_for_all=True)
    table.send(commands.Remove(fighter=table["Goomba"].id))
    assert [len(half) for half in scene(table).halves] == [2, 2]


@pytest.mark.parametrize(
    ("traits", "ways"), [((), ["best"]), ((Trait.HOMING,), ["dodge", "block"])]
)
def test_one_defend_button_when_a_dodge_and_a_block_are_equal(cast, dice, traits, ways):
    table = Table(cast, foe(moves=(move("Bonk", *traits),)), first="Goomba")
    table.send(commands.SetStanding(Way.ASK, fighter=table["Brick"].id))
    table.attack(cast.gm, using="move:Bonk", on="Brick")
    page = text(table.get(cast.owner))
    assert re.findall(r'class="key main" name="way" value="(\w+)"', page) == ways
    prompt = table.state.prompts[0].id
    assert (
        table.do(cast.owner, "defend", fighter=table["Brick"].id, prompt=prompt, way=ways[0]) == ""
    )


def test_a_whisper_is_never_published_as_a_moves_words(cast, dice):
    table = Table(cast)
    assert "Send a whisper by itself" in table.attack(cast.owner, words="  (/w gm I cheat)")
    assert "cheat" not in table.log(cast.gm)


def test_what_the_stage_dropped_is_marked_and_offered_first_and_once(cast, dice):
    table = Table(cast)
    table.send(commands.SetStage(Stage("Market", drops=(GEAR["Mushroom"],), drops_every=1)))
    table.send(commands.Override(tick=99, fighter=table["Goomba"].id))
    for _ in range(2):
        table.turn(cast.owner, "rest", rest="idle")
    assert len(table.state.lying) > 1
    items = table.get(cast.owner).context["turn"]["items_carried"]
    assert [(each.usable.name, each.usable.is_dropped) for each in items] == [
        ("Mushroom", True),
        ("Mushroom", False),
    ]
    assert "From the stage" in text(table.get(cast.owner))


def test_odds_too_wide_to_say_anything_are_not_shown():
    assert captions.of_chance("Hit", Fraction(6, 10), Fraction(1)).text == "Hit 60–100%"
    assert captions.of_chance("Hit", Fraction(2, 10), Fraction(9, 10)).text == ""


def list_podium(table):
    return [place.subject.name for place in table.get(table.cast.gm, "results").context["places"]]


def test_podium_puts_the_winner_before_a_removed_enemy(cast, dice):
    table = Table(cast, first="Goomba")
    table.attack(cast.gm, on="Brick")
    table.do(cast.gm, "remove", fighter=table["Goomba"].id)
    assert list_podium(table) == ["Brick", "Goomba"]


def test_podium_puts_the_winner_first_after_a_summon_fell(cast, dice):
    summon = Effect("summon", 10, When.ON_USE, attack=move("Nip").attack, text="Imp")
    witch = fighter("Witch", "Foes", enemy=True, lives=1, moves=(move("Call", effects=(summon,)),))
    table = Table(cast, witch, fighter("Goomba", "Foes", enemy=True, lives=1), first="Witch")
    table.attack(cast.gm, "move:Call", on="Brick")
    for name in ("Witch", "Goomba"):  # the Imp falls with the Witch, and leaves in the same step
        table.do(cast.gm, "hurt", fighter=table[name].id, amount=100)
    assert list_podium(table) == ["Brick", "Witch", "Goomba", "Imp"]


def test_results_open_on_a_podium_with_the_winners_first(cast, dice):
    table = Table(cast, foe(hp=5))
    assert "podium" not in text(table.get(cast.owner, "results")).split("<main")[1]
    table.attack(cast.owner)
    places = table.get(cast.owner, "results").context["places"]
    assert [(place.subject.name, place.note) for place in places] == [
        ("Brick", "1 KO · 5 dealt"),
        ("Goomba", "0 KOs · 0 dealt"),
    ]

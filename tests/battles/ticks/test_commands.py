from uuid import uuid4

import pytest

from battles.log import history
from battles.log.models import Battle
from battles.ticks.engine import commands
from battles.ticks.forms import gm
from characters.rules.attacks import Trait
from characters.rules.health import Mode
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.table import Table
from tests.cast import Person, text
from tests.factories import MemberFactory, QuesterFactory, fresh
from tests.races import race


def again(person):
    """The same person, on another device."""
    return Person(person.user, person.member)


def test_the_gm_sets_up_a_battle_with_numbered_enemies_and_sides(cast):
    sent = {
        "name": "Ambush",
        "party": [cast.quester.pk],
        "mode": "percent",
        "lives": 2,
        "key": uuid4(),
    }
    for _ in range(2):
        cast.gm.post("ticks:new", cast.campaign.pk, **sent)
    table = Table.__new__(Table)
    table.cast, table.battle = cast, Battle.objects.get()
    table.do(
        cast.gm, "add-enemies", enemy=cast.campaign.enemies.first().pk, count=5, side="enemies"
    )
    table.do(
        cast.gm,
        "improvise",
        name="Crate",
        hp=9,
        attack=1,
        defense=1,
        initiative=1,
        count=1,
        lives=4,
    )
    assert table.state.mode is Mode.PERCENT
    assert [(f.name, f.side, f.lives) for f in table.state.fighters.values()] == [
        ("Brick", "Questers", 2),
        *((f"Dust Bunny {n}", "Enemies", 1) for n in range(1, 6)),
        ("Crate", "Crate", 4),
    ]
    assert "already in this battle" in table.do(
        cast.gm, "add-questers", questers=cast.quester.pk, lives=1
    )


def test_only_approved_moves_come_in_and_they_are_copied_at_initiative(cast):
    table = Table(cast, start=False)
    assert not table["Brick"].profile.moves
    numbers = {
        "ability": "melee",
        "modifier": 0,
        "bonus_amount": 1,
        "bonus_per": 1,
        "speed": 6,
        "rate": 1,
    }
    cast.gm.post(
        "characters:judge", cast.quester.pk, 1, name="Haymaker", version=1, damage=14, **numbers
    )
    table.do(cast.gm, "start")
    cast.gm.post(
        "characters:judge", cast.quester.pk, 1, name="Haymaker", version=2, damage=99, **numbers
    )
    assert [m.attack.damage for m in table["Brick"].profile.moves] == [14]
    table.do(cast.gm, "refresh")
    assert [m.attack.damage for m in table["Brick"].profile.moves] == [99]


def test_the_page_shows_each_pool_why_what_rate_allows_and_the_landing(cast, dice):
    table = Table(cast)
    assert table.attack(cast.owner, words="A flying kick") == ""
    page = text(table.get(cast.owner))
    for expected in (
        "Your turn, Brick!",
        "Melee attack 7, −1 Smash Attack, −1 second attack",
        "you land on tick 4, with DV 5. Rate allows 3 more.",
        "<q>A flying kick</q>",
        "Normal Attack hits Goomba for 5.",
    ):
        assert expected in page
    assert "Your turn" not in text(table.get(cast.fellow))


def test_a_player_acts_only_for_their_own_fighter_and_the_gm_for_anyone(cast, dice):
    table = Table(cast)
    assert "that fighter’s own player" in table.attack(cast.fellow)
    assert table.attack(cast.gm) == ""
    assert table["Goomba"].damage == 5


@pytest.mark.parametrize("name", gm.FORMS)
def test_the_gms_commands_are_the_gms_alone(cast, name):
    table = Table(cast)
    assert (
        cast.owner.post("battles:do", table.battle.pk, name, fighter=table["Brick"].id).status_code
        == 403
    )


def test_a_repeated_attack_counts_once_and_a_late_one_not_at_all(cast, dice):
    table, key = Table(cast), uuid4()
    turn = table.state.turn.id
    assert [table.attack(cast.owner, key=key) for _ in range(2)] == ["", ""]
    table.turn(cast.owner, "end")
    assert "That turn is over" in table.attack(cast.owner, turn=turn)
    assert table["Goomba"].damage == 5


def test_chat_and_other_peoples_rolls_make_no_command_stale(cast, dice):
    table = Table(cast)
    turn, seen = table.state.turn.id, table.battle.state_version
    table.say(cast.fellow, "q5")
    table.do(cast.gm, "style", fighter=table["Brick"].id, dice=1)
    assert (
        table.attack(cast.owner, turn=turn) == table.say(cast.owner, "E4", state_version=seen) == ""
    )


def test_commands_work_as_plain_posts(cast, dice):
    table = Table(cast)
    page = cast.owner.post(
        "battles:do",
        table.battle.pk,
        "end",
        fighter=table["Brick"].id,
        turn=table.state.turn.id,
        follow=True,
    )
    assert "Take an action first" in text(page)
    assert 'value="q500 big"' in text(
        cast.owner.post("battles:say", table.battle.pk, text="q500 big")
    )


def test_every_button_of_a_turn_reaches_its_rule(cast, dice):
    table, owner = Table(cast, fighter("Goomba", enemy=True, hp=500)), cast.owner
    table.send(commands.Override(tick=99, fighter=table["Goomba"].id))
    goomba = table["Goomba"].id
    steps = [
        table.turn(owner, "charge", ticks=2),
        table.attack(owner, "smash"),
        table.turn(owner, "end"),
        table.turn(owner, "repeat", targets=goomba),
        table.turn(owner, "scan", targets=goomba),
        table.turn(owner, "skill", ability="presence:Taunts", needs=2),
        table.turn(
            owner, "custom", name="Juggle", ability="performance", damage=0, speed=9, rate=2
        ),
        table.do(
            cast.gm,
            "rule",
            prompt=table.state.prompts[0].id,
            accepted="true",
            damage=0,
            speed=7,
            rate=2,
        ),
        table.turn(cast.gm, "custom", name="Bow", damage=0, speed=1, rate=0),
        table.turn(owner, "rest", rest="inactive"),
    ]
    assert set(steps) == {""}
    assert (table["Goomba"].damage, table["Brick"].tick) == (22, 2 + 6 + 6 + 7 + 1 + 8)
    assert "Presence 5, +2 Taunts specialty" in table.log(owner)


def test_every_prompt_shows_its_buttons_and_takes_its_answer(cast, dice):
    table = Table(cast, first="Goomba", mode=Mode.PERCENT)
    brick = table["Brick"].id

    def answer(command, shown, **data):
        assert shown in text(table.get(cast.owner))
        assert shown in text(table.get(cast.gm))
        assert shown not in text(table.get(cast.fellow))
        assert (
            table.do(cast.owner, command, fighter=brick, prompt=table.state.prompts[0].id, **data)
            == ""
        )

    table.do(cast.owner, "standing", fighter=brick, way="ask")
    table.attack(cast.gm, on="Brick")
    answer("defend", "Goomba attacks Brick with Normal Attack!", using="smash")
    table.do(cast.gm, "grant-counter", fighter=brick)
    table.turn(cast.gm, "scan", targets=brick)
    answer("counter", "Brick may counter, for 1 DV", using="normal")
    table.do(cast.gm, "call-test", fighter=brick, ability="will", needs=1)
    answer("take-test", "A test for Brick")
    table.do(cast.gm, "call-recovery", fighter=brick)
    answer("recover", "Roll to recover")
    assert table["Brick"].lives == 2


@pytest.mark.parametrize(
    ("using", "ticked", "hit"),
    [
        ("move:Spin", ["Koopa", "Boo"], ["Koopa", "Boo"]),
        ("move:Spin", [], ["Brick"]),
        ("normal", ["Koopa", "Boo"], ["Brick"]),
    ],
)
def test_an_attack_on_several_hits_just_those_ticked_and_so_does_its_repeat(
    cast, dice, using, ticked, hit
):
    spinner = fighter("Goomba", enemy=True, moves=(move("Spin", Trait.SEVERAL_TARGETS),))
    others = (fighter(name, enemy=True) for name in ("Koopa", "Boo"))
    table = Table(cast, spinner, *others, first="Goomba")
    aim = {"targets": table["Brick"].id, "also": [table[name].id for name in ticked]}

    def damages():
        return {each.name: each.damage for each in table.state.fighters.values() if each.damage}

    table.turn(cast.gm, "act", using=using, **aim)
    once = damages()
    assert list(once) == hit
    table.turn(cast.gm, "end")
    table.send(commands.Override(tick=0, fighter=table["Goomba"].id))
    table.turn(cast.gm, "repeat", **aim)
    assert damages() == {name: 2 * damage for name, damage in once.items()}


def test_a_player_can_withdraw_what_the_gm_has_not_ruled_on(cast, dice):
    table = Table(cast)
    table.turn(cast.owner, "custom", name="Chandelier", damage=0, speed=5, rate=2)
    asked = {"fighter": table["Brick"].id, "prompt": table.state.prompts[0].id}
    assert "Withdraw it" in text(table.get(cast.owner))
    assert "for the GM, or" in table.do(cast.fellow, "withdraw", **asked)
    assert table.do(cast.owner, "withdraw", **asked) == ""
    assert "already been answered" in table.do(cast.owner, "withdraw", **asked)
    assert table.attack(cast.owner) == ""


def test_the_gms_tools_reach_their_rules(cast, dice):
    table = Table(cast)
    goomba = {"fighter": table["Goomba"].id}
    assert "Style for its turn" in text(
        cast.gm.get("battles:dialog", table.battle.pk, "fighter", htmx=True, **goomba)
    )
    assert "Fill in what you want" in table.do(cast.gm, "override", **goomba)
    assert "from 1 to 10" in table.do(cast.gm, "enter-dice", faces="7 x", **goomba)
    for command, data in {
        "override": {"tick": 0, "dv": 0},
        "hurt": {"amount": 9},
        "condition": {"text": "Wet", "turns": 0},
        "give-dice": {"dice": -1},
        "enter-dice": {"faces": "0, 7;3"},
        "swap": {"other": table["Brick"].id},
        "hide": {"is_hidden": "true"},
    }.items():
        assert table.do(cast.gm, command, **goomba, **data) == ""
    table.do(cast.gm, "configure", mode="hp", shock="1.25")
    now = table.state.active
    assert (now.name, now.damage, now.extra_dice, now.entered, now.is_hidden) == (
        "Goomba",
        9,
        -1,
        (10, 7, 3),
        True,
    )
    assert table.state.shock == 125


def test_with_everyone_removed_the_pages_still_render(cast):
    table = Table(cast)
    for name in ("Brick", "Goomba"):
        table.do(cast.gm, "remove", fighter=table[name].id)
    for page in ("live", "results", "replay"):
        assert table.get(cast.owner, page).status_code == 200


def test_three_goombas_and_a_shared_tick_read_the_same_after_a_restart(cast):
    table = Table(cast, *[fighter("Goomba", "Enemies", enemy=True)] * 3)
    table.do(cast.gm, "hurt", fighter=table["Goomba 2"].id, amount=7)
    for name in ("Goomba 3", "Goomba 1"):
        table.do(cast.gm, "override", fighter=table[name].id, tick=9)
    # Nothing is kept between requests: these come from the stored state, and from the log alone.
    for state in (table.state, history.replayed(table.battle)):
        assert [(f.name, f.damage) for f in state.order][1:] == [
            ("Goomba 2", 7),
            ("Goomba 3", 0),
            ("Goomba 1", 0),
        ]
    for person in (cast.gm, cast.owner, cast.spectator):
        track = text(table.get(person)).partition('id="track"')[2]
        assert track.index("Goomba 3") < track.index("Goomba 1")


@pytest.mark.django_db(transaction=True)
class TestAtOnce:
    def test_six_players_roll_initiative(self, cast):
        members = MemberFactory.create_batch(6, campaign=cast.campaign)
        party = [QuesterFactory(member=member) for member in members]
        table = Table(cast, party=party, start=False)
        table.send(commands.CallInitiative())
        players = [
            (Person(member.user), table[quester.name].id)
            for member, quester in zip(members, party, strict=True)
        ]
        answers = race(*(lambda p=p, f=f: table.do(p, "initiative", fighter=f) for p, f in players))
        assert answers == [""] * 6
        assert table.log(cast.gm).count("rolls Initiative") == 7
        assert table.state.turn

    @pytest.mark.parametrize("is_same_request", [True, False])
    def test_one_end_of_turn_sent_twice(self, cast, dice, is_same_request):
        table = Table(cast)
        table.attack(cast.owner)
        sent = {"fighter": table["Brick"].id, "turn": table.state.turn.id} | (
            {"key": uuid4()} if is_same_request else {}
        )
        race(*(lambda p=p: table.do(p, "end", **sent) for p in (cast.owner, again(cast.owner))))
        assert table["Brick"].tick == 4

    def test_at_50_hp_taking_10_and_5(self, cast):
        table = Table(cast)
        goomba = table["Goomba"].id
        race(
            *(
                lambda p=p, n=n: table.do(p, "hurt", fighter=goomba, amount=n)
                for p, n in [(cast.gm, 10), (again(cast.gm), 5)]
            )
        )
        assert table["Goomba"].hp == history.replayed(fresh(table.battle)).fighters[goomba].hp == 35

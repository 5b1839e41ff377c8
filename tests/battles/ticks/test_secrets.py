import re
from random import Random

import pytest
from django.utils.html import escape

from battles.log import history
from battles.ticks.engine import commands
from battles.ticks.engine.state import Phase
from ssq_site.campaigns.models import Webhook
from ssq_site.jobs.models import Job
from tests.battles.ticks.fights import fighter, move
from tests.battles.ticks.responses import everything
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import AWKWARD_NAMES, QuesterFactory

SLOW = pytest.mark.slow
SECRETS = re.compile("Zzyzx|Lurkers|Gullet|4321|8765|8760|Hush-hush|Unseen Bite|Ranged attack 37")


@pytest.fixture
def ambush(cast, dice):
    lurker = fighter("Zzyzx", "Lurkers", hidden=True, hp=4321, moves=(move("Gullet"),))
    goomba = fighter("Goomba", enemy=True, hp=8765, ranged=37, moves=(move("Unseen Bite"),))
    table = Table(cast, lurker, goomba, first="Zzyzx")
    table.do(cast.gm, "condition", fighter=table["Zzyzx"].id, text="Hush-hush", turns=0)
    table.say(cast.gm, "q melee")
    table.say(cast.gm, "/secret q5 Hush-hush")
    table.turn(cast.gm, "rest", rest="inactive")
    table.undo()
    table.say(cast.gm, "/idle")
    table.attack(cast.owner)
    table.say(cast.owner, "E9")
    table.say(cast.gm, "q ranged")
    return table


@pytest.mark.parametrize("role", ["owner", "fellow", "spectator"])
def test_no_secret_reaches_a_player_or_a_spectator(cast, ambush, role):
    # The GM goes first, so that anything cached for the GM would show.
    assert len(set(SECRETS.findall(everything(ambush, cast.gm)))) == SECRETS.pattern.count("|") + 1
    assert not SECRETS.findall(everything(ambush, getattr(cast, role)))


def any_step(random, table, names):
    """Each enemy has a name, a side and a move that are its alone."""
    gm, state = table.cast.gm, table.state
    enemies = [each for each in state.fighters.values() if each.profile.is_enemy]
    step = random.choice(["add", "add", "hide", "hide", "reveal", "remove", "undo", "undo", "redo"])
    if step == "add" or not enemies:
        names.append(name := f"Qux{len(names)}z")
        is_hidden = random.random() < 0.5
        enemy = fighter(name, enemy=True, hidden=is_hidden, moves=(move(f"{name} Bite"),))
        return table.send(commands.Join((enemy,)), random)
    if step == "undo":
        return history.last_move(table.battle).number > 3 and table.undo()
    if step == "redo":
        return table.redo()
    on = {"fighter": random.choice(enemies).id}
    match random.choice([step, step, step, "computer", "hurt", "play"]):
        case "hide" | "reveal":
            return table.do(gm, "hide", is_hidden=step == "hide", **on)
        case "remove":
            return table.do(gm, "remove", **on)
        case "computer":
            return table.post(gm, "hand_over", fighters=on["fighter"], is_computer="true")
        case "hurt":
            return table.do(gm, "hurt", amount=random.choice([5, 999]), **on)
        case "play":
            return table.say(gm, random.choice(["/idle", "q melee", "/use normal"]))


def list_names_in_view(state):
    if state.phase is Phase.LOBBY:
        return set()
    return {each.name for each in state.fighters.values() if not each.is_hidden}


@pytest.mark.parametrize("seed", [*range(3), *(pytest.param(n, marks=SLOW) for n in range(3, 15))])
def test_after_random_steps_nobody_can_fetch_a_name_that_was_never_in_view(cast, monkeypatch, seed):
    random, names, in_view, pages = Random(seed), [], set(), []
    monkeypatch.setattr("ssq_site.core.dice._dice", random)
    Webhook.objects.create(campaign=cast.campaign, url="kept", topics=Webhook.Topic.values)
    table = Table(cast, start=False)
    for step in range(40):
        if step in (16, 28):  # the second is in case an undo went back to the lobby
            table.do(cast.gm, "start")
            table.do(cast.gm, "roll-for-all")
        else:
            any_step(random, table, names)
        in_view |= list_names_in_view(table.state)
        pages.append(text(table.get(cast.spectator, "poll", version=table.battle.version - 1)))
        if step == 15:
            pages.append(everything(table, cast.owner, moments=[table.battle.version]))
    afterwards = " ".join(everything(table, person) for person in (cast.owner, cast.spectator))
    pages += [afterwards, *map(str, Job.objects.values_list("arguments"))]  # the last for Discord

    standing_states = [table.state, *(state for state, _ in history.standing_moves(table.battle))]
    still_revealed = set().union(*map(list_names_in_view, standing_states))
    assert set(re.findall(r"Qux\d+z", afterwards)) == still_revealed & set(names)
    assert set(re.findall(r"Qux\d+z", table.log(cast.gm))) == set(names) > in_view & set(names)
    assert set(re.findall(r"Qux\d+z", " ".join(pages))) == in_view & set(names)


def test_a_prepared_battle_shows_nothing_until_initiative_and_then_only_who_is_in_view(cast):
    table = Table(cast, fighter("Goomba", enemy=True), fighter("Zzyzx", enemy=True), start=False)
    table.do(cast.gm, "hide", fighter=table["Zzyzx"].id, is_hidden="true")
    assert table.get(cast.owner).status_code == 404
    assert "The GM is setting up" in text(table.get(cast.spectator, "screen"))
    assert "Goomba" not in everything(table, cast.spectator)
    table.do(cast.gm, "start")
    seen = everything(table, cast.owner)
    assert ("Goomba" in seen, "Zzyzx" in seen) == (True, False)
    assert table.get(cast.owner, "replay").context["at"] == table.battle.version


def test_the_spectators_link_shows_no_secret_even_to_the_gm(cast, ambush):
    assert not SECRETS.findall(
        re.sub(r"[\w-]{20,}", "", text(cast.gm.get("watch:screen", ambush.battle.spectator_token)))
    )


def test_a_scan_opens_an_enemy_to_that_side_from_then_on(cast, dice):
    table = Table(cast, fighter("Goomba", enemy=True, hp=8765))
    before = table.battle.version
    table.turn(cast.owner, "scan", targets=table["Goomba"].id)
    assert "/8765 HP" in text(table.get(cast.owner))
    assert "/8765 HP" not in text(table.get(cast.spectator))
    assert "/8765 HP" not in text(table.get(cast.owner, "replay", at=before))


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_a_name_stays_the_same_text_everywhere(cast, dice, name):
    quester = QuesterFactory(member=cast.owner.member, name=name)
    table = Table(cast, party=[quester], first=name)
    table.attack(cast.owner, words=name)
    table.say(cast.owner, name)
    pages = [table.get(cast.owner, page, at=99) for page in ("live", "replay", "results")]
    pages += [
        cast.gm.get("characters:sheet", quester.pk),
        cast.gm.get("home:campaign", cast.campaign.pk),
    ]
    for page in pages:
        assert escape(name) in page.content.decode()
        assert "<b>x</b>" not in page.content.decode()
    assert f"{name} uses Normal Attack on Goomba. “{name}”" in table.log(cast.spectator)

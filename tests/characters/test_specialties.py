"""A combat specialty belongs to its move or weapon, whatever that is called later."""

from dataclasses import replace
from uuid import uuid4

import pytest

from battles.ticks.engine import pools
from battles.ticks.engine.fighters import Fighter, Profile
from battles.ticks.engine.state import State
from characters.models import Quester
from characters.rules.abilities import Ability, Specialty
from characters.rules.attacks import NORMAL_ATTACK
from characters.rules.combos import Combo
from characters.rules.moves import MoveIdea
from characters.rules.refusal import Refusal
from characters.rules.starters import STARTERS
from characters.services import building, drafts, moves, refunds, veterans
from tests.characters.armoury import approve, learn, upgrade
from tests.characters.books import BUILT, sound, submit, ware, write
from tests.factories import QuesterFactory, fresh, sender
from tests.transfer.files import exported, imported


def bonuses(quester):
    """The attacks that roll a specialty's dice."""
    sheet = sound(quester).sheet
    attacks = [thing.attack for thing in (*sheet.moves, *sheet.weapons)]
    return [attack.name for attack in attacks if "specialty" in sheet.attack_pool(attack).why]


def names(quester):
    return [str(s) for s in fresh(quester).sheet.specialties if s.ability.is_combat]


def test_it_follows_a_move_that_the_gm_renames_and_not_another_that_takes_its_name(cast):
    approve(cast.quester, 1, "Megaton", ability=Ability.RANGED)
    approve(cast.quester, 2, "Haymaker")
    assert (bonuses(cast.quester), names(cast.quester)) == (["Megaton"], ["Ranged attack: Megaton"])
    learn(cast.quester, "Haymaker")
    assert bonuses(cast.quester) == ["Megaton", "Haymaker"]
    with pytest.raises(Refusal, match="already have the specialty Ranged attack: Megaton"):
        learn(cast.quester, "megaton")


def test_it_follows_a_move_that_is_renamed_in_the_builder(cast):
    draft = QuesterFactory(member=cast.owner.member, finished=False)
    renamed = (MoveIdea("Megaton"), *STARTERS["brawler"].moves[1:])
    drafts.save_step(draft, "moves", {"moves": renamed}, drafts.Stamp(0, "tab", 1))
    assert names(building.finish(draft, sender())) == ["Melee attack: Megaton"]


def test_one_that_is_learned_first_is_tied_when_its_move_comes_and_can_still_go_back(cast):
    bought = learn(cast.quester, "Piston Punch")
    moves.withdraw(cast.quester, 2, sender(), version=1)
    moves.propose(cast.quester, 2, MoveIdea("piston punch"), sender(), version=2)
    approve(cast.quester, 2, "Piston Jab")
    assert bonuses(cast.quester) == ["Piston Jab"]
    refunds.take_back(bought, sender(), is_gm=False)
    assert bonuses(cast.quester) == []


def test_it_finds_its_move_again_in_another_slot(cast):
    moves.withdraw(cast.quester, 1, sender(), version=1)
    approve(cast.quester, 3, "Haymaker")
    approve(cast.quester, 3, "Megaton")
    assert bonuses(cast.quester) == ["Megaton"]


def test_an_upgraded_weapon_keeps_it_under_any_name(cast):
    learn(cast.quester, "Ray Gun", Ability.RANGED)
    write(cast.quester, gear=ware(cast.quester, "Ray Gun"), uses=1)
    zapper = upgrade(cast.quester, ware(cast.quester, "Ray Gun"), "Zapper")
    upgrade(cast.quester, zapper, "Old Faithful")
    assert bonuses(cast.quester) == ["Old Faithful"]
    assert "Ranged attack: Old Faithful" in names(cast.quester)


def test_a_move_and_a_weapon_of_one_name_do_not_share_it(cast):
    write(cast.quester, gear=ware(cast.quester, "Fan"), uses=1)
    learn(cast.quester, "Fan")
    approve(cast.quester, 2, "Fan")
    sheet = fresh(cast.quester).sheet
    assert [sheet.attack_pool(each.attack).size for each in (*sheet.moves, *sheet.weapons)] == [
        7,
        10,
    ]


def test_it_survives_a_copy_with_an_empty_slot_and_a_rebuild(cast):
    approve(cast.quester, 3, "Lunge")
    building.reopen(cast.quester)
    chosen = {"specialties": (Specialty(Ability.MELEE, "Lunge"),)}
    drafts.save_step(cast.quester, "abilities", chosen, drafts.Stamp(0, "tab", 1))
    building.finish(cast.quester, sender())
    approve(cast.quester, 3, "Long Lunge")
    moves.withdraw(cast.quester, 1, sender(), version=1)
    twin = building.finish(drafts.copy(fresh(cast.quester), cast.fellow.member, uuid4()), sender())
    approve(twin, 3, "Last Lunge")
    assert (bonuses(cast.quester), bonuses(twin)) == (["Long Lunge"], ["Last Lunge"])


def test_the_gm_takes_it_away_under_its_new_name(cast):
    approve(cast.quester, 1, "Megaton")
    sent = {"dropped": "Melee attack: Megaton", "reason": "Forgot it."}
    cast.gm.post("characters:adjust", cast.quester.pk, **sent)
    assert (bonuses(cast.quester), names(cast.quester)) == ([], [])


def test_it_survives_a_campaigns_move(cast):
    write(cast.quester, gear=ware(cast.quester, "Fan"), uses=1)
    learn(cast.quester, "Fan")
    upgrade(cast.quester, ware(cast.quester, "Fan"), "Typhoon")
    approve(cast.quester, 1, "Megaton")
    moved = imported(cast.outsider, exported(cast))
    assert bonuses(Quester.objects.get(campaign=moved)) == ["Megaton", "Typhoon"]


def test_an_old_sheet_shows_an_upgrade_only_by_its_plus(cast):
    sheet = BUILT.replace("Weapon: None", "Weapon: Fan+").replace(
        "attack: Piston Punch", "attack: Fan"
    )
    quester = veterans.approve(submit(cast.owner.member, sheet), "GM")
    upgrade(quester, fresh(quester).weapon, "Typhoon")
    assert bonuses(quester) == ["Typhoon"]


def test_a_battle_from_before_attacks_had_identities_goes_by_their_names():
    profile = Profile("Brick", 100, specialties=(Specialty(Ability.MELEE, "Fan"),))
    fighter = Fighter(1, "Brick", profile, "Questers", 1)
    attacks = [replace(NORMAL_ATTACK, name=name) for name in ("Fan", "Fan+", "Fang")]
    dice = [pools.attack(State(), fighter, attack, "weapon", Combo()).size for attack in attacks]
    assert dice == [3, 3, 1]

"""Every place that shows a pool, or where a move stands, says the same as every other."""

import re
from contextlib import suppress
from itertools import count
from random import Random

import pytest

from battles.live.onlookers import Onlooker
from battles.log.models import Battle
from battles.ticks import setup
from battles.ticks.engine import pools
from battles.ticks.engine.arsenal import attacks
from characters.rules.abilities import ATTACKING, Ability
from characters.rules.combos import Combo
from characters.rules.effects import Effect
from characters.rules.moves import MoveIdea, Standing
from characters.rules.options import Options
from characters.rules.refusal import Refusal
from characters.rules.shelves import Shelves
from characters.rules.starters import surprise
from characters.services import equipment, moves, sharing, veterans
from characters.sheet_files import files
from tests.cast import text
from tests.characters.armoury import approve, learn, upgrade, version
from tests.characters.books import sound, submit, ware, write
from tests.factories import QuesterFactory, fresh, sender, with_presets

STANDINGS = "|".join(sorted((standing.label for standing in Standing), key=len, reverse=True))
BASICS = ("Normal Attack", "Smash Attack")


class Career:
    """Random things happen to a Quester, and it keeps its own note of what has a specialty."""

    def __init__(self, cast, seed):
        self.dice, self.names = Random(seed), (f"Attack {n}" for n in count(1))
        starter = with_presets(surprise(self.dice), *list(Options().presets)[:4])
        self.quester = QuesterFactory(member=cast.owner.member, starter=starter)
        self.trained_slots, self.has_trained_weapon = set(), False
        self.weapon = ware(self.quester, self.dice.choice(["Fan", "Ray Gun", "Super Scope"]))
        write(self.quester, gear=self.weapon, uses=1)
        equipment.equip(self.quester, self.weapon)
        steps = [
            self.approve,
            self.ask,
            self.send_back,
            self.train,
            self.train_weapon,
            self.upgrade,
        ]
        for step in self.dice.choices(steps, [3, 2, 3, 3, 1, 1], k=14):
            with suppress(Refusal):
                step(self.dice.randint(1, 4))

    def effects(self):
        dice = Effect("dice", 1, rolls=(self.dice.choice([*ATTACKING, Ability.WILL]),))
        return self.dice.choice([(), (dice,), (Effect("max_hp", 5),)])

    def approve(self, slot):
        numbers = {"ability": self.dice.choice(ATTACKING), "modifier": self.dice.randint(-1, 1)}
        approve(self.quester, slot, next(self.names), *self.effects(), **numbers)

    def ask(self, slot):
        idea = MoveIdea(
            next(self.names), preset=self.dice.choice(list(Options().presets)), damage=7
        )
        moves.propose(self.quester, slot, idea, sender(), version=version(self.quester, slot))

    def send_back(self, slot):
        moves.send_back(
            self.quester, slot, sender(), version=version(self.quester, slot), comment="No."
        )

    def train(self, slot):
        learn(self.quester, str(fresh(self.quester).slots[slot - 1]), self.dice.choice(ATTACKING))
        self.trained_slots.add(slot)

    def train_weapon(self, _):
        learn(self.quester, str(self.weapon), self.weapon.design.attack.ability)
        self.has_trained_weapon = True

    def upgrade(self, _):
        self.weapon = upgrade(self.quester, self.weapon, next(self.names), *self.effects())

    @property
    def trained(self):
        slots = fresh(self.quester).slots
        names = {str(slots[slot - 1]) for slot in self.trained_slots}
        return names | {str(self.weapon)} if self.has_trained_weapon else names


def read_off(page, names, *, start, end):
    """Each attack's dice and standing, from the part of a page that begins with its name."""
    found = {}
    for name in names:
        part = re.search(rf"{start}{re.escape(name)}(?!\w)(.*?){end}", page, re.S)[1]
        standing = re.search(STANDINGS, part)
        dice = int(re.search(r"(?<![+\d])(\d+) di[c]?e", part)[1])
        found[name] = dice, standing[0] if standing else Standing.APPROVED.label
    return found


def in_a_battle(battle):
    state = Onlooker(battle, None).state
    fighter = next(each for each in state.fighters.values() if each.profile.quester_id)
    moves = attacks(fighter).items()
    return (
        state,
        fighter,
        {move.name: pools.attack(state, fighter, move.attack, key, Combo()) for key, move in moves},
    )


def of_sheet(sheet):
    """For the attacks that are in play."""
    return {a.name: sheet.attack_pool(a.attack).size for a in (*sheet.moves, sheet.weapon)}


@pytest.mark.parametrize("seed", range(8))
def test_sheet_print_link_exports_practice_and_battle_agree(cast, seed):
    career = Career(cast, seed)
    sharing.replace_link(career.quester, "")
    quester, weapon = sound(career.quester), str(career.weapon)
    own = [str(slot) for slot in quester.slots]

    page = text(cast.owner.get("characters:sheet", quester.pk)).partition("Brawl Moves</h2>")[2]
    shown = read_off(
        page, [*own, *BASICS], start=">", end="(?:</article>|</div> <div class=.stack|Speed</b>)"
    )
    shown |= read_off(page, [weapon], start="<b>", end="</li>")
    dice = {name: size for name, (size, _) in shown.items()}
    for paper in (
        cast.owner.get("characters:print", quester.pk),
        cast.spectator.get("characters:shared", quester.share_token),
    ):
        assert read_off(text(paper), shown, start="<h3>", end="</div>") == shown

    written = cast.owner.get("characters:export_text", quester.pk).content.decode()
    assert read_off(written, own, start="• ", end=r"\n(?! )") == {name: shown[name] for name in own}
    export = cast.owner.get("characters:export_json", quester.pk).content.decode()
    filed = files.read(export, Shelves.starting()).dossier.sheet
    assert [slot.standing.label for slot in filed.slots] == [shown[name][1] for name in own]

    cast.owner.post("ticks:practise", quester.pk)
    _, fighter, practised = in_a_battle(Battle.objects.get(practice_of=quester))
    assert {name: pool.size for name, pool in practised.items()} == dice
    assert {name for name, pool in practised.items() if "specialty" in pool.why} == career.trained
    caveats = {move.name: fighter.profile.caveat(move.attack) for move in fighter.profile.moves}
    unapproved = {name: caveat.label for name, caveat in caveats.items() if caveat}
    assert unapproved == {
        n: said for n, (_, said) in shown.items() if said in ("Waiting for the GM", "Sent back")
    }

    state, fighter, fought = in_a_battle(
        setup.start(cast.campaign, "Duel", [quester], sender(), Random(0))
    )
    in_play = {name: size for name, size in dice.items() if name not in unapproved}
    assert {name: pool.size for name, pool in fought.items()} == in_play
    assert of_sheet(filed) | {name: dice[name] for name in BASICS} == in_play
    assert fighter.max_hp == quester.sheet.hp.total == filed.hp.total
    for ability in Ability:
        assert (
            pools.skill(state, fighter, ability)
            == quester.sheet.pool(ability)
            == filed.pool(ability)
        )


@pytest.mark.parametrize("seed", range(3))
def test_an_export_has_the_same_pools_in_another_campaign_after_every_move_is_renamed(cast, seed):
    quester = fresh(Career(cast, seed).quester)
    export = cast.owner.get("characters:export_json", quester.pk).content.decode()
    twin = veterans.approve(submit(cast.outsider.member, export), "GM")
    for number, slot in enumerate(quester.sheet.slots, start=1):
        if move := slot.in_play:
            numbers = {"ability": move.attack.ability, "modifier": move.attack.modifier}
            approve(twin, number, f"New {number}", *move.effects, **numbers)
    assert list(of_sheet(sound(twin).sheet).values()) == list(of_sheet(quester.sheet).values())

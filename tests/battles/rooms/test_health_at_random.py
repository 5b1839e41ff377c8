"""Random operations on a mission, compared with a reference model that shares no site code."""

import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import pytest

from battles.live import tidying
from battles.ticks.engine import commands
from characters.rules.refusal import Refusal
from ssq_site.core.http import stamp_of
from ssq_site.transfer import verify
from tests.battles.ticks.table import Table
from tests.cast import text
from tests.factories import fresh, sender
from tests.shop.shopper import gear

MAX_HP, MAX_LIVES, MUSHROOM_HEALING = 200, 3, 20
NAMES = ("Brick", "Vega")
READING = r'(\d+)<span class="of">/200</span> HP.*?(\d) li[fv]e'


@dataclass(eq=False)
class Event:
    kind: str  # a treatment, "item" or "battle"
    names: list
    amount: int = 0
    handle: object = None  # the post or the `Table`
    moves: list = field(default_factory=list)  # of a battle: "start", "roll", (name, damage), "end"

    @property
    def is_running(self):
        return self.kind == "battle" and "end" not in self.moves


def apply_damage(damage, lives, amount):
    if not lives:
        return damage, lives
    return (0, lives - 1) if damage + amount >= MAX_HP else (damage + amount, lives)


def compute_expected(events, name):
    damage, lives = 0, MAX_LIVES
    for event in (event for event in events if name in event.names):
        if event.kind == "hurt":
            damage, lives = apply_damage(damage, lives, event.amount)
        elif event.kind in ("heal", "item"):
            damage = max(0, damage - event.amount)
        elif event.kind == "rest":
            damage, lives = 0, max(1, lives)
        elif event.kind == "revive":
            lives = min(MAX_LIVES, lives + 1)
        else:
            lives = max(1, lives)
            for move in event.moves:
                if move[0] == name:
                    damage, lives = apply_damage(damage, lives, move[1])
    return damage, lives


def compute_battle_inputs(events):
    return {
        battle: [compute_expected(events[:index], name) for name in battle.names]
        for index, battle in enumerate(events)
        if battle.kind == "battle"
    }


class Simulation:
    """Each operation runs on the site, and on `events` if the model says that it is allowed."""

    def __init__(self, night, seed):
        self.night, self.cast, self.random = night, night.cast, Random(seed)
        self.questers = dict(zip(NAMES, (night.brick, night.vega), strict=True))
        self.events, self.outcomes = [], Counter()

    def choose_names(self):
        return sorted(self.random.sample(NAMES, self.random.randint(1, 2)))

    def choose_event(self, predicate):
        return self.random.choice([e for e in self.events if predicate(e)] or [None])

    def are_free(self, names):
        return not any(event.is_running and {*names} & {*event.names} for event in self.events)

    def check_outcome(self, operation, error, is_allowed):
        assert bool(error) != is_allowed, (operation, error, self.events)
        self.outcomes[operation, is_allowed] += 1
        return is_allowed

    def treat(self):
        kind = self.random.choice(["hurt", "hurt", "hurt", "heal", "rest", "revive"])
        event = Event(kind, self.choose_names(), self.random.choice([10, 60, 150]))
        error = self.night.treat(kind, *map(self.questers.get, event.names), amount=event.amount)
        if self.check_outcome("treat", error, self.are_free(event.names)):
            event.handle = self.night.last
            self.events.append(event)

    def use_item(self):
        mushroom, brick = gear(self.cast, "Mushroom"), self.night.brick
        is_useful = compute_expected(self.events, "Brick")[0] > 0
        is_allowed = is_useful and self.are_free(["Brick"]) and self.count_mushrooms() > 0
        error = self.night.do(self.cast.owner, "use", brick.pk, gear=mushroom.pk)
        if self.check_outcome("item", error, is_allowed):
            self.events.append(Event("item", ["Brick"], MUSHROOM_HEALING, self.night.last))

    def count_mushrooms(self):
        return 3 - sum(event.kind == "item" for event in self.events)

    def start_battle(self):
        names = self.choose_names()
        party = [self.questers[name] for name in names]
        table = Table(self.cast, party=party, mission=self.night.mission, start=False)
        if self.check_outcome("start", table.do(self.cast.gm, "start"), self.are_free(names)):
            table.send(commands.RollForAll())
            self.events.append(Event("battle", names, handle=table, moves=["start", "roll"]))

    def hit_fighter(self):
        if not (battle := self.choose_event(lambda e: e.is_running and "roll" in e.moves)):
            return
        name, amount = self.random.choice(battle.names), self.random.choice([5, 45, 150])
        fighter = battle.handle[name]
        if not fighter.is_away and apply_damage(*compute_expected(self.events, name), amount)[1]:
            battle.handle.send(commands.Hurt(amount, fighter=fighter.id))
            battle.moves.append((name, amount))

    def end_battle(self):
        if battle := self.choose_event(lambda event: event.is_running):
            battle.handle.send(commands.CallOff())
            battle.moves.append("end")

    def undo_move(self):
        if not (battle := self.choose_event(lambda event: event.kind == "battle")):
            return
        later = self.events[self.events.index(battle) + 1 :]
        has_dependants = any({*event.names} & {*battle.names} for event in later)
        if self.check_outcome("undo", battle.handle.undo(), not has_dependants):
            battle.moves.pop()
            if not battle.moves:
                self.events.remove(battle)

    def delete_event(self):
        if not (event := self.choose_event(lambda _: True)):
            return
        remaining = [other for other in self.events if other is not event]
        is_allowed = all(
            inputs == compute_battle_inputs(self.events)[battle]
            for battle, inputs in compute_battle_inputs(remaining).items()
        )
        if event.kind == "battle":
            error = self.delete_battle(fresh(event.handle.battle))
        else:
            error = self.night.do(self.cast.gm, "delete", event.handle.number)
        if self.check_outcome("delete", error, is_allowed):
            self.events = remaining

    def delete_battle(self, battle):
        try:
            tidying.delete(battle, sender(), seen=stamp_of(tidying.consequences(battle)))
        except Refusal as refusal:
            return str(refusal)

    def check_pages(self):
        room_page = self.night.page(self.cast.spectator)
        for name, quester in self.questers.items():
            damage, lives = compute_expected(self.events, name)
            expected = (str(MAX_HP - damage if lives else 0), str(lives))
            sheet_page = text(self.cast.fellow.get("characters:sheet", quester.pk))
            for html in (room_page.split(f'id="vitals-{quester.pk}"')[1], sheet_page):
                assert re.search(READING, html, re.DOTALL).groups() == expected, self.events
            for battle in (e for e in self.events if e.is_running and name in e.names):
                assert (battle.handle[name].damage, battle.handle[name].lives) == (damage, lives)
        uses = fresh(self.night.brick).holdings.uses(gear(self.cast, "Mushroom"))
        assert uses == self.count_mushrooms()

    def run_steps(self, step_count):
        weights = {
            self.treat: 4,
            self.use_item: 1,
            self.start_battle: 2,
            self.hit_fighter: 4,
            self.end_battle: 3,
            self.undo_move: 3,
            self.delete_event: 2,
        }
        for operation in self.random.choices([*weights], [*weights.values()], k=step_count):
            operation()
            self.check_pages()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_room_sheet_and_battle_match_the_reference_model(cast, night, seed):
    night.say(cast.gm, "The mission begins.")
    simulation = Simulation(night, seed)

    simulation.run_steps(70)

    assert list(verify.faults()) == []
    assert {is_allowed for _, is_allowed in simulation.outcomes} == {True, False}
